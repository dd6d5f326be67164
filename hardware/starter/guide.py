"""The starter's guide on one page, to lie beside the parts. A unit is a millimetre."""

from reportlab.lib.utils import simpleSplit

from hardware.starter.picture import SIZE, picture
from schnapp_table.printing.card import MM
from schnapp_table.printing.marks import INK, Mark, Text, group
from schnapp_table.printing.pdf import PAPERS, document

PARTS = (
    (1, "Raspberry Pi, with its header"),
    (1, "power supply and microSD card"),
    (1, "RC522 reader board"),
    (1, "OLED, 128x64, I2C"),
    (1, "breadboard, 400 holes"),
    (4, "push button, 12 x 12 mm"),
    (4, "LED, 5 mm, red or yellow"),
    (8, "resistor, 470 ohms"),
    (11, "jumper lead, socket to socket"),
    (9, "jumper lead, socket to plug"),
    (50, "NTAG213 sticker, 22 to 25 mm"),
    (5, "sheet of card, 200 to 300 g/m²"),
    (50, "sleeve with an opaque back"),
)
# Each step's title, its text, and its commands.
STEPS = (
    (
        "Install",
        "Put Raspberry Pi OS Lite and this project's folder on the Pi. In that folder, run these. "
        "For German or for fewer seats, edit the config afterwards.",
        "sudo sh systemd/install.sh",
        "sudo systemctl disable --now schnapp-table",
        "sudo cp hardware/starter.toml /etc/schnapp-table/config.toml",
        "sudo poweroff",
    ),
    (
        "Wire",
        "Pull the plug. Join equal numbers in the picture with leads of 20 cm at most. "
        "The reader's pins must be soldered on. It takes 3.3 V, and 5 V destroys it.",
    ),
    (
        "Check",
        "Plug in, and follow the questions. Try three stickers while they are still on their "
        "backing: some batches are not read at all.",
        "sudo schnapp-table doctor",
    ),
    (
        "Make the deck",
        "Print at 100%, two-sided. Cut, put a sticker on the middle of each back, and sleeve.",
        "schnapp-table deck print cards.pdf",
    ),
    (
        "Teach it the deck",
        "Start the table. Lay each card that the OLED names on the reader, and take it away again.",
        "sudo systemctl enable --now schnapp-table",
    ),
    (
        "Play",
        "Everyone presses their button to join, and the first dealer holds theirs. Deal as always, "
        "beside the reader, with no press. Press to knock. After the last lap, each player, in any "
        "order, lays three cards on the reader one by one, each for a second, and then presses "
        "their own button. The table says who pays.",
    ),
)
_LEADING = 4


def guide() -> bytes:
    page = group(
        Text("Schnapp Table: the starter", 0, 6, 7, anchor="start"),
        _plain("One reader referees whole games. Nobody has built this table yet.", 0, 12),
        group(picture(), y=15),
        group(_parts(), y=SIZE[1] + 22),
        group(_steps(), x=60, y=SIZE[1] + 22),
        x=12 * MM,
        y=20 * MM,  # so that it fits on Letter too
        scale=MM,
    )
    return document("Schnapp Table: the starter", PAPERS["a4"], [page])


def _parts() -> Mark:
    marks: list[Mark] = [Text("Parts for four seats", 0, 0, 3.6, anchor="start")]
    for row, (count, name) in enumerate(PARTS, 1):
        y = 1 + row * (_LEADING + 1)
        marks += [Text(str(count), 4, y, 3.1, anchor="end"), _plain(name, 6, y)]
    return group(*marks, _plain("More: docs/build.md", 0, y + 10))


def _steps() -> Mark:
    marks: list[Mark] = []
    y = 0.0
    for number, (title, text, *commands) in enumerate(STEPS, 1):
        marks.append(Text(f"{number}. {title}", 0, y, 3.6, anchor="start"))
        for row in simpleSplit(text, "Helvetica", 3.1, SIZE[0] - 60):
            marks.append(_plain(row, 0, y := y + _LEADING))
        for command in commands:
            marks.append(Text(command, 4, y := y + _LEADING, 3.1, "#1563a6", anchor="start"))
        y += _LEADING + 1.5
    return group(*marks)


def _plain(text: str, x: float, y: float) -> Mark:
    return Text(text, x, y, 3.1, INK, "Helvetica", "start")
