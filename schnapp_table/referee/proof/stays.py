"""Each card's stay in the centre. Its shape tells a card that is shown from one that lies there.

A weak reader reports more than people do: a card drops out and returns, or comes up from under a
heap. But such a card never comes once, and then stays away.
"""

from math import inf
from typing import NamedTuple

from schnapp_table.referee.proof.centre import AT_ONCE
from schnapp_table.referee.proof.showing import STALE, Showing
from schnapp_table.rules.cards import Card, Cards

LYING = 2.0  # a card that is given in a swap stays for longer than this
_SWAP = 3.0  # from taking one card to laying the other, or the other way round
_POLL = 0.3  # a dropout seems longer by about this much


class Stay:
    """It goes on through a dropout."""

    def __init__(self, card: Card, came: float) -> None:
        self.card, self.came, self.left, self.returns = card, came, inf, 0
        self.is_outdated = False  # the card has been heard since, on a pad or here again

    @property
    def is_brief(self) -> bool:
        return self.left - self.came <= LYING

    @property
    def comes_and_goes(self) -> bool:
        """One return may well be a player who is not sure of the tick."""
        return self.returns > 1


class Stays(dict[Card, Stay]):
    """The latest of each card."""

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.lying: Cards = frozenset()
        self.weak: set[Card] = set()  # they have come and gone, in any stay
        self.dropout = dropout + _POLL

    def see(self, cards: Cards, at: float) -> None:
        for card in self.lying - cards:
            self[card].left = at
        for card in cards - self.lying:
            stay = self.get(card)
            if stay and not stay.is_outdated and at - stay.left <= self.dropout:
                stay.left, stay.returns = inf, stay.returns + 1
                self.weak |= {card} if stay.comes_and_goes else set()
                continue
            if stay:
                stay.is_outdated = True
            self[card] = Stay(card, at)
        self.lying = cards

    def were_swapped_in(self, cards: Cards, shown: Cards, lay_for: float = 2 * LYING) -> bool:
        """All three lie here, and each came about when another went that had lain for so long."""
        went = self._taken_at(shown, lay_for)
        took_a_place = (any(abs(at - self[card].came) <= _SWAP for at in went) for card in cards)
        return len(cards & self.lying) == 3 and all(took_a_place)

    def was_one_taken_beside(self, cards: Cards) -> bool:
        """Nobody takes a card of the pile while a hand is being shown."""
        began = min((self[card].came for card in cards), default=inf)
        return any(at > began for at in self._taken_at(cards, 2 * LYING))

    def _taken_at(self, but: Cards, lay_for: float) -> list[float]:
        gone = (stay for card, stay in self.items() if card not in but | self.lying)
        return [stay.left for stay in gone if stay.left - stay.came >= lay_for]


class Laid(NamedTuple):
    """A card that was read in the centre."""

    stay: Stay
    at: float
    is_doubtful: bool  # it is weak, or may be one of the pile
    was_shown: bool  # by some seat, before it came

    @property
    def is_by_hand(self) -> bool:
        """A card of the pile stays, or comes back. So one that may be counts when it has left."""
        stay = self.stay
        if stay.is_outdated or stay.comes_and_goes:
            return False
        return not self.is_doubtful or (stay.left < inf and not stay.returns)


def as_a_showing(reads: list[Laid]) -> Showing:
    """The cards that were laid by hand, one after another, with no other card coming between.

    One that lies on while a later one is picked up has only come up from under a heap.
    """
    gone = (laid.stay.came for laid in reads if laid.is_by_hand and laid.stay.left < inf)
    under_until = max(gone, default=-inf) + AT_ONCE
    showing, came = Showing(), dict[Card, float]()
    for laid in reads:
        stay = laid.stay
        if laid.is_by_hand and (stay.left < inf or stay.came > under_until):
            showing = showing if laid.at - showing.latest <= STALE else Showing()
            showing.add(stay.card, laid.at)
            came[stay.card] = stay.came
        elif any(came[card] < stay.came for card in showing.cards):
            showing = Showing()
    return showing
