"""Reads a database that may be damaged, and saves from it whatever is sound."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from schnapp_table.datatypes.memory import Memory
from schnapp_table.rules.game import Game
from schnapp_table.rules.log import Entry
from schnapp_table.rules.steps import apply
from schnapp_table.store import database
from schnapp_table.store.damage import Damaged, following_the_rules
from schnapp_table.store.database import Database, Row
from schnapp_table.store.opening import reading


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


def read_back(path: Path, newest: int) -> Found:
    """`newest` is the latest game that is known to have been played, or 0."""
    found = Found()
    with _noting_damage(found, in_log=True), reading(path) as stored:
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


def apply_stored(game: Game, entry: Entry, number: int) -> Game:
    with following_the_rules(number):
        return apply(game, entry)


def salvage(path: Path, into: Database, current: int) -> None:
    """Copies each sound game before the current one, and the recordings that can be read."""
    with suppress(Damaged, FileNotFoundError), reading(path) as stored:
        for number in sorted(stored.games(current)):
            if number < current:
                with suppress(Damaged):
                    into.copy_game(stored, number)
        into.copy_recordings(stored, current)


@contextmanager
def _noting_damage(found: Found, *, in_log: bool = False) -> Iterator[None]:
    try:
        yield
    except (Damaged, OSError) as error:
        found.damage = found.damage or str(error)
        found.log_is_whole &= not in_log
