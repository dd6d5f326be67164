"""A seeded sample of the soak, and proof that its judge and its books can find fault."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from schnapp_table.rules.cards import DECK, parse_card
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from schnapp_table.table.state import Stage
from tests.soak import books, judge
from tests.soak.evening import play_evening
from tests.soak.habits import mix
from tests.soak.rigs import RIGS, LeanRig
from tests.soak.summary import describe

NO_HABITS = frozenset()


# In each of these evenings, habits meet in a way that is rare and easy to get wrong.
HARD_SEEDS = (19, 57, 67, 69, 156, 217, 286, 288, 289, 365, 377, 413, 423, 491, 510, 514, 535, 559)
HARD_SEEDS += (596, 668, 679, 737, 764, 823, 970, 1010, 1178, 1207, 1260, 1264, 1365, 1449, 1500)
HARD_SEEDS += (1784, 1924, 1956, 1973, 2480, 2551, 2904, 3012, 3283, 3309, 3568, 3718, 3883, 4063)
HARD_SEEDS += (4142, 4377, 5243, 5423, 6057, 6563, 7171, 7649, 7748, 8097, 8333, 8537, 8966, 11048)
HARD_SEEDS += (20615, 20982, 21076, 21325, 21380, 21421, 21531, 22165, 22308, 30451, 31417, 31730)
HARD_SEEDS += (433, 1129, 2280, 41828, 42954, 43031, 43103, 43346, 50081, 50110, 50493, 60637)
HARD_SEEDS += (61016, 63197, 22400, 30703, 43598, 50251, 51969, 52872, 60607, 61534, 61638, 61681)
HARD_SEEDS += (70457, 70679, 71057, 71776, 100272, 100371, 100558, 101791, 102736, 103914, 104328)
HARD_SEEDS += (110307, 110810, 114960, 116636, 116660, 119021, 119643, 119968, 120711)
HARD_SEEDS += (121117, 121639, 81831, 83525, 90992, 92192, 90364, 133342)


@pytest.mark.parametrize(
    ("rig", "seed"),
    [*(("whole", seed) for seed in range(3)), *(("lean", s) for s in (*range(3, 15), *HARD_SEEDS))],
)
def test_families_of_every_kind_get_their_verdicts(rig, seed):
    report = play_evening(seed, mix(seed), rig)
    assert not report.failure or report.limits, f"{report.script}\n{describe(report, rig)}"


@pytest.mark.parametrize("rig", ["lean", "whole"])
def test_a_family_that_presses_for_everything_gets_its_verdicts(rig):
    report = play_evening(2, NO_HABITS, rig, rounds=2)
    assert report.failure is None, report.script
    assert report.counts["verdicts: knock"] == 2


class OtherLosers(LeanRig):
    def step(self):
        return [e | {"losers": []} if "losers" in e else e for e in super().step()]


class NoVerdicts(LeanRig):
    def step(self):
        events = super().step()
        if self.state.game.verdict:
            self.state = replace(self.state, game=replace(self.state.game, verdict=None))
        return [event for event in events if event["event"] != "verdict"]


class TalksOfCards(LeanRig):
    def step(self):
        words = {"event": "say", "text": ", ".join(card.title("en") for card in DECK[:7])}
        return super().step() + [words] * (self.state.game.stage is Stage.PLAY)


class ShowsCards(LeanRig):
    def step(self):
        events = super().step()
        if self.state.game.stage is Stage.DEAL:
            self.state = replace(self.state, game=replace(self.state.game, pile=DECK[:4]))
        return events


class AlwaysAsks(LeanRig):
    def step(self):
        request = {"event": "show", "seats": [1]}
        return super().step() + [request] * (self.state.game.stage is Stage.PLAY)


@pytest.mark.parametrize(
    ("rig", "failure"),
    [
        (OtherLosers, judge.WRONG_VERDICT),
        (NoVerdicts, judge.DEAD_END),
        (TalksOfCards, judge.HIDDEN_CARD),
        (ShowsCards, judge.HIDDEN_CARD),
        (AlwaysAsks, judge.NEEDLESS_SHOW),
    ],
)
def test_a_bad_table_is_found_out(monkeypatch, rig, failure):
    monkeypatch.setitem(RIGS, "bad", rig)
    assert play_evening(2, NO_HABITS, "bad", rounds=1).failure == failure


def test_the_script_of_a_failure_replays_its_round(monkeypatch):
    monkeypatch.setitem(RIGS, "bad", OtherLosers)
    report = play_evening(2, NO_HABITS, "bad", rounds=1)
    (verdict,) = (e for e in play(parse(report.script, "failure"), fast=True) if "losers" in e)
    assert f"losers should be {verdict['losers']}" in report.message


def test_the_books_count_the_hands_as_the_rules_do():
    kinds = Counter(map(books.kind, combinations(DECK, 3)))
    assert [kinds[kind] for kind in range(6)] == [5280, 7260, 636, 40, 24, 4]


def test_the_books_make_a_whole_circle_pay():
    hands = (
        "feuer-pulp feuer-gnom feuer-maus",
        "luft-gnom luft-fee luft-kobold",
        "wasser-element wasser-kobold wasser-schlange",
        "feuer-made luft-made erde-made",
    )
    by_seat = {seat: list(map(parse_card, hand.split())) for seat, hand in enumerate(hands, 1)}
    assert books.outcome(by_seat, dealer=1) == ("knock", [1, 2, 3])
