"""The template for the trays, at true size. A unit is a millimetre."""

from schnapp_table.printing.card import MM
from schnapp_table.printing.marks import INK, Mark, Shape, Text, box, group, line, oval
from schnapp_table.printing.pdf import Paper, document

PITCH = 92  # from slot to slot; nearer, and a reader may hear its neighbour's card
RECESS = 69, 94  # takes a poker card in a sleeve
NOTCH = 10  # radius; without one, no finger gets under a card in its recess
_WIDTH, _HEIGHT = 265, 195  # fits on A4 and on Letter, lying
_BOARD = "#1563a6"


def template(paper: Paper) -> bytes:
    height, width = paper
    x, y = (width - _WIDTH * MM) / 2, (height - _HEIGHT * MM) / 2
    pages = (group(page, _footer(), x=x, y=y, scale=MM) for page in (_centre(), _seat()))
    return document("Schnapp Table: trays", (width, height), pages)


def _centre() -> Mark:
    middle = _WIDTH / 2
    return group(
        Text("Centre tray: make one", 0, 6, 6, anchor="start"),
        _cut(box(0, 12, _WIDTH, 160)),
        _cut(box(middle - 18, 22, 36, 24)),
        _note(middle + 22, 32, "Window for a 1.3 inch OLED.", "Measure yours before you cut."),
        _note(8, 22, "The cables leave at this edge."),
        *(group(_slot(f"centre{n + 2}"), x=middle + n * PITCH, y=108) for n in (-1, 0, 1)),
    )


def _seat() -> Mark:
    return group(
        Text("Seat tray: make one for each seat", 0, 6, 6, anchor="start"),
        _cut(box(0, 12, 105, 160)),
        _note(8, 22, "The cables leave at this edge."),
        group(_slot("seat"), x=52.5, y=84),
        _hole(30, 148, 5, "LED, 5 mm"),
        _hole(70, 148, 13, "button, 13 mm"),
        group(_layers(), x=120, y=24),
    )


def _slot(name: str) -> Mark:
    """Around the middle of the card, where its sticker is."""
    pins = "".join(oval(2.54 * (n - 3.5), -38, 0.6) for n in range(8))
    return group(
        *(group(_cut(_half_recess()), turn=turn) for turn in (0, 180)),
        line(box(-20, -40, 40, 60) + pins + box(-17, -17, 34, 34), _BOARD, 0.25),
        line("M-5 0L5 0M0 -5L0 5", INK, 0.25),
        Text("RC522, underneath", 0, -27, 3, _BOARD, "Helvetica"),
        Text("middle of its antenna", 0, 10, 3, _BOARD, "Helvetica"),
        Text(name, 0, 31, 5),
        Text("cut from the frame only", 0, 38, 3, font="Helvetica"),
    )


def _half_recess() -> str:
    x, y = RECESS[0] / 2, RECESS[1] / 2
    deep = y + NOTCH * 4 / 3  # makes the curve a half circle, nearly
    notch = f"L{-NOTCH} {y}C{-NOTCH} {deep} {NOTCH} {deep} {NOTCH} {y}"
    return f"M{-x} 0L{-x} {y}{notch}L{x} {y}L{x} 0"


def _hole(x: float, y: float, diameter: float, name: str) -> Mark:
    return group(_cut(oval(x, y, diameter / 2)), Text(name, x, y + 12, 3, font="Helvetica"))


def _layers() -> Mark:
    def layer(path: str, colour: str) -> Mark:
        return Shape(path, colour, INK, 0.2)

    return group(
        Text("A cut through a tray", 0, 0, 4.5, anchor="start"),
        layer(box(0, 10, 19, 2) + box(86, 10, 19, 2), "#d2aa6d"),
        line("M21 11.4L84 11.4", "#c22f1c", 0.6),
        layer(box(0, 12, 105, 3), "#f1dfbd"),
        layer(box(0, 15, 25, 10) + box(80, 15, 25, 10), "#e4e4e4"),
        layer(box(32.5, 15, 40, 1.6), _BOARD),
        layer(box(0, 25, 105, 2), "#d2aa6d"),
        Text("card", 52.5, 9.5, 3, "#c22f1c", "Helvetica"),
        Text("RC522", 52.5, 21, 3, _BOARD, "Helvetica"),
        *(
            _note(108, y, name)
            for y, name in ((11.5, "frame"), (15, "skin"), (21, "spacer"), (27, "base"))
        ),
        _note(
            0,
            40,
            "Frame: 1 to 2 mm of card. Its cut-out is the recess, with two finger notches.",
            "Skin: 2 to 3 mm of card, plywood or plastic. Never more than 5 mm.",
            "Spacer: 10 mm of foam board, cut away for reader, button and cables.",
            "Base: card or felt.",
            "The OLED's window and the two holes go through frame and skin.",
            "",
            "Tape the reader under the skin, flat side up, with the middle of",
            "its antenna on the cross. Boards differ: the cross counts, not the outline.",
            "",
            "Glue the button's offcut to the base, on scraps, so that its cap stands out.",
            "",
            "Keep metal 3 cm from the antenna: foil, screws and other cables too.",
            "",
            "For a mat, lay these pages on one large skin, the seats clockwise.",
        ),
    )


def _footer() -> Mark:
    ticks = "".join(f"M{x} 184L{x} {180 if x % 50 == 0 else 182}" for x in range(0, 101, 10))
    return group(
        line("M0 184L100 184" + ticks, INK, 0.25),
        _note(0, 189, "Print at 100%: this line must measure 100 mm."),
        _note(120, 184, "Black: cut. Blue: what lies underneath.", "The sizes are estimates."),
    )


def _cut(path: str) -> Mark:
    return line(path, INK, 0.4)


def _note(x: float, y: float, *lines: str) -> Mark:
    return group(
        *(Text(text, x, y + 5 * n, 3.4, INK, "Helvetica", "start") for n, text in enumerate(lines))
    )
