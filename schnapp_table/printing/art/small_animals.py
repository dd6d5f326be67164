"""The bottom of the food chain."""

from schnapp_table.printing.art.features import CREAM, GOLD, PINK, WOOD, cheek, eye, wide_eye
from schnapp_table.printing.art.suits import Colours
from schnapp_table.printing.marks import (
    INK,
    WHITE,
    Mark,
    both_sides,
    dot,
    group,
    line,
    oval,
    patch,
    shape,
    tube,
)


def maggot(suit: Colours) -> Mark:
    """Pleased with its apple."""
    rings = ((48, 75, 6.5), (57, 75, 8.5), (66, 71, 10), (72, 62, 11), (72, 51, 11.5))
    apple = group(
        shape(oval(7, 73, 3.2), CREAM),
        shape(oval(10, 78, 4.5), CREAM),
        tube("M34 59Q34 51 30 46", WOOD, 1.8),
        shape("M32 51C27 41 18 42 13 46C17 53 26 55 32 51Z", "#7fb84a"),
        shape(
            "M34 58C23 49 9 57 11 74C13 89 25 99 34 94C43 99 56 89 58 74C60 57 45 49 34 58Z",
            "#e2483a",
        ),
        line("M17 71Q17 63 23 61", WHITE, 2),
        patch(oval(46, 75, 8, 9), "#5c2420"),
    )
    head = group(
        shape(oval(66, 33, 17, 15.5), CREAM),
        wide_eye(58, 32, 4.4, look=-0.6),
        wide_eye(70, 32, 4.4, look=-0.6),
        cheek(77, 39),
        cheek(53.5, 39, 2.2),
        shape("M58 39.5Q64 41 70 39.5C69 47 59 47 58 39.5Z", "#8c2f39"),
        patch(oval(64, 43.4, 2.8, 1.3), PINK),
    )
    bobble_hat = group(
        shape("M54 21C54 5 78 5 80 24Z", suit.strong),
        tube("M53.5 21.5Q67 17 80.5 25", suit.bright, 3.6),
        shape(oval(68, 7, 3.8), suit.bright),
    )
    return group(apple, *(shape(oval(*ring), CREAM) for ring in rings), head, bobble_hat)


def mouse(suit: Colours) -> Mark:
    """Not sharing."""
    fur = "#b9b3b8"
    body = group(
        tube("M64 88C84 96 96 82 88 72C82 64 86 56 93 58", PINK, 2),
        shape("M39 52C27 66 24 92 42 93L58 93C76 92 73 66 61 52Z", fur),
        patch(oval(50, 77, 13, 15), CREAM),
        both_sides(shape(oval(37, 93, 8, 3.2), PINK)),
        shape("M36 52L64 52Q62 61 50 64Q38 61 36 52Z", suit.strong),
        shape("M62 55L73 54L70 59L74 64L63 59Z", suit.strong),
    )
    cheese = group(
        shape("M35 72L56 63Q63 66 65 72Z", "#ffe585"),
        shape("M35 72L65 72L65 85L35 85Z", GOLD),
        *(dot(*hole, "#d9951c") for hole in ((44, 78, 2.4), (53, 81, 1.8), (57, 76, 1.5))),
        both_sides(tube("M34 65Q27 73 33 77", fur, 4), shape(oval(35, 77.5, 3), PINK)),
    )
    head = group(
        both_sides(shape(oval(28, 21, 14.5), fur), dot(29, 22, 9.8, PINK)),
        shape(
            "M50 22C37 22 30 32 30 41C30 50 42 57 50 57C58 57 70 50 70 41C70 32 63 22 50 22Z", fur
        ),
        eye(42, 39, 3),
        eye(58, 39, 3),
        both_sides(cheek(37, 45.5), line("M39 48L22 46M39 50.5L24 54", width=0.6)),
        shape("M47.8 51.5L47.8 55L52.2 55L52.2 51.5L50 50Z", WHITE),
        line("M50 47L50 50M44 50Q47 53 50 50Q53 53 56 50M48 22L47 18M51 22L52 17.5"),
        shape(oval(50, 46, 3, 2.2), "#ec7f8e"),
    )
    return group(body, cheese, head)


def snake(suit: Colours) -> Mark:
    """Coiled, and dressed for dinner."""
    scales, belly = "#6dbb5a", "#e9f2a9"
    spots = ((28, 87), (40, 89), (53, 89.5), (66, 88), (34, 76), (46, 78), (59, 77.5))
    coils = group(
        shape("M72 91C88 93 96 82 92 66C88 76 84 81 72 80Z", scales),
        tube("M22 85Q48 94 74 86", scales, 13),
        tube("M28 74Q48 82 68 75", scales, 12),
        tube("M38 66C56 72 70 66 66 56C63 48 50 48 50 34", scales, 11.5),
        line("M47.5 40C48 50 60 52 62 58", belly, 3.5),
        *(group(patch("M-4 0L0 -3.4L4 0L0 3.4Z", suit.strong), x=x, y=y) for x, y in spots),
        *(group(patch("M-4 0L0 -3.4L4 0L0 3.4Z", suit.strong), x=x, y=67) for x in (42, 55)),
    )
    head = group(
        line("M32 33Q24 39 18 36M18 36L13 32M18 36L12 39", "#d8363a", 1.6),
        shape(
            "M26 27C26 19 36 14 48 14C62 14 68 22 66 30C64 38 52 40 42 38C33 37 26 34 26 27Z",
            scales,
        ),
        wide_eye(39, 16, 5, look=-0.8),
        wide_eye(52, 17, 5.8, look=-1),
        dot(30, 25, 0.8),
        dot(35, 25.5, 0.8),
        cheek(60, 29),
        line("M29 32Q44 37 55 29"),
    )
    bow_tie = group(
        shape("M0 0L-9 -5Q-11 0 -9 5ZM0 0L9 -5Q11 0 9 5Z", suit.strong),
        dot(0, 0, 3, INK),
        dot(0, 0, 1.8, suit.bright),
        x=52,
        y=45,
        turn=-22,
    )
    return group(coils, head, bow_tie)
