"""`backup` and `restore`. A restore that cannot work changes nothing."""

import io
import os
import sqlite3
from contextlib import closing
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.memory import MAX_BACKUP, NewDeck
from schnapp_table.rules import log
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.rules.steps import replay
from schnapp_table.sim.actions import Lift, Put
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store import backup
from schnapp_table.store.store import Store
from tests.companion.books import Books, any_command, history, schnapp_table
from tests.store.disks import NOBODY, as_service, full_disk, service_folder
from tests.store.logs import WHOLE_GAME
from tests.store.make_sample import SAMPLES
from tests.store.test_formats import files, unpacked
from tests.store.test_store import RUNNING, TAGS, restart, sql, write


def backs_up(state, file):
    done = schnapp_table("backup", file, "--state", state)
    assert done.exit_code == 0, done.output
    return file


def restores(file, state):
    done = schnapp_table("restore", file, "--state", state)
    assert done.exit_code == 0, done.output
    return state


@pytest.fixture
def saved(tmp_path):
    write(tmp_path / "saved", NewDeck(TAGS), *WHOLE_GAME)
    return backs_up(tmp_path / "saved", tmp_path / "saved.zip")


@pytest.fixture
def state(tmp_path):
    write(tmp_path / "state", *WHOLE_GAME * 2, *RUNNING)
    (tmp_path / "state/phones").write_bytes(b"12345678")
    return tmp_path / "state"


@pytest.mark.parametrize("seed", range(2))
def test_a_backup_at_any_moment_gives_the_same_books_and_no_hidden_card(tmp_path, seed):
    """People lay cards too, and no round in which they did gets a verdict."""
    random, restored = Random(seed), tmp_path / "restored"
    with Books(tmp_path / "state") as books:
        for _ in range(16):
            for _ in range(8):
                books.tries(any_command(random, books))
            is_dealt = c.ScoreNow in books.table.state.offered and random.random() < 0.5
            cards = random.sample(DECK, 7) if is_dealt and books.tries(c.DealAgain()) else []
            places = (*CENTRE, *(f"seat{seat}" for seat in range(1, 5)))
            for card, place in zip(cards, places, strict=False):
                books.world.apply(Put(card, (place,)))
            books.wait(2 if cards else 0)

            restores(backs_up(books.state, tmp_path / "now.zip"), restored)
            assert history(restored) == history(books.state)
            (there, trouble), here = restart(restored), books.table._store.load()
            assert (there.deck, there.choices, trouble) == (here.deck, here.choices, None)
            then, now = replay(there.log), replay(here.log)
            assert (then.people, then.stakes, then.out) == (now.people, now.stakes, now.out)
            entries = str(sql(restored, "SELECT entry FROM log"))
            assert not [card for card in DECK if str(card) in entries]

            for card in cards:
                books.world.apply(Lift(card))
            if cards:
                assert str(cards[0]) in str(sql(books.state, "SELECT entry FROM log"))
                books.obeys(c.DealAgain(), c.EnrolDeck(), c.StopMode())  # no undo brings it back


def test_a_restore_keeps_what_it_replaces_and_the_phones(saved, state, tmp_path):
    before = files(state)
    said = schnapp_table("restore", saved, "--state", state).output
    assert "Games: 1, rounds: 3." in said and "table.db.replaced-1" in said
    after = files(state)
    assert (after["table.db.replaced-1"], after["phones"]) == (before["table.db"], b"12345678")
    assert history(state) == history(tmp_path / "saved")
    assert (restart(state)[0].deck, restart(state)[1]) == (TAGS, None)


def test_the_last_releases_backup_is_taken(state, tmp_path):
    restores(SAMPLES / "format-2-backup.zip", state)
    assert history(state) == history(unpacked("format-2-backup.zip", tmp_path / "old"))
    assert restart(state)[1] is None and not list(state.glob("*outdated*"))


def zipped(name, data):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


def changed(saved, statement):
    ZipFile(saved).extractall(folder := saved.parent / "changed")
    with closing(sqlite3.connect(folder / "table.db")) as connection:
        connection.executescript(statement)
    return zipped("table.db", (folder / "table.db").read_bytes())


