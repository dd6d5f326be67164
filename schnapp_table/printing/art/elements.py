"""The four elements, each in person."""

from schnapp_table.printing.art.features import GOLD, WOOD, cheek, eye
from schnapp_table.printing.art.suits import Colours
from schnapp_table.printing.marks import (
    INK,
    WHITE,
    Mark,
    dot,
    group,
    line,
    oval,
    patch,
    shape,
    tube,
)


def _smile(x: float, y: float) -> Mark:
    """The four are of one family, and have the same face."""
    return group(
        eye(-8, 0, 2.9),
        eye(8, 0, 2.9),
        cheek(-13, 6),
        cheek(13, 6),
        shape("M-5 5.5Q0 7 5 5.5C4 13 -4 13 -5 5.5Z", "#8c2f39"),
        x=x,
        y=y,
    )


def fire(suit: Colours) -> Mark:
    return group(
        tube("M22 95L78 85", WOOD, 7),
        tube("M22 85L78 95", WOOD, 7),
        shape(
            "M50 89C22 89 10 68 18 50Q22 42 20 33Q30 38 32 47C30 26 48 20 48 1C62 10 68 24 66 38"
            "Q74 33 75 23C84 34 82 44 84 52C90 72 76 89 50 89Z",
            "#e2482a",
        ),
        patch(
            "M50 87C30 87 20 72 25 55Q29 60 35 59C34 42 50 36 53 20C61 30 61 42 60 50"
            "Q70 49 74 42C84 68 72 87 50 87Z",
            suit.bright,
        ),
        patch(
            "M50 86C34 86 28 74 33 64C38 56 48 54 51 43C55 54 64 56 68 65C72 76 64 86 50 86Z",
            "#ffe585",
        ),
        _smile(50, 68),
        shape("M30 26C24 21 30 17 30 12C35 17 36 23 30 26Z", GOLD),
        shape("M70 20C66 17 69 13 70 9C74 14 74 18 70 20Z", GOLD),
    )


def water(suit: Colours) -> Mark:
    wave = (
        "M-5 86C14 84 6 52 20 30C32 10 62 6 78 20C88 29 84 44 74 44C64 42 62 54 66 66"
        "C71 82 90 88 105 80L105 104L-5 104Z"
    )
    ripples = "M4 95" + "".join(f"Q{x - 7.5} 101 {x} 95" for x in range(19, 95, 15))
    foam = (
        "M18 33C28 8 62 1 80 17C92 26 92 44 82 47Q77 52 73 45Q66 46 67 39Q60 39 60 32"
        "Q53 35 50 28Q44 34 39 29Q35 37 29 33Q24 39 18 33Z"
    )
    drop = shape("M0 -5C1 -2 3 -1 3 1.5C3 5.5 -3 5.5 -3 1.5C-3 -1 -1 -2 0 -5Z", suit.bright)
    fish = group(
        shape("M5 0L11 -4L11 4Z", GOLD), shape(oval(0, 0, 6.5, 4), GOLD), dot(-3, -0.8, 0.9)
    )
    return group(
        shape(wave, suit.bright),
        line(ripples + "M22 84Q29 90 36 84Q43 90 50 84Q57 90 64 84", suit.strong, 1.4),
        line("M17 68Q16 54 20 44", WHITE, 1.8),
        shape(foam, WHITE),
        line("M72 24C82 26 82 38 75 36", suit.bright, 1.4),
        _smile(41, 56),
        group(fish, x=82, y=67, turn=35),
        group(drop, x=91, y=56, scale=0.6),
        group(drop, x=10, y=30, scale=0.8),
    )


def earth(suit: Colours) -> Mark:
    fir = group(
        tube("M0 0L0 -4", WOOD, 1.6),
        shape(
            "M0 -24L5 -16L3 -16L7.5 -9L5 -9L9 -3L-9 -3L-5 -9L-7.5 -9L-3 -16L-5 -16Z", suit.strong
        ),
    )
    mountain = "M6 92L28 42L33 40L45 11Q50 3 55 11L68 42L73 46L94 92Z"
    return group(
        shape(oval(76, 24, 10), GOLD),
        patch(mountain, "#c29a6b"),
        patch("M55 11L68 42L73 46L94 92L76 92L68 56L60 42Z", "#a67c52"),
        line(mountain, width=1.3),
        shape("M45 11Q50 3 55 11L64 32.5L58 38L54 31L49 39L44 31L39 36L36 33Z", WHITE),
        _smile(48, 57),
        line("M36 51Q40 48.5 43 50.5M53 50.5Q56 48.5 60 51", width=1.4),
        shape(
            "M-5 86C8 78 26 78 38 84C50 76 66 79 72 84C84 79 96 80 105 86L105 104L-5 104Z",
            suit.bright,
        ),
        group(fir, x=14, y=90),
        group(fir, x=85, y=91, scale=1.15),
        *(dot(x, y, 1.5, WHITE) for x, y in ((30, 93), (46, 87), (54, 96), (67, 90))),
    )


def air(suit: Colours) -> Mark:
    cloud = (
        "M16 66C0 66 -2 46 10 41C5 27 19 18 28 23C33 8 54 9 56 25C68 25 72 38 65 44"
        "C70 54 64 65 54 64C50 74 39 74 34 68C28 74 19 73 16 66Z"
    )
    gusts = "M70 49C80 47 93 42 92 33C91 25 80 27 83 33M71 54L92 54C102 54 101 65 94 63"
    gusts += "M70 59C78 61 87 65 86 72C85 78 77 76 79 71"
    leaf = shape("M-5 0Q0 -5 6 0Q0 5 -5 0Z", "#8cc152")
    kite = group(
        line("M0 9C-8 14 -12 6 -20 12", WHITE, 0.8),
        shape("M0 -7L6 -1L0 9L-6 -1Z", GOLD),
        patch("M0 -6L5 -1L0 -1ZM0 8L-5 -1L0 -1Z", "#e2482a"),
    )
    return group(
        shape(cloud, WHITE),
        line("M14 38Q13 28 22 28M34 22Q39 15 47 18", suit.soft, 2),
        line(gusts, INK, 4),
        line(gusts, WHITE, 2.2),
        eye(35, 42, 2.9),
        eye(51, 41, 2.9),
        line("M30 36Q34 33 38 35M48 34Q52 32 55 35"),
        cheek(33, 53, 6),
        line("M42 48Q46 53 42 59"),
        shape(oval(55, 53, 2.8, 3.4), "#8c2f39"),
        group(kite, x=74, y=12, turn=25),
        group(leaf, x=60, y=88, turn=-30),
        group(leaf, x=38, y=94, turn=20),
    )
