"""The one way to read a store, whichever release wrote it."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from schnapp_table.errors import InputError
from schnapp_table.store import database, progress
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database
from schnapp_table.store.folder import Folder
from schnapp_table.store.paired import Paired
from schnapp_table.store.progress import Progress


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One moment of the file and its spare, which stay as they are. Works beside a service."""
    with ExitStack() as stack:
        spare = None
        with suppress(Damaged, OSError, InputError):  # first, so that it is never the later one
            spare = stack.enter_context(reading_alone(database.spare_of(path)))
        try:
            stored = stack.enter_context(reading_alone(path))
        except (Damaged, OSError):
            if spare is None:
                raise
            stored = spare
        else:
            if spare and not stored.is_outdated:
                stored = Paired(stored, spare)
        yield stored


@contextmanager
def reading_alone(path: Path) -> Iterator[Database]:
    """Without the spare, which would cover up the file's damage."""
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
