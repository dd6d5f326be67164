"""How each game's cards look."""

from collections.abc import Callable
from typing import NamedTuple

from schnapp_table.printing import card
from schnapp_table.printing.art import skat
from schnapp_table.printing.marks import WHITE, Mark, box, group, patch
from schnapp_table.printing.rules_card import rules_card
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAME_OF_CARD


class Design(NamedTuple):
    width: float
    height: float
    face: Callable[[Card, str, bool], Mark]  # in this language, and whether to save ink
    back: Callable[[bool], Mark]
    ground: str  # of the back
    is_turned: bool = False  # on the sheet, where three rows would be too long
    rules_card: Callable[[str], tuple[Mark, Mark]] | None = None

    def in_poker_size(self, side: Mark, ground: str) -> Mark:
        """The pages and the guide have one size for all cards."""
        scale = card.HEIGHT / self.height
        drawing = group(side, x=(card.WIDTH - scale * self.width) / 2, scale=scale)
        return group(patch(box(0, 0, card.WIDTH, card.HEIGHT), ground), drawing)


DESIGNS = {
    "schnapp": Design(card.WIDTH, card.HEIGHT, card.face, card.back, card.NIGHT, False, rules_card),
    "schwimmen": Design(skat.WIDTH, skat.HEIGHT, skat.face, skat.back, skat.WINE, is_turned=True),
}


def picture(shown: Card, language: str, save_ink: bool = False) -> Mark:
    design = DESIGNS[GAME_OF_CARD[shown]]
    return design.in_poker_size(design.face(shown, language, save_ink), WHITE)
