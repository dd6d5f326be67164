"""Every printout, as a PDF."""

from schnapp_table.printing import deck, guide, trays
from schnapp_table.printing.pdf import PAPERS, document

PRINTOUTS = {"deck": deck.pages, "guide": guide.pages, "trays": trays.pages}


def printout(name: str, language: str, paper: str = "a4", *, save_ink: bool = False) -> bytes:
    """`name` is one of PRINTOUTS, and `paper` one of PAPERS."""
    width, height = PAPERS[paper]
    size = (height, width) if name == "trays" else (width, height)
    pages = PRINTOUTS[name](size, language, save_ink)
    return document("Schnapp", size, pages, duplex=name != "trays")
