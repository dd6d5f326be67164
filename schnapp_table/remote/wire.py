"""What crosses the socket: JSON objects, one on each line.

    to the table                                from the table
    {"watch": ADDRESS}                          {"state", "events", "version", "epoch", "readers"}
    {"id", "command", "fields", "version"}      {"id", "outcome"}
    {"id", "code"}                              {"id", "outcome"}
    {"archive": true}                           whatever schnapp_table.archive answers

The table trusts nothing that it is sent. It sends only the types of the public boundary, so no
mistake elsewhere can put a `Game`, with its hidden cards, on the wire.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any, get_args

from schnapp_table.datatypes import commands, events, hints, menus, names, options, state, troubles
from schnapp_table.datatypes.commands import Command, CorrectName, Rename, SetOption
from schnapp_table.datatypes.typed_json import MISFITS, dataclass_reader
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.log import MAX_STAKES, HouseRules
from schnapp_table.rules.people import MAX_SEATS, Person
from schnapp_table.rules.verdict import Reason, Verdict

MAX_REQUEST = 1024  # bytes, from a page to the companion and from there to the table
SYSTEM_SOCKET = Path("/run/schnapp-table/table.sock")

Message = dict[str, Any]


class Outcome(StrEnum):
    DONE = auto()
    REFUSED = auto()  # it makes no sense now, or the code is wrong
    STALE = auto()  # it was meant for an earlier state
    INVALID = auto()
    NO_CODE = auto()  # the table shows no pairing code
    AWAY = auto()  # the table did not answer


_COMMANDS = {kind.__name__: dataclass_reader(kind) for kind in get_args(Command)}
_PUBLIC: dict[str, Any] = {
    kind.__name__: kind
    for module in (commands, events, troubles, hints, menus, options, state)
    for kind in vars(module).values()
    if isinstance(kind, type) and kind.__module__ == module.__name__
} | {kind.__name__: kind for kind in (Verdict, HouseRules, Person, Reason)}


def own_socket() -> Path:
    """Where this user's table listens. systemd names the folder for the installed one."""
    if folder := os.environ.get("RUNTIME_DIRECTORY"):
        return Path(folder.split(":")[0]) / SYSTEM_SOCKET.name
    base = os.environ.get("XDG_RUNTIME_DIR") or os.path.expanduser("~/.cache")
    return Path(base) / "schnapp-table" / SYSTEM_SOCKET.name


def line(message: Mapping[str, object]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def parse_request(text: str | bytes) -> Message | None:
    """None for anything but a JSON object within the limit."""
    try:
        message = json.loads(text) if len(text) <= MAX_REQUEST else None
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) else None


def read_command(request: Message) -> Command | None:
    """None unless every field has its type and is within its limits."""
    try:
        command: Command = _COMMANDS[request["command"]](request["fields"])
    except (*MISFITS, OverflowError):
        return None
    match command:
        case Rename(name=name) | CorrectName(name=name):
            command = replace(command, name=names.tidied(name))
            if not names.can_be_had(name):
                return None
        case SetOption(key, value):
            # JavaScript writes 2.0 as 2, so the value is looked up, and True is not taken for 1.
            same = (
                SetOption(key, choice)
                for choice in options.CHOICES.get(key, ())
                if choice == value and isinstance(choice, bool) == isinstance(value, bool)
            )
            return next(same, None)
    values = vars(command)
    seats = [values[key] for key in ("seat", "to", "dealer") if key in values]
    seats += values.get("losers", ())
    if not all(1 <= seat <= MAX_SEATS for seat in seats):
        return None
    return command if 0 <= values.get("stakes", 0) <= MAX_SEATS * MAX_STAKES else None


def encode(value: object) -> Any:
    """A public value as JSON that names its types. Raises KeyError for any other class."""
    match value:
        case Card():
            return {"card": str(value)}
        case Enum():
            return {"enum": _name(type(value)), "value": value.value}
        case None | str() | int() | float():
            return value
        case type():
            return {"class": _name(value)}
        case tuple() | list():
            return [encode(member) for member in value]
        case frozenset():
            return {"set": sorted((encode(member) for member in value), key=str)}
        case Mapping():
            return {"map": [[encode(key), encode(member)] for key, member in value.items()]}
    named = _name(type(value))
    assert is_dataclass(value)
    return {"is": named, "with": {f.name: encode(getattr(value, f.name)) for f in fields(value)}}


def _name(kind: type) -> str:
    if _PUBLIC.get(kind.__name__) is not kind:
        raise KeyError(f"{kind.__name__} is not public")
    return str(kind.__name__)


def decode(data: Any) -> Any:
    match data:
        case list():
            return tuple(map(decode, data))
        case {"card": card}:
            return parse_card(card)
        case {"enum": name, "value": value}:
            return _PUBLIC[name](value)
        case {"class": name}:
            return _PUBLIC[name]
        case {"set": members}:
            return frozenset(decode(members))
        case {"map": pairs}:
            return dict(decode(pairs))
        case {"is": name, "with": values}:
            return _PUBLIC[name](**{key: decode(value) for key, value in values.items()})
    return data
