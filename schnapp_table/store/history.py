"""Past games, folded from their logs. A round that is still being played is in none of them."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from schnapp_table.datatypes.memory import Memory
from schnapp_table.errors import InputError
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.people import People, Seating, names_of
from schnapp_table.rules.verdict import Reason, Verdict
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database, Row, spare_of
from schnapp_table.store.folder import Folder
from schnapp_table.store.opening import reading
from schnapp_table.store.recovery import apply_stored


@dataclass(frozen=True)
class Round:
    """Beside the verdict it holds hidden cards, so ask `secrets.py` for the rest."""

    verdict: Verdict
    ended: Game  # just before the verdict
    turned_up: Mapping[int, Cards]  # by the id of a move: what lay face up after it
    proved: tuple[int, int] | None  # the steps from the deal to the table's own verdict, if any


@dataclass(frozen=True)
class PastGame:
    number: int
    started: int  # Unix time
    is_dated: bool  # the clock had been set then
    has_begun: bool  # it has left the lobby
    players: tuple[int, ...]  # the seats at its end
    rounds: tuple[Round, ...]
    winner: int | None
    pot: int
    people: People  # after its last entry
    at_the_end: Seating  # when it was won, or else now
    # If an evening began during this game: how many rounds came before it, and the win as one more.
    before_the_evening: int | None
    card_game: str

    def names(self, played: Round) -> dict[int, str]:
        return names_of(self.people.as_now(played.verdict.people))


@contextmanager
def opened(folder: Path) -> Iterator[Database | None]:
    """None where nothing has been stored yet."""
    path = Folder(folder).database
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError(f"{folder}: is not a folder")
    if os.path.isdir(folder) and not os.access(folder, os.X_OK, effective_ids=True):
        raise InputError(f"{folder}: belongs to another user; try again with sudo")
    if not os.path.exists(path) and not os.path.exists(spare_of(path)):
        yield None
        return
    try:
        with reading(path) as stored:
            yield stored
    except Damaged as error:
        raise InputError(f"{path}: is damaged: {error}") from None


def kept_in(folder: Path) -> Memory:
    """Without the log. Empty where the store is missing, damaged or another user's."""
    with suppress(InputError, OSError), opened(folder) as stored:
        return stored.kept() if stored else Memory()
    return Memory()


def past_game(stored: Database, number: int) -> PastGame:
    return fold(number, stored.rows(number))


def latest_games(
    stored: Database, newest: int = 0, tell: Callable[[str], None] = lambda loss: None
) -> Iterator[PastGame]:
    """The newest first. `tell` hears of those that cannot be read, or are no longer there.

    `newest` is the latest game that is known to have been played, or 0.
    """
    expected: float = newest  # games are numbered without gaps
    for number in stored.games(newest):
        try:
            game = past_game(stored, number)
        except Damaged:
            expected = expected or math.inf
            continue
        if number < expected:
            tell(_loss(number + 1, expected))
        expected = number - 1
        yield game
    if expected:
        tell(_loss(1, expected))


def games_before(stored: Database, number: int) -> Iterator[PastGame]:
    """Those with a lower number that can be read, the newest first."""
    for earlier in stored.games():
        with suppress(Damaged):
            if earlier < number:
                # No variable keeps this game while the next is folded: each can take a megabyte.
                yield past_game(stored, earlier)


def _loss(first: int, last: float) -> str:
    if first == last:
        return f"game {first} is damaged or missing"
    span = f"from {first} on" if last == math.inf else f"{first} to {last}"
    return f"games {span} are damaged or missing"


def fold(number: int, rows: Iterable[Row]) -> PastGame:
    book = Book(number)
    for _, at, entry in rows:
        book.follow(entry, at)
    return book.so_far()


class Book:
    """Follows the log of one game."""

    def __init__(self, number: int) -> None:
        self.number, self.game = number, Game()
        self.entries: list[log.Entry] = []
        self._started = self._begun = 0
        self.before_the_evening: int | None = None
        self._rounds: dict[int, Round] = {}
        # An undo can bring back any earlier moment, so these go by the id of what it would bring.
        # `entries` keeps those ids taken.
        self._deals: dict[int, int] = {}  # by the entry `Dealt`: the step at which that deal began
        self._proved: dict[int, tuple[int, int]] = {}  # by the same
        self._turned_up: dict[int, Cards] = {}
        self._given: dict[int, Round] = {}

    def follow(self, entry: log.Entry, at: int) -> None:
        before, game = self.game, apply_stored(self.game, entry, self.number)
        self.game = game
        self.entries.append(entry)
        if before.phase is Phase.LOBBY:
            self._started = at
        decided = game.round - 1 + bool(game.winner)
        if self.before_the_evening:  # a verdict that is given anew is this evening's
            self.before_the_evening = min(self.before_the_evening, decided)
        match entry:
            case log.NewEvening():
                self.before_the_evening = decided
            case log.BeginDeal():
                self._begun = len(self.entries)
            case log.Dealt():
                self._deals[id(entry)] = self._begun
            case log.TurnUp(cards) if game.played:
                move = id(game.played.latest)
                known = self._turned_up.get(move)
                self._turned_up[move] = cards | known if known else cards
            case log.Settle(verdict) if ended := game.last_round:
                deal = id(ended.deal)
                if verdict.reason is not Reason.AGREED:
                    self._proved[deal] = self._deals[deal], len(self.entries)
                played = Round(verdict, ended, self._turned_up, self._proved.get(deal))
                self._given[id(verdict)] = played
        if game.verdict and game.verdict is not before.verdict:
            self._rounds[game.verdict.round] = self._given[id(game.verdict)]

    def so_far(self) -> PastGame:
        game = self.game
        return PastGame(
            self.number,
            abs(self._started),
            self._started > 0,
            game.phase is not Phase.LOBBY,
            tuple(sorted(game.stakes)),
            # An undone verdict has set the count back, and its round is running again.
            tuple(self._rounds[number] for number in range(1, game.round)),
            game.winner,
            game.pot,
            game.people,
            game.at_the_end,
            self.before_the_evening,
            game.rules.game,
        )
