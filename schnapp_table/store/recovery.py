"""Reads a database that may be damaged, and saves from it whatever is sound."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from schnapp_table.datatypes.memory import Memory
from schnapp_table.errors import InputError
from schnapp_table.rules.game import Game
from schnapp_table.rules.log import Entry
from schnapp_table.rules.steps import apply
from schnapp_table.store import database
from schnapp_table.store.damage import Damaged, following_the_rules
from schnapp_table.store.database import Database, Position, Row
from schnapp_table.store.opening import reading, reading_alone

BEHIND = "it lacks the last writes"


@dataclass
class Found:
    """What a start needs, as far as it could be read."""

    kept: Memory = field(default_factory=Memory)
    revision: int = 0
    rows: list[Row] = field(default_factory=list)  # of the latest game, up to any damage
    game: Game = field(default_factory=Game)  # what those rows add up to
    damage: str | None = None  # the first that was met, anywhere
    log_is_whole: bool = True
    is_outdated: bool = False
    spare_is_in_step: bool = False

    @property
    def reached(self) -> Position:
        return self.rows[-1].position if self.rows else Position(0, 0)


def read_back(path: Path, newest: int) -> Found:
    """`newest` is the latest game that is known to have been played, or 0."""
    own = _read(reading_alone(path), path, newest) if os.path.lexists(path) else Found()
    spare = database.spare_of(path)
    own.spare_is_in_step = os.path.lexists(path) and not own.damage and _has_the_same(spare, own)
    if own.spare_is_in_step or not os.path.exists(spare):
        return own
    both = _read(reading(path), path, newest)
    # The spare is written second, so it has more only if the database has lost something.
    has_more = (both.reached, both.revision) != (own.reached, own.revision)
    both.damage = own.damage or both.damage or (BEHIND if has_more else None)
    return both


def _read(source: AbstractContextManager[Database], path: Path, newest: int) -> Found:
    found = Found()
    with _noting_damage(found, in_log=True), source as stored:
        found.is_outdated = stored.is_outdated
        with _noting_damage(found):
            database.check_length(path)
            stored.check(whole=stored.is_outdated)  # or converting would drop games in silence
        with _noting_damage(found):
            found.kept, found.revision = stored.kept(), stored.revision()
        for number in stored.games(newest):
            with _noting_damage(found, in_log=True):
                for row in stored.rows(number):
                    found.game = apply_stored(found.game, row.entry, number)
                    found.rows.append(row)
            if found.rows:
                break
    return found


def _has_the_same(path: Path, found: Found) -> bool:
    """As far as a start looks. No entry is decoded, since a second game would take memory."""
    with suppress(Damaged, OSError, InputError), reading_alone(path) as stored:
        database.check_length(path)
        stored.check()
        game = stored.last_game()
        return (
            not stored.is_outdated
            and (stored.kept(), stored.revision()) == (found.kept, found.revision)
            and (game, sum(1 for _ in stored.records(game))) == found.reached
        )
    return False


def apply_stored(game: Game, entry: Entry, number: int) -> Game:
    with following_the_rules(number):
        return apply(game, entry)


def salvage(path: Path, into: Database, current: int) -> None:
    """Copies each sound game before the current one, and the recordings that can be read."""
    with suppress(Damaged, FileNotFoundError), reading(path) as stored:
        copy_games(stored, into, before=current)
        into.copy_recordings(stored, current)


def copy_games(stored: Database, into: Database, before: int) -> None:
    for number in sorted(stored.games(before)):
        if number < before:
            with suppress(Damaged):
                into.copy_game(stored, number)


@contextmanager
def _noting_damage(found: Found, *, in_log: bool = False) -> Iterator[None]:
    try:
        yield
    except (Damaged, OSError) as error:
        found.damage = found.damage or str(error)
        found.log_is_whole &= not in_log
