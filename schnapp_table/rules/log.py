"""The entries of a game's log: what people did, and what was decided. See `steps.py`.

The store keeps these by their class and field names, so a rename is a change of format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from schnapp_table.rules.cards import Cards
from schnapp_table.rules.house_rules import HouseRules as HouseRules
from schnapp_table.rules.verdict import Verdict

MAX_STAKES = 9  # one digit on the OLED


@dataclass(frozen=True)
class Lobby:
    """A new game's first entry. Nothing before it is needed to resume."""

    joined: tuple[int, ...] = ()
    names: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class NewEvening:
    """What follows belongs to another evening's score. The game does not notice."""


@dataclass(frozen=True)
class Rename:
    """Somebody else has the seat from now on, unless its player had no name so far."""

    seat: int
    name: str  # empty: the seat goes by its number


@dataclass(frozen=True)
class CorrectName:
    """It is the same person, in past games too."""

    seat: int
    name: str


@dataclass(frozen=True)
class Join:
    """Joins the lobby, or the game: a late-comer gets as many stakes as the poorest player."""

    seat: int


@dataclass(frozen=True)
class Leave:
    """Leaves the lobby, or the game: the player's stakes then go into the pot."""

    seat: int


@dataclass(frozen=True)
class SitOut:
    """Skips the round that is about to be dealt, or takes part in it after all."""

    seat: int


@dataclass(frozen=True)
class MoveSeat:
    seat: int
    to: int


@dataclass(frozen=True)
class SetStakes:
    seat: int
    stakes: int


@dataclass(frozen=True)
class Start:
    dealer: int
    rules: HouseRules


@dataclass(frozen=True)
class BeginDeal:
    pass


@dataclass(frozen=True)
class Dealt:
    """The first pile lies, and play begins."""

    pile: Cards  # empty on a table that cannot see it


@dataclass(frozen=True)
class TurnUp:
    """These cards of the pile are known to lie face up, so they may be named."""

    cards: Cards


@dataclass(frozen=True)
class Swap:
    seat: int
    gave: Cards
    took: Cards


@dataclass(frozen=True)
class Push:
    seat: int
    inferred: bool = False  # the seat pressed nothing, and a later one moved


@dataclass(frozen=True)
class Knock:
    seat: int


@dataclass(frozen=True)
class NewPile:
    pile: Cards


@dataclass(frozen=True)
class Exchange:
    """The pile changed, and that was no turn: `seat` has carried on with its swap, or is None."""

    seat: int | None
    gave: Cards
    took: Cards


Move = Swap | Push | Knock | NewPile | Exchange


@dataclass(frozen=True)
class TakeBack:
    """The mover has reversed the last move."""


@dataclass(frozen=True)
class SetTurn:
    seat: int


@dataclass(frozen=True)
class FirstLapOver:
    """Somebody knocks, and the table may have missed the turns that allow it."""


@dataclass(frozen=True)
class RoundOver:
    """No turn is left. The verdict follows as soon as the hands that decide it are proved."""

    by_last_move: bool = False  # then one undo takes back both


@dataclass(frozen=True)
class Shown:
    """What a seat has shown so far, once the round is over."""

    seat: int
    cards: Cards


@dataclass(frozen=True)
class Settle:
    """The round ends with this verdict, or the verdict that has just been given is replaced."""

    verdict: Verdict


@dataclass(frozen=True)
class Reopen:
    """The last round is to be scored again, or after all."""


@dataclass(frozen=True)
class Announced:
    """The verdict or the winner has been made known, and a restart need not do it again."""


@dataclass(frozen=True)
class Undo:
    """The players' command: back to before the last step."""


@dataclass(frozen=True)
class DealAgain:
    """The round is void, and the stakes stand."""

    for_good: bool = False  # hidden cards may be named from here on, so it cannot be undone


@dataclass(frozen=True)
class Unscored:
    """People have dealt again before the verdict. Until their first move it can still be given."""


Entry = (
    Lobby
    | NewEvening
    | Rename
    | CorrectName
    | Join
    | Leave
    | SitOut
    | MoveSeat
    | SetStakes
    | Start
    | BeginDeal
    | Dealt
    | TurnUp
    | Move
    | TakeBack
    | SetTurn
    | FirstLapOver
    | RoundOver
    | Shown
    | Settle
    | Reopen
    | Announced
    | Undo
    | DealAgain
    | Unscored
)
