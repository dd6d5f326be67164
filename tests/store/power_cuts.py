"""Cuts the power under the real store, and checks each restart. Runs under `cached_disk.start`.

A life is a start, some writes and perhaps a clean stop. The power is cut before each of its syncs
and after each write. The next life begins with what one of those cuts has left.
"""

import json
import logging
import shutil
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from schnapp_table.datatypes.memory import Choice, Draft, NewDeck
from schnapp_table.rules import log
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store import database, deck_csv
from schnapp_table.store.history import latest_games, opened
from schnapp_table.store.recorder import Recording
from schnapp_table.store.store import Store
from tests.store.cached_disk import CachedDisk
from tests.store.logs import WHOLE_GAME

FORMAT_1 = Path(__file__).parent / "samples/format-1-mid-round.zip"
DATABASES = ("table.db", "table.db-wal", "table.db-spare", "table.db-spare-wal")
PAGE = 4096
LIVES = 5  # of one folder
LONG_LIFE = 150  # writes, enough for SQLite to fold the WAL into the file in mid-game


class Cut(NamedTuple):
    moment: str
    files: dict
    allowed: tuple  # what was acknowledged, and what was being written
    past_games: int  # that history has to list


def after(memory, change):
    """What a restart must give once the change is acknowledged."""
    match change:
        case NewDeck(deck):
            return replace(memory, deck=deck)
        case Draft(uids):
            return replace(memory, draft=uids)
        case Choice():
            return replace(memory, choices=(change,))
        case log.Lobby():
            return replace(memory, log=(change,))
    return replace(memory, log=(*memory.log, change))


def next_change(memory, random):
    if random.random() < 0.15:
        n = random.randrange(1000)
        return random.choice((NewDeck(tagged_deck(n)), Draft((n.to_bytes(4),)), Choice("n", n, 0)))
    under_way = memory.log == WHOLE_GAME[: len(memory.log)]
    return WHOLE_GAME[len(memory.log) % len(WHOLE_GAME) if under_way else 0]


def lay_out(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def restart(folder):
    """What the store gives, whether it tells of trouble, and how many games are over."""
    with closing(Store(folder)) as store, opened(folder) as stored:
        latest = stored.last_game()
        past = sum(game.number < latest for game in latest_games(stored))
        return store.load(), store.trouble is not None, past


def live(place, files, random, writes, has_played):
    """The cuts of one life. Once people have played on, they have seen the notice of a repair."""
    memory, damaged, past = restart(lay_out(place / "check", files))
    folder = lay_out(place / "state", files)
    cuts, allowed = [], (memory,)
    # A start also converts an old store.
    moment = "in a repair" if damaged and not has_played else "in a start"

    def cut():
        cuts.append(Cut(moment, disk.cut(), allowed, past))

    with CachedDisk(folder, random, before_sync=cut) as disk, closing(Store(folder)) as store:
        for _ in range(writes):
            change = next_change(memory, random)
            ends_a_game = isinstance(change, log.Lobby) and len(memory.log) > 1
            moment, allowed = "in a write", (memory, after(memory, change))
            store.write([change, Recording("0.000 logged\n")])
            memory, past = allowed[1], past + ends_a_game
            moment, allowed = "after an acknowledgement", (memory,)
            cut()
        moment = "in a clean stop"
    return cuts


def judge(place, cut, was_damaged, random):
    """The faults that a restart shows."""
    folder = lay_out(place / "check", cut.files)
    if (folder / "deck-backup.csv").exists():
        deck_csv.read_as_written(folder / "deck-backup.csv")
    memory, told, past = restart(folder)
    if memory not in cut.allowed or past < cut.past_games:
        yield "lost"
    if not was_damaged and (told or list(folder.glob("*damaged*"))):
        yield "a false alarm"
    if cut.moment == "in a repair" and not (told and list(folder.glob("*damaged*"))):
        yield "damage passed over"
    # A start may have no spare yet.
    if cut.moment not in ("in a start", "in a repair") and random.random() < 0.3:
        memory, _, past = restart(lay_out(folder, with_one_file_spoilt(cut.files, random)))
        if memory not in cut.allowed or past < cut.past_games:
            yield "lost with one file"


def with_one_file_spoilt(files, random):
    """A card that lies about its syncs loses the end of a file, or tears a page that was safe."""
    name = random.choice([name for name in DATABASES if files.get(name)])
    data = files[name]
    start = random.randrange(0, len(data), PAGE)
    rest = random.choice((b"", random.randbytes(PAGE) + data[start + PAGE :]))
    return files | {name: data[:start] + rest}


def first_files(number):
    """A new folder, one in format 1, or one that needs a repair."""
    if number % 3 == 0:
        return {}
    with ZipFile(FORMAT_1) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    if number % 3 == 1:
        return files
    with TemporaryDirectory() as name:
        folder = lay_out(Path(name) / "state", files)
        with closing(Store(folder)) as store:
            store.write([*WHOLE_GAME, *WHOLE_GAME[:16]])
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
    return files | {"table.db": files["table.db"].replace(b'"deck"', b'"dock"')}


def cuts(place, random):
    """Without end, each with whether its folder was damaged at the outset."""
    for number in range(sys.maxsize):
        files, has_played = first_files(number), False
        for life in range(LIVES):
            writes = LONG_LIFE if (number % 8, life) == (7, 1) else random.randrange(5)
            made = live(place, files, random, writes, has_played)
            yield from ((cut, number % 3 == 2) for cut in made)
            moment, files, *_ = random.choice(made)
            has_played |= moment in ("in a write", "after an acknowledgement")


def main(count, synchronous=None):
    logging.disable()
    if synchronous:
        database._SYNCHRONOUS = synchronous
    random, moments, faults = Random(0), Counter(), Counter()
    with TemporaryDirectory() as name:
        for cut, was_damaged in islice(cuts(Path(name), random), int(count)):
            moments[cut.moment] += 1
            for fault in judge(Path(name), cut, was_damaged, random):
                faults[f"{fault}, {cut.moment}"] += 1
    print(json.dumps({"moments": moments, "faults": faults}))


if __name__ == "__main__":
    main(*sys.argv[1:])
