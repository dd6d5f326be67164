"""Compares all that the table says and shows with what really happened."""

import json
import re
from collections import Counter

from schnapp_table.rules.games import GAME_OF_CARD
from tests.soak.habits import NO_REASON_TO_SHOW

WRONG_VERDICT = "wrong verdict"
HIDDEN_CARD = "hidden card named"
DEAD_END = "dead end"
NEEDLESS_SHOW = "needless request to show"
CRASH = "crash"
FAILURES = (WRONG_VERDICT, HIDDEN_CARD, DEAD_END, NEEDLESS_SHOW, CRASH)
# People mend these at the table, and the round goes on to its verdict.
NEEDLESS_VOID = "rounds wrongly said to have no verdict"
FALSE_KNOCK = "knocks that nobody made"

_CARDS = {
    name.lower(): card
    for card in GAME_OF_CARD
    for name in (str(card), card.title("en"), card.title("de"))
}
_CARD_NAME = re.compile("|".join(_CARDS))


class Failure(Exception):
    def __init__(self, kind, detail):
        super().__init__(f"{kind}: {detail}")
        self.kind = kind


class Judge:
    def __init__(self, habits):
        self._habits = habits
        self.books = None
        self.round = None  # the one that the table has to score next
        self.public = set()  # the cards that the table may name
        self.shown_before = set()  # the habits of the round before, which may still tell
        self.counts = Counter()
        self._state = self._on_display = None
        self._announced = set()  # the cards of each verdict
        self._displayed = set()

    def hear(self, events):
        # The words that announce a verdict may come just ahead of its event.
        for event in sorted(events, key=lambda event: event["event"] != "verdict"):
            if event["event"] == "verdict":
                self._verdict(event)
                continue
            text = json.dumps(event, ensure_ascii=False)
            self._keep_secret(_cards_in(text), text)
            if event["event"] == "show":
                self._asked_to_show(event["seats"])
            elif event["event"] == "round-void":
                self._void()

    def look(self, state):
        """A card that stays on display from the last round tells nothing of this one."""
        if state is self._state or not state.game.players:  # nobody plays, or it has no power
            return
        self._state, verdict = state, state.game.verdict
        if verdict and _names(verdict.hands) not in self._announced:
            raise Failure(HIDDEN_CARD, f"the public state has a verdict of its own: {verdict}")
        on_display = state.game.pile, state.hint, state.overlay
        if on_display != self._on_display:
            self._on_display = on_display
            cards = _cards_in(repr(on_display))
            self._keep_secret(cards - self._displayed, f"the public state {on_display}")
            self._displayed = cards

    def _keep_secret(self, cards, where):
        if hidden := cards - self.public:
            raise Failure(HIDDEN_CARD, f"{sorted(hidden)} in {where}")

    def _asked_to_show(self, seats):
        self.counts["rounds with a request to show"] = 1
        if self._habits.shown | self.shown_before <= NO_REASON_TO_SHOW:
            raise Failure(NEEDLESS_SHOW, f"seats {seats}, whose cards were all read")

    def _void(self):
        if not self.round or not self.round.may_be_void:
            self.counts[NEEDLESS_VOID] += 1
        elif not self.round.result:
            self.round.result = "void"
            self.counts["void rounds"] += 1

    def _verdict(self, event):
        truth, books = self.round, self.books
        hands = {int(seat): set(cards) for seat, cards in event["hands"].items()}
        if not truth or truth.result or not truth.over:
            raise Failure(WRONG_VERDICT, "it was given while no round was over")
        reason, losers = truth.outcome()
        for seat in sorted({*hands, *truth.hands}):
            said, held = hands.get(seat, set()), set(map(str, truth.hands.get(seat, ())))
            if said != held and not (said < held and reason not in truth.rules.needs_all_hands):
                raise Failure(WRONG_VERDICT, f"seat {seat} has {sorted(held)}, not {sorted(said)}")
        losers = books.settle(losers)
        stakes = {int(seat): number for seat, number in event["stakes"].items()}
        for what, said, right in (
            ("reason", event["reason"], reason),
            ("losers", sorted(event["losers"]), losers),
            ("stakes", {seat: stakes.get(seat) for seat in books.stakes}, books.stakes),
            ("out", set(event["out"]) & books.stakes.keys(), books.out),
            ("pot", event["pot"], books.pot),
        ):
            if said != right:
                raise Failure(WRONG_VERDICT, f"{what} should be {right}, not {said}")
        truth.result = "verdict"
        self._announced.add(_names(hands))
        self.counts[f"verdicts: {reason}"] += 1
        self.public.update(truth.pile, *truth.hands.values())


def _names(hands):
    return frozenset(str(card) for hand in hands.values() for card in hand)


def _cards_in(text):
    return {_CARDS[name] for name in _CARD_NAME.findall(text.lower())}
