"""The SQLite file: its format, and every statement that reads or writes it."""

import math
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from schnapp_table.datatypes.memory import Memory
from schnapp_table.errors import InputError
from schnapp_table.rules.log import Entry
from schnapp_table.store import codec
from schnapp_table.store.damage import Damaged, check_seal, code, decoding, errors_as_damage, sealed

FILE = "table.db"
SPARE = "-spare"
FORMAT = 4
SAME_LOG = (3, 4)  # format 4 has only added fields with defaults, and kinds of entry
RECORDINGS_LIMIT = 4_000_000  # bytes in all; the oldest make way

_APPLICATION = int.from_bytes(b"Schn")
_PAGE = 4096
_CHECKED_WHOLE = 64  # pages
_ROWS_A_PAGE = 128  # at most
_CACHE = 16  # pages; play only ever touches the end of each table
_LONGEST_RECORD = 1_000_000  # bytes; a longer one is damage, and is not read into memory
_SYNCHRONOUS = "FULL"
_SCHEMA = f"""
PRAGMA page_size = {_PAGE};
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE log (game INTEGER, step INTEGER, at INTEGER, entry TEXT, crc INTEGER,
                  PRIMARY KEY (game, step)) WITHOUT ROWID;
CREATE TABLE kept (id INTEGER PRIMARY KEY, memory TEXT, crc INTEGER);
CREATE TABLE recordings (upto INTEGER PRIMARY KEY, game INTEGER, step INTEGER, text TEXT);
"""


class Position(NamedTuple):
    """A game, from 1, and how many entries its log has."""

    game: int
    step: int


class Row(NamedTuple):
    position: Position  # with this entry
    at: int  # Unix time, with a minus if the clock had not been set
    entry: Entry


Record = tuple[int, int, Any, str, int]  # a row as it is stored: game, step, date, JSON and CRC


