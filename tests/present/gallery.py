"""Draws the reference pictures and those in the docs: `python -m tests.present.gallery`.

Run it after a change to a screen, and look at what it has changed before you commit.
"""

from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw

from schnapp_table.datatypes.options import Options
from schnapp_table.languages import LANGUAGES
from schnapp_table.present.oled.canvas import HEIGHT, WIDTH
from schnapp_table.present.oled.pictures import draw, page_count
from tests.present.samples import VIEWS

REFERENCE = Path(__file__).parent / "reference"
DOCS = Path(__file__).parents[2] / "docs" / "images"

# Each picture in the docs: how many screens make a row, and the screens with their page.
IN_DOCS = {
    "oled": (2, [("play", 0), ("verdict", 0), ("schwimmen-play", 0), ("schwimmen-verdict", 0)]),
    "oled-start": (3, [("lobby", 0), ("gather", 0), ("deal", 0)]),
    "oled-play": (3, [("play", 0), ("holding", 0), ("play-eight", 0)]),
    "oled-hint": (3, [("hint", 0), ("out-of-turn", 0), ("show", 0)]),
    "oled-verdict": (2, [("verdict", 0), ("verdict", 1), ("verdict", 2), ("winner", 1)]),
    "oled-menu": (2, [("menu", 0), ("question", 0)]),
    "oled-enrol": (1, [("enrol", 0)]),
    "oled-test": (1, [("frame", 0)]),
}
SCALE, BEZEL, GAP = 3, 14, 12
GLASS, GLOW, RIM = (8, 10, 16, 255), (214, 240, 255, 255), (70, 76, 90, 255)


def reference(name):
    """Every page of a view: a row for each language."""
    suits = VIEWS[name].options.suits
    rows = [replace(VIEWS[name], options=Options(language, suits=suits)) for language in LANGUAGES]
    size = (WIDTH + 4) * max(map(page_count, rows)), (HEIGHT + 4) * len(rows)
    sheet = Image.new("L", size, 96)
    for y, view in enumerate(rows):
        for x in range(page_count(view)):
            sheet.paste(draw(view, x), (2 + (WIDTH + 4) * x, 2 + (HEIGHT + 4) * y))
    return sheet


def panels(columns, screens):
    """Enlarged, as little OLEDs on a clear ground."""
    width, height = WIDTH * SCALE + 2 * BEZEL, HEIGHT * SCALE + 2 * BEZEL
    rows = len(screens) // columns
    sheet = Image.new("RGBA", ((width + GAP) * columns - GAP, (height + GAP) * rows - GAP))
    for number, (name, page) in enumerate(screens):
        x, y = (width + GAP) * (number % columns), (height + GAP) * (number // columns)
        corners = x, y, x + width - 1, y + height - 1
        ImageDraw.Draw(sheet).rounded_rectangle(corners, 10, GLASS, RIM, width=2)
        lit = draw(VIEWS[name], page).resize((WIDTH * SCALE, HEIGHT * SCALE))
        sheet.paste(GLOW, (x + BEZEL, y + BEZEL), lit)
    return sheet


if __name__ == "__main__":
    REFERENCE.mkdir(exist_ok=True)
    for name in VIEWS:
        reference(name).save(REFERENCE / f"{name}.png", optimize=True)
    for name, layout in IN_DOCS.items():
        panels(*layout).save(DOCS / f"{name}.png", optimize=True)
