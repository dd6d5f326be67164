"""Everything public that happens at the table. No event tells of a hidden card."""

from dataclasses import dataclass
from enum import StrEnum, auto

from schnapp_table.datatypes.commands import Command
from schnapp_table.datatypes.hints import Hint
from schnapp_table.datatypes.menus import Undone
from schnapp_table.datatypes.troubles import Trouble
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.verdict import Verdict


@dataclass(frozen=True)
class Joined:
    seat: int


@dataclass(frozen=True)
class Left:
    seat: int


@dataclass(frozen=True)
class Started:
    dealer: int


@dataclass(frozen=True)
class CardRead:
    """In the deal or at the showdown. None: on a shared reader, or in the enrolment."""

    seat: int | None


@dataclass(frozen=True)
class PileNamed:
    """The round's first swap pile is known to lie face up."""

    cards: Cards


@dataclass(frozen=True)
class Turn:
    seat: int


@dataclass(frozen=True)
class Swapped:
    """Told again, whole, if the mover amends the swap or makes it one of three."""

    seat: int
    gave: Cards
    took: Cards


@dataclass(frozen=True)
class Pushed:
    seat: int
    inferred: bool  # the seat pressed nothing, and a later one moved


@dataclass(frozen=True)
class Knocked:
    seat: int


@dataclass(frozen=True)
class PileReplaced:
    cards: Cards


@dataclass(frozen=True)
class ShowAsked:
    seats: tuple[int, ...]
    on_any_reader: bool = False


@dataclass(frozen=True)
class RoundEnded:
    verdict: Verdict


@dataclass(frozen=True)
class RoundVoid:
    """It is dealt again, and nobody pays."""


@dataclass(frozen=True)
class Won:
    seat: int
    pot: int


@dataclass(frozen=True)
class TakenBack:
    what: Undone
    seat: int | None = None


@dataclass(frozen=True)
class Hinted:
    """The hint is new. It stays in the public state for as long as it holds."""

    hint: Hint


@dataclass(frozen=True)
class TroubleBegan:
    trouble: Trouble


@dataclass(frozen=True)
class Obeyed:
    command: Command


@dataclass(frozen=True)
class Refused:
    command: Command


@dataclass(frozen=True)
class RestoreConfirmed:
    """Somebody at the table has said yes to the backup."""


@dataclass(frozen=True)
class Restored:
    is_done: bool  # False: it has failed, and nothing has changed


@dataclass(frozen=True)
class BuzzerTried:
    """The self-test asks for some beeps. They end by themselves, whatever becomes of the test."""


class Reply(StrEnum):
    ACCEPTED = auto()
    REFUSED = auto()
    HOLDING = auto()  # the button has been down for long enough to be a hold


@dataclass(frozen=True)
class ButtonAnswered:
    seat: int
    reply: Reply


Event = (
    Joined
    | Left
    | Started
    | CardRead
    | PileNamed
    | Turn
    | Swapped
    | Pushed
    | Knocked
    | PileReplaced
    | ShowAsked
    | RoundEnded
    | RoundVoid
    | Won
    | TakenBack
    | Hinted
    | TroubleBegan
    | Obeyed
    | Refused
    | RestoreConfirmed
    | Restored
    | BuzzerTried
    | ButtonAnswered
)
