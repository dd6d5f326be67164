"""The stored form of log entries and of what else is kept.

A new kind of entry, or a new field with a default, needs no change here.
"""

import json
from dataclasses import astuple, replace
from typing import get_args

from schnapp_table.datatypes.memory import Choice, Memory
from schnapp_table.datatypes.typed_json import dataclass_reader, plain
from schnapp_table.rules.log import Entry

_ENTRY_READERS = {kind.__name__: dataclass_reader(kind) for kind in get_args(Entry)}
_read_kept = dataclass_reader(Memory, leave_out="log")


def dump_entry(entry: Entry) -> str:
    return _dump([type(entry).__name__, plain(entry)])


def load_entry(text: str) -> Entry:
    name, values = json.loads(text)
    entry: Entry = _ENTRY_READERS[name](values)
    return entry


def dump_kept(memory: Memory) -> str:
    """All of the memory but its log."""
    kept = plain(replace(memory, log=()))
    del kept["log"]
    return _dump(kept | {"choices": [astuple(choice) for choice in memory.choices]})


def load_kept(text: str) -> Memory:
    kept = json.loads(text)
    choices = tuple(Choice(*choice) for choice in kept.pop("choices"))
    memory: Memory = _read_kept(kept)
    return replace(memory, choices=choices)


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
