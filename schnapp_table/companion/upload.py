"""A backup on its way from a page. The server takes no POST, so it comes in small messages."""

import json
from tempfile import TemporaryFile

from websockets.sync.server import ServerConnection

from schnapp_table.companion.archive_link import ArchiveLink
from schnapp_table.datatypes.memory import MAX_BACKUP
from schnapp_table.errors import InputError
from schnapp_table.remote.wire import Outcome

PATIENCE = 30.0  # seconds, for each piece


def pass_on(page: ServerConnection, size: int, archive: ArchiveLink) -> str:
    """Takes so many bytes from the page, and gives the outcome of the archive's check."""
    if not 0 <= size <= MAX_BACKUP:
        return Outcome.INVALID
    try:
        with TemporaryFile() as file:
            while file.tell() < size:
                piece = page.recv(PATIENCE)
                if isinstance(piece, str):
                    return Outcome.INVALID
                file.write(piece)
            file.flush()
            return str(json.loads(archive.ask({"ask": "offer", "size": size}, file))["outcome"])
    except InputError:
        return "unwritable"
    except OSError:
        return Outcome.AWAY
