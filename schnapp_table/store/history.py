"""Past games, folded from their logs. A round that is still being played is in none of them."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from schnapp_table.errors import InputError
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.log import Agree, BeginDeal, Reopen, Settle
from schnapp_table.rules.verdict import Reason, Verdict
from schnapp_table.store import database
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database, Row
from schnapp_table.store.folder import Folder
from schnapp_table.store.naming import Names, Naming
from schnapp_table.store.recovery import apply_stored
from schnapp_table.table.inputs import CENTRE


@dataclass(frozen=True)
class Round:
    verdict: Verdict
    ended: Game  # just before the verdict
    deal: BeginDeal
    first_step: int  # the beginning of the deal
    last_step: int
    names: Names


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
        with database.reading(path) as stored:
            yield stored
    except Damaged as error:
        raise InputError(f"{path}: is damaged: {error}") from None


def past_game(stored: Database, number: int) -> PastGame | None:
    """None for a game that never left the lobby."""
    return _fold(number, list(stored.rows(number)))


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


def recording_of(stored: Database, game: PastGame, played: Round) -> str:
    """Empty for as long as it might tell of the round that is being played.

    People may deal again before the last round is scored, and the readers note that too.
    """
    recording = stored.recorded(game.number, played.first_step, played.last_step)
    was_scored_late = played.ended.over or played.verdict.reason is Reason.AGREED
    if not was_scored_late or _pile_stayed(recording, played.verdict.pile):
        return recording
    latest = next(found for found in latest_games(stored) if found.rounds)
    is_latest = (latest.number, len(latest.rounds)) == (game.number, played.verdict.round)
    return "" if is_latest else recording


def _pile_stayed(recording: str, pile: Cards) -> bool:
    """Whether the pile still lay in the centre at the end, so that nobody can have shuffled."""
    lying = set()
    for note in recording.splitlines():
        match note.split()[1:]:
            case ["on", card, reader] if reader in CENTRE:
                lying.add((card, reader))
            case ["off", card, reader]:
                lying.discard((card, reader))
    return len(pile) == 3 and set(map(str, pile)) <= {card for card, _ in lying}


def _loss(first: int, last: float) -> str:
    if first == last:
        return f"game {first} is damaged or missing"
    span = f"from {first} on" if last == math.inf else f"{first} to {last}"
    return f"games {span} are damaged or missing"


def steps_of(game: Game) -> list[Game]:
    """The game after each step of its round that still stands, from the deal on."""
    steps = [game]
    while not isinstance(steps[-1].last, BeginDeal) and steps[-1].before:
        before = steps[-1].before
        steps.append(before.scored or before if isinstance(steps[-1].last, Reopen) else before)
    return steps[::-1]


def _fold(number: int, rows: list[Row]) -> PastGame | None:
    game, started = Game(), 0
    deals: list[tuple[BeginDeal, int]] = []
    naming = Naming()
    given: dict[int, Round] = {}
    rounds: dict[int, Round] = {}
    for (_, step), at, entry in rows:
        before, game = game, apply_stored(game, entry, number)
        naming.follow(before, entry, game)
        if before.phase is Phase.LOBBY:
            started = at
        if isinstance(entry, BeginDeal):
            deals.append((entry, step))
        elif isinstance(entry, Settle | Agree) and game.verdict and (ended := game.scored):
            begun = steps_of(ended)[0].last  # not the latest deal, if that was undone
            deal, first = next(known for known in reversed(deals) if known[0] is begun)
            given[id(game.verdict)] = Round(
                game.verdict, ended, deal, first, step, naming.note(game)
            )
        if game.verdict and game.verdict is not before.verdict:  # an undo can bring one back
            rounds[game.verdict.round] = given[id(game.verdict)]
    if game.phase is Phase.LOBBY:
        return None
    # An undone verdict has set the count back, and its round is running again.
    standing = tuple(rounds[n] for n in range(1, game.round))
    players = tuple(sorted(game.stakes))
    return PastGame(number, started, players, standing, game.winner, game.pot, naming.at_the_end)
