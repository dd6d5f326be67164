"""Showing on a shared reader. Nobody can see who laid the cards, so a seat has to claim them."""

from collections import defaultdict

from schnapp_table.referee.proof.readings import CENTRE, Read
from schnapp_table.referee.proof.showing import BRISK, Showing, Showings
from schnapp_table.rules.cards import Card, Cards

STALE = 10.0  # seconds after which cards that nobody has claimed are no showing


class SharedReaders:
    def __init__(self, showings: Showings) -> None:
        self.centre = Showing()  # without the cards that a seat has shown already
        self._showings = showings
        self._on: defaultdict[int, Showing] = defaultdict(Showing)  # all that was laid, by place
        self._since_clear: set[Card] = set()
        self._ever: set[Card] = set()  # in the centre

    def read(self, read: Read) -> None:
        card, place, at = read.card, read.place, read.at
        if at - self._on[place].latest > STALE:
            del self._on[place]
            self.centre = Showing() if place == CENTRE else self.centre
        self._on[place].add(card, at)
        if place != CENTRE:
            self.centre.drop(frozenset([card]))
        else:
            self._ever.add(card)
            self._since_clear.add(card)
            if not any(card in showing.cards for showing in self._showings.values()):
                self.centre.add(card, at)

    def clear(self) -> None:
        self.centre = Showing()
        self._on.clear()
        self._since_clear.clear()

    def forget_swaps(self, now: float) -> None:
        """At the end of a round, when somebody may already have begun to show."""
        showing = self.centre
        if showing.cards != self._ever or not showing.is_brisk or now - showing.latest > BRISK:
            self.clear()

    def is_plain(self, now: float) -> bool:
        """Three cards have been laid in the centre, and no other that might be among the hand."""
        shown = (showing.cards for showing in self._showings.values())
        return (
            self.centre.is_whole(now) and self._since_clear.difference(*shown) == self.centre.cards
        )

    def in_play(self, lying: Cards, now: float) -> Cards | None:
        """Swaps also lay cards here. But they are slower, follow others, and leave one lying."""
        showing, cards = self.centre, self.centre.cards
        is_no_swap = showing.is_brisk and (cards == self._ever or len(cards & lying) in (0, 3))
        is_a_hand = len(cards) == 3 and is_no_swap and now - showing.latest <= STALE
        return cards if is_a_hand else None

    def after_the_end(self, now: float) -> Cards | None:
        """In the centre, else on a pad. They may have gone to the wrong seat before."""
        laid = self._on.get(CENTRE, self.centre)
        if len(self.centre.cards) == 3 and not (len(laid.cards) == 3 and laid.is_brisk):
            return self.centre.cards
        since = max(now - STALE, laid.latest)
        whole = {p: s for p, s in self._on.items() if len(s.cards) == 3 and s.latest >= since}

        def likelihood(place: int) -> tuple[bool, float]:
            """Cards are hardly a pad's own if it has had another hand."""
            own = self._showings[place]
            return place == CENTRE or bool(own.former), whole[place].latest

        return whole[max(whole, key=likelihood)].cards if whole else None
