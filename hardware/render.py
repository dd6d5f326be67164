"""Makes the committed pictures and pages again: `python -m hardware.render`, in a checkout."""

import subprocess
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo
from wireviz import wireviz  # type: ignore[import-untyped]

from hardware.starter import picture as starter
from schnapp_table.printing.card import HEIGHT, MM, WIDTH, back, face
from schnapp_table.printing.marks import Mark, box, group, patch
from schnapp_table.printing.pdf import PAPERS, document
from schnapp_table.printing.printouts import printout
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games.schnapp import Rank, Suit

HARDWARE = Path(__file__).parent
STYLE = HARDWARE / "wiring" / "style.yml"
DIAGRAMS = sorted(set(STYLE.parent.glob("*.yml")) - {STYLE})
STARTER = HARDWARE / "starter"

# What each picture is made from.
SOURCES = {
    **{diagram.with_suffix(".png"): [STYLE, diagram] for diagram in DIAGRAMS},
    STARTER / "wiring.png": [STARTER / "picture.py", starter.CONFIG],
}


def source(diagram: Path) -> str:
    return STYLE.read_text("utf-8") + diagram.read_text("utf-8")


def fingerprint(output: Path) -> str:
    """Kept in the output, so that a test can tell when it is out of date."""
    return sha256("".join(file.read_text("utf-8") for file in SOURCES[output]).encode()).hexdigest()


def main() -> None:
    for diagram in DIAGRAMS:
        _save_png(wireviz.parse(source(diagram), return_types="png"), diagram.with_suffix(".png"))
    for paper in PAPERS:
        (HARDWARE / f"trays-{paper}.pdf").write_bytes(printout("trays", "en", paper))
    width, height = starter.SIZE
    wiring = _png(group(starter.picture(), scale=MM), width * MM, height * MM, dots_per_inch=170)
    _save_png(wiring, STARTER / "wiring.png")
    _save_png(_some_cards(), HARDWARE.parent / "docs" / "images" / "cards.png")


def _some_cards() -> bytes:
    cards = [face(Card(Suit((rank + 1) % 4), rank), "en") for rank in Rank] + [back()]
    gap = 8
    across, down = WIDTH + gap, HEIGHT + gap
    paper = 6 * across + gap, 2 * down + gap
    marks: list[Mark] = [patch(box(0, 0, *paper), "#d9cdb8")]
    for place, card in enumerate(cards):
        marks.append(group(card, x=gap + place % 6 * across, y=gap + place // 6 * down))
    return _png(group(*marks), *paper, dots_per_inch=90)


def _png(drawing: Mark, width: float, height: float, dots_per_inch: int) -> bytes:
    pdf = document("", (width, height), [drawing])
    return subprocess.check_output(["pdftoppm", "-png", "-r", str(dots_per_inch), "-"], input=pdf)


def _save_png(png: bytes, file: Path) -> None:
    info = PngInfo()
    if file in SOURCES:
        info.add_text("source", fingerprint(file))
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture.quantize(255).save(file, optimize=True, pnginfo=info)


if __name__ == "__main__":
    main()
