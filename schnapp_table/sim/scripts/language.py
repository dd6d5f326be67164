"""Table scripts: what happens to a table, one line each. docs/scripts.md has the format."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from schnapp_table.config.model import Config
from schnapp_table.datatypes.command_lines import command_line
from schnapp_table.datatypes.commands import ReplaceCard, SetOption
from schnapp_table.errors import InputError
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAME_OF_CARD, parse_card
from schnapp_table.sim.actions import Action, Button, Fault, Lift, Noise, Power, Put, Send, Thing
from schnapp_table.sim.scripts import commands
from schnapp_table.sim.scripts.header import KEYS, Header, read_value, table_of
from schnapp_table.sim.scripts.words import at_this_table, decimal, one_of, seat_number
from schnapp_table.sim.world import StackLimit

MAX_BYTES = 16 * 1024 * 1024
MAX_LINES = 100_000  # with a time; all are kept in memory, and so is the game that they play
MAX_LINE = 10_000  # characters, without its comment
MAX_SECONDS = 7 * 24 * 3600

_USAGE = {
    "put": "put CARD PLACE [PLACE]",
    "lift": "lift CARD",
    "down": "down SEAT [push]",
    "up": "up SEAT [push]",
    "noise": "noise PROBABILITY",
    "fail": "fail PART",
    "mend": "mend PART",
    "power": "power on` or `TIME power off",
    **commands.USAGE,
}
_ROW = re.compile(r"^[^\S\n]*+([^#\n]+)", re.MULTILINE)  # what a line says, if anything
_USUAL = Config()


@dataclass(frozen=True)
class Script:
    config: Config  # as the header has changed it
    lines: tuple[tuple[float, Action], ...]
    seed: int = 0
    stack_limit: StackLimit | None = None

    @property
    def games(self) -> list[str]:
        """The one that it begins with, and any that it chooses or whose cards it moves."""
        named = {self.config.rules.game}
        for _, action in self.lines:
            match action:
                case Put(Card() as card) | Lift(Card() as card) | Send(ReplaceCard(card)):
                    named.add(GAME_OF_CARD[card])
                case Send(SetOption("game", str(game))):
                    named.add(game)
        return sorted(named)


def parse(text: str, name: str, config: Config = _USUAL) -> Script:
    """Reads a script for the table of `config`. Where they differ, the script's header wins."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    header: Header = {}
    body = rules_at = readers_at = 0
    for row in _ROW.finditer(text):
        try:
            words = _plain(row[1]).split()
            if words and not words[0][0].isalpha():
                break
            if words:
                key, value = _header_line(words, header, late=False)
                header[key] = value
                rules_at = row.start() if key in ("stakes", "ante") else rules_at
                readers_at = row.start() if key == "readers" else readers_at
        except InputError as error:
            raise _mistake(name, text, row.start(), error) from None
        body = row.end()
    try:
        table = table_of(config, header)
    except InputError as error:
        raise _mistake(name, text, readers_at, error) from None
    if table.rules.ante > table.rules.stakes:
        cause = f"the ante of {table.rules.ante} is more than the {table.rules.stakes} stakes"
        raise _mistake(name, text, rules_at, cause)
    lines = tuple(_timed_lines(text, body, name, table))
    return Script(table, lines, header.get("seed", 0), header.get("stack-limit"))


def _timed_lines(text: str, start: int, name: str, table: Config) -> Iterator[tuple[float, Action]]:
    @lru_cache(4096)  # a long script says the same few things again and again
    def action(*rest: str) -> Action:
        return _action(" ".join(rest).split(), table)

    time = 0.0
    for count, row in enumerate(_ROW.finditer(text, start), 1):
        try:
            if count > MAX_LINES:
                raise InputError(f"the script is longer than the limit of {MAX_LINES:,} lines")
            if words := _plain(row[1]).split(None, 1):
                if words[0][0].isalpha():
                    _header_line(" ".join(words).split(), {}, late=True)
                time = _time(words[0], time)
                if words[1:] and (word := words[1].split()[0]) in commands.NAMING:
                    yield time, Send(commands.read_command(_name_line(word, text, row), table))
                else:
                    yield time, action(*words[1:])
        except InputError as error:
            raise _mistake(name, text, row.start(), error) from None


