"""Each suit's colours, emblem and landscape."""

from typing import NamedTuple

from schnapp_table.printing.marks import WHITE, Mark, dot, group, line, oval, patch
from schnapp_table.rules.cards import Part
from schnapp_table.rules.games.schnapp import Suit


class Colours(NamedTuple):
    night: str
    strong: str  # dark enough for lettering, in greyscale too
    bright: str
    soft: str
    pale: str


COLOURS: dict[Part, Colours] = {
    Suit.FEUER: Colours("#5a1a22", "#c22f1c", "#f7923a", "#fbcd8c", "#fff0d4"),
    Suit.WASSER: Colours("#12345e", "#1563a6", "#55b4e8", "#a9dbf4", "#e5f5fc"),
    Suit.ERDE: Colours("#1b4636", "#33702e", "#8cc152", "#c6e09a", "#f3f8dd"),
    Suit.LUFT: Colours("#38276b", "#6b46a3", "#b79bea", "#d8caf4", "#efe8fc"),
}


def emblem(suit: Suit, colour: str) -> Mark:
    """20 across, around the origin. Told apart by shape: jagged, smooth, angular, mere lines."""
    match suit:
        case Suit.FEUER:
            return patch(
                "M0 10C-8 10 -11 3 -9 -6Q-7 -2.5 -4.5 -1.5C-5.5 -6 -2 -8 1 -11.5C1.5 -7 5 -5 4.5 -1"
                "Q8 -2.5 9 -6.5C11 3 8 10 0 10ZM0 8C4.5 8 4 3.5 0.5 0C-0.5 3 -5 7.5 0 8Z",
                colour,
            )
        case Suit.WASSER:
            return patch(
                "M0 -11C2 -6 7.5 -2 7.5 3C7.5 12.5 -7.5 12.5 -7.5 3C-7.5 -2 -2 -6 0 -11Z"
                "M-5.2 2.6Q-5 7.6 0 8Q-3.4 6 -3.6 2.4Z",
                colour,
            )
        case Suit.ERDE:
            return patch("M-11 8L-3 -9L2.2 1L5 -3L11 8ZM-3 -5L-5.6 0.6L-3 -0.8L-0.4 0.6Z", colour)
        case Suit.LUFT:
            return line(
                "M-9 -3.5L0 -3.5C5 -3.5 4 -10.5 -1 -8.5M-9.5 0.8L6 0.8C11.5 0.8 10.5 -6 6.5 -4.5"
                "M-8 5L1.5 5C6.5 5 5.5 11 1.5 9.5",
                colour,
                2.3,
            )


def landscape(suit: Suit) -> Mark:
    """Behind the figure. It keeps inside the arch: from -5 to 105 across, and down to 104."""
    colours = COLOURS[suit]
    floor = "L105 104L-5 104Z"
    match suit:
        case Suit.FEUER:
            flames = (
                "M-5 70Q1 66 0 54Q12 64 10 76Q16 73 17 66Q25 76 24 84L76 84Q74 76 81 68"
                "Q83 74 88 76Q85 62 97 50Q96 62 105 68"
            )
            sparks = ((4, 42, 1.4), (12, 24, 1), (92, 36, 1.5), (84, 16, 1), (99, 44, 0.9))
            return group(
                patch(flames + floor, colours.soft),
                patch("M-5 92Q20 84 50 87Q80 84 105 92" + floor, colours.bright),
                *(dot(x, y, size, colours.bright) for x, y, size in sparks),
            )
        case Suit.WASSER:
            far = "".join(f"Q{x - 11} 84 {x} 73" for x in range(17, 106, 22))
            near = "".join(f"Q{x - 5.5} 94 {x} 88" for x in range(6, 106, 11))
            bubbles = ((3, 56, 2.6), (7, 46, 1.6), (3, 39, 1.1), (96, 50, 2.4), (98, 40, 1.4))
            return group(
                patch("M-5 73" + far + floor, colours.soft),
                patch("M-5 88" + near + floor, colours.bright),
                *(line(oval(*bubble), colours.bright, 0.7) for bubble in bubbles),
            )
        case Suit.ERDE:
            hills = "M-5 68L8 50L20 68L28 62L50 82L72 64L80 70L93 48L105 66"
            grass = "M1 99L0 95M3 99L4 94M95 99L94 94M97 99L99 95"
            return group(
                patch(hills + floor, colours.soft),
                patch("M8 50L13 57.5L8 56L3 57ZM93 48L98 55.5L93 54L88 56.5Z", WHITE),
                patch("M-5 84Q20 80 50 87Q80 80 105 86" + floor, colours.bright),
                line(grass, colours.strong, 0.8),
            )
        case Suit.LUFT:
            far = "M-5 72C0 62 14 64 14 74C24 70 30 78 30 82Q41 71 50 82Q61 72 70 82Q76 69 86 74"
            near = "M-5 90C0 82 12 83 15 89C22 82 34 84 36 88Q50 80 64 88C68 83 80 82 85 89"
            gusts = "M-1 48L8 48C14 48 13 41 9 42M1 52L12 52M88 50L97 50C103 50 102 43 98 44"
            return group(
                patch(far + "C86 62 100 60 105 68" + floor, colours.soft),
                patch(near + "C90 82 100 83 105 89" + floor, WHITE),
                line(gusts, colours.bright, 0.9),
            )
