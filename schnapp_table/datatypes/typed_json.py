"""Frozen values as JSON. The JSON names no types, so reading it follows the type annotations."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAME_OF_CARD

Reader = Callable[[Any], Any]  # raises one of MISFITS if the JSON is not of its type
MISFITS = (ValueError, TypeError, KeyError)

_CARDS = {str(card): card for card in GAME_OF_CARD}


def plain(value: Any) -> Any:
    """The value in JSON's own types. Cards go by name, bytes in hex, and sets in order."""
    match value:
        case Card():
            return str(value)
        case Enum():
            return value.value
        case bytes():
            return value.hex()
        case frozenset():
            return [plain(member) for member in sorted(value)]
        case tuple():
            return [plain(member) for member in value]
        case Mapping():
            return {str(plain(key)): plain(member) for key, member in value.items()}
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value


def reader(kind: Any) -> Reader:
    """The reverse of `plain` for one type. Raises TypeError for a type that cannot be stored."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Card:
        return _CARDS.__getitem__
    if kind is bytes:
        return bytes.fromhex
    if kind is float:
        return lambda data: float(_checked(data, float, int))
    if kind in (str, int, bool, NoneType):
        return lambda data: _checked(data, kind)
    if origin in (Union, UnionType) and sum(map(is_dataclass, parts)) < 2:
        return partial(_read_first_that_fits, [reader(part) for part in parts])
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        member = reader(parts[0])
        return lambda data: origin(map(member, _checked(data, list)))
    if origin in (dict, Mapping):
        return _mapping_reader(*parts)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind
    if isinstance(kind, type) and is_dataclass(kind):
        return dataclass_reader(kind)
    raise TypeError(f"{kind} cannot be stored")


def dataclass_reader(kind: type, leave_out: str = "") -> Reader:
    """A field that the JSON lacks takes its default, so old records fit a class that has grown."""
    hints = get_type_hints(kind)
    readers = {name: reader(hint) for name, hint in hints.items() if name != leave_out}
    return lambda data: kind(
        **{name: readers[name](value) for name, value in _checked(data, dict).items()}
    )


def _checked(data: Any, *kinds: type) -> Any:
    if type(data) not in kinds:  # isinstance would take True for an int
        raise TypeError(f"expected {kinds[0].__name__}")
    return data


def _read_first_that_fits(readers: list[Reader], data: Any) -> Any:
    for read in readers:
        try:
            return read(data)
        except MISFITS:
            continue
    raise TypeError("none of the types fits")


def _mapping_reader(key_kind: Any, value_kind: Any) -> Reader:
    read_key = int if key_kind is int else reader(key_kind)  # JSON's keys are always strings
    read_value = reader(value_kind)
    return lambda data: {read_key(k): read_value(v) for k, v in _checked(data, dict).items()}
