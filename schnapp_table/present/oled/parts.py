"""What several screens are made of: lines of text, cards, and a scroll bar."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from schnapp_table.present.oled.canvas import WIDTH, Canvas, box, frame
from schnapp_table.present.oled.font import GLYPHS, LINE, Sprite, beside, big, text
from schnapp_table.rules.cards import Card, Part, index, name
from schnapp_table.rules.games import GAME_OF_CARD, GAMES

T = TypeVar("T")
Page = Callable[[Canvas], None]

TEXT_WIDTH = WIDTH - 4
CARD_WIDTH = 41
_FACE, _FACE_AND_NAME = 11, 20  # their heights


def in_groups(things: Sequence[T], size: int) -> list[Sequence[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def icon(suit: Part, language: str = "") -> Sprite:
    return GLYPHS.get(f"{suit.key}-{language.partition('-')[2]}") or GLYPHS[suit.key]


def draw_lines(
    canvas: Canvas, lines: Sequence[str], top: int, height: int, left: int = 0, width: int = WIDTH
) -> None:
    """In the middle of that area."""
    top += (height - LINE * len(lines) + 2) // 2
    for number, line in enumerate(lines):
        canvas.centre(text(line), top + LINE * number, left, width)


def draw_cards(
    canvas: Canvas, cards: Sequence[Card | None], top: int, height: int, language: str
) -> None:
    """Up to three, each with its suit, its index and, if it fits, the name of one of them.

    A card that the table cannot name is a dark one with a question mark.
    """
    named = height >= _FACE_AND_NAME + 2
    y = top + (height - (_FACE_AND_NAME if named else _FACE) + named) // 2
    for slot, card in enumerate(cards):
        left = slot * (CARD_WIDTH + 2)
        canvas.put((box if card else frame)(CARD_WIDTH, height, corner=2), left, top)
        if card is None:
            canvas.centre(text("?"), top + (height - 7) // 2, left, CARD_WIDTH)
            continue
        face = beside([icon(card.suit, language), big(index(card.rank, language))], gap=4)
        canvas.centre(face, y, left, CARD_WIDTH)
        if named:
            # People know a bought pack by its index, and here its suits have no colour.
            part = card.suit if GAMES[GAME_OF_CARD[card]].patterns else card.rank
            canvas.centre(text(name(part, language)), y + _FACE + 1, left, CARD_WIDTH)


def draw_position(canvas: Canvas, at: int, count: int, top: int, height: int) -> None:
    """A scroll bar at the right edge, if there is more than one page or line."""
    if count > 1:
        length = max(height // count, 3)
        canvas.put(box(1, length), WIDTH - 1, top + (height - length) * at // (count - 1))
