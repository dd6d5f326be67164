"""A seeded sample of the soak, and proof that its judge and its books can find fault."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from schnapp_table.datatypes.state import Stage
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from tests.soak import books, judge
from tests.soak.evening import play_evening
from tests.soak.habits import mix
from tests.soak.rigs import RIGS, LeanRig
from tests.soak.summary import describe

NO_HABITS = frozenset()


@pytest.mark.parametrize(
    ("rig", "seed"),
    [*(("whole", seed) for seed in range(3)), *(("lean", s) for s in range(3, 120))],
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
        words = {
            "event": "say",
            "text": ", ".join(card.title("en") for card in self.state.game.card_game.deck[:7]),
        }
        return super().step() + [words] * (self.state.game.stage is Stage.PLAY)


class ShowsCards(LeanRig):
    def step(self):
        events = super().step()
        if self.state.game.stage is Stage.DEAL:
            self.state = replace(
                self.state, game=replace(self.state.game, pile=self.state.game.card_game.deck[:4])
            )
        return events


class AlwaysAsks(LeanRig):
    def step(self):
        request = {"event": "show", "seats": [1]}
        return super().step() + [request] * (self.state.game.stage is Stage.PLAY)


@pytest.mark.parametrize("habits", [NO_HABITS, frozenset({"schwimmen"})])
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
def test_a_bad_table_is_found_out(monkeypatch, rig, failure, habits):
    monkeypatch.setitem(RIGS, "bad", rig)
    assert play_evening(2, habits, "bad", rounds=1).failure == failure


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
    assert books.SchnappRules().outcome(by_seat, dealer=1) == ("knock", [1, 2, 3])
