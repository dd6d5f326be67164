"""Writes the spare: a second database that gets all that the first does, but the recordings.

It follows entry by entry. A copy of the whole file now and then would lack the latest games, wear
the card more with every year, and take over any damage that nobody had noticed yet.
"""

import logging
import sqlite3
from collections.abc import Sequence

from schnapp_table.datatypes.memory import Memory
from schnapp_table.errors import InputError
from schnapp_table.store import recovery
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database, Row
from schnapp_table.store.folder import Folder
from schnapp_table.store.opening import reading, reading_alone


class Spare:
    """Its troubles are only logged, since the database has everything."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._database: Database | None = None
        self.is_in_step = False  # it has all that the database has; if not, it is made anew
        self._failed_in = 0  # a game; trying with every move would wear a full disk

    def follow(self, rows: Sequence[Row], kept: tuple[int, Memory] | None, game: int) -> None:
        """Takes what the database has just committed. `game` is the running one."""
        try:
            if self.is_in_step:
                self._database = self._database or self._folder.open_spare()
                self._database.write(rows, kept, [])
            elif game != self._failed_in:
                self._folder.replace_spare(lambda new: self._fill(new, game))
                self.is_in_step = True
        except (OSError, sqlite3.Error, InputError, Damaged) as error:
            logging.getLogger(__name__).warning(
                "%s: its spare cannot be written: %s", self._folder.database, error
            )
            self.give_up()
            self._failed_in = game

    def give_up(self) -> None:
        """The next write makes a new one."""
        self.close()
        self.is_in_step, self._failed_in = False, 0

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _fill(self, new: Database, game: int) -> None:
        # The old spare may have past games that the database has lost unnoticed.
        with reading(self._folder.database) as both:
            recovery.copy_games(both, new, before=game)
        with reading_alone(self._folder.database) as stored:
            new.copy_game(stored, game)
            new.write([], (stored.revision(), stored.kept()), [])
