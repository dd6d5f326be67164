import shutil
import sqlite3
from contextlib import closing
from random import Random
from typing import get_args

import pytest

from schnapp_table.datatypes.memory import Choice, Draft, Memory, NewDeck
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.errors import InputError
from schnapp_table.rules import log
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store import database
from schnapp_table.store.folder import in_use
from schnapp_table.store.recorder import Recording
from schnapp_table.store.store import Store
from tests.store.logs import EVERY_KIND, START, WHOLE_GAME, deal

TAGS = tagged_deck(0)
RUNNING = (*START, *deal())


def write(folder, *changes):
    with closing(Store(folder)) as store:
        store.write(changes)


def restart(folder):
    with closing(Store(folder)) as store:
        return store.load(), store.trouble


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "table.db")) as connection, connection:
        return connection.execute(statement).fetchall()


def lose_the_spare(folder):
    for path in folder.glob("table.db-spare*"):
        path.unlink()


@pytest.fixture
def unplugged(tmp_path):
    """A state folder as a power cut leaves it: two games, the second one only in the WAL."""
    write(tmp_path / "live", NewDeck(TAGS), *WHOLE_GAME)
    with closing(Store(tmp_path / "live")) as store:
        for entry in RUNNING:
            store.write([entry])
        return shutil.copytree(tmp_path / "live", tmp_path / "unplugged")


def test_a_new_store_is_empty(tmp_path):
    assert restart(tmp_path / "new/folder") == (Memory(), None)


def test_every_kind_of_change_comes_back(tmp_path):
    assert set(map(type, EVERY_KIND)) == set(get_args(log.Entry))
    sound, language = Choice("sound", False, True), Choice("language", "de", "en")
    write(tmp_path, NewDeck(TAGS), Choice("sound", True, True), *EVERY_KIND)
    write(tmp_path, Draft((b"1234",)), sound, language)
    assert restart(tmp_path) == (Memory(EVERY_KIND, TAGS, (b"1234",), (sound, language)), None)


def test_the_first_game_needs_no_lobby_entry_and_only_the_latest_is_loaded(tmp_path):
    write(tmp_path, log.Join(1), log.Join(2))
    assert restart(tmp_path)[0].log == (log.Join(1), log.Join(2))
    write(tmp_path, *WHOLE_GAME, *START)
    assert restart(tmp_path)[0].log == START


def test_what_was_written_survives_a_power_cut(unplugged):
    assert restart(unplugged) == (Memory(RUNNING, TAGS), None)


def test_a_second_service_is_refused_until_the_first_has_gone(tmp_path):
    with closing(Store(tmp_path)):
        assert in_use(tmp_path)
        with pytest.raises(InputError, match="another schnapp-table is using"):
            Store(tmp_path)
    assert not in_use(tmp_path)
    assert restart(tmp_path) == (Memory(), None)


def test_a_file_is_no_state_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="file: cannot be a state folder"):
        Store(tmp_path / "file")


def test_other_users_can_read_nothing(tmp_path):
    with closing(Store(tmp_path / "state")) as store:
        store.write([NewDeck(TAGS), *RUNNING])
        paths = list(tmp_path.rglob("*"))
        assert len(paths) == 9
        assert not any(path.stat().st_mode & 0o077 for path in paths)


def test_the_oldest_recordings_make_way(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "RECORDINGS_LIMIT", 30)
    for digit in "12345":
        write(tmp_path, log.Join(1), Recording(digit * 10))
    assert sql(tmp_path, "SELECT step FROM recordings") == [(3,), (4,), (5,)]


