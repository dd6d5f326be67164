"""The deck as CSV: written one way, and read as spreadsheets and phone apps write it."""

import csv
import io
from pathlib import Path

from schnapp_table.errors import InputError
from schnapp_table.referee.memory import Deck
from schnapp_table.rules.cards import DECK, parse_card
from schnapp_table.textfile import read_text

SIZE_LIMIT = 100_000  # bytes


def text(deck: Deck) -> str:
    """The colons keep a spreadsheet from taking a UID for a number."""
    return "card,uid\n" + "".join(f"{card},{deck[card].hex(':').upper()}\n" for card in DECK)


def read(path: Path) -> Deck:
    rows = list(csv.reader(io.StringIO(read_text(path, SIZE_LIMIT))))[1:]
    try:
        return {parse_card(card): bytes.fromhex(uid.replace(":", "")) for card, uid in rows}
    except ValueError:
        raise InputError(f"{path}: is not a deck") from None
