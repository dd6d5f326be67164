"""A plain Skat pack, with French or German suits. A card is drawn without its ground."""

from schnapp_table.printing.art.features import CREAM, GOLD
from schnapp_table.printing.marks import (
    INK,
    WHITE,
    Mark,
    Shape,
    Text,
    box,
    dot,
    group,
    line,
    oval,
    patch,
    shape,
    star,
)
from schnapp_table.rules.cards import Card, Part, index
from schnapp_table.rules.games.schwimmen import Rank, Suit

WIDTH, HEIGHT = 59 * 72 / 25.4, 91 * 72 / 25.4
WINE, RED, GREEN, BROWN, SKIN = "#6e2233", "#c8202b", "#2e7d32", "#7a4a1d", "#fbdcbc"
_STICKER = 13 * 72 / 25.4  # leaves a rim around a 25 mm sticker

# Each is about 20 across, around the origin.
_HEART = "M0 10C-4 4 -10 1 -10 -4.5C-10 -11 -2 -11.5 0 -5C2 -11.5 10 -11 10 -4.5C10 1 4 4 0 10Z"
_SPADE = "M0 -11C4 -5 10 -3 10 2.5C10 8 2.5 9 0 3.5C-2.5 9 -10 8 -10 2.5C-10 -3 -4 -5 0 -11Z"
_STEM = "M0 0Q0.5 8 4 11L-4 11Q-0.5 8 0 0Z"
_FRENCH: dict[Part, tuple[str, Mark]] = {
    Suit.KREUZ: (
        INK,
        group(
            *(dot(x, y, 5.1) for x, y in ((0, -5.6), (-5.4, 2.4), (5.4, 2.4))),
            dot(0, 0, 3),
            patch(_STEM, INK),
        ),
    ),
    Suit.PIK: (INK, group(patch(_SPADE, INK), patch(_STEM, INK))),
    Suit.HERZ: (RED, patch(_HEART, RED)),
    Suit.KARO: (
        RED,
        patch("M0 -11Q3.5 -4.5 8.5 0Q3.5 4.5 0 11Q-3.5 4.5 -8.5 0Q-3.5 -4.5 0 -11Z", RED),
    ),
}
_GERMAN: dict[Part, tuple[str, Mark]] = {
    Suit.KREUZ: (
        BROWN,
        group(
            Shape("M-5.2 2C-6 -6 -3 -9 0 -11C3 -9 6 -6 5.2 2Z", "#d9822b", BROWN, 0.7),
            line("M0 7L0 11", BROWN, 1.6),
            Shape("M-7 1Q0 -1.5 7 1C7 10 -7 10 -7 1Z", GREEN, BROWN, 0.7),
        ),
    ),
    Suit.PIK: (
        GREEN,
        group(
            patch(_SPADE, GREEN),
            line("M0 3L0 11", GREEN, 1.6),
            line("M0 -7L0 3M0 2L-6 0M0 2L6 0M0 -1.5L-3.5 -3.5M0 -1.5L3.5 -3.5", CREAM, 0.6),
        ),
    ),
    Suit.HERZ: (RED, group(patch(_HEART, RED), line("M-7.5 -4Q-7.5 -7.5 -4.5 -7.3", WHITE, 0.9))),
    Suit.KARO: (
        "#9a6a00",
        group(
            line(oval(0, -8.6, 2), BROWN, 1),
            Shape(oval(0, 1.5, 8.8), GOLD, BROWN, 0.7),
            Shape("M-8.6 -0.6L8.6 -0.6L8.6 2.8L-8.6 2.8Z", RED, BROWN, 0.5),
            line("M0 6.5L0 10.2", BROWN, 1),
            dot(0, 6.2, 1.4, BROWN),
        ),
    ),
}
# The pips of the upper half. Those on the middle line are not repeated below.
_PIPS: dict[Part, tuple[tuple[int, int], ...]] = {
    Rank._7: ((-27, -72), (27, -72), (-27, 0), (27, 0)),
    Rank._8: ((-27, -72), (27, -72), (0, -36), (-27, 0), (27, 0)),
    Rank._9: ((-27, -72), (27, -72), (-27, -24), (27, -24), (0, 0)),
    Rank._10: ((-27, -72), (27, -72), (-27, -24), (27, -24), (0, -48)),
}


