"""Every text of ours is in this folder, in one file for each language. See en.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

_FILES = {file.stem: file for file in Path(__file__).parent.glob("[a-z]*.toml")}

LANGUAGES = ("en", *sorted(_FILES.keys() - {"en"}))

Part = Literal["cards", "table", "checks", "phone", "virtual", "print"]


@cache
def texts(language: str, part: Part) -> Any:
    """Only this part of the file stays in memory, so the table never holds the pages' texts."""
    return tomllib.loads(_FILES[language].read_text("utf-8-sig"))[part]
