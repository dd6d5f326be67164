"""Showing on a shared reader. Nobody can see who laid the cards, so a seat has to claim them."""

from collections import deque
from math import inf

from schnapp_table.referee.proof.readings import Read
from schnapp_table.referee.proof.showing import Showing, Showings
from schnapp_table.rules.cards import Card, Cards

STALE = 10.0  # seconds after which cards that nobody has claimed are no showing


class SharedReaders:
    def __init__(self, showings: Showings) -> None:
        self.centre = Showing()  # of the cards that no seat has shown
        self._showings = showings
        self._latest: deque[Card] = deque(maxlen=3)  # of all cards
        self._read_at = -inf
        self._ever: set[Card] = set()

    def read(self, read: Read) -> None:
        if read.at - self._read_at > STALE:
            self.clear()
        self._read_at = read.at
        self._ever.add(read.card)
        if read.card not in self._latest:
            self._latest.append(read.card)
        if not any(read.card in showing.cards for showing in self._showings.values()):
            self.centre.add(read.card, read.at)

    def clear(self) -> None:
        self.centre = Showing()
        self._latest.clear()

    def in_play(self, lying: Cards, now: float) -> Cards | None:
        """Three swaps also lay three cards here. But they leave one lying, and follow others."""
        cards = self.centre.cards
        are_the_first = self.centre.is_brisk and cards == self._ever
        is_a_hand = are_the_first or len(cards & lying) in (0, 3)
        return cards if len(cards) == 3 and is_a_hand and now - self._read_at <= STALE else None

    def after_the_end(self, ended_at: float, now: float) -> Cards | None:
        """In the centre, else on a pad. They may be a hand that went to the wrong seat before."""
        if len(self.centre.cards) == 3:
            return self.centre.cards
        whole = [showing for showing in self._showings.values() if len(showing.cards) == 3]
        if any(showing.cards == set(self._latest) for showing in whole):
            return frozenset(self._latest)
        since = max(ended_at, now - STALE, self._read_at)
        on_pads = [s for s in whole if s.latest > since and not s.is_claim]
        # A pad that has had a whole hand before is more likely to have been lent.
        on_pads.sort(key=lambda showing: (bool(showing.former), showing.latest))
        return on_pads[-1].cards if on_pads else None