def _name_line(word: str, text: str, row: re.Match[str]) -> str:
    """What follows the time, with the name as it was written."""
    end = text.find("\n", row.end())
    whole = commands.without_comment(text[row.start(1) : len(text) if end < 0 else end])
    _plain(whole)  # for its limit
    return " ".join([word, *whole.split(None, 2)[2:]])


def _plain(row: str) -> str:
    if len(row) > MAX_LINE and len(row := row.rstrip()) > MAX_LINE:
        raise InputError(f"is longer than the limit of {MAX_LINE:,} characters")
    return unicodedata.normalize("NFKC", row).lower()


def _mistake(name: str, text: str, offset: int, cause: object) -> InputError:
    number = text.count("\n", 0, offset) + 1
    return InputError(f"{name}, line {number}: {cause}")


def line(time: float, action: Action) -> str:
    """The script line that `parse` reads as this action, to the millisecond."""
    match action:
        case Put(thing, at):
            words = ["put", _name(thing), *at]
        case Lift(thing):
            words = ["lift", _name(thing)]
        case Button(seat, down, push):
            words = ["down" if down else "up", str(seat), *["push"] * push]
        case Send(command):
            words = [command_line(command)]
        case Noise(probability):
            words = ["noise", f"{probability:g}"]
        case Fault(part, failed):
            words = ["fail" if failed else "mend", part]
        case Power(on):
            words = ["power", "on" if on else "off"]
    return " ".join([f"{time:.3f}", *words])


def _name(thing: Thing) -> str:
    return f"tag:{thing.hex()}" if isinstance(thing, bytes) else str(thing)


def _header_line(words: list[str], header: Header, *, late: bool) -> tuple[str, object]:
    key, *values = words
    if key in _USAGE:
        raise InputError(f"the time is missing; write `TIME {_USAGE[key]}`")
    one_of(key, KEYS, "a time in seconds or a header")
    if late:
        raise InputError(f"`{key}` belongs in the header, above the first line with a time")
    if key in header:
        raise InputError(f"`{key}` is given twice")
    return key, read_value(key, values)


def _time(word: str, earliest: float) -> float:
    time = decimal(word, "a time in seconds", MAX_SECONDS)
    if time < earliest:
        raise InputError(f"the time {word[:40]} is less than the {earliest} of the line before")
    return time


def _action(words: list[str], table: Config) -> Action:
    match words:
        case []:
            raise InputError("nothing follows the time; write put, lift, down, up or the like")
        case ["put", thing, *at] if len(at) in (1, 2):
            known = (at_this_table(place, table.places, "place") for place in dict.fromkeys(at))
            return Put(_thing(thing), tuple(known))
        case ["lift", thing]:
            return Lift(_thing(thing))
        case ["down" | "up" as verb, seat]:
            return Button(seat_number(seat, table), verb == "down")
        case ["down" | "up" as verb, seat, "push"]:
            if table.seats[(number := seat_number(seat, table)) - 1].push_button is None:
                raise InputError(f"seat {number} has no push button; write `push-buttons yes`")
            return Button(number, verb == "down", push=True)
        case [verb, *_] if verb in commands.USAGE:
            return Send(commands.read_command(" ".join(words), table))
        case ["noise", probability]:
            return Noise(decimal(probability, "a probability", 1))
        case ["fail" | "mend" as verb, part]:
            parts = [*table.places, "display", "buzzer", *(hub.name for hub in table.hubs)]
            return Fault(at_this_table(part, parts, "part"), verb == "fail")
        case ["power", "on" | "off" as state]:
            return Power(state == "on")
    usage = _USAGE[one_of(words[0], _USAGE, "something that happens to a table")]
    raise InputError(f"write `TIME {usage}`, not {' '.join(words)[:60]!r}")


def _thing(word: str) -> Thing:
    if not word.startswith("tag:"):
        return parse_card(word)
    digits = word.removeprefix("tag:").replace(":", "")
    if not re.fullmatch(r"[0-9a-f]*", digits) or len(digits) not in (8, 14, 20):
        raise InputError(f"{word[:40]!r} is not a tag; a UID has 8, 14 or 20 hex digits")
    return bytes.fromhex(digits)
