"""The top of the food chain."""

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


def weasel(suit: Colours) -> Mark:
    """Up on its hind legs, to see what is going on."""
    fur = "#b0733f"
    body = group(
        shape("M58 90C76 96 92 86 92 62C82 66 80 84 62 81Z", fur),
        patch("M92 62C87 64 84 69 81 73Q85 77 90 76Q92 70 92 62Z", INK),
        shape(oval(38, 93, 7, 2.8), fur),
        shape(
            "M38 28C40 44 32 54 33 70C34 84 38 93 50 93C68 94 68 78 60 66C53 55 57 42 57 28Z", fur
        ),
        patch(
            "M40 32C41 46 35 56 36 70C37 82 40 90 46 91C52 84 48 72 48 62C48 52 53 44 52 32Z", CREAM
        ),
        line("M58 75C49 75 48 86 53 91"),
        shape(oval(53, 93.5, 8, 2.8), fur),
        tube("M36 52Q28 53 29 60", fur, 4),
        tube("M51 52Q42 55 43 62", fur, 4),
    )
    scarf = group(
        shape("M55 37C64 32 70 40 80 34L81 42C70 47 64 39 55 42Z", suit.strong),
        line("M73 38L74 42M77 37L78 41", suit.bright, 1.4),
        tube("M39 38Q47 42 56 38", suit.strong, 4.5),
    )
    skull = "M47 7C37 7 31 14 31 22C31 30 40 35 47 35C54 35 63 30 63 22C63 14 57 7 47 7Z"
    head = group(
        *(group(shape(oval(x, 11, 5), fur), dot(x, 11, 2.5, PINK)) for x in (34, 60)),
        patch(skull, fur),
        patch(
            "M31.5 25Q39 27 43 22L49 22Q54 27 62.5 25C60 31 53 35 47 35C41 35 34 31 31.5 25Z", CREAM
        ),
        line(skull, width=1.3),
        eye(39, 19.5, 2.6),
        eye(53.5, 19.5, 2.6),
        patch(oval(46, 24, 2.7, 1.9), INK),
        line("M46 25L46 28M41 28Q43.5 31 46 28Q48.5 31 51 28", width=0.9),
        line("M37 27L24 25M37 29L25 32M56 27L69 24M56 29L68 30", width=0.5),
    )
    return group(body, scarf, head)


def hawk(suit: Colours) -> Mark:
    """Just landed, with a goshawk's barred breast and pale brow."""
    back, feather = "#7b6250", "#a98d72"
    wing = group(
        shape(
            "M40 44C32 42 28 34 22 28C16 22 8 20 3 22Q4 28 11 32Q5 31 1 33Q4 40 12 42Q7 42 4 45"
            "Q9 51 17 51Q13 52 11 56Q17 59 24 57Q21 60 21 63Q27 64 31 61Q31 66 40 66Z",
            back,
        ),
        patch("M40 46C31 44 27 35 19 29Q16 36 22 39Q19 45 26 47Q25 53 31 53Q32 59 40 58Z", feather),
        line("M11 32L17 35M12 42L19 43M17 51L23 49.5M24 57L27 55", width=0.8),
    )
    bars = "".join(
        f"M{x - 2} {y}Q{x} {y + 2.4} {x + 2} {y}"
        for y, columns in ((56, (43, 50, 57)), (62, (46.5, 53.5)), (68, (43, 50, 57)))
        for x in columns
    )
    body = group(
        shape("M43 74L37 96Q50 102 63 96L57 74Z", back),
        line("M40.5 92Q50 96 59.5 92", feather, 2),
        tube("M-5 90Q30 81 60 84Q76 86 88 81M8 87L2 78", WOOD, 4),
        shape("M78 84Q80 74 90 72Q89 80 78 84Z", suit.bright),
        both_sides(wing),
        shape("M39 36C31 52 34 72 43 79L57 79C66 72 69 52 61 36Z", CREAM),
        line(bars, back, 1.2),
        both_sides(tube("M44 79L41 85M44 79L44 86M44 79L47 85", GOLD, 1.5)),
        shape("M37 41L63 41Q61 49 50 53Q39 49 37 41Z", suit.strong),
    )
    head = group(
        shape(
            "M38 42C38 34 33 28 36 20C40 10 56 9 62 16L68 15L64 21L68 24L64 27Q62 34 63 42"
            "Q50 46 38 42Z",
            back,
        ),
        patch("M38.7 41.5Q38.5 35 37 31L44 29Q54 32 55 43.2Q46 44 38.7 41.5Z", CREAM),
        shape("M37 21.5C29 20 23 26 26.5 35Q28 30 31 29Q35 32 43 29Q39 27 37 21.5Z", GOLD),
        patch("M28 24Q24 29 26.5 35Q28 30 30 29Z", INK),
        line("M31 29Q36 27 42 29M33.5 24.5L34.5 24.5", width=0.7),
        wide_eye(48, 23.5, 4.3, look=-0.7, colour=GOLD),
        patch("M42 19.5Q49 14.5 57 18Q50 17.5 42 19.5Z", CREAM),
        line("M42.5 20.6Q48 18.4 54 19.6", width=1.5),
    )
    return group(body, head, x=3, y=5, scale=0.94)


def fox(suit: Colours) -> Mark:
    """At the top, and knows it."""
    fur, socks = "#ea7a2b", "#4a3330"
    brush = "M58 93C84 98 100 78 92 56Q89 48 91 40C76 44 70 56 72 66C73 76 68 80 58 80Z"
    body = group(
        patch(brush, fur),
        patch("M91 40C80 43 74 50 72.3 58L78 55L80 62L85 56L88 63L92 56Q89 48 91 40Z", WHITE),
        line(brush, width=1.3),
        both_sides(shape(oval(35, 83, 9, 10.5), fur), shape(oval(31, 93, 7, 2.8), socks)),
        shape("M39 46C32 60 35 78 39 92L61 92C65 78 68 60 61 46Z", fur),
        patch("M40 52Q38 66 50 77Q62 66 60 52Z", WHITE),
        both_sides(shape("M39 83L49 83L49 93Q49 96 43 96Q37 96 39.5 91Z", socks)),
        line("M50 77L50 84"),
        shape("M36 47L64 47Q62 58 50 64Q38 58 36 47Z", suit.strong),
        *(dot(x, y, 1, suit.pale) for x, y in ((43, 55), (50, 59.5), (57, 55))),
    )
    skull = "M50 18C38 18 30 24 28 32L20 39L26 40L24 44C34 46 42 54 50 54"
    skull += "C58 54 66 46 76 44L74 40L80 39L72 32C70 24 62 18 50 18Z"
    head = group(
        both_sides(
            shape("M29 31C24 22 24 11 27 4C35 7 42 13 45 21Z", fur),
            patch("M31 25Q28 17 29.5 10Q36 14 39 20Z", socks),
        ),
        patch(skull, fur),
        both_sides(
            patch("M20 39L24 35.5C34 35 44 39 47 47L51 47L51 54C42 54 34 46 24 44L26 40Z", WHITE)
        ),
        line(skull, width=1.3),
        eye(40, 33, 2.7),
        eye(60, 33, 2.7),
        line("M36 27.5Q40 26.5 43 29M57 27.5Q60 24 64 26"),
        both_sides(cheek(35, 41.5, 2.6)),
        patch(oval(50, 45.5, 3.4, 2.5), INK),
        line("M50 47L50 49.5M45 49Q48 51.5 50 49.5Q54 52 57.5 47", width=0.9),
    )
    return group(body, head, x=-4)
