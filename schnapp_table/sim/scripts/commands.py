"""Reads the script lines that send a command, as a phone would."""

import re
from dataclasses import fields
from typing import Any

from schnapp_table.config.model import Config
from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.command_lines import WORDS, value_word
from schnapp_table.datatypes.options import CHOICES
from schnapp_table.errors import InputError
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.log import MAX_STAKES
from schnapp_table.sim.scripts.words import decimal, one_of, seat_number

_KINDS = {word: kind for kind, word in WORDS.items()}
_PLACEHOLDERS = {"dealer": "SEAT", "to": "SEAT", "losers": "[SEAT ...]", "name": "TEXT"}
USAGE = {
    word: " ".join([word, *(_PLACEHOLDERS.get(f.name, f.name.upper()) for f in fields(kind))])
    for word, kind in _KINDS.items()
}
NAMING = (WORDS[c.Rename], WORDS[c.CorrectName])
_COMMENT_AFTER_A_NAME = re.compile(r"(?<=\s)#(\s.*)?$", re.DOTALL)


def read_command(line: str, table: Config) -> c.Command:
    """`line` starts with one of the words in `USAGE`. Only a name may have capitals or a `#`."""
    word, *rest = line.split()
    kind = _KINDS[word]
    if word in NAMING and rest:
        _, seat, *text = without_comment(line).strip().split(None, 2)
        name = "".join(text).replace(r"\#", "#")
        return (c.Rename if kind is c.Rename else c.CorrectName)(seat_number(seat, table), name)
    if kind is c.SayWhoPays:
        return c.SayWhoPays(tuple(sorted({seat_number(seat, table) for seat in rest})))
    names = [field.name for field in fields(kind)]
    if len(rest) != len(names):
        raise InputError(f"write `TIME {USAGE[word]}`, not {' '.join([word, *rest])[:60]!r}")
    if kind is c.SetOption:
        return _set_option(*rest)
    return kind(*(_field(name, given, table) for name, given in zip(names, rest, strict=True)))


def without_comment(name_line: str) -> str:
    """A name may hold a `#`, so on its line only a `#` that stands alone starts a comment."""
    return _COMMENT_AFTER_A_NAME.sub("", name_line, count=1)


def _field(name: str, word: str, table: Config) -> Any:
    if name == "card":
        return parse_card(word)
    if name == "held":
        return one_of(word, ["press", "hold"], "an answer") == "hold"
    if name == "stakes":
        return int(one_of(word, [str(n) for n in range(MAX_STAKES + 1)], "a number of stakes"))
    return seat_number(word, table)


def _set_option(key_word: str, word: str) -> c.SetOption:
    keys = {key.replace("_", "-"): key for key in CHOICES}
    key = keys[one_of(key_word.replace("_", "-"), keys, "an option")]
    if key == "hold":  # the config may add a time of its own
        return c.SetOption(key, decimal(word, "a hold time in seconds", 3))
    values = {value_word(value): value for value in CHOICES[key]}
    return c.SetOption(key, values[one_of(word, values, f"a value of {key_word}")])
