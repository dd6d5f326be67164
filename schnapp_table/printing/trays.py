"""The trays at true size: a page of instructions, then each tray's face. A unit is a millimetre."""

from collections.abc import Mapping
from typing import Any

from schnapp_table.languages import texts
from schnapp_table.printing.card import MM
from schnapp_table.printing.marks import INK, Mark, Shape, Text, box, group, line, oval, paragraph
from schnapp_table.printing.pdf import Paper
from schnapp_table.rules.people import MAX_SEATS

PITCH = 92  # from slot to slot; nearer, and a reader may hear its neighbour's card
RECESS = 69, 94  # takes a poker card in a sleeve
NOTCH = 10  # radius; without one, no finger gets under a card in its recess

# Each tray's width and depth, and the middles of its cards, from its far left corner.
CENTRE_TRAY, SLOTS = (265, 160), [(132.5 + n * PITCH, 96) for n in (-1, 0, 1)]
SEAT_TRAY, SEAT_READER, SEAT_HAND = (250, 165), (79, 62), (79 + PITCH, 62)
STOCK_TRAY, STOCK_PLACES = (210, 130), [(60, 65), (150, 65)]

_WIDTH, _HEIGHT = 265, 195  # fits on A4 and on Letter, lying
_BOARD, _MARK, _GREY = "#1563a6", "#c22f1c", "#77707c"

Words = Mapping[str, Any]


def pages(paper: Paper, language: str, save_ink: bool) -> list[Mark]:
    words = texts(language, "print")["trays"]
    # Room for a card that no reader is to hear.
    room = box(-RECESS[0] / 2, -RECESS[1] / 2, *RECESS)
    unread = line(room, "#c9c2b4", 0.4) if save_ink else Shape(room, "#ece8e0", None)
    drawings = [_instructions(words), _centre(words), _stock(words, unread)]
    drawings += [_seat(words, unread, number) for number in range(1, MAX_SEATS + 1)]
    x, y = (paper[0] - _WIDTH * MM) / 2, (paper[1] - _HEIGHT * MM) / 2
    return [group(drawing, _footer(words), x=x, y=y, scale=MM) for drawing in drawings]


def _tray(title: str, size: tuple[int, int], *marks: Mark) -> Mark:
    return group(_note(0, 6, title), group(_cut(box(0, 0, *size)), *marks, y=10))


def _centre(words: Words) -> Mark:
    window = _cut(box(CENTRE_TRAY[0] / 2 - 18, 8, 36, 24))
    slots = [
        group(_recess(0), _target(f"centre{n}"), x=x, y=y) for n, (x, y) in enumerate(SLOTS, 1)
    ]
    caption = Text(words["pile"], SLOTS[0][0], 23, 8)
    return _tray(words["centre_note"], CENTRE_TRAY, window, caption, *slots)


def _stock(words: Words, unread: Mark) -> Mark:
    places = [
        group(unread, Text(words[key], 0, 2, 5.5), x=x, y=y)
        for key, (x, y) in zip(("stock", "packet"), STOCK_PLACES, strict=True)
    ]
    return _tray(words["stock_note"], STOCK_TRAY, *places)


def _seat(words: Words, unread: Mark, number: int) -> Mark:
    middle = SEAT_TRAY[0] / 2
    hand = group(unread, Text(words["hand"], 0, -31, 5.5), Text(words["slide"], 0, 2, 5))
    return _tray(
        words["seat_note"].format(number=number),
        SEAT_TRAY,
        group(hand, x=SEAT_HAND[0], y=SEAT_HAND[1]),
        group(_pad(words, f"seat{number}"), x=SEAT_READER[0], y=SEAT_READER[1]),
        Text(words["seat"], 20, 153, 8),
        Text(str(number), 46, 153, 36),
        _cut(oval(middle - 28, 133, 2.5)),
        Text(words["led"], middle - 28, 146, 5),
        _cut(oval(middle + 14, 141, 6.5)),
        *(Text(text, middle + 64, 132 + 11 * n, 7) for n, text in enumerate(words["button"])),
    )


def _pad(words: Words, name: str) -> Mark:
    """A reader may not hear a stack, so each card moves on to the hand before the next is laid."""
    x, y = RECESS[0] / 2 - 2, RECESS[1] / 2 - 2
    arrow = f"M{x + 4} -2L{x + 14} -2L{x + 14} -6L{x + 22} 0L{x + 14} 6L{x + 14} 2L{x + 4} 2Z"
    return group(
        _recess(0, PITCH),
        line(box(-x, -y, 2 * x, 2 * y), _MARK, 0.8),
        _target(name),
        Text(words["pad"], 0, -31, 5.5),
        Text(words["one_card"], 0, 29, 5),
        Shape(arrow, _MARK, None),
    )


