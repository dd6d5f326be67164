"""All that the referee learns about the table. A hub's seat looks like any other."""

from enum import StrEnum
from typing import NamedTuple

CENTRE = ("centre1", "centre2", "centre3")


def place_of(reader: str) -> str:
    """`seat2b` lies under `seat2`."""
    return reader.rstrip("bc")


def seat_of(reader: str) -> int | None:
    """The seat of `seat2` or `seat2b`; None for the centre."""
    return None if reader in CENTRE else int(reader[len("seat")])


class Tag(NamedTuple):
    uid: bytes
    first: float  # heard since
    last: float  # last heard


class ReaderFault(StrEnum):
    """Why a reader gives no clean polls, as far as its driver can tell."""

    SILENT = "silent"  # the chip does not answer: a cable, or power
    GARBLED = "garbled"  # the chip answers, and a tag or a stack on it wakes but cannot be read
    NEVER_HALTS = "never-halts"  # a tag on it will not stand aside for the next one
    SETTING = "setting"  # the chip answers, and a setting such as the gain will not stick


class Sighting(NamedTuple):
    """What one reader knows after a poll. One is sent after every poll, changed or not.

    `tags` have rested there for `Times.rest`, and stay listed until several clean polls in a row
    have missed them. While the reader is unsure, they are what it last knew.
    """

    reader: str
    at: float
    tags: tuple[Tag, ...]
    settled: bool  # False: a tag is arriving or may be leaving, or there are too few polls to say
    sure: bool  # False: no clean poll for a while, so anything may have happened
    fault: ReaderFault | None = None  # can be set while it is sure, if it works in spite of it


class Edge(NamedTuple):
    """A debounced change of a button, with the time at which it happened."""

    seat: int
    at: float
    down: bool | None  # None: the button's hub is gone, so drop the gesture under way
    push_button: bool = False  # the seat's second button, if it has one


class Focus(StrEnum):
    """Where the referee needs the readers' time."""

    CENTRE = "centre"  # the centre often, the pads now and then
    PADS = "pads"  # the deal: no card that rests on any reader for 0.5 s may be missed
    ASLEEP = "asleep"  # everything, slowly


def is_random(uid: bytes) -> bool:
    """ISO 14443-3 marks a UID that is made up anew for each field, as a phone's is."""
    return len(uid) == 4 and uid[0] == 0x08
