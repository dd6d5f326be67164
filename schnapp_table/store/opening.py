"""The one way to read a store, whichever release wrote it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from schnapp_table.errors import InputError
from schnapp_table.store import database, progress
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database
from schnapp_table.store.folder import Folder
from schnapp_table.store.progress import Progress


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One moment of the file, which stays as it is. Works beside a running service."""
    with database.snapshot(path) as (connection, version):
        if version in database.SAME_LOG:
            yield Database(connection, version)
        else:
            # Needed once, and memory is short.
            from schnapp_table.store.migration import OldDatabase

            yield OldDatabase(connection, version)


def progress_of(folder: Folder) -> Progress:
    """Nothing is known if the note is torn, which is after the commit that it tells of."""
    note = folder.note_as_written()
    if not note:
        return Progress()
    with suppress(ValueError):
        return progress.load(note)
    with (
        suppress(ValueError, Damaged, InputError, OSError),
        database.snapshot(folder.database) as (connection, version),
    ):
        if version not in database.SAME_LOG:
            from schnapp_table.store.migration import OldDatabase

            return OldDatabase(connection, version).progress(note)
    logging.getLogger(__name__).info("%s: its note of progress is torn, and ignored", folder.path)
    return Progress()
