"""Every text of ours is in this folder, in one file for each language. See en.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

_FILES = {file.stem: file for file in Path(__file__).parent.glob("[a-z]*.toml")}

LANGUAGES = ("en", *sorted(_FILES.keys() - {"en"}))

Part = Literal["cards", "table", "checks", "phone", "virtual", "print"]


def texts(language: str, part: Part) -> Any:
    """What follows a hyphen in `language` is the pattern of the cards: see rules/cards.py."""
    return _read(language.partition("-")[0], part)


@cache
def _read(language: str, part: Part) -> Any:
    """Only this part of the file stays in memory, so the table never holds the pages' texts."""
    return tomllib.loads(_FILES[language].read_text("utf-8-sig"))[part]


def of_game(words: dict[str, Any], game: str) -> Any:
    """A table of texts is about Schnapp. Its part for another game has those that differ."""
    return words | words.get(game, {})


def next_language(language: str) -> str:
    return LANGUAGES[(LANGUAGES.index(language.partition("-")[0]) + 1) % len(LANGUAGES)]
