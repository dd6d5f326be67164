"""What the referee asks to have kept, and gets back after a restart."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from schnapp_table.datatypes.options import Value
from schnapp_table.rules.cards import Card
from schnapp_table.rules.log import Entry

MAX_BACKUP = 32_000_000  # bytes in a file that is to be restored

Deck = Mapping[Card, bytes]  # each card's UID


@dataclass(frozen=True)
class NewDeck:
    """All 44 cards, in place of the deck so far."""

    deck: Deck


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


Change = Entry | NewDeck | Draft | Choice


@dataclass(frozen=True)
class Memory:
    log: tuple[Entry, ...] = ()  # of the latest game, from its Lobby entry on
    deck: Deck = field(default_factory=dict)  # whole or empty
    draft: tuple[bytes, ...] | None = None
    choices: tuple[Choice, ...] = ()  # the latest for each key
