"""The four spirits."""

from schnapp_table.printing.art.features import (
    CREAM,
    GOLD,
    PINK,
    SKIN,
    WOOD,
    cheek,
    eye,
    sparkles,
    wide_eye,
)
from schnapp_table.printing.art.suits import Colours
from schnapp_table.printing.marks import (
    INK,
    WHITE,
    Mark,
    Shape,
    both_sides,
    dot,
    group,
    line,
    oval,
    patch,
    shape,
    star,
    tube,
)


def goblin(suit: Colours) -> Mark:
    """Making off with the pot."""
    hide = "#9cc65a"
    sack = group(
        shape("M77 68C64 76 64 95 79 95C96 95 95 76 83 68L86 62L80 64L74 62Z", "#d2aa6d"),
        line("M76 68.5L84 68.5", width=1.8),
        patch(star(80, 83, 5.5), WOOD),
    )
    body = group(
        both_sides(
            tube("M44 78L41 85L43 91", hide, 3.4),
            shape("M47 89L47 95L34 95Q27 94 26 86Q32 92 39 89Z", WOOD),
        ),
        tube("M59 58Q70 58 76 66", hide, 3.4),
        tube("M41 58Q29 68 21 60", hide, 3.4),
        shape("M40 52L34 81L40 78L44 83L50 78L56 83L60 78L66 81L60 52Z", suit.strong),
        tube("M38 70L62 70", WOOD, 2.4),
        shape(oval(50, 70, 2.8), GOLD),
        shape(oval(17, 52, 5.5), GOLD),
        patch(star(17, 52, 3.2), "#d9951c"),
        shape(oval(20, 59.5, 3.4), hide),
        shape(oval(76, 67, 3.4), hide),
    )
    head = group(
        both_sides(
            shape("M33 27C24 21 14 22 5 19C8 32 18 43 33 42Z", hide),
            patch("M31 31Q22 25 12 25Q18 37 31 38Z", PINK),
        ),
        shape("M40 20L38 9L45 14L49 3L54 13L62 7L60 20Z", suit.strong),
        shape(
            "M50 16C36 16 29 25 29 36C29 48 40 56 50 56C60 56 71 48 71 36C71 25 64 16 50 16Z", hide
        ),
        wide_eye(41, 31, 4.8, look=-1.2, colour="#fff3b0"),
        wide_eye(59, 31, 4.8, look=-1.2, colour="#fff3b0"),
        line("M36 24Q41 22.5 46 25M54 23.5Q59 19.5 64 23", width=1.4),
        shape("M36 41Q50 47 64 41C61 55 39 55 36 41Z", "#6d2430"),
        Shape(
            "M41 42.8L41.5 46.5L45.5 47L46 43.8ZM54 43.8L54.5 46L58 45.5L58.5 43Z", WHITE, INK, 0.6
        ),
        both_sides(cheek(34.5, 38.5, 2.4)),
        patch(oval(50, 49.4, 4, 1.5), PINK),
        shape("M48 33C43 40 47 42 50 42C53 42 57 40 52 33", "#84b045"),
    )
    return group(sack, body, head, x=3, y=6, scale=0.94)


def fairy(suit: Colours) -> Mark:
    """In mid-air, and in mid-spell."""
    hair = "#8a4b2a"
    wings = both_sides(
        shape("M47 52C34 52 18 58 20 70C23 80 42 72 47 52Z", suit.soft),
        shape("M47 50C40 30 18 16 9 26C1 38 22 56 47 50Z", WHITE),
        patch("M42 48C35 36 21 25 15 30C11 37 25 49 42 48Z", suit.soft),
        dot(27, 67, 2.6, WHITE),
    )
    body = group(
        tube("M47 74L46 90", SKIN, 2.8),
        tube("M54 74L56 82L64 85", SKIN, 2.8),
        shape("M43.5 89L48.5 89Q49 95 44 97Q42 93 43.5 89Z", suit.strong),
        shape("M63 82L62 88Q67 91 71 88Q68 83 63 82Z", suit.strong),
        tube("M45 46Q39 55 32 57", SKIN, 2.8),
        line("M72 47L81 22", WOOD, 1.6),
        tube("M55 46Q65 51 73 43", SKIN, 2.8),
        shape(
            "M45 56Q36 64 32 75Q38 78 41 75Q45 82 50 77Q55 82 59 75Q62 78 68 75Q64 64 55 56Z",
            suit.bright,
        ),
        shape(
            "M44 43L45.5 55Q38 62 38 69Q44 68 46 64Q47 70 50 72Q53 70 54 64Q56 68 62 69"
            "Q62 62 54.5 55L56 43Z",
            suit.strong,
        ),
        line("M45.5 55.5L54.5 55.5", GOLD, 1.8),
    )
    head = group(
        shape(oval(50, 10, 6.5, 6), hair),
        shape("M50 13C33 13 32 32 36 39Q39 43 44 40L56 40Q61 43 64 39C68 32 67 13 50 13Z", hair),
        shape(
            "M38.5 29Q48 28 53 21Q56 27 61.5 29C62 38 56 42.5 50 42.5C44 42.5 38 38 38.5 29Z", SKIN
        ),
        eye(45, 32.5, 1.9),
        eye(55, 32.5, 1.9),
        both_sides(cheek(42.8, 36.6, 2), line("M43.4 31.6L41.8 30.6", width=0.7)),
        line("M47.3 37.4Q50 40 52.7 37.4", width=0.9),
        *(
            dot(x, y, 1.9, GOLD)
            for x, y in ((42, 17), (46, 15.2), (50, 14.6), (54, 15.2), (58, 17))
        ),
    )
    spell = group(
        shape(star(82, 18, 7.5), GOLD),
        sparkles(suit.strong, (70, 10, 2.8), (91, 60, 3), (14, 80, 2.6)),
    )
    return group(wings, body, head, spell)


