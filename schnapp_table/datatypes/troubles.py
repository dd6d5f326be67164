"""Lasting trouble. It is worked out anew from the present state, so nobody has to clear it."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Problem(StrEnum):
    """The comment names the field of `Trouble` that says where."""

    READER_SILENT = auto()  # part
    READER_GARBLED = auto()  # part
    READER_NEVER_HALTS = auto()  # part
    READER_SETTING = auto()  # part
    HUB_GONE = auto()  # with its readers, buttons and LEDs
    BUTTON_STUCK = auto()  # seat
    DISK_FULL = auto()  # the table plays on from memory
    DISK_READ_ONLY = auto()  # the same
    DISK_SLOW = auto()  # the same
    STORE_DAMAGED = auto()  # the damaged file was set aside


@dataclass(frozen=True)
class Trouble:
    problem: Problem
    part: str | None = None  # a reader's name
    seat: int | None = None
