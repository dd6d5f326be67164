"""What people can tell the table. The button menu and a phone send the same commands.

A command that makes no sense at the moment is refused, and changes nothing.
"""

from dataclasses import dataclass

from schnapp_table.rules.cards import Card


@dataclass(frozen=True)
class Undo:
    """Takes back the step that `PublicState.undo` names."""


@dataclass(frozen=True)
class SetTurn:
    """The LED is wrong: it is this seat's turn."""

    seat: int


@dataclass(frozen=True)
class ScoreNow:
    """The round is over, and everyone shows. This also declares a Schnapp or a Schöpfung."""


@dataclass(frozen=True)
class ScoreAgain:
    """The last verdict is taken back, and everyone shows."""


@dataclass(frozen=True)
class SayWhoPays:
    """Ends the round with these losers, or replaces the verdict that has just been given."""

    losers: tuple[int, ...]


@dataclass(frozen=True)
class SetStakes:
    """The difference goes into the pot or comes out of it. A player who was out is in again."""

    seat: int
    stakes: int


@dataclass(frozen=True)
class DealAgain:
    """The round is void. The stakes and the dealer stay."""


@dataclass(frozen=True)
class Join:
    """In the lobby, or as a late-comer between rounds."""

    seat: int


@dataclass(frozen=True)
class Leave:
    seat: int


@dataclass(frozen=True)
class SitOut:
    """For one round. Sent again before the deal is over, it brings the player back."""

    seat: int


@dataclass(frozen=True)
class MoveSeat:
    """Between rounds, a player moves to a free seat with their stakes and their name."""

    seat: int
    to: int


@dataclass(frozen=True)
class Rename:
    """Gives the seat to somebody else, or its player their first name.

    An empty name gives the seat its number back.
    """

    seat: int
    name: str


@dataclass(frozen=True)
class CorrectName:
    """The same person is spelt differently, and keeps their score."""

    seat: int
    name: str


@dataclass(frozen=True)
class Start:
    dealer: int


@dataclass(frozen=True)
class NewGame:
    """Opens the lobby with the same players."""


@dataclass(frozen=True)
class NewEvening:
    """The evening's score starts from nothing. The game goes on."""


@dataclass(frozen=True)
class SetOption:
    """`key` is a field of `Options`."""

    key: str
    value: str | int | float | bool


@dataclass(frozen=True)
class EnrolDeck:
    pass


@dataclass(frozen=True)
class ReplaceCard:
    card: Card


@dataclass(frozen=True)
class EnrolStepBack:
    """Asks for the previous card again."""


@dataclass(frozen=True)
class SelfTest:
    pass


@dataclass(frozen=True)
class SetUp:
    """Takes the set-up up where it was left, or begins it anew."""


@dataclass(frozen=True)
class GuideRound:
    """Begins a guided round, or ends the guidance."""


@dataclass(frozen=True)
class Answer:
    """To the question that is asked: as a hold would, or else as a press."""

    held: bool


@dataclass(frozen=True)
class StopMode:
    """Leaves the enrolment, the self-test, the set-up or the pairing code."""


@dataclass(frozen=True)
class PairPhone:
    """Shows a code with which a phone can be paired."""


@dataclass(frozen=True)
class ForgetPhones:
    """Revokes every pairing."""


@dataclass(frozen=True)
class OfferBackup:
    """Asks at the table whether the backup that a phone has sent is to be restored."""


@dataclass(frozen=True)
class PowerOff:
    pass


GameCommand = (
    Undo
    | SetTurn
    | ScoreNow
    | ScoreAgain
    | SayWhoPays
    | SetStakes
    | DealAgain
    | Join
    | Leave
    | SitOut
    | MoveSeat
    | Rename
    | CorrectName
    | Start
    | NewGame
)
TableCommand = (
    SetOption
    | NewEvening
    | EnrolDeck
    | ReplaceCard
    | EnrolStepBack
    | SelfTest
    | SetUp
    | GuideRound
    | Answer
    | StopMode
    | PairPhone
    | ForgetPhones
    | OfferBackup
    | PowerOff
)
Command = GameCommand | TableCommand
