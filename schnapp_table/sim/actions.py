"""What can happen to a table: the lines of a table script, without their times."""

from dataclasses import dataclass

from schnapp_table.datatypes.commands import Command
from schnapp_table.rules.cards import Card

Thing = Card | bytes  # a card, or the UID of a tag that is not enrolled


@dataclass(frozen=True)
class Put:
    thing: Thing
    places: tuple[str, ...]


@dataclass(frozen=True)
class Lift:
    thing: Thing


@dataclass(frozen=True)
class Button:
    seat: int
    down: bool
    push: bool = False  # the seat's second button


@dataclass(frozen=True)
class Send:
    """As if from a phone."""

    command: Command


@dataclass(frozen=True)
class Noise:
    probability: float


@dataclass(frozen=True)
class Fault:
    part: str  # a place, "display", "buzzer" or a hub
    failed: bool


@dataclass(frozen=True)
class Power:
    on: bool


Action = Put | Lift | Button | Send | Noise | Fault | Power
