"""A backup from a phone is checked and laid ready. Only people at the table can put it in place."""

from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from schnapp_table.datatypes.memory import MAX_BACKUP
from schnapp_table.errors import InputError
from schnapp_table.remote import wire
from schnapp_table.store import backup
from schnapp_table.store.folder import Folder

_PIECE = 65536


def take(folder: Path, source: IO[bytes], size: int) -> bytes:
    """Reads so many bytes from `source`."""
    if size > MAX_BACKUP:
        raise InputError("that is too large for a backup")
    Folder(folder).drop_offer()
    with TemporaryFile() as file:
        while piece := source.read(min(_PIECE, size - file.tell())):
            file.write(piece)
        try:
            with backup.checked(file) as contents:
                Folder(folder).offer(contents.copy_to)
        except backup.Unusable as error:
            return wire.line({"outcome": error.flaw})
    return wire.line({"outcome": wire.Outcome.DONE})
