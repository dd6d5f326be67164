"""The trays at true size: a page of instructions, then each tray's face. A unit is a millimetre."""

from schnapp_table.printing.card import MM
from schnapp_table.printing.marks import INK, Mark, Shape, Text, box, group, line, oval, patch
from schnapp_table.printing.pdf import Paper, document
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
_BUTTON = (
    ("Press: knock", "Drücken: klopfen"),
    ("Hold: push", "Halten: schieben"),
    ("Hold 3 s: menu", "3 s halten: Menü"),
)


def template(paper: Paper) -> bytes:
    height, width = paper
    x, y = (width - _WIDTH * MM) / 2, (height - _HEIGHT * MM) / 2
    drawings = _instructions(), _centre(), _stock(), *map(_seat, range(1, MAX_SEATS + 1))
    pages = (group(page, _footer(), x=x, y=y, scale=MM) for page in drawings)
    return document("Schnapp Table: trays", (width, height), pages)


def _tray(title: str, size: tuple[int, int], *marks: Mark) -> Mark:
    return group(_note(0, 6, title), group(_cut(box(0, 0, *size)), *marks, y=10))


def _centre() -> Mark:
    middle = CENTRE_TRAY[0] / 2
    slots = [group(_slot(f"centre{n}"), x=x, y=y) for n, (x, y) in enumerate(SLOTS, 1)]
    return _tray(
        "The centre. The cables leave at this edge. "
        "The window is for a 1.3 inch OLED: measure yours before you cut.",
        CENTRE_TRAY,
        _cut(box(middle - 18, 8, 36, 24)),
        _caption("Swap pile", "Tauschstapel", SLOTS[0][0], 20, 7),
        *slots,
    )


def _stock() -> Mark:
    names = ("Stock", "Stapel"), ("Dealer's second packet", "Zweites Päckchen")
    places = [
        group(_outline(), _caption(*name, 0, 0, 5), x=x, y=y)
        for name, (x, y) in zip(names, STOCK_PLACES, strict=True)
    ]
    title = "The stock. This tray has no reader. Keep its margin: it holds the cards away from any."
    return _tray(title, STOCK_TRAY, *places)


def _seat(number: int) -> Mark:
    middle = SEAT_TRAY[0] / 2
    return _tray(
        f"Seat {number}. The cables leave at this edge.",
        SEAT_TRAY,
        group(_hand(), x=SEAT_HAND[0], y=SEAT_HAND[1]),
        group(_pad(f"seat{number}"), x=SEAT_READER[0], y=SEAT_READER[1]),
        _caption("Seat", "Platz", 20, 140, 7),
        Text(str(number), 46, 153, 36),
        _cut(oval(middle - 28, 133, 2.5)),
        _caption("Lit: your turn", "Leuchtet: du bist dran", middle - 28, 146, 4),
        _cut(oval(middle + 14, 141, 6.5)),
        *(
            _caption(english, german, middle + 64, 126 + 13.5 * n, 5.5)
            for n, (english, german) in enumerate(_BUTTON)
        ),
    )


def _pad(name: str) -> Mark:
    """A reader may not hear a stack, so each card moves on to the hand before the next is laid."""
    x, y = RECESS[0] / 2 - 2, RECESS[1] / 2 - 2
    arrow = f"M{x + 4} -2L{x + 14} -2L{x + 14} -6L{x + 22} 0L{x + 14} 6L{x + 14} 2L{x + 4} 2Z"
    return group(
        _recess(0, PITCH),
        line(box(-x, -y, 2 * x, 2 * y), _MARK, 0.8),
        _target(name),
        _caption("Deal and show here", "Hier geben und zeigen", 0, -33, 5.5),
        _caption("One card, until the tick", "Eine Karte, bis es tickt", 0, 27, 5),
        patch(arrow, _MARK),
    )


def _hand() -> Mark:
    return group(
        _outline(),
        _caption("Your hand", "Dein Blatt", 0, -33, 5.5),
        _caption("Then slide it here", "Dann hierher schieben", 0, 0, 5),
    )


def _slot(name: str) -> Mark:
    return group(_recess(0), _target(name))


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


def _outline() -> Mark:
    """Room for a card that no reader is to hear."""
    return patch(box(-RECESS[0] / 2, -RECESS[1] / 2, *RECESS), "#ece8e0")


