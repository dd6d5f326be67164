"""Each card's stay in the centre. Its shape tells a card that is shown from one that lies there.

A weak reader reports more than people do: a card drops out and returns, or comes up from under a
heap. But such a card never comes once, and then stays away.
"""

from math import inf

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

    def gave_way_to(self, stay: Stay) -> set[Card]:
        """The cards that had lain here for a good while, and went about when this one came."""
        settled = (other for other in self.values() if other.left - other.came > 2 * LYING)
        return {other.card for other in settled if abs(other.left - stay.came) <= _SWAP}
