"""What the referee asks to have kept, and gets back after a restart."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from schnapp_table.datatypes.options import Value
from schnapp_table.rules.cards import Card
from schnapp_table.rules.log import Entry

MAX_BACKUP = 32_000_000  # bytes in a file that is to be restored

Deck = Mapping[Card, bytes]  # each card's UID


@dataclass(frozen=True)
class NewDeck:
    """All 44 cards, in place of the deck so far."""

    deck: Deck
    unchecked: bool = False  # it is from a list, and no reader has heard any of its cards


@dataclass(frozen=True)
class Draft:
    """The UIDs enrolled so far, in the order of `DECK`. None: no enrolment is under way."""

    uids: tuple[bytes, ...] | None


@dataclass(frozen=True)
class Choice:
    """A setting made in the menu. It holds for as long as the config still says `instead_of`."""

    key: str
    value: Value
    instead_of: Value


class Lesson(StrEnum):
    """How far the guided round has got."""

    OFFER = auto()
    PRACTICE = auto()
    ROUND = auto()


@dataclass(frozen=True)
class Kit:
    """What the table has found out about its parts, and what it has yet to ask."""

    readers: frozenset[str] = frozenset()  # that have answered
    absent_seats: frozenset[int] = frozenset()
    driver: str = ""  # of the OLED. It holds for as long as the config still says `instead_of`.
    instead_of: str = ""
    steps: tuple[str, ...] = ()  # of the set-up, still to do
    put_off: bool = False  # somebody has left the set-up
    lesson: Lesson | None = None


Change = Entry | NewDeck | Draft | Choice | Kit


@dataclass(frozen=True)
class Memory:
    log: tuple[Entry, ...] = ()  # of the latest game, from its Lobby entry on
    deck: Deck = field(default_factory=dict)  # whole or empty
    draft: tuple[bytes, ...] | None = None
    choices: tuple[Choice, ...] = ()  # the latest for each key
    unchecked: bool = False  # the deck, as in `NewDeck`
    kit: Kit | None = None