class Database:
    """Each way of reading raises `Damaged` for the damage that it meets, and for no other."""

    def __init__(self, connection: sqlite3.Connection, version: int = FORMAT) -> None:
        self._sql = connection
        self.is_outdated = version < FORMAT  # then it must not be written

    def close(self) -> None:
        self._sql.close()

    def last_game(self, before: float = math.inf) -> int:
        """0 if there is none."""
        number = self._value("SELECT max(game) FROM log WHERE game < ?", before) or 0
        if not isinstance(number, int) or not 0 <= number < before:
            raise Damaged("its games are out of order")
        # A torn page can end the search from the back without an error, so ask from the front too.
        if not number and self._value("SELECT min(game) FROM log WHERE game < ?", before):
            raise Damaged("its games are out of order")
        return number

    def games(self, newest: int = 0) -> Iterator[int]:
        """Their numbers, the latest first.

        Across a damaged page it counts down instead. If the end is damaged, it counts from
        `newest`, or else from as many games as could fit.
        """
        before = math.inf
        while before > 1:
            try:
                number = self.last_game(before)
            except Damaged:
                start = newest or self._value("PRAGMA page_count") * _ROWS_A_PAGE
                number = int(min(before - 1, start))
            if number:
                yield number
            before = number

    def rows(self, game: int) -> Iterator[Row]:
        for _, step, at, text, _ in self.records(game):
            with decoding():
                entry = codec.load_entry(text)
            yield Row(Position(game, step), date_of(at), entry)

    def longest_log(self) -> int:
        return int(self._value("SELECT max(step) FROM log WHERE typeof(step) = 'integer'") or 0)

    def fingerprint(self, game: int) -> int:
        """Changes when the game's log does. It is quick, since nothing is decoded."""
        return int(self._value("SELECT total(crc) + total(at) FROM log WHERE game = ?", game))

    def kept(self) -> Memory:
        """All of the memory but its log."""
        for text, crc in list(self._select("SELECT memory, crc FROM kept")):
            check_seal(text, crc)
            with decoding():
                return codec.load_kept(text)
        return Memory()

    def revision(self) -> int:
        """Counts the changes to what `kept` gives."""
        return int(self._value("SELECT max(id) FROM kept") or 0)

    def recorded(self, game: int, first: int, last: int) -> str:
        """What was recorded with these steps of a game, as far as it is still kept."""
        query = """SELECT CAST(text AS BLOB) FROM recordings
                   WHERE game = ? AND step BETWEEN ? AND ? ORDER BY upto"""
        try:
            pieces = list(self._select(query, game, first, last))
        except Damaged:  # the log alone can tell the round
            return ""
        return b"".join(piece or b"" for (piece,) in pieces).decode("ascii", "replace")

    def check(self, whole: bool = False) -> None:
        """Of a large file, start-up cannot wait for more than what play needs."""
        list(self._select("SELECT upto, game, step, text FROM recordings LIMIT 0"))
        scope = "" if whole or self._value("PRAGMA page_count") <= _CHECKED_WHOLE else "(kept)"
        if self._value("SELECT count(*) FROM sqlite_master WHERE type = 'view'"):
            raise Damaged("it is not a table's store")  # and reading one might never end
        if list(self._select(f"PRAGMA quick_check{scope}")) != [("ok",)]:
            raise Damaged("it fails SQLite's check")

    def write(
        self,
        rows: Iterable[Row],
        kept: tuple[int, Memory] | None,
        recordings: Iterable[tuple[Position, str]],
    ) -> None:
        """All or nothing, and synced. A commit can fail and still land, so rows may come twice.

        `kept` comes with its revision.
        """
        run = self._sql.execute
        with self._sql:
            if not self._sql.in_transaction:
                run("BEGIN IMMEDIATE")
            for position, at, entry in rows:
                record = sealed(codec.dump_entry(entry))
                run("REPLACE INTO log VALUES (?, ?, ?, ?, ?)", (*position, at, *record))
            if kept is not None:
                revision, memory = kept
                run("DELETE FROM kept")
                run(
                    "INSERT INTO kept VALUES (?, ?, ?)",
                    (revision, *sealed(codec.dump_kept(memory))),
                )
            for position, text in recordings:
                # The key counts all bytes ever recorded, which tells the oldest from the rest.
                upto = (run("SELECT max(upto) FROM recordings").fetchone()[0] or 0) + len(text)
                run("INSERT INTO recordings VALUES (?, ?, ?, ?)", (upto, *position, text))
                run("DELETE FROM recordings WHERE upto <= ?", (upto - RECORDINGS_LIMIT,))

    def copy_game(self, source: "Database", game: int) -> None:
        """All of it or none. Nothing is decoded, which would be slow for a large file."""
        rows = list(source.records(game))
        self._sql.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", rows)

    def copy_recordings(self, source: "Database", last_game: int) -> None:
        """From the newest back to the first damage."""
        with suppress(Damaged):
            for row in source.recordings(last_game):
                self._sql.execute("REPLACE INTO recordings VALUES (?, ?, ?, ?)", row)

    def recordings(self, last_game: int) -> Iterator[Any]:
        query = "SELECT * FROM recordings WHERE game <= ? AND upto < 1e15 ORDER BY upto DESC"
        return self._select(query, last_game)

    def records(self, game: int) -> Iterator[Record]:
        query = "SELECT step, at, entry, crc FROM log WHERE game = ? ORDER BY step"
        for expected, (step, at, text, crc) in enumerate(self._select(query, game), 1):
            if step != expected:
                raise Damaged(f"the log of game {game} has a gap")
            check_seal(text, crc)
            yield game, expected, at, text, crc

    def _select(self, query: str, *values: float) -> Iterator[Any]:
        with errors_as_damage():
            # Not `yield from`, which would close the cursor after its connection has gone.
            for row in self._sql.execute(query, values):  # noqa: UP028
                yield row

    def _value(self, query: str, *values: float) -> Any:
        ((value,),) = self._select(query, *values)
        return value