def gnome(suit: Colours) -> Mark:
    """Mostly hat and beard."""
    coat = "#d9a441"
    toadstool = group(
        shape("M11 82L10 94Q14 96 18 94L17 82Z", CREAM),
        shape("M3 83C3 68 25 68 25 83Q14 86 3 83Z", "#e2483a"),
        *(dot(x, y, 1.6, WHITE) for x, y in ((9, 79), (15, 75.5), (19.5, 80.5))),
    )
    lantern = group(
        dot(84, 71, 12, "#fff3b0"),
        line("M80 64C80 55 88 55 88 64"),
        shape("M79 66L89 66L90 78L78 78Z", GOLD),
        patch("M84 68C87 72 87 76 84 76C81 76 81 72 84 68Z", WHITE),
        line("M79 65L89 65M78 79L90 79", width=2.6),
    )
    body = group(
        both_sides(shape("M49 86L49 95L32 95C29 88 37 86 40 87Z", WOOD)),
        tube("M64 57Q73 63 80 58", coat, 6.5),
        shape(oval(83, 57, 3.6), SKIN),
        shape("M37 50C29 62 28 76 30 86Q50 91 70 86C72 76 71 62 63 50Z", coat),
        line("M30.8 78Q50 82 69.2 78", WOOD, 3.6),
        tube("M35 57Q24 65 30 72", coat, 6.5),
        shape(oval(32, 74, 3.6), SKIN),
    )
    head = group(
        both_sides(shape(oval(33, 43, 3.4, 4.2), SKIN)),
        shape(oval(50, 43, 16, 13), SKIN),
        shape(
            "M34 43C29 54 33 62 38 65Q38 73 44 75Q46 81 51 84Q54 80 56 75Q62 73 62 65"
            "C67 62 71 54 66 43Q62 51 50 50Q38 51 34 43Z",
            WHITE,
        ),
        line("M44 63Q44 68 47 71M56 63Q56 68 53 71", "#b9b3b8", 0.9),
        shape("M46 55Q50 62 54 55Z", "#8c2f39"),
        both_sides(
            cheek(39.5, 46, 2.6), shape("M50 49C44 47 42 53 36 53C40 58 48 57 50 52Z", WHITE)
        ),
        eye(43.5, 42, 1.9),
        eye(56.5, 42, 1.9),
        shape(oval(50, 47, 4.4, 3.7), PINK),
        shape(
            "M31 38C36 26 40 8 54 2C62 -1 68 4 70 11Q63 7 61 11C61 20 66 29 69 38Q50 32 31 38Z",
            suit.strong,
        ),
        line("M35 33.3Q50 28.8 65.6 33.2", suit.bright, 2),
    )
    return group(toadstool, lantern, body, head)


def pulp(suit: Colours) -> Mark:
    """The highest spirit: half ghost and half octopus, with an arm free for a hand of cards."""
    reaches = (
        "M36 54C24 66 10 62 11 49",
        "M38 58C34 76 22 85 14 79C9 74 14 68 19 71",
        "M45 60C49 76 45 94 35 93C29 92 29 84 34 84",
    )
    sheet = "M33 62C28 56 25 52 25 42C24 29 32 16 50 16C68 16 76 29 75 42C75 52 72 56 67 62Z"
    suckers = ((32, 72), (27, 77.5), (21, 80), (45.5, 76), (44, 83), (41, 89), (22, 60.5), (15, 58))
    # All outlines first and all the white over them, so that arms and body are one.
    body = group(
        both_sides(line("".join(reaches), INK, 8.6)),
        line(sheet, INK, 2.6),
        both_sides(line("".join(reaches), WHITE, 6)),
        patch(sheet, WHITE),
        patch(oval(50, 60, 12, 6), WHITE),
        both_sides(*(dot(x, y, 1.3, suit.bright) for x, y in suckers)),
        patch("M60 19.5C72 24 76 40 72 51C72 38 69 27 60 19.5Z", suit.soft),
    )
    face = group(
        both_sides(patch(oval(40.5, 42, 4, 5.4), INK), cheek(33.5, 50)),
        *(group(dot(x, 39.8, 1.6, WHITE), dot(x + 2.4, 44.4, 0.8, WHITE)) for x in (39.3, 58.3)),
        shape("M45.5 50Q50 51.5 54.5 50C54 57 46 57 45.5 50Z", "#8c2f39"),
    )
    crown = group(
        shape("M39 19L36 6L44 11L50 2L56 11L64 6L61 19Q50 22 39 19Z", GOLD),
        dot(50, 15, 2, suit.strong),
    )
    card = group(
        Shape("M-4 -15L4 -15L4 -3L-4 -3Z", suit.strong, INK, 0.9), sparkles(GOLD, (0, -10, 2.6))
    )
    hand = group(*(group(card, turn=turn) for turn in (-32, 0, 32)), x=89, y=50)
    glow = group(dot(50, 46, 38, suit.soft), dot(50, 46, 32, suit.bright))
    glitter = sparkles(suit.strong, (9, 33, 3.6), (21, 13, 2.6), (78, 12, 3))
    return group(glow, hand, body, face, crown, glitter)
