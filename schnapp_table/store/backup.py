"""The backup: a ZIP file with a store that holds no hidden card, and each deck's CSV beside it."""

import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from enum import StrEnum, auto
from os import SEEK_END
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from schnapp_table.datatypes.memory import DECK_FILES, MAX_BACKUP, Kit, as_csv, deck_of
from schnapp_table.errors import InputError
from schnapp_table.rules.log import DealAgain
from schnapp_table.store import database
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database
from schnapp_table.store.history import past_game
from schnapp_table.store.opening import reading
from schnapp_table.store.secrets import public_log

MAX_UNPACKED = 8 * MAX_BACKUP
MAX_ENTRIES = 100_000  # in one game, which is read into memory whole


class Flaw(StrEnum):
    CUT = auto()
    FOREIGN = auto()
    OVERSIZED = auto()
    NEWER = auto()


_CAUSES = {
    Flaw.CUT: "is cut short or damaged",
    Flaw.FOREIGN: "is not a backup of a Schnapp Table",
    Flaw.OVERSIZED: f"is over {MAX_BACKUP // 10**6} MB, or {MAX_UNPACKED // 10**6} MB unpacked, "
    f"or has a game of over {MAX_ENTRIES:,} steps",
    Flaw.NEWER: "is from a newer schnapp-table; upgrade this one first",
}


class Unusable(Exception):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(_CAUSES[flaw])
        self.flaw = flaw


class Contents(NamedTuple):
    stored: Database
    games: int
    rounds: int

    def copy_to(self, new: Database, kit: Kit | None = None) -> None:
        """Row by row, so that the new file has today's format and nothing else of this one.

        `kit` is that of the table which gets it, whose parts may be others.
        """
        for number in sorted(self.stored.games()):
            new.copy_game(self.stored, number)
        kept = self.stored.kept()
        new.write([], (self.stored.revision(), replace(kept, kit=kit or kept.kit)), [])


def write(stored: Database, file: IO[bytes], tell: Callable[[str], None] = lambda _: None) -> None:
    """`tell` hears of the games that cannot be read."""

    def fill(new: Database) -> None:
        for number in sorted(stored.games()):
            try:
                rows = list(stored.rows(number))
                # Without its cards a round can neither go on, nor be brought back by an undo.
                rows += [row._replace(entry=DealAgain(for_good=True)) for row in rows[-1:]]
                new.write(public_log(number, rows), None, [])
            except Damaged:
                tell(f"game {number} is damaged, and is left out")
        kept = replace(stored.kept(), draft=None)
        new.write([], (stored.revision(), kept), [])

    with TemporaryDirectory() as folder, ZipFile(file, "w", ZIP_DEFLATED) as files:
        database.create(copy := Path(folder) / database.FILE, fill)
        files.write(copy, database.FILE)
        for name, game in DECK_FILES.items():
            if deck := deck_of(stored.kept().deck, game):
                files.writestr(name, as_csv(deck))


@contextmanager
def checked(file: IO[bytes]) -> Iterator[Contents]:
    """Raises Unusable unless every game in it can be read to its end."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        _unpack(file, copy := Path(folder) / database.FILE)
        try:
            stored = stack.enter_context(reading(copy))
            database.check_length(copy)
            stored.check(whole=True)
            if len(set((deck := stored.kept().deck).values())) < len(deck):
                raise Damaged("one sticker is on two cards")
            if stored.longest_log() > MAX_ENTRIES:
                raise Unusable(Flaw.OVERSIZED)
            games = (past_game(stored, number) for number in stored.games())
            played = [len(game.rounds) for game in games if game.rounds or game.winner]
        except Damaged:
            raise Unusable(Flaw.CUT if database.is_ours(copy) else Flaw.FOREIGN) from None
        except InputError:
            raise Unusable(Flaw.NEWER) from None
        yield Contents(stored, len(played), sum(played))


def _unpack(file: IO[bytes], to: Path) -> None:
    if file.seek(0, SEEK_END) > MAX_BACKUP:
        raise Unusable(Flaw.OVERSIZED)
    try:
        with ZipFile(file) as files:
            member = files.getinfo(database.FILE)
            if member.file_size > MAX_UNPACKED:  # no more than it says is ever read
                raise Unusable(Flaw.OVERSIZED)
            with files.open(member) as packed, to.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except (KeyError, RuntimeError):  # other files, a password, or another way of packing
        raise Unusable(Flaw.FOREIGN) from None
    except (BadZipFile, zlib.error, EOFError, ValueError):
        file.seek(0)
        raise Unusable(Flaw.CUT if b"PK".startswith(file.read(2)) else Flaw.FOREIGN) from None
