"""Which cards may be named before the verdict: those that have lain face up in the centre.

A reader cannot tell which side of a card is up. So a pile that may be a packet of a deal stays
unnamed, until people do what nobody would do with cards that lie face down.
"""

from math import inf

from schnapp_table.referee.proof.centre import Step
from schnapp_table.rules.cards import Cards


class Naming:
    def __init__(self, cards: Cards = frozenset()) -> None:
        self.cards = cards
        self.face_up = bool(cards)
        self.face_down: Cards = frozenset()  # a hand may lie so, on the pile too
        self._swap: tuple[Step, float] | None = None  # of one card, with a pile that is unnamed

    def turn_up(self, cards: Cards) -> None:
        self.face_up, self._swap = True, None
        self.cards |= cards - self.face_down

    def hide(self) -> None:
        self.cards, self.face_up, self._swap = frozenset(), False, None

    def step(self, step: Step, by_a_player: bool, from_the_stock: Cards, counts_at: float) -> None:
        """`by_a_player`: the cards were not the dealer's, who may be exchanging the packets."""
        if self.face_up or by_a_player:
            self.turn_up((step.before | step.after) - from_the_stock)
        else:
            is_one_card = len(step.after - step.before) == 1 and not from_the_stock
            self._swap = step, counts_at if is_one_card else inf

    def rest(self, now: float) -> None:
        """The pile lies alone. A dealer who exchanges packets does not stop after one card."""
        if self._swap and now >= self._swap[1]:
            self.turn_up(self._swap[0].before | self._swap[0].after)
