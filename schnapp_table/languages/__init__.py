"""Every text of ours is in this folder, in one file for each language. See en.toml."""

import re
import tomllib
from collections.abc import Iterable, Iterator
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
    with _FILES[language].open(encoding="utf-8-sig") as file:
        return tomllib.loads("".join(_lines_of(part, file)))[part]


def _lines_of(part: Part, file: Iterable[str]) -> Iterator[str]:
    """Parsing the whole file would cost the table a megabyte for good. Line numbers stay."""
    current = ""
    for line in file:
        current = heading[1] if (heading := re.match(r"\[(\w+)", line)) else current
        yield line if current == part else "\n"


def of_game(words: dict[str, Any], game: str) -> Any:
    """A table of texts is about Schnapp. Its part for another game has those that differ."""
    return words | words.get(game, {})


def next_language(language: str) -> str:
    return LANGUAGES[(LANGUAGES.index(language.partition("-")[0]) + 1) % len(LANGUAGES)]
