"""The state folder: who holds it, and the files that lie beside the database."""

import fcntl
import os
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from functools import partial
from itertools import count
from pathlib import Path

from schnapp_table.datatypes.memory import Deck, as_csv
from schnapp_table.errors import InputError
from schnapp_table.store import database, progress
from schnapp_table.store.database import Database
from schnapp_table.store.progress import Progress


class InUse(InputError):
    """Another process holds the state folder."""


class Aside(StrEnum):
    """Why a database makes way for another. It is kept as `table.db.WHY-N`."""

    DAMAGED = "damaged"
    OUTDATED = "outdated"
    REPLACED = "replaced"  # by a backup


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = path / database.FILE
        # Whole, and about to take its place. The name says why, in case the power goes.
        self._successors = {
            Aside.DAMAGED: path / f"{database.FILE}.next",
            Aside.OUTDATED: path / f"{database.FILE}.converted",
            Aside.REPLACED: path / f"{database.FILE}.restored",
        }
        self._offer = path / f"{database.FILE}.offered"  # a backup that waits for people's yes
        self._backup = path / "deck-backup.csv"
        self._progress = path / "progress"
        self._held: int | None = None
        self._progress_is_listed = False  # its name in the folder has been synced

    @property
    def database(self) -> Path:
        """The file to read, also if the power went while one database replaced another."""
        return next(filter(os.path.exists, self._successors.values()), self._database)

    def hold(self) -> None:
        """Makes the folder and locks it, which works on a read-only disk and ends with us."""
        if self._held is not None:
            return
        new = [folder for folder in (self.path, *self.path.parents) if not os.path.lexists(folder)]
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in new:
            with suppress(PermissionError):  # a parent may allow writing and not reading
                _sync_folder(folder.parent)
        handle = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(handle)
            raise InUse(
                f"{self.path}: another schnapp-table is using this state folder; "
                "stop it, or choose another folder with --state"
            ) from None
        self._held = handle

    def release(self) -> None:
        if self._held is not None:
            os.close(self._held)
            self._held = None

    def open_database(self) -> Database:
        self._install_successor()
        if not self._database.exists():
            self.replace_database(lambda new: None, Aside.DAMAGED)
        elif self._database.stat().st_mode & 0o077:
            with suppress(PermissionError):  # it is somebody else's to keep private
                self._database.chmod(0o600)
        return database.open_to_write(self._database)

    def replace_database(self, fill: Callable[[Database], None], why: Aside) -> None:
        """The old one is set aside only once the new one is whole, so `fill` can read it."""
        self._install_successor()
        self._replace(self._successors[why], partial(database.create, fill=fill))
        self._install_successor()

    def open_spare(self) -> Database:
        return database.open_to_write(database.spare_of(self._database))

    def replace_spare(self, fill: Callable[[Database], None]) -> None:
        """`fill` can still read the old one."""
        spare = database.spare_of(self._database)

        def create(new: Path) -> None:
            database.create(new, fill)
            for end in ("-wal", "-shm"):
                Path(f"{spare}{end}").unlink(missing_ok=True)
            _sync_folder(self.path)  # or the old WAL could come back beside the new spare

        self._replace(spare, create)

    def offer(self, fill: Callable[[Database], None]) -> None:
        """Needs no hold on the folder, since nothing reads the offer until it is accepted."""
        self._replace(self._offer, partial(database.create, fill=fill))

    @property
    def has_offer(self) -> bool:
        return os.path.exists(self._offer)

    def drop_offer(self) -> None:
        with suppress(OSError):
            self._offer.unlink()

    def accept_offer(self) -> Path | None:
        """Gives the new name of the database that was there."""
        self._install_successor()
        # First, or after a power cut the note would tell of games that the backup seems to lack.
        self.note(Progress())
        self._offer.replace(self._successors[Aside.REPLACED])
        _sync_folder(self.path)
        return self._install_successor()

    def _install_successor(self) -> Path | None:
        aside = None
        for why, successor in self._successors.items():
            if successor.exists():
                aside = self._set_aside(why)
                _sync_folder(self.path)  # or the old WAL could come back beside the new database
                successor.replace(self._database)
                _sync_folder(self.path)
        return aside

    def _set_aside(self, why: Aside) -> Path | None:
        """The spare and the WALs go along, so that they stay paired."""
        ends = (f"{database.SPARE}-wal", database.SPARE, "-wal", "")
        for number in count(1):
            aside = f"{self._database}.{why}-{number}"
            if not any(os.path.lexists(aside + end) for end in ends):
                break
        for end in ends:
            with suppress(FileNotFoundError):
                os.rename(f"{self._database}{end}", aside + end)
        for file in (self._database, database.spare_of(self._database)):
            Path(f"{file}-shm").unlink(missing_ok=True)  # only an index of its WAL
        return Path(aside) if os.path.lexists(aside) else None

    def backed_up_deck(self) -> Deck:
        if os.path.exists(self._backup):
            from schnapp_table.store import deck_csv  # seldom needed, and memory is short

            with suppress(InputError):
                return deck_csv.read_as_written(self._backup)
        return {}

    def back_up(self, deck: Deck) -> None:
        listed = as_csv(deck).encode()
        if deck and listed != _first_bytes(self._backup, len(listed) + 1):
            self._replace(self._backup, lambda new: new.write_bytes(listed))

    def note_as_written(self) -> bytes:
        return _first_bytes(self._progress, 1024)

    def note(self, note: Progress, *, sync: bool = True) -> None:
        """Overwrites the note in place, which even a full disk allows."""
        with suppress(OSError), open(self._progress, "wb", opener=self._open) as file:
            file.write(progress.dump(note))
            file.flush()
            if sync:
                os.fsync(file.fileno())
            if sync and not self._progress_is_listed:
                _sync_folder(self.path)
                self._progress_is_listed = True

    def _open(self, path: Path | str, _flags: int = 0) -> int:
        """Never truncates. The file is private, and the folder's owner's even under sudo."""
        handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        if os.geteuid() == 0:
            owner = self.path.stat()
            with suppress(OSError):  # not every file system has owners
                os.fchown(handle, owner.st_uid, owner.st_gid)
        return handle

    def _replace(self, path: Path, fill: Callable[[Path], object]) -> None:
        """A power cut leaves the old file or the new one, never a part."""
        new = Path(f"{path}.new")
        for end in ("", "-journal", "-wal", "-shm"):
            Path(f"{new}{end}").unlink(missing_ok=True)
        try:
            with open(new, "wb", opener=self._open) as file:
                fill(new)
                os.fsync(file.fileno())
            new.replace(path)
        finally:
            new.unlink(missing_ok=True)  # a part of it would only fill the disk
        _sync_folder(self.path)


def _first_bytes(path: Path, count: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(count)
    except OSError:
        return b""


def _sync_folder(path: Path) -> None:
    """A file's name reaches the disk with its folder, not with the file."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def in_use(path: Path) -> bool:
    """Whether a service holds this state folder. Changes nothing."""
    try:
        handle = os.open(path, os.O_RDONLY)
    except OSError:
        return False
    try:
        fcntl.flock(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(handle)
    return False