def face(card: Card, language: str, save_ink: bool = False) -> Mark:
    is_german = language.endswith("-german")
    colour, pip = (_GERMAN if is_german else _FRENCH)[card.suit]
    # An index in every corner, so that the fan may open either way.
    corner = Text(index(card.rank, language), 0, -100, 21, colour, "Times-Bold")
    half: list[Mark] = [group(corner, group(pip, y=-87, scale=0.72), x=x) for x in (-66, 66)]
    middle: list[Mark] = []
    if card.rank is Rank.ASS:
        middle += [line(oval(0, 0, 52), colour, 0.8), group(pip, scale=3.3)]
    elif card.rank in _PIPS:
        for x, y in _PIPS[card.rank]:
            (half if y else middle).append(group(pip, x=x, y=y, scale=1.35))
        middle += [group(pip, y=-36, scale=1.35)] * (card.rank is Rank._7)
    else:
        half.append(_figure(card.rank, WHITE if save_ink else colour, is_german))
        # An Unter has its sign low, and an Ober high.
        half.append(
            group(pip, x=-35, y=-44 if is_german and card.rank is Rank.BUBE else -86, scale=1.05)
        )
        middle.append(line(box(-51, -102, 102, 204), colour, 1))
    return group(*half, group(*half, turn=180), *middle, x=WIDTH / 2, y=HEIGHT / 2)


def _figure(rank: Part, robe: str, is_german: bool) -> Mark:
    """Down to the waist, which is the middle of the card."""
    is_lady = rank is Rank.DAME and not is_german
    hair = "M-18 -60C-20 -80 20 -80 18 -60Q20 -46 25 -34L-25 -34Q-20 -46 -18 -60Z"
    marks: list[Mark] = [
        shape(hair if is_lady else oval(0, -57, 18, 16), BROWN),
        shape("M-44 0C-44 -24 -28 -33 -8 -36L8 -36C28 -33 44 -24 44 0Z", robe),
        shape("M-17 -34L0 -14L17 -34L8 -38L-8 -38Z", CREAM),
        dot(0, -7, 2.4, GOLD),
        shape(oval(0, -54, 14, 17), SKIN),
    ]
    if rank is Rank.KOENIG:
        marks += [
            shape("M-14 -52Q-13 -32 0 -25Q13 -32 14 -52Q7 -45 0 -49Q-7 -45 -14 -52Z", WHITE),
            shape("M-15 -65L-19 -90L-9 -79L0 -95L9 -79L19 -90L15 -65Z", GOLD),
            dot(0, -72, 2.6, RED),
        ]
    elif is_lady:
        marks += [shape("M-13 -66L-14 -78L-7 -73L0 -83L7 -73L14 -78L13 -66Q0 -70 -13 -66Z", GOLD)]
    elif rank is Rank.DAME:
        marks += [shape("M-12 -67L-9 -91L9 -91L12 -67Z", robe), shape(oval(0, -67, 22, 3.5), GOLD)]
    else:
        marks += [
            shape("M8 -74Q16 -94 32 -92Q28 -78 12 -70Z", GOLD),
            shape("M-16 -64C-26 -82 20 -86 17 -64Q0 -69 -16 -64Z", robe),
        ]
    return group(*marks, dot(-5.5, -57, 1.4), dot(5.5, -57, 1.4), line("M-4 -45Q0 -42 4 -45", RED))


def back(save_ink: bool = False) -> Mark:
    """The same either way up. It has no frame, which would show how far a printer has slipped."""
    places = ((x, y) for x in range(-3, 4) for y in range(-5, 6) if (x + y) % 2)
    stars = (patch(star(22 * x, 22 * y, 6, 4, 0.4), GOLD) for x, y in places if x * x + y * y > 4)
    ring = Shape(oval(0, 0, _STICKER), WHITE if save_ink else CREAM, GOLD, 2.5)
    return group(*stars, ring, line(oval(0, 0, 26), GOLD, 1.2), x=WIDTH / 2, y=HEIGHT / 2)