def with_one_sticker_in_both_decks(saved):
    skat = tagged_deck(0, "schwimmen")
    write(state := saved.parent / "twice", NewDeck(TAGS | skat | {min(skat): TAGS[DECK[0]]}))
    return backs_up(state, saved.with_name("twice.zip")).read_bytes()


BAD_FILES = {
    "empty": (lambda saved: b"", "is cut short"),
    "cut": (lambda saved: saved.read_bytes()[:-40], "is cut short"),
    "garbled": (lambda saved: saved.read_bytes()[:99] + b"x" + saved.read_bytes()[100:], "is cut"),
    "a cut store": (lambda s: zipped("table.db", ZipFile(s).read("table.db")[:-4096]), "is cut"),
    "a damaged game": (lambda saved: changed(saved, "UPDATE log SET crc = 0"), "or damaged"),
    "a sticker twice": (with_one_sticker_in_both_decks, "or damaged"),
    "a photo": (lambda saved: b"\xff\xd8\xff" * 99, "is not a backup"),
    "another ZIP file": (lambda saved: zipped("photo.jpg", "x"), "is not a backup"),
    "another database": (lambda s: changed(s, "PRAGMA application_id = 1"), "is not a backup"),
    "newer": (lambda saved: changed(saved, "PRAGMA user_version = 99"), "from a newer"),
    "oversized": (lambda saved: bytes(MAX_BACKUP + 1), "is over 32 MB"),
    "an endless game": (lambda s: changed(s, "UPDATE log SET step = step + 100000"), "000 steps"),
    "oversized inside": (lambda saved: zipped("table.db", bytes(100_001)), "MB unpacked"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_gets_one_message_and_changes_nothing(saved, state, monkeypatch, kind):
    monkeypatch.setattr(backup, "MAX_UNPACKED", 100_000)
    make, cause = BAD_FILES[kind]
    (bad := saved.with_name("bad.zip")).write_bytes(make(saved))
    before = files(state)
    for folder in (state, state / "new"):
        done = schnapp_table("restore", bad, "--state", folder)
        (message,) = done.output.splitlines()
        assert done.exit_code == 2 and f"{bad}: " in message and cause in message
    assert files(state) == before


def test_a_running_table_is_backed_up_and_not_restored(saved, state, tmp_path):
    with closing(Store(state)) as store:
        store.write([log.Rename(1, "Anna")])
        file = backs_up(state, tmp_path / "live.zip")
        done = schnapp_table("restore", saved, "--state", state)
        assert done.exit_code == 2 and "systemctl stop" in done.output
    assert replay(restart(restores(file, tmp_path / "new"))[0].log).names == {1: "Anna"}


def test_a_full_disk_costs_neither_the_store_nor_the_last_backup(saved, state):
    before = files(state), saved.read_bytes()
    with full_disk():
        done = [schnapp_table(word, saved, "--state", state) for word in ("restore", "backup")]
    assert [(each.exit_code, each.output.count("\n")) for each in done] == [(2, 1)] * 2
    assert (files(state), saved.read_bytes()) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("backup {state}/table.db --state {state}", "only a .zip file is overwritten"),
        ("backup {state}/no/such.zip --state {state}", "cannot be written"),
        ("backup {state}/new.zip --state {state}/none", "nothing has been stored yet"),
        ("restore {state}/none.zip --state {state}", "No such file"),
    ],
)
def test_a_mistake(state, words, message):
    done = schnapp_table(*words.format(state=state).split())
    assert done.exit_code == 2 and message in done.output


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_a_restore_with_sudo_leaves_the_files_to_the_service(saved):
    with service_folder() as state:
        restores(saved, state)
        assert {path.stat().st_uid for path in state.iterdir()} == {NOBODY}
        with as_service():
            assert restart(state)[1] is None


@pytest.mark.parametrize("syncs", range(6))
def test_a_restore_that_is_cut_off_leaves_one_store_or_the_other(saved, state, monkeypatch, syncs):
    either, left = [history(state), history(saved.parent / "saved")], iter(range(syncs))

    def sync(handle):
        if next(left, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync)
        assert schnapp_table("restore", saved, "--state", state).exit_code != 0
    assert restart(state)[1] is None and history(state) in either
