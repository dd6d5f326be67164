"""What the table keeps through a power cut. A bad disk never stops the game."""

import errno
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from schnapp_table.datatypes.memory import Change, Choice, Draft, Kit, Memory, NewDeck
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.errors import InputError
from schnapp_table.rules.game import Game
from schnapp_table.rules.log import Entry, Lobby, NewEvening
from schnapp_table.store import damage, recovery
from schnapp_table.store.database import Database, Position, Row
from schnapp_table.store.folder import Aside, Folder
from schnapp_table.store.opening import progress_of
from schnapp_table.store.progress import Progress
from schnapp_table.store.recorder import Recording
from schnapp_table.store.spare import Spare

UNWRITTEN_LIMIT = 2000  # entries of past games that wait for the disk; the running game always does

_log = logging.getLogger(__name__)


class Store:
    """Holds all that it was given in memory too, so it can catch a disk up or start a new file."""

    def __init__(self, folder: Path, clock_is_set: Callable[[], bool] = lambda: True) -> None:
        self._folder, self._clock_is_set = Folder(folder), clock_is_set
        self._open()

    def _open(self) -> None:
        self._database: Database | None = None
        self._spare = Spare(self._folder)
        self._kept = Memory()
        self._revision = 0  # counts the changes to `_kept`
        self._game = 1
        self._rows: list[Row] = []  # of that game
        self._unwritten: list[Row] = []
        self._kept_unwritten = False
        self._aside: Aside | None = None  # why the file has yet to be replaced
        self._salvage_before = 0  # the games before this one are to be copied from that file
        self._noted = Progress()
        self._writing = False
        self.failure: Problem | None = None  # lasts until the disk takes a write
        self._notice: Problem | None = None  # lasts until somebody plays on, through restarts too
        try:
            self._start()
        except InputError:
            self._folder.release()
            raise

    @property
    def trouble(self) -> Problem | None:
        return self.failure or self._notice

    @property
    def folder(self) -> Path:
        return self._folder.path

    @property
    def game_number(self) -> int:
        """Of the game that `load` gives."""
        return self._game

    def load(self) -> Memory:
        return replace(self._kept, log=tuple(row.entry for row in self._rows))

    def write(self, changes: Sequence[Change | Recording]) -> None:
        """One transaction. What the disk refuses goes with the next write, recordings aside."""
        recordings = []
        for change in changes:
            if isinstance(change, Recording):
                recordings.append((self._position, change.text))
            else:
                self._take(change)
        self._writing = True
        try:
            self._flush(recordings)
        finally:
            self._writing = False

    def restore(self) -> bool:
        """The backup that has been offered takes the place of all. No write may be under way."""
        if self.failure or not self._folder.has_offer:
            return False
        self._disconnect()
        try:
            self._folder.accept_offer()
        except OSError as error:
            _log.warning("%s cannot take the backup: %s", self._folder.path, error.strerror)
            return False
        finally:
            self._open()
        return True

    def close(self) -> None:
        if self._writing:  # another thread is stuck in a sync, and closing would wait for it
            return
        if self.failure:
            self._flush([])
        self._disconnect()
        self._folder.release()
        self.failure = None

    @property
    def _position(self) -> Position:
        return Position(self._game, len(self._rows))

    def _start(self) -> None:
        path = self._folder.path
        try:
            self._folder.hold()
        except OSError as error:
            if os.path.isdir(path):
                raise InputError(f"{path}: belongs to another user; try again with sudo") from None
            if error.errno not in (errno.EROFS, errno.EACCES, errno.ENOSPC, errno.EDQUOT):
                raise InputError(f"{path}: cannot be a state folder: {error.strerror}") from None
            self._aside = Aside.DAMAGED  # a store that turns up there later is not ours to write
        else:
            self._folder.drop_offer()
            self._recall()
        self._flush([])

    def _recall(self) -> None:
        noted = self._noted = progress_of(self._folder)
        found = recovery.read_back(self._folder.database, noted.reached.game)
        self._spare.is_in_step = found.spare_is_in_step
        self._kept, self._rows, self._notice = found.kept, found.rows, noted.notice
        self._game = found.rows[0].position.game if found.rows else 1
        self._revision = max(found.revision, noted.revision)
        self._kept_unwritten = True  # which tries the disk, and renews the backup
        if found.is_outdated:
            self._write_anew(Aside.OUTDATED)

        log_behind = noted.reached.step > 0 and noted.reached > self._position
        behind = log_behind or noted.revision > found.revision
        if found.damage or (behind and not noted.failure):
            self._found_damaged(found.damage or recovery.BEHIND)
        elif behind:  # the disk never took them
            self._notice = noted.failure
        if (behind or not self._kept.deck) and (deck := self._folder.backed_up_deck()):
            self._kept = replace(self._kept, deck=deck)
        if self._rows and (log_behind or not found.log_is_whole):
            self._give_up_game(found.game, noted.reached.game)

    def _give_up_game(self, game: Game, last_played: int) -> None:
        """Play went on beyond the stored log, whose hands and stakes are no longer true."""
        _log.warning("%s lacks the end of the last game, which is given up", self._folder.database)
        self._game = max(self._game, last_played)  # so that history can tell which are lost
        self._append(Lobby(tuple(game.stakes), game.names))

    def _found_damaged(self, cause: str) -> None:
        if self._aside is Aside.DAMAGED:
            return
        _log.warning("%s is damaged, and is set aside: %s", self._folder.database, cause)
        self._notice = Problem.STORE_DAMAGED
        self._write_anew(Aside.DAMAGED)

    def _write_anew(self, why: Aside) -> None:
        """From the next commit on there is a new file, with all that can be read of this one."""
        self._aside = why
        self._salvage_before = self._game if self._rows else 0
        past = [row for row in self._unwritten if row.position.game < self._game]
        self._unwritten = past + self._rows

    def _take(self, change: Change) -> None:
        match change:
            case NewDeck(deck, unchecked):
                self._keep(replace(self._kept, deck=dict(deck), unchecked=unchecked))
            case Kit():
                self._keep(replace(self._kept, kit=change))
            case Draft(uids, game):
                self._keep(replace(self._kept, draft=uids, draft_game=game))
            case Choice(key):
                others = (choice for choice in self._kept.choices if choice.key != key)
                self._keep(replace(self._kept, choices=(*others, change)))
            case _:
                self._append(change)

    def _keep(self, kept: Memory) -> None:
        if kept.draft or kept.deck != self._kept.deck:
            self._notice = None
        self._kept, self._kept_unwritten = kept, True
        self._revision += 1

    def _append(self, entry: Entry) -> None:
        if not isinstance(entry, Lobby | NewEvening):
            self._notice = None
        elif isinstance(entry, Lobby) and self._rows:
            self._game, self._rows = self._game + 1, []
            # Whole games go, so that no game's log gets a gap.
            while len(self._unwritten) > UNWRITTEN_LIMIT:
                oldest = self._unwritten[0].position.game
                self._unwritten = [row for row in self._unwritten if row.position.game > oldest]
        at = int(time.time()) * (1 if self._clock_is_set() else -1)
        row = Row(Position(self._game, len(self._rows) + 1), at, entry)
        self._rows.append(row)
        self._unwritten.append(row)

    def _flush(self, recordings: list[tuple[Position, str]]) -> None:
        # A second try starts a new file, or has the room that closing freed of the WAL.
        for last_try in (self.failure is not None, True):
            try:
                self._commit(recordings)
            except (OSError, sqlite3.Error, InputError) as error:
                self._recover(error)
                if not last_try:
                    continue
                if not self.failure:
                    _log.warning("%s cannot be written: %s", self._folder.path, error)
                self.failure = Problem.DISK_FULL if self._is_full(error) else Problem.DISK_READ_ONLY
            else:
                self.failure = None
            break
        progress = Progress(self._position, self.failure, self._notice, self._revision)
        if not self.failure or progress != self._noted:  # trying a bad disk again does not wear it
            self._note(progress)

    def _note(self, progress: Progress) -> None:
        troubles = progress.failure, progress.notice, self._noted.failure, self._noted.notice
        self._folder.note(progress, sync=any(troubles) or not self._spare.is_in_step)
        self._noted = progress

    def _recover(self, error: Exception) -> None:
        if damage.code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self._found_damaged(str(error))
        elif not self._aside:  # closing would fold the WAL into the damaged file
            self._disconnect()

    def _commit(self, recordings: list[tuple[Position, str]]) -> None:
        self._folder.hold()
        if self._notice and self._notice is not self._noted.notice:
            # Before the repair, after which a power cut would leave no sign of the damage.
            self._note(self._noted._replace(notice=self._notice))
        if self._aside:
            self._spare.give_up()  # it is set aside too
            self._folder.replace_database(self._fill_anew, self._aside)
            self._disconnect()
            self._aside, self._unwritten, self._kept_unwritten = None, [], True
        self._database = self._database or self._folder.open_database()
        kept = (self._revision, self._kept) if self._kept_unwritten else None
        self._database.write(self._unwritten, kept, recordings)
        self._spare.follow(self._unwritten, kept, self._game)
        self._unwritten = []
        if kept:
            self._folder.back_up(self._kept.deck)
        self._kept_unwritten = False

    def _fill_anew(self, new: Database) -> None:
        if self._salvage_before:
            recovery.salvage(self._folder.database, new, self._salvage_before)
        new.write(self._unwritten, (self._revision, self._kept), [])

    def _disconnect(self) -> None:
        self._spare.close()
        if self._database:
            self._database.close()
            self._database = None

    def _is_full(self, error: Exception) -> bool:
        if isinstance(error, OSError):
            return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        # SQLite reports some shortages of space as plain I/O errors.
        writable = os.access(self._folder.path, os.W_OK, effective_ids=True)
        return writable and damage.code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
