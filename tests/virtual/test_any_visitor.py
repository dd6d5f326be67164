"""A visitor who does anything that the page and a phone allow.

More seeds than CI has time for: python -m tests.virtual.test_any_visitor FIRST LAST
"""

import json
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.options import CHOICES
from schnapp_table.datatypes.state import EnrolScreen
from schnapp_table.languages import LANGUAGES
from schnapp_table.players.layout import STOCK
from schnapp_table.players.party import every
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.scripts import language as script
from tests.virtual.visitor import CARD, Visitor

DEEDS = 40
TITLES = {card.title(language): card for card in DECK for language in LANGUAGES}


class Secrecy:
    """Goes by where the cards have lain since the shuffle, and not by which are marked as shown."""

    def __init__(self, visitor):
        self._visitor, self._layout = visitor, visitor.layout
        self._seen, self._seen_earlier, self._judged = set(), set(), set()
        self._shuffles, self._verdicts, self._old_lines = self._layout.shuffles, 0, 0
        self._checked, self._asked_for, self._spare = None, set(), set()
        visitor.virtual.world.watchers.append(lambda action: self._look())
        every(visitor.virtual.world.clock, 10, self._check)

    def _look(self):
        visitor, layout = self._visitor, self._layout
        if layout.shuffles != self._shuffles:
            self._shuffles, self._old_lines = layout.shuffles, len(visitor.virtual.script._lines)
            self._seen_earlier |= self._seen
            self._seen, self._judged, self._spare = set(), set(), set()
        self._seen |= layout.centre.union(*map(layout.held, visitor.party.seating.people))
        if (verdict := visitor.game.verdict) and visitor.party.situation.spent:
            self._judged.update(*verdict.hands.values())
            self._spare.update(map(str, layout.places[STOCK]))
        if isinstance(overlay := visitor.party.view.overlay, EnrolScreen):
            self._asked_for = {overlay.card}
        self._seen |= self._asked_for  # it stays on the stock under the menu
        if overlay is None:
            self._asked_for = set()
        self._seen |= self._judged

    def _check(self):
        visitor, layout = self._visitor, self._layout
        self._look()
        state = (visitor.party.view, set(layout.shown), visitor.guide.advice[:3], visitor.script)
        if state == self._checked:
            return
        self._checked, scene, seen = state, visitor.scene, set(map(str, self._seen))
        assert set(CARD.findall(json.dumps(scene["cards"]))) <= seen
        for seat in set(visitor.virtual.seats) - set(visitor.party.seating.people):
            face_up = not layout.shown.isdisjoint(layout.held(seat))
            assert not face_up or visitor.party.situation.spent or self._judged
        new_lines = visitor.script.splitlines()[self._old_lines :]
        new_lines = [line for line in new_lines if " replace-card " not in line]  # their own words
        assert set(CARD.findall(" ".join(new_lines))) <= seen | self._spare
        verdicts = filter(None, [*visitor.verdicts, visitor.game.verdict])
        judged = {str(card) for v in verdicts for h in v.hands.values() for card in h}
        assert set(CARD.findall(json.dumps(scene.pop("verdict")))) <= judged
        del scene["cards"]
        text = json.dumps(scene, ensure_ascii=False)
        named = {card for title, card in TITLES.items() if title in text or str(card) in text}
        assert named <= self._seen | self._seen_earlier


def any_command(random, seats):
    seat, other = random.choice(seats), random.choice(seats)
    option = random.choice(sorted(CHOICES))
    return random.choice(
        [
            *[c.Undo()] * 5,
            *(c.DealAgain(), c.NewGame(), c.ScoreNow(), c.ScoreAgain(), c.SayWhoPays((seat,))),
            *(c.SetTurn(seat), c.Join(seat), c.Leave(seat), c.SitOut(seat), c.Start(seat)),
            *(c.MoveSeat(seat, other), c.SetStakes(seat, 1), c.Rename(seat, "{seat} <b>")),
            *[c.SetOption(option, random.choice(CHOICES[option]))] * 2,
            *(c.EnrolDeck(), c.ReplaceCard(random.choice(DECK)), c.SelfTest(), c.StopMode()),
            *(c.PairPhone(), c.PowerOff()),
        ]
    )


def do_anything(visitor, random):
    now, seats = visitor.scene, visitor.virtual.seats
    cards = [card for lying in now["cards"]["places"].values() for card in lying]
    cards = [card for card in cards if card["movable"] or random.random() < 0.1]
    seat, deed = random.choice(seats), random.random()
    if deed < 0.15 and cards:
        visitor.put(random.choice(cards), random.choice([STOCK, *now["cards"]["targets"]]))
    elif deed < 0.3 and cards:
        visitor.swap(random.choice(cards), random.choice(cards))
    elif deed < 0.42:
        visitor.press(seat, random.choice([0, 0, 0.7, 0.7, 3.2]))
    elif deed < 0.52:
        visitor.phone(any_command(random, seats))
    elif deed < 0.55:
        visitor.send(power=not now["mishaps"]["power"])
    elif deed < 0.59:
        visitor.send(part=random.choice(visitor.virtual.parts), failed=random.random() < 0.5)
    elif deed < 0.61:
        visitor.send(noise=random.choice(now["mishaps"]["levels"]))
    elif deed < 0.65:
        visitor.send(seat=seat, sitter=random.choice(["person", "computer", "empty"]))
    elif deed < 0.67 and now["extras"]:
        visitor.send(offer=random.choice(sorted(now["extras"])))
    elif visitor.offers:
        visitor.send(offer=random.choice(visitor.offers))
    visitor.wait(random.expovariate(0.8))


def visit_wildly(state, seed, fast=True):
    """Nothing is mended for the guide. Returns the keys of the advice that led to the verdicts."""
    random, advice = Random(seed), set()
    visitor = Visitor(state, seats=random.choice([2, 2, 3, 3, 4, 5, 8]), seed=seed, fast=fast)
    with visitor.table:
        Secrecy(visitor)
        visitor.play_until(random.choice(["join", "deal", "keep", "push", "push"]))
        for _ in range(random.randint(DEEDS // 4, DEEDS)):
            do_anything(visitor, random)

        def follow():
            advice.add(visitor.guide.advice.key)
            visitor.follow_guide()

        def play_to_verdict():
            before = len(visitor.verdicts)
            visitor.until(lambda: len(visitor.verdicts) > before, follow, limit=400)
            return visitor.verdicts[-1]

        play_to_verdict()  # in this round, hands may have changed where no reader could see it
        verdict = play_to_verdict()
        assert verdict.hands.items() <= visitor.held_at_verdict.items()
        script.parse(visitor.script, "evening")
    return advice


@pytest.mark.parametrize("seed", range(1, 5))
def test_no_hidden_card_is_sent_and_the_guide_leads_on_to_a_verdict(tmp_path, seed):
    visit_wildly(tmp_path, seed, fast=seed < 4)


if __name__ == "__main__":
    outcomes = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with TemporaryDirectory() as folder:
            try:
                stalled = "stalled" in visit_wildly(Path(folder), seed, fast=seed % 6 != 0)
                outcome, why = "passed by the last resort" if stalled else "passed", ""
            except Exception:
                outcome, why = "failed", traceback.format_exc(-1)
        outcomes[outcome] += 1
        print(f"seed {seed} {outcome} {why}", flush=True)
    print(dict(outcomes))
    sys.exit(outcomes["failed"] > 0)
