"""What the referee asks to have kept, and gets back after a restart."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from schnapp_table.datatypes.options import Value
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAME_OF_CARD, GAMES
from schnapp_table.rules.log import Entry, HouseRules

MAX_BACKUP = 32_000_000  # bytes in a file that is to be restored

Deck = Mapping[Card, bytes]  # each card's UID. A game's cards are all in it, or none is.
DECK_FILES = {"deck.csv" if game == HouseRules.game else f"deck-{game}.csv": game for game in GAMES}


def deck_of(deck: Deck, game: str) -> Deck:
    return {card: uid for card, uid in deck.items() if GAME_OF_CARD[card] == game}


def without(deck: Deck, game: str) -> Deck:
    return {card: uid for card, uid in deck.items() if GAME_OF_CARD[card] != game}


def as_csv(deck: Deck) -> str:
    """The colons keep a spreadsheet from taking a UID for a number."""
    lines = (f"{card},{deck[card].hex(':').upper()}\n" for card in sorted(deck))
    return "".join(["card,uid\n", *lines])


@dataclass(frozen=True)
class NewDeck:
    """The cards of every game, in place of those so far."""

    deck: Deck
    unchecked: frozenset[str] = frozenset()  # the games whose cards are from a list, and unheard


@dataclass(frozen=True)
class Draft:
    """The UIDs enrolled so far, in the order of the deck. None: no enrolment is under way."""

    uids: tuple[bytes, ...] | None
    game: str = HouseRules.game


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
    deck: Deck = field(default_factory=dict)
    draft: tuple[bytes, ...] | None = None
    choices: tuple[Choice, ...] = ()  # the latest for each key
    unchecked: frozenset[str] = frozenset()  # as in `NewDeck`
    kit: Kit | None = None
    draft_game: str = HouseRules.game
