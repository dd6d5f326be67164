"""Shows a store of format 1 or 2 as if it were of today's. Only `opening.py` imports this.

`Store` converts such a store by copying all that it shows into a new file.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any
from zlib import crc32

from schnapp_table.datatypes.troubles import Problem
from schnapp_table.rules.game import Game
from schnapp_table.rules.log import NewEvening, Settle
from schnapp_table.rules.steps import apply
from schnapp_table.store import codec
from schnapp_table.store.damage import Damaged, following_the_rules, sealed
from schnapp_table.store.database import Database, Position, Record, Row, date_of
from schnapp_table.store.migration.old_log import OldLog
from schnapp_table.store.progress import Progress

_BEYOND_ANY_LOG = 10**7
_PAUSE = 6 * 3600  # seconds between two games, by which those releases told an evening's end


class OldDatabase(Database):
    def rows(self, game: int) -> Iterator[Row]:
        old, damage = OldLog(), None
        try:
            for _, _, at, text, _ in super().records(game):
                with following_the_rules(game):
                    old.follow(date_of(at), *json.loads(text))
        except Damaged as error:
            damage = error  # what lies before it is still of use
        if old.told and self._is_after_a_pause(game):
            old.told.insert(1, (old.told[0][0], NewEvening()))
        today = Game()
        for step, (at, entry) in enumerate(old.told, 1):
            with following_the_rules(game):
                if isinstance(entry, Settle):  # the old logs knew names, and no people
                    people = {seat: today.people.at(seat) for seat in entry.verdict.stakes}
                    entry = Settle(replace(entry.verdict, people=people))
                today = apply(today, entry)
            yield Row(Position(game, step), at, entry)
        if damage:
            raise damage

    def records(self, game: int) -> Iterator[Record]:
        for position, at, entry in self.rows(game):
            yield *position, at, *sealed(codec.dump_entry(entry))

    def recorded(self, game: int, first: int, last: int) -> str:
        """The recordings go by the old log's steps, and tell of another referee."""
        return ""

    def recordings(self, last_game: int) -> Iterator[Any]:
        return iter(())

    def progress(self, note: bytes) -> Progress:
        """The old note counts the old log's steps. What matters is whether they are all there."""
        words = note.decode("ascii").split()
        if len(words) == 4:  # format 1 had neither a revision nor a check
            words.append("0")
        elif not words or words.pop() != f"{crc32(' '.join(words).encode()):08x}":
            raise ValueError("the note fails its check")
        game, step, failure, notice, revision = words
        reached = _BEYOND_ANY_LOG
        with suppress(Damaged):
            if int(step) <= self._value("SELECT count(*) FROM log WHERE game = ?", int(game)):
                reached = min(int(step), 1)
        named = Problem.__members__.get
        return Progress(Position(int(game), reached), named(failure), named(notice), int(revision))

    def _is_after_a_pause(self, game: int) -> bool:
        query = """SELECT at FROM log WHERE game IN (?, ?) AND entry LIKE '["Start"%'"""
        with suppress(Damaged):
            dates = [date_of(at) for (at,) in self._select(query, game - 1, game)]
            return len(dates) == 2 and abs(dates[1] - dates[0]) > _PAUSE
        return False