def date_of(stored: Any) -> int:
    """A date has no CRC, so it may be anything."""
    return stored if isinstance(stored, int) and abs(stored) < 2**33 else 0


def create(path: Path, fill: Callable[[Database], None]) -> None:
    """Nothing is synced here: the file is of no use until it is whole and has its name."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"{_SCHEMA} PRAGMA cache_size = {_CACHE}; BEGIN")
        fill(Database(connection))
        connection.commit()
        connection.execute("PRAGMA journal_mode = WAL").fetchall()


def spare_of(path: Path) -> Path:
    """Named after its database as the WAL is, so that it counts for no other."""
    return Path(f"{path}{SPARE}")


def is_ours(path: Path) -> bool:
    """By its header alone, so it may be damaged."""
    with path.open("rb") as file:
        return int.from_bytes(file.read(72)[68:]) == _APPLICATION


def check_length(path: Path) -> None:
    """With a WAL, a part of a page may be a checkpoint that the power cut short."""
    if path.stat().st_size % _PAGE and not Path(f"{path}-wal").exists():
        raise Damaged("it is cut short")


def open_to_write(path: Path) -> Database:
    # Opened at the start, but written on the disk worker's thread.
    connection = sqlite3.connect(
        _uri(path, "mode=rw"), uri=True, isolation_level=None, check_same_thread=False, timeout=1
    )
    try:
        connection.executescript(
            f"PRAGMA synchronous = {_SYNCHRONOUS}; PRAGMA cache_size = {_CACHE};"
            "PRAGMA wal_autocheckpoint = 256;"
        )
    except sqlite3.Error:
        connection.close()
        raise
    return Database(connection)


@contextmanager
def snapshot(path: Path) -> Iterator[tuple[sqlite3.Connection, int]]:
    """One moment of the file, and its format. See `opening.reading`."""
    for part in (path, f"{path}-wal"):
        if os.path.exists(part) and not os.access(part, os.R_OK, effective_ids=True):
            raise InputError(f"{part}: belongs to another user; try again with sudo")
    with errors_as_damage():
        try:
            connection = _open_to_read(path)
        except sqlite3.Error as error:
            if code(error) == sqlite3.SQLITE_BUSY:
                raise InputError(f"{path}: another program has locked it") from None
            raise
    with closing(connection):
        stored = Database(connection)
        version = stored._value("PRAGMA user_version")
        if stored._value("PRAGMA application_id") != _APPLICATION or version < 1:
            raise Damaged("it is not a table's store")
        if version > FORMAT:
            raise InputError(
                f"{path}: is in format {version}, from a newer schnapp-table, and this one "
                f"reads up to {FORMAT}; upgrade it, or use another folder with --state"
            )
        yield connection, version


def _open_to_read(path: Path) -> sqlite3.Connection:
    has_wal = Path(f"{path}-wal").exists()
    # SQLite would take an empty file for a new one, and delete its WAL.
    if path.stat().st_size < _PAGE:
        raise Damaged("it is cut short")
    try:
        return _begin(_uri(path, "mode=ro" if has_wal else "immutable=1"), "NORMAL")
    except sqlite3.OperationalError as error:
        if code(error) == sqlite3.SQLITE_BUSY:
            raise
        # A full or read-only disk has no room for the WAL's index. This keeps it in memory.
        return _begin(_uri(path, "mode=ro&vfs=unix-none"), "EXCLUSIVE")


def _begin(uri: str, locking: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, isolation_level=None)
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_RECORD)
    try:
        # Without `writable_schema`, SQLite reads nothing of a file that has lost its end.
        connection.executescript(
            f"PRAGMA writable_schema = ON; PRAGMA locking_mode = {locking};"
            f"PRAGMA cache_size = {_CACHE}; BEGIN"
        )
        connection.execute("PRAGMA user_version").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _uri(path: Path, options: str) -> str:
    """Every byte is escaped. `Path.as_uri` would import half a megabyte."""
    return f"file:%{bytes(path.absolute()).hex('%')}?{options}"
