"""The entries of a game's log. A game is a fold over them: see `game.py`.

The store keeps these by their class and field names, so a rename is a change of format.
"""

from dataclasses import dataclass, field

from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.showdown import Hands


@dataclass(frozen=True)
class HouseRules:
    stakes: int = 3
    ante: int = 1
    first_lap_knock: bool = True


MAX_STAKES = 9  # one digit on the OLED


@dataclass(frozen=True)
class Lobby:
    """A new game's first entry. Nothing before it is needed to resume."""

    joined: tuple[int, ...] = ()
    hands: Hands = field(default_factory=dict)  # of the last round: they may still lie on the pads


@dataclass(frozen=True)
class Join:
    seat: int


@dataclass(frozen=True)
class Leave:
    """Leaves the lobby, or the game: the player's stakes then go into the pot."""

    seat: int


@dataclass(frozen=True)
class Start:
    dealer: int
    rules: HouseRules


@dataclass(frozen=True)
class Cleared:
    """The centre was empty, so the last round's cards have been gathered."""


@dataclass(frozen=True)
class BeginDeal:
    """The dealer's first press. `leftovers` are last round's cards, still on their pads."""

    leftovers: Cards = frozenset()


@dataclass(frozen=True)
class Read:
    """A card rested at a seat, or (None) somewhere that holds no hand."""

    card: Card
    seat: int | None


@dataclass(frozen=True)
class Forget:
    seat: int


@dataclass(frozen=True)
class TurnUp:
    """The dealer's second press."""


@dataclass(frozen=True)
class Dealt:
    pile: Cards


@dataclass(frozen=True)
class Seen:
    """The centre held these cards. That is no move, but moves that do not count yet rest on it."""

    centre: Cards
    muddled: bool = False  # several seats had a hand in it, and not clearly one after another


@dataclass(frozen=True)
class Swap:
    seat: int
    gave: Cards
    took: Cards


@dataclass(frozen=True)
class Push:
    seat: int


@dataclass(frozen=True)
class Knock:
    seat: int


@dataclass(frozen=True)
class NewPile:
    pile: Cards


@dataclass(frozen=True)
class TakeBack:
    """The mover reversed the open swap with the cards themselves."""


@dataclass(frozen=True)
class Settle:
    """The verdict is given, and the losers pay."""


@dataclass(frozen=True)
class Announced:
    """The verdict or the winner has been made known, and a restart need not do it again."""


@dataclass(frozen=True)
class Undo:
    """From the menu: back to before the last step."""


@dataclass(frozen=True)
class PutBack:
    """After an undo, the centre matches the game again."""


@dataclass(frozen=True)
class ReadAgain:
    """All hands are to be shown again. `turn` moves next, or (None) the hands tell who does."""

    turn: int | None = None


@dataclass(frozen=True)
class Resume:
    """All hands have been read again."""

    pile: Cards
    turn: int


@dataclass(frozen=True)
class DealAgain:
    """The round is void, and the stakes stand."""


Entry = (
    Lobby
    | Join
    | Leave
    | Start
    | Cleared
    | BeginDeal
    | Read
    | Forget
    | TurnUp
    | Dealt
    | Seen
    | Swap
    | Push
    | Knock
    | NewPile
    | TakeBack
    | Settle
    | Announced
    | Undo
    | PutBack
    | ReadAgain
    | Resume
    | DealAgain
)
