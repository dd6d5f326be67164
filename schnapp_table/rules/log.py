"""The entries of a game's log. A game is a fold over them: see `steps.py`.

The store keeps these by their class and field names, so a rename is a change of format. A field
with a default may be missing from an older log, and its default is what that log meant.
"""

from collections.abc import Mapping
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
    names: Mapping[int, str] = field(default_factory=dict)
    pile: Cards = frozenset()  # of the last round too


@dataclass(frozen=True)
class Rename:
    seat: int
    name: str  # empty: the seat goes by its number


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
class Cleared:
    """The centre was empty, so the last round's cards have been gathered."""


@dataclass(frozen=True)
class BeginDeal:
    """The deal is under way. `leftovers` are last round's cards, still on their pads."""

    leftovers: Cards = frozenset()
    shuffled: bool = True  # the dealer has said so, with a press


@dataclass(frozen=True)
class Shuffled:
    """The dealer's first press, after some cards have been read already."""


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
    """The pile is known to lie face up, so it may be named."""

    face_down: Cards = frozenset()  # these may have left the centre before that


@dataclass(frozen=True)
class Dealt:
    pile: Cards  # fewer than three while a centre reader is away


@dataclass(frozen=True)
class Seen:
    """The centre held these cards, though not yet for long enough to make a move."""

    centre: Cards
    muddled: bool = False  # only in format 1, and no longer used


@dataclass(frozen=True)
class Glimpsed:
    """The pile has changed with a centre reader away, or (False) has been seen whole again."""

    only: bool = True


@dataclass(frozen=True)
class Swap:
    seat: int
    gave: Cards
    took: Cards
    guessed: bool = False  # nobody was known to hold the cards, so this seat is only the likeliest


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
    on_top: bool = False  # people have played on with the old pile still under it


@dataclass(frozen=True)
class Exchange:
    """The pile changed, and that was nobody's turn. `seat` is None if no hand explains it."""

    seat: int | None
    gave: Cards
    took: Cards

    @property
    def may_be_a_packet(self) -> bool:
        """A whole pile that nothing explains may be the next deal's packet, lying face down."""
        return self.seat is None and len(self.gave) == 3


Move = Swap | Push | Knock | NewPile | Exchange


def mover(move: Move | None) -> int | None:
    return None if move is None or isinstance(move, NewPile) else move.seat


def is_inferred(move: Move) -> bool:
    return isinstance(move, Push) and move.inferred


def is_guessed(move: Move) -> bool:
    return isinstance(move, Swap) and move.guessed


def is_by_button(move: Move) -> bool:
    return isinstance(move, Push | Knock) and not is_inferred(move)


@dataclass(frozen=True)
class TakeBack:
    """The last move did not happen as it first seemed, or the mover has reversed it."""


@dataclass(frozen=True)
class SetTurn:
    seat: int


@dataclass(frozen=True)
class Doubt:
    """These seats have to show their cards before there can be a verdict."""

    seats: tuple[int, ...]
    lapse: bool = False  # cards may have come and gone in the centre without being seen


@dataclass(frozen=True)
class Showing:
    """The first one or two cards that an unsure seat has shown."""

    seat: int
    cards: Cards


@dataclass(frozen=True)
class Shown:
    seat: int
    hand: Cards


@dataclass(frozen=True)
class RoundOver:
    """No turn is left. The verdict follows as soon as the hands that decide it are known."""

    declared: Cards = frozenset()  # shown in the centre to end it, on a table that sees no swaps


@dataclass(frozen=True)
class Settle:
    """The verdict is given, and the losers pay."""

    dealt_schoepfung: bool = False  # the dealer's own packets held one, so the dealer loses alone


@dataclass(frozen=True)
class Agree:
    """The players have said who pays."""

    losers: tuple[int, ...]


@dataclass(frozen=True)
class Reopen:
    """The last verdict is void, and its round is to be scored again."""


@dataclass(frozen=True)
class Announced:
    """The verdict or the winner has been made known, and a restart need not do it again."""


@dataclass(frozen=True)
class Undo:
    """The players' command: back to before the last step."""


@dataclass(frozen=True)
class PutBack:
    """After an undo, the centre matches the game again."""


@dataclass(frozen=True)
class ReadAgain:
    """Only in format 1: play stops, and all hands are to be shown again."""

    turn: int | None = None


@dataclass(frozen=True)
class Resume:
    """Only in format 1: all hands have been read again."""

    pile: Cards
    turn: int


@dataclass(frozen=True)
class DealAgain:
    """The round is void, and the stakes stand."""

    for_good: bool = False  # hidden cards may be named from here on, so it cannot be undone


Entry = (
    Lobby
    | Rename
    | Join
    | Leave
    | SitOut
    | MoveSeat
    | SetStakes
    | Start
    | Cleared
    | BeginDeal
    | Shuffled
    | Read
    | Forget
    | TurnUp
    | Dealt
    | Seen
    | Glimpsed
    | Move
    | TakeBack
    | SetTurn
    | Doubt
    | Showing
    | Shown
    | RoundOver
    | Settle
    | Agree
    | Reopen
    | Announced
    | Undo
    | PutBack
    | ReadAgain
    | Resume
    | DealAgain
)
