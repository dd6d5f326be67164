"""Past games, folded from their logs. A round that is still being played is in none of them."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from schnapp_table.errors import InputError
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.verdict import Reason, Verdict
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database, Row
from schnapp_table.store.folder import Folder
from schnapp_table.store.naming import Names, Naming
from schnapp_table.store.opening import reading
from schnapp_table.store.recovery import apply_stored


@dataclass(frozen=True)
class Round:
    """Beside the verdict it holds hidden cards, so ask `secrets.py` for the rest."""

    verdict: Verdict
    names: Names
    ended: Game  # just before the verdict
    turned_up: Mapping[int, Cards]  # by the id of a move: what lay face up after it
    proved: tuple[int, int] | None  # the steps from the deal to the table's own verdict, if any


@dataclass(frozen=True)
class PastGame:
    number: int
    started: int  # Unix time
    players: tuple[int, ...]
    rounds: tuple[Round, ...]
    winner: int | None
    pot: int
    names: Names  # at its end


@contextmanager
def opened(folder: Path) -> Iterator[Database | None]:
    """None where nothing has been stored yet."""
    path = Folder(folder).database
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError(f"{folder}: is not a folder")
    if os.path.isdir(folder) and not os.access(folder, os.X_OK, effective_ids=True):
        raise InputError(f"{folder}: belongs to another user; try again with sudo")
    if not os.path.exists(path):
        yield None
        return
    try:
        with reading(path) as stored:
            yield stored
    except Damaged as error:
        raise InputError(f"{path}: is damaged: {error}") from None


def past_game(stored: Database, number: int) -> PastGame | None:
    """None for a game that never left the lobby."""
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
        if game:
            yield game
    if expected:
        tell(_loss(1, expected))


def games_before(stored: Database, number: int) -> Iterator[PastGame]:
    """Those with a lower number that can be read, the newest first."""
    for earlier in stored.games():
        with suppress(Damaged):
            if earlier < number:
                # No variable keeps this game while the next is folded: each can take a megabyte.
                yield from filter(None, [past_game(stored, earlier)])


def _loss(first: int, last: float) -> str:
    if first == last:
        return f"game {first} is damaged or missing"
    span = f"from {first} on" if last == math.inf else f"{first} to {last}"
    return f"games {span} are damaged or missing"


def fold(number: int, rows: Iterable[Row]) -> PastGame | None:
    game, started, begun = Game(), 0, 0
    naming = Naming()
    # An undo can bring back any earlier moment, so these go by the id of what it would bring.
    deals: dict[int, int] = {}  # by the entry `Dealt`: the step at which that deal began
    proved: dict[int, tuple[int, int]] = {}  # by the same
    turned_up: dict[int, Cards] = {}
    given: dict[int, Round] = {}
    rounds: dict[int, Round] = {}
    for (_, step), at, entry in list(rows):  # the list keeps those ids taken
        before, game = game, apply_stored(game, entry, number)
        naming.follow(before, entry, game)
        if before.phase is Phase.LOBBY:
            started = at
        match entry:
            case log.BeginDeal():
                begun = step
            case log.Dealt():
                deals[id(entry)] = begun
            case log.TurnUp(cards) if game.played:
                move = id(game.played.latest)
                turned_up[move] = cards.union(turned_up.get(move, ()))
            case log.Settle(verdict) if ended := game.last_round:
                deal = id(ended.deal)
                if verdict.reason is not Reason.AGREED:
                    proved[deal] = deals[deal], step
                names = naming.note(game)
                given[id(verdict)] = Round(verdict, names, ended, turned_up, proved.get(deal))
        if game.verdict and game.verdict is not before.verdict:
            rounds[game.verdict.round] = given[id(game.verdict)]
    if game.phase is Phase.LOBBY:
        return None
    # An undone verdict has set the count back, and its round is running again.
    standing = tuple(rounds[n] for n in range(1, game.round))
    players = tuple(sorted(game.stakes))
    return PastGame(number, started, players, standing, game.winner, game.pot, naming.at_the_end)
