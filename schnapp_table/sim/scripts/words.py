"""Single words of a table script. Each mistake is an InputError that says what to write."""

import re
from collections.abc import Collection

from schnapp_table.config.model import Config
from schnapp_table.errors import InputError, nearest

_DECIMAL = re.compile(r"(\d++\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII)


def decimal(word: str, what: str, most: int) -> float:
    if not _DECIMAL.fullmatch(word) or (number := float(word)) > most:
        point = ", with a point for decimals" if "," in word else ""
        raise InputError(f"{word[:40]!r} is not {what}; write a number from 0 to {most}{point}")
    return number


def seat_number(word: str, table: Config) -> int:
    return int(at_this_table(word, [str(seat.number) for seat in table.seats], "seat"))


def at_this_table(word: str, known: list[str], what: str) -> str:
    """No nearest name is suggested: for seat5 it would be another player's."""
    if word not in known:
        raise InputError(f"this table has no {what} {word[:40]!r}; it has {', '.join(known)}")
    return word


def one_of(word: str, known: Collection[str], what: str) -> str:
    if word in known:
        return word
    near = nearest(word, known)
    advice = f"did you mean {near}?" if near else f"write one of {', '.join(known)}"
    raise InputError(f"{word[:40]!r} is not {what}; {advice}")
