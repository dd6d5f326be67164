"""Reads a database and its spare as one, so that a game is lost only if both have lost it."""

import math
from collections.abc import Iterator
from contextlib import suppress

from schnapp_table.datatypes.memory import Memory
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database, Record


class Paired(Database):
    """The spare is asked only for what the database lacks, so its own damage does no harm."""

    def __init__(self, own: Database, spare: Database) -> None:
        super().__init__(own._sql)
        self._own, self._spare = own, spare

    def games(self, newest: int = 0) -> Iterator[int]:
        return super().games(max(newest, self._last_in_spare(math.inf)))

    def last_game(self, before: float = math.inf) -> int:
        number = self._own.last_game(before)
        return number if number == before - 1 else max(number, self._last_in_spare(before))

    def records(self, game: int) -> Iterator[Record]:
        """A torn page can end a log without an error, so the two are always compared."""
        own, own_is_whole = _seals(self._own, game)
        spare, spare_is_whole = _seals(self._spare, game)
        has_more = (len(spare), spare_is_whole) > (len(own), own_is_whole)
        is_better = spare and has_more and spare[: len(own)] == own
        return (self._spare if is_better else self._own).records(game)

    def fingerprint(self, game: int) -> int:
        try:
            return self._own.fingerprint(game)
        except Damaged:
            return self._spare.fingerprint(game)

    def kept(self) -> Memory:
        return max(self._own, self._spare, key=_sound_revision).kept()

    def revision(self) -> int:
        return max(self._own, self._spare, key=_sound_revision).revision()

    def _last_in_spare(self, before: float) -> int:
        with suppress(Damaged):
            for number, *_ in self._spare.records(self._spare.last_game(before)):
                return number  # only now, since junk can pass for the number of a game
        return 0


def _seals(stored: Database, game: int) -> tuple[list[int], bool]:
    """The CRCs of a game's entries up to any damage, and whether there was none."""
    seals = []
    try:
        for *_, crc in stored.records(game):
            seals.append(crc)
    except Damaged:
        return seals, False
    return seals, True


def _sound_revision(stored: Database) -> int:
    try:
        stored.kept()
        return stored.revision()
    except Damaged:
        return -1