def _target(name: str) -> Mark:
    """The mark under which a reader lies."""
    return group(
        line(oval(0, 0, 17) + oval(0, 0, 11), _MARK, 1),
        line("M-4 0L4 0M0 -4L0 4", _MARK, 0.3),
        Text(name, 0, 40, 3, _GREY, "Helvetica"),
    )


def _recess(*middles: float) -> Mark:
    """One cut around a row of cards, with no ridge between them for a sliding card to catch on."""
    left, right = middles[0] - RECESS[0] / 2, middles[-1] + RECESS[0] / 2

    def half(side: int) -> Mark:
        y = side * RECESS[1] / 2
        deep = y + side * NOTCH * 4 / 3  # makes the curve a half circle, nearly
        notches = "".join(
            f"L{x - NOTCH} {y}C{x - NOTCH} {deep} {x + NOTCH} {deep} {x + NOTCH} {y}"
            for x in middles
        )
        return _cut(f"M{left} 0L{left} {y}{notches}L{right} {y}L{right} 0")

    return group(half(-1), half(1))


def _instructions(words: Words) -> Mark:
    marks: list[Mark] = [Text(words["title"], 0, 6, 6, anchor="start")]
    y = 16.0
    for step in words["steps"]:
        lines = paragraph(step, 0, y, 3.4, 148, 4.4)
        marks += lines
        y = lines[-1].y + 6.5
    return group(
        *marks,
        group(_layers(words), y=132),
        group(_reader(words), x=176, y=56),
        group(_table(words), x=200, y=134),
    )


def _reader(words: Words) -> Mark:
    pins = "".join(oval(2.54 * (n - 3.5), -38, 0.6) for n in range(8))
    return group(
        line(box(-20, -40, 40, 60) + pins + box(-17, -17, 34, 34), _BOARD, 0.25),
        line("M-4 0L4 0M0 -4L0 4", _MARK, 0.3),
        Text("RC522", 0, -27, 3.4, _BOARD, "Helvetica"),
        _note(24, -36, words["pins"], width=50),
        _note(24, -4, words["antenna"], width=50),
    )


def _layers(words: Words) -> Mark:
    def layer(path: str, colour: str) -> Mark:
        return Shape(path, colour, INK, 0.2)

    return group(
        Text(words["section"], 0, 0, 4.5, anchor="start"),
        layer(box(0, 10, 19, 2) + box(86, 10, 19, 2), "#d2aa6d"),
        line("M21 11.4L84 11.4", _MARK, 0.6),
        layer(box(0, 12, 105, 3), "#f1dfbd"),
        layer(box(0, 15, 25, 10) + box(80, 15, 25, 10), "#e4e4e4"),
        layer(box(32.5, 15, 40, 1.6), _BOARD),
        layer(box(0, 25, 105, 2), "#d2aa6d"),
        Text(words["card"], 52.5, 9.5, 3, _MARK, "Helvetica"),
        Text("RC522", 52.5, 21, 3, _BOARD, "Helvetica"),
        *(_note(108, y, name) for y, name in zip((11.5, 15, 21, 27), words["layers"], strict=True)),
    )


def _table(words: Words) -> Mark:
    """The trays from above, at a tenth of their size."""

    def tray(name: str, size: tuple[int, int], x: float, y: float) -> Mark:
        width, depth = size[0] / 10, size[1] / 10
        outline = Shape(box(-width / 2, -depth / 2, width, depth), "#f1dfbd", INK, 0.2)
        return group(outline, Text(name, 0, 1.2, 3.4), x=x, y=y)

    return group(
        Text(words["layout"], 0, -38, 4.5),
        tray(words["centre"], CENTRE_TRAY, -11, 0),
        tray(words["stock"], STOCK_TRAY, 14, 0),
        *(
            group(tray(str(n + 1), SEAT_TRAY, 0, 38 if n % 2 else 22), turn=90 * n)
            for n in range(4)
        ),
    )


def _footer(words: Words) -> Mark:
    ticks = "".join(f"M{x} 186L{x} {182 if x % 50 == 0 else 184}" for x in range(0, 101, 10))
    return group(
        line("M0 186L100 186" + ticks, INK, 0.25),
        _note(0, 191, words["ruler"]),
        _note(120, 191, words["untried"]),
    )


def _cut(path: str) -> Mark:
    return line(path, INK, 0.4)


def _note(x: float, y: float, text: str, width: float = _WIDTH) -> Mark:
    return group(*paragraph(text, x, y, 3.4, width, 4.4))
