"""The proof by showing: three cards on one reader, together or one by one."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import inf

from schnapp_table.rules.cards import Card, Cards

BRISK = 3.0  # seconds from one card to the next; after a longer pause, the first may be a stray
FOURTH_CARD = 2.0  # so such a showing has to stand for this long, in which a fourth would follow
STALE = 10.0  # after such a pause, cards that make no hand yet are no showing


class Showing:
    def __init__(self, cards: Iterable[Card] = (), at: float = -inf) -> None:
        self.read_at = dict.fromkeys(cards, at)  # each card's latest reading, in their order
        self.cards = frozenset(self.read_at)
        self.grown_at = at
        self.is_vouched_for = bool(self.cards)  # by a press, so it is no part of the next deal
        self.is_contested = False  # the pad's first hand may have been a guest's
        self.was_whole = bool(self.cards)  # or was stored, after the end
        self.former: Showing | None = None  # the whole hand that a fourth card has ended

    @property
    def latest(self) -> float:
        return max(self.read_at.values(), default=-inf)

    @property
    def true_at(self) -> float:
        """When it was last seen to be the hand. One card that is read again does not show that."""
        return max(self.grown_at, min(self.read_at.values(), default=-inf))

    @property
    def is_brisk(self) -> bool:
        return len(self._last_run()) == len(self.cards)

    def is_whole(self, now: float) -> bool:
        return len(self.cards) == 3 and (self.is_brisk or now - self.grown_at >= FOURTH_CARD)

    def add(self, card: Card, at: float) -> None:
        """A fourth card starts it again, along with up to two that came just before it."""
        is_new = self.read_at.pop(card, None) is None
        self.read_at[card] = at
        if len(self.read_at) > 3:
            self.former = Showing(self.cards, self.grown_at)
            self.former.is_vouched_for = self.is_vouched_for
            run = self._last_run()
            self.read_at = dict.fromkeys(run if len(run) <= 3 else [card], at)
        if is_new:
            self.cards, self.grown_at, self.is_vouched_for = frozenset(self.read_at), at, False
            self.was_whole = len(self.cards) == 3

    def drop(self, cards: Cards) -> None:
        if self.former and self.former.cards & cards:
            self.former = None
        if self.cards & cards:
            self.cards -= cards
            self.read_at = {card: at for card, at in self.read_at.items() if card in self.cards}

    def _last_run(self) -> list[Card]:
        times = self.read_at.values()
        pauses = [n for n, (one, other) in enumerate(pairwise(times), 1) if other - one > BRISK]
        return list(self.read_at)[max(pauses, default=0) :]


class Showings(defaultdict[int, Showing]):
    """By seat. No card is in two of them."""

    def __init__(self) -> None:
        super().__init__(Showing)

    def read(self, card: Card, seat: int, at: float) -> None:
        self.drop(frozenset([card]), but_at=seat)
        self[seat].add(card, at)

    def drop(self, cards: Cards, but_at: int | None = None) -> None:
        for seat, showing in self.items():
            if seat != but_at:
                showing.drop(cards)

    def give(self, seat: int, cards: Cards, at: float) -> None:
        """They were shown on another reader. A seat that has lent its pad gets its hand back."""
        for lender, showing in list(self.items()):
            if showing.cards == cards:
                own = None if showing.is_contested else showing.former
                self[lender] = own or Showing()
        self.drop(cards)
        self[seat] = Showing(cards, at)
