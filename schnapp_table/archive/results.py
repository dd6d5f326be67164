"""The results of all games. Folding years of logs is slow, so they are kept in a file.

The file is only a cache. Whatever is missing from it, or does not match the store, is folded again.
"""

import json
import math
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database
from schnapp_table.store.history import past_game
from schnapp_table.store.scores import GameResult, RoundResult, Seated, result_of, seated

FILE = "results.cache"

_FORMAT = b"3"
_Known = dict[int, tuple[int, GameResult | None]]  # by game: its fingerprint and its result


class Results:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._known: _Known | None = None

    def read(self, stored: Database, seconds: float = math.inf) -> tuple[list[GameResult], bool]:
        """The oldest first, and whether that is all. The newest are folded first, for that long."""
        cached, give_up_at = self._known or _load(self._path), time.monotonic() + seconds
        known: _Known = {}
        folded, is_whole = 0, True
        for number in stored.games():
            with suppress(Damaged):
                fingerprint = stored.fingerprint(number)
                if number in cached and cached[number][0] == fingerprint:
                    known[number] = cached[number]
                elif folded and time.monotonic() > give_up_at:
                    is_whole = False
                else:
                    known[number], folded = (fingerprint, None), folded + 1  # None if damaged
                    known[number] = fingerprint, result_of(past_game(stored, number))
        self._known = known
        if folded > 1:  # the running game alone is not worth the wear on the SD card
            _save(self._path, known)
        return [result for _, result in reversed(known.values()) if result], is_whole


def _load(path: Path) -> _Known:
    try:
        check, _, text = path.read_bytes().partition(b"\n")
    except OSError:
        return {}
    if check != _check(text):
        return {}
    return {
        n: (mark, result and _result(GameResult(*result))) for n, mark, result in json.loads(text)
    }


def _result(lists: Any) -> GameResult:
    """JSON has made a list of every tuple."""

    def people(rows: list[Any]) -> tuple[Seated, ...]:
        return tuple(seated(*row) for row in rows)

    result: GameResult = lists._replace(
        rounds=tuple(RoundResult(*map(people, played)) for played in lists.rounds),
        winner=lists.winner and seated(*lists.winner),
        players=people(lists.players),
        nameless=people(lists.nameless),
        corrections=tuple(map(tuple, lists.corrections)),
    )
    return result


def _save(path: Path, known: _Known) -> None:
    text = json.dumps([(n, *found) for n, found in known.items()], separators=(",", ":")).encode()
    with suppress(OSError):
        path.write_bytes(_check(text) + b"\n" + text)


def _check(text: bytes) -> bytes:
    return b"%s %08x" % (_FORMAT, crc32(text))
