"""What the guide and the page say. The words are in languages/, one file for each language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from schnapp_table.datatypes.state import PublicState
from schnapp_table.present.texts import seat_names, usable_names


@cache
def words(language: str) -> dict[str, Any]:
    path = Path(__file__).parent / "languages" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8"))


def seat_name(view: PublicState, seat: int) -> str:
    """The player's own name, or else as in "Seat 2"."""
    names = usable_names(view.names)
    return names.get(seat) or seat_names(view.language, seat).capitalize()
