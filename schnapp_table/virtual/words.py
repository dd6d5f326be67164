"""What the guide and the page say. The words are in languages/, one file for each language."""

from typing import Any

from schnapp_table.datatypes.state import PublicState
from schnapp_table.languages import texts
from schnapp_table.present.texts import seat_names, usable_names


def words(language: str) -> Any:
    return texts(language, "virtual")


def seat_name(view: PublicState, seat: int) -> str:
    """The player's own name, or else as in "Seat 2"."""
    names = usable_names(view.names)
    return names.get(seat) or seat_names(view.language, seat).capitalize()