def _instructions() -> Mark:
    return group(
        Text("Making the trays", 0, 6, 6, anchor="start"),
        _note(
            0,
            16,
            "Print pages 2 and 3, and one page for each seat. Each page is the face of a tray.",
            "",
            "1. Cut the face along the black lines. Keep the pieces with the red marks.",
            "2. Glue the face on the frame, 1 to 2 mm of card, and cut the frame to match.",
            "3. Glue the frame on the skin: 2 to 3 mm of card, plywood or plastic.",
            "    Cut the OLED's window and the holes for LED and button through the skin too.",
            "4. Glue each piece with a red mark back into its recess.",
            "    A seat's recess holds both its places, so that a card can slide across.",
            "    Prick through each red cross, so that you can find it from below.",
            "5. Tape a reader under each cross, flat side up, by the middle of its antenna.",
            "    Between card and reader there must never be more than 5 mm.",
            "6. Add the spacer: 10 mm of foam board, cut away for reader, button and cables.",
            "    Glue the button on scraps, so that its cap stands out.",
            "7. Test with real cards, then close the tray with a base of card or felt.",
            "",
            "Keep metal 3 cm from an antenna: foil, screws and other cables too.",
            "The stock's tray needs only its face and a piece of card.",
            "For a mat, lay the faces on one large skin.",
        ),
        group(_layers(), y=122),
        group(_reader(), x=176, y=56),
        group(_table(), x=200, y=134),
    )


def _reader() -> Mark:
    pins = "".join(oval(2.54 * (n - 3.5), -38, 0.6) for n in range(8))
    return group(
        line(box(-20, -40, 40, 60) + pins + box(-17, -17, 34, 34), _BOARD, 0.25),
        line("M-4 0L4 0M0 -4L0 4", _MARK, 0.3),
        Text("RC522", 0, -27, 3.4, _BOARD, "Helvetica"),
        _note(24, -36, "Its pins point to the edge", "where the cables leave."),
        _note(
            24,
            -4,
            "The middle of its antenna.",
            "Boards differ: the cross",
            "counts, not the outline.",
        ),
    )


def _layers() -> Mark:
    def layer(path: str, colour: str) -> Mark:
        return Shape(path, colour, INK, 0.2)

    names = (11.5, "frame"), (15, "skin"), (21, "spacer"), (27, "base")
    return group(
        Text("A cut through a tray", 0, 0, 4.5, anchor="start"),
        layer(box(0, 10, 19, 2) + box(86, 10, 19, 2), "#d2aa6d"),
        line("M21 11.4L84 11.4", _MARK, 0.6),
        layer(box(0, 12, 105, 3), "#f1dfbd"),
        layer(box(0, 15, 25, 10) + box(80, 15, 25, 10), "#e4e4e4"),
        layer(box(32.5, 15, 40, 1.6), _BOARD),
        layer(box(0, 25, 105, 2), "#d2aa6d"),
        Text("card", 52.5, 9.5, 3, _MARK, "Helvetica"),
        Text("RC522", 52.5, 21, 3, _BOARD, "Helvetica"),
        *(_note(108, y, name) for y, name in names),
    )


def _table() -> Mark:
    """The trays from above, at a tenth of their size."""

    def tray(name: str, size: tuple[int, int], x: float, y: float) -> Mark:
        width, depth = size[0] / 10, size[1] / 10
        outline = Shape(box(-width / 2, -depth / 2, width, depth), "#f1dfbd", INK, 0.2)
        return group(outline, Text(name, 0, 1.2, 3.4), x=x, y=y)

    return group(
        Text("On the table: the seats go clockwise", 0, -38, 4.5),
        tray("centre", CENTRE_TRAY, -11, 0),
        tray("stock", STOCK_TRAY, 14, 0),
        *(
            group(tray(str(n + 1), SEAT_TRAY, 0, 38 if n % 2 else 22), turn=90 * n)
            for n in range(4)
        ),
    )


def _footer() -> Mark:
    ticks = "".join(f"M{x} 186L{x} {182 if x % 50 == 0 else 184}" for x in range(0, 101, 10))
    return group(
        line("M0 186L100 186" + ticks, INK, 0.25),
        _note(0, 191, "Print at 100%: this line must measure 100 mm."),
        _note(120, 191, "No tray has been made yet: the sizes are estimates."),
    )


def _cut(path: str) -> Mark:
    return line(path, INK, 0.4)


def _caption(english: str, german: str, x: float, y: float, size: float = 6) -> Mark:
    return group(
        Text(english, x, y, size), Text(german, x, y + size, size * 0.85, INK, "Helvetica")
    )


def _note(x: float, y: float, *lines: str) -> Mark:
    return group(
        *(Text(text, x, y + 5 * n, 3.4, INK, "Helvetica", "start") for n, text in enumerate(lines))
    )
