"""Showing on a shared reader. Nobody can see who laid the cards, so a seat has to claim them."""

from collections import Counter, defaultdict

from schnapp_table.referee.proof.centre import WEAK_AFTER
from schnapp_table.referee.proof.readings import CENTRE, Read
from schnapp_table.referee.proof.showing import BRISK, Showing, Showings
from schnapp_table.rules.cards import Card, Cards

LYING = 2.0  # a card that is given in a swap stays for longer than this
STALE = 10.0  # seconds after which cards that nobody has claimed are no showing


class SharedReaders:
    def __init__(self, showings: Showings) -> None:
        self.centre = Showing()  # without the cards that a seat has shown already
        self._showings = showings
        self._on: defaultdict[int, Showing] = defaultdict(Showing)  # all that was laid, by place
        self.visitors: dict[Card, float] = {}  # lifted again sooner than that, and when
        self._since_clear: Counter[Card] = Counter()
        self.ever: set[Card] = set()  # laid in the centre
        self._came_singly = True  # all of those

    def read(self, read: Read, lying: Cards) -> None:
        card, place, at = read.card, read.place, read.at
        if at - self._on[place].latest > STALE:
            del self._on[place]
            self.centre = Showing() if place == CENTRE else self.centre
        self._on[place].add(card, at)
        if place != CENTRE:
            self.centre.drop(frozenset([card]))
        else:
            self.ever.add(card)
            self._came_singly &= lying <= {card}
            self._since_clear[card] += 1
            if not any(card in showing.cards for showing in self._showings.values()):
                self.centre.add(card, at)

    def see_leave(self, arrived: dict[Card, float], at: float) -> None:
        for card, since in arrived.items():
            self.visitors.pop(card, None)
            if at - since <= LYING:
                self.visitors[card] = at

    def clear(self) -> None:
        self.centre = Showing()
        self._on.clear()
        self._since_clear.clear()

    def forget_swaps(self, now: float) -> None:
        """At the end of a round, when somebody may already have begun to show."""
        showing = self.centre
        if showing.cards != self.ever or not showing.is_brisk or now - showing.latest > BRISK:
            self.clear()

    def is_plain(self, now: float, lying: Cards, buried: Cards) -> bool:
        """Three cards have been laid in the centre, and no other that might be among the hand."""
        showing, shown = self.centre, (showing.cards for showing in self._showings.values())
        is_alone = set(self._since_clear).difference(*shown) == showing.cards
        if any(self._since_clear[card] >= WEAK_AFTER for card in showing.cards):
            return False  # it may be a weak card of the pile, which comes and goes by itself
        return showing.is_whole(now) and is_alone and not _has_come_up(showing, lying, buried)

    def in_play(self, lying: Cards, now: float) -> Cards | None:
        """Swaps also lay cards here. But they are slow, follow others, and their cards stay."""
        showing, cards = self.centre, self.centre.cards
        is_unlike_swaps = showing.is_brisk or cards <= lying.union(self.visitors)
        may_lie = (0, 1, 3) if cards == self.ever and self._came_singly else (0, 3)
        is_no_swap = is_unlike_swaps and len(cards & lying) in may_lie
        is_a_hand = len(cards) == 3 and is_no_swap and now - showing.latest <= STALE
        return cards if is_a_hand else None

    def after_the_end(self, now: float, lying: Cards, buried: Cards) -> Cards | None:
        """The three that were laid last. They may have gone to the wrong seat before."""
        laid = dict(self._on)
        if CENTRE not in laid or len(laid[CENTRE].cards) < 3:
            laid[CENTRE] = self.centre
        if _has_come_up(laid[CENTRE], lying, buried):
            laid[CENTRE] = Showing()

        lent = {p for p in laid if p == CENTRE or self._showings[p].former is not None}

        def likelihood(place: int) -> tuple[bool, float]:
            """Others may be showing on their own pads meanwhile, but hardly a second hand."""
            return place in lent and now - laid[place].latest <= BRISK, laid[place].latest

        place = max(laid, key=likelihood)
        # A pad's first hand is its owner's, unless the press follows at once.
        is_waiting = place in lent or now - laid[place].latest <= BRISK
        return laid[place].cards if len(laid[place].cards) == 3 and is_waiting else None


def _has_come_up(showing: Showing, lying: Cards, buried: Cards) -> bool:
    """A weak reader hears the cards at the bottom of a heap when it gets lower, as if newly laid.

    They are those of the pile that is `buried`, or they lie on while later ones are picked up.
    """
    stays = [card in lying for card in showing.read_at]
    return len(showing.cards & buried) > 1 or stays != sorted(stays)
