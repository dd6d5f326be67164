"""The note beside the database that says how far play had got.

It is written after each commit, so a database that is behind the note has lost something. The spare
shows that as well. To save a move a third sync, the note is synced only while there is no spare to
rely on, or a trouble to remember.
"""

from typing import NamedTuple
from zlib import crc32

from schnapp_table.datatypes.troubles import Problem
from schnapp_table.store.database import FORMAT, SAME_LOG, Position

_LENGTH = 64  # always the same, so that even a full disk can overwrite it


class Progress(NamedTuple):
    reached: Position = Position(0, 0)  # game 0: nothing is known
    failure: Problem | None = None  # what kept the end of the log from the database
    notice: Problem | None = None  # what the players have yet to see
    revision: int = 0  # of the deck and the settings


def dump(progress: Progress) -> bytes:
    (game, step), failure, notice, revision = progress
    names = [trouble.name if trouble else "-" for trouble in (failure, notice)]
    text = " ".join([str(FORMAT), str(game), str(step), *names, str(revision)])
    return f"{text} {_check(text)}".ljust(_LENGTH - 1).encode() + b"\n"


def load(data: bytes) -> Progress:
    """Raises ValueError if the note is torn, or counts the steps of another format."""
    version, game, step, failure, notice, revision, check = words = data.decode("ascii").split()
    if int(version) not in SAME_LOG or check != _check(" ".join(words[:-1])):
        raise ValueError("the note fails its check")
    named = Problem.__members__.get
    return Progress(Position(int(game), int(step)), named(failure), named(notice), int(revision))


def _check(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
