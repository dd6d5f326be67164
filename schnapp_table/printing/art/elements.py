"""The four elements, each in person."""

from schnapp_table.printing.art.features import GOLD, WOOD, cheek, eye
from schnapp_table.printing.art.suits import Colours
from schnapp_table.printing.marks import (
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
        shape("M90 46C86 43 89 39 90 35C94 40 94 44 90 46Z", GOLD),
    )


def water(suit: Colours) -> Mark:
    wave = "M4 92C14 80 6 52 20 30C32 10 62 6 78 20C88 29 84 44 74 44C64 42 62 54 66 66C70 80 84 84 96 80Q96 94 80 95L14 95Z"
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
        line("M14 86Q22 91 30 86Q38 91 46 86Q54 91 62 86Q70 91 78 88", suit.strong, 1.6),
        line("M17 68Q16 54 20 44", WHITE, 1.8),
        shape(foam, WHITE),
        line("M72 24C82 26 82 38 75 36", suit.bright, 1.4),
        _smile(41, 56),
        group(fish, x=83, y=66, turn=35),
        group(drop, x=95, y=52, scale=0.8),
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
        shape("M4 95C8 80 26 78 38 84C50 76 66 79 72 84C84 79 94 85 96 95Z", suit.bright),
        group(fir, x=14, y=90),
        group(fir, x=85, y=91, scale=1.15),
        *(dot(x, y, 1.5, WHITE) for x, y in ((34, 90), (48, 86), (55, 91), (66, 88))),
    )


def air(suit: Colours) -> Mark:
    cloud = (
        "M20 62C2 62 0 40 14 36C10 20 26 12 35 19C40 4 62 4 66 20C80 16 90 30 82 41"
        "C92 52 80 66 68 62C62 72 48 71 44 66C36 72 24 70 20 62Z"
    )
    gusts = (
        "M58 58C66 70 78 76 88 74C98 71 95 59 88 62C85 64 86 68 89 67",
        "M54 60C56 74 64 86 74 89C84 91 86 81 80 80",
        "M50 60C50 74 44 88 30 89C18 89 17 77 25 76C30 76 31 81 27 82",
    )
    leaf = shape("M-5 0Q0 -5 6 0Q0 5 -5 0Z", "#8cc152")
    return group(
        shape(cloud, WHITE),
        line("M19 34Q18 24 28 23M42 19Q48 11 57 15", suit.soft, 2),
        *(tube(gust, suit.bright, 2.4) for gust in gusts),
        eye(39, 38, 2.9),
        eye(57, 38, 2.9),
        line("M34 32Q38 29 42 31M54 31Q58 29 62 32"),
        cheek(33, 48, 5.5),
        cheek(65, 47, 5.5),
        shape(oval(51, 51, 3.2, 3.8), "#8c2f39"),
        group(leaf, x=54, y=90, turn=-30),
        group(leaf, x=10, y=72, turn=40),
    )
