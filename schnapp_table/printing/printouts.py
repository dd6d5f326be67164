"""Every printout, as a PDF."""

from schnapp_table.printing import deck, guide, trays
from schnapp_table.printing.pdf import PAPERS, document
from schnapp_table.rules.house_rules import HouseRules

PRINTOUTS = ("deck", "guide", "trays")


def printout(
    name: str,
    language: str,
    paper: str = "a4",
    *,
    save_ink: bool = False,
    game: str = HouseRules.game,
) -> bytes:
    """`name` is one of PRINTOUTS, and `paper` one of PAPERS. The trays are for every game."""
    width, height = size = PAPERS[paper]
    if name == "trays":
        return document(
            "Schnapp", (height, width), trays.pages((height, width), language, save_ink)
        )
    pages = (deck if name == "deck" else guide).pages(size, language, save_ink, game)
    return document(game.title(), size, pages, duplex=True)
