"""Breaks text into lines that fit."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from schnapp_table.present.oled.font import Sprite, letter, text

_BEFORE_NUMBER = re.compile(r"(?<=[^\W\d]) (?=\d)")
_AFTER_CLAUSE = re.compile(r"(?<=[,.:?]) ")


@lru_cache(maxsize=32)
def wrap(words: str, width: int) -> tuple[str, ...]:
    """Lines no wider than `width`. Only a word wider than that is broken, and never "seat 2"."""
    lines = []
    for paragraph in unicodedata.normalize("NFC", words).splitlines():
        line, used = "", -1
        for character in _BEFORE_NUMBER.sub("\N{NO-BREAK SPACE}", paragraph):
            line += character
            used += 1 + letter(character).width
            while used > width and character != " ":
                head, _, tail = line.rpartition(" ")
                head, line = (head, tail) if head.strip() else (line[:-1], line[-1])
                lines.append(head.rstrip())
                used = text(line).width
        lines.append(line.rstrip())
    return tuple(lines)


@lru_cache(maxsize=8)
def wrap_by_sense(words: str, width: int, rows: int) -> tuple[str, ...]:
    """Breaks where a speaker would pause, unless that takes more pages of `rows` lines."""
    lines: list[str] = []
    for paragraph in words.splitlines():
        first = len(lines)
        for clause in _AFTER_CLAUSE.split(paragraph):
            if lines[first:] and text(f"{lines[-1]} {clause}").width <= width:
                lines[-1] += f" {clause}"
            elif lines[first:] and 2 * text(lines[-1]).width < width < text(clause).width:
                # The clause has to be broken anyway, so it may as well fill that short line.
                lines += wrap(f"{lines.pop()} {clause}", width)
            else:
                lines += wrap(clause, width)
    plain = wrap(words, width)
    return plain if (len(lines) - 1) // rows > (len(plain) - 1) // rows else tuple(lines)


def shortened(line: str, width: int, face: Callable[[str], Sprite] = text) -> str:
    """Whole if it fits, and else with an ellipsis for its end."""
    if face(line).width <= width:
        return line
    line = line[:width]  # no letter is narrower than a pixel
    while line and face(f"{line}…").width > width:
        line = line[:-1].rstrip()
    return line and f"{line}…"