def test_a_newer_format_is_refused_untouched(tmp_path):
    write(tmp_path, NewDeck(TAGS), *RUNNING)
    sql(tmp_path, f"PRAGMA user_version = {database.FORMAT + 1}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(
        InputError, match=f"format {database.FORMAT + 1}, from a newer schnapp-table"
    ):
        Store(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert not in_use(tmp_path)


# Damage, where the spare cannot help

DAMAGE = {
    "emptied": lambda data: b"",
    "cut in the header": lambda data: data[:50],
    "cut after a page": lambda data: data[:4096],
    "cut in the last page": lambda data: data[:-100],
    "junk": lambda data: Random(1).randbytes(len(data)),
    "junk after the first page": lambda data: data[:4096] + Random(1).randbytes(len(data) - 4096),
    "zeros": lambda data: bytes(len(data)),
    "one card changed": lambda data: data.replace(b"erde-fee", b"luft-fee"),
    "no text any more": lambda data: data.replace(b"erde-fee", b"erde-fe\xff"),
    "a table renamed": lambda data: data.replace(b"recordings", b"\xffecordings"),
}
LEFT = {  # of the log, where any is
    "cut in the last page": RUNNING,
    "one card changed": START[:1],
    "no text any more": START[:1],
    "a table renamed": RUNNING,
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_store_is_set_aside_and_the_deck_comes_back(tmp_path, caplog, how):
    write(tmp_path, NewDeck(TAGS), *RUNNING)
    lose_the_spare(tmp_path)
    left = LEFT.get(how, ())
    damaged = DAMAGE[how]((tmp_path / "table.db").read_bytes())
    (tmp_path / "table.db").write_bytes(damaged)
    with closing(Store(tmp_path)) as store:
        assert (store.load(), store.trouble) == (Memory(left, TAGS), Problem.STORE_DAMAGED)
        store.write(START)
        assert store.trouble is None
    assert (tmp_path / "table.db.damaged-1").read_bytes() == damaged
    assert restart(tmp_path) == (Memory(START, TAGS), None)
    assert "is damaged" in caplog.text and "erde" not in caplog.text


@pytest.mark.parametrize("junk", [b"", b"junk" * 4096])
def test_the_wal_is_set_aside_with_it(unplugged, junk):
    lose_the_spare(unplugged)
    wal = (unplugged / "table.db-wal").read_bytes()
    (unplugged / "table.db").write_bytes(junk)
    assert restart(unplugged) == (Memory(deck=TAGS), Problem.STORE_DAMAGED)
    assert (unplugged / "table.db.damaged-1-wal").read_bytes() == wal


@pytest.mark.parametrize("how", ["junk", "cut after a page", "emptied"])
def test_a_game_whose_end_was_in_a_damaged_wal_is_not_resumed(unplugged, how):
    lose_the_spare(unplugged)
    wal = unplugged / "table.db-wal"
    wal.write_bytes(damaged := DAMAGE[how](wal.read_bytes()))
    assert restart(unplugged) == (Memory(START[:1], TAGS), Problem.STORE_DAMAGED)
    assert (unplugged / "table.db.damaged-1-wal").read_bytes() == damaged
    assert restart(unplugged)[1] is Problem.STORE_DAMAGED  # nobody has played since


def test_a_log_against_the_rules_or_with_a_gap_is_damage_too(tmp_path):
    write(tmp_path, *RUNNING, log.Knock(2))
    assert restart(tmp_path) == (Memory(START[:1]), Problem.STORE_DAMAGED)
    write(tmp_path, *RUNNING)
    lose_the_spare(tmp_path)
    sql(tmp_path, "DELETE FROM log WHERE step = 3")
    assert restart(tmp_path) == (Memory(START[:1]), Problem.STORE_DAMAGED)
    assert len(list(tmp_path.glob("table.db.damaged-[12]"))) == 2


def test_damage_found_in_mid_game_does_not_cost_that_game(tmp_path):
    write(tmp_path, NewDeck(TAGS), *RUNNING)
    with closing(Store(tmp_path)) as store:
        with open(tmp_path / "table.db", "r+b") as file:
            file.seek(4096)
            file.write(b"junk" * 1024)
        store.write([log.Knock(1)])
        assert store.trouble is Problem.STORE_DAMAGED
    assert b"junk" in (tmp_path / "table.db.damaged-1").read_bytes()
    assert restart(tmp_path)[0] == Memory((*RUNNING, log.Knock(1)), TAGS)


def test_junk_anywhere_never_gives_another_game_without_a_word(tmp_path):
    write(tmp_path / "good", NewDeck(TAGS), *WHOLE_GAME, *RUNNING, Recording("0.000 boot\n"))
    lose_the_spare(tmp_path / "good")
    good, random = (tmp_path / "good/table.db").read_bytes(), Random(0)
    used = [place for place, byte in enumerate(good) if byte and place not in range(60, 64)]
    headers = [page + n for page in range(0, len(good), 4096) for n in range(24)]
    for place in random.sample(used, 40) + random.sample(headers, 40):
        folder = shutil.copytree(tmp_path / "good", tmp_path / f"bad-{random.random()}")
        (folder / "table.db").write_bytes(good[:place] + random.randbytes(1) + good[place + 1 :])
        memory, trouble = restart(folder)
        assert memory.deck == TAGS, place
        assert memory.log == RUNNING or trouble is Problem.STORE_DAMAGED, place
