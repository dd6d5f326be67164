"""Makes the committed pictures again: `python -m hardware.render`, in a checkout."""

import subprocess
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo
from wireviz import wireviz  # type: ignore[import-untyped]

from hardware.trays import template
from schnapp_table.printing.card import HEIGHT, WIDTH, back, face
from schnapp_table.printing.marks import Mark, box, group, patch
from schnapp_table.printing.pdf import PAPERS, document
from schnapp_table.rules.cards import Card, Rank, Suit

HARDWARE = Path(__file__).parent
STYLE = HARDWARE / "wiring" / "style.yml"
DIAGRAMS = sorted(set(STYLE.parent.glob("*.yml")) - {STYLE})


def source(diagram: Path) -> str:
    return STYLE.read_text("utf-8") + diagram.read_text("utf-8")


def fingerprint(diagram: Path) -> str:
    """Kept in the picture, so that a test can tell when it is out of date."""
    return sha256(source(diagram).encode()).hexdigest()


def main() -> None:
    for diagram in DIAGRAMS:
        info = PngInfo()
        info.add_text("source", fingerprint(diagram))
        picture = wireviz.parse(source(diagram), return_types="png")
        _save(picture, diagram.with_suffix(".png"), info)
    for name, paper in PAPERS.items():
        (HARDWARE / f"trays-{name}.pdf").write_bytes(template(paper))
    _save(_some_cards(), HARDWARE.parent / "docs" / "images" / "cards.png")


def _some_cards() -> bytes:
    cards = [face(Card(Suit((rank + 1) % 4), rank), "en") for rank in Rank] + [back()]
    gap = 8
    across, down = WIDTH + gap, HEIGHT + gap
    paper = 6 * across + gap, 2 * down + gap
    marks: list[Mark] = [patch(box(0, 0, *paper), "#d9cdb8")]
    for place, card in enumerate(cards):
        marks.append(group(card, x=gap + place % 6 * across, y=gap + place // 6 * down))
    pdf = document("", paper, [group(*marks)])
    return subprocess.check_output(["pdftoppm", "-png", "-r", "90", "-"], input=pdf)


def _save(png: bytes, file: Path, info: PngInfo | None = None) -> None:
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture.quantize(255).save(file, optimize=True, pnginfo=info)


if __name__ == "__main__":
    main()
