"""Whatever happens to the database or to its spare, the other has every game."""

import shutil
from contextlib import closing
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from schnapp_table.archive.results import Results
from schnapp_table.datatypes.memory import Memory, NewDeck
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.rules import log
from schnapp_table.store import backup, database
from schnapp_table.store.folder import Folder
from schnapp_table.store.history import opened
from schnapp_table.store.recorder import Recording
from schnapp_table.store.store import Store
from tests.store.logs import START, WHOLE_GAME, cards, deal
from tests.store.test_salvage import GERMAN, PAGE, history
from tests.store.test_store import DAMAGE, RUNNING, TAGS, lose_the_spare, restart, sql, write

OWN, SPARE = "table.db", "table.db-spare"
GAMES = 5  # and the running one
EVERY_GAME = (dict.fromkeys(range(1, GAMES + 1), 3) | {GAMES + 1: 0}, set())
EVERYTHING = Memory(RUNNING, TAGS, None, (GERMAN,))


@pytest.fixture
def folder(tmp_path):
    games = [*WHOLE_GAME, Recording("0.000 boot\n")] * GAMES
    write(tmp_path / "state", NewDeck(TAGS), GERMAN, *games, *RUNNING)
    return tmp_path / "state"


@pytest.fixture
def large(monkeypatch):
    """The start then reads no past game."""
    monkeypatch.setattr(database, "_CHECKED_WHOLE", 0)


def tear(path, page, start=0):
    with open(path, "r+b") as file:
        file.seek(page * PAGE + start)
        file.write(Random(page).randbytes(PAGE - start))


def holds_everything(folder, *troubles):
    """Before a start and after it, and then in the spare alone."""
    assert history(folder) == EVERY_GAME
    memory, trouble = restart(folder)
    assert (memory, history(folder)) == (EVERYTHING, EVERY_GAME)
    assert trouble in troubles
    (folder / OWN).unlink()
    assert history(folder) == EVERY_GAME


@pytest.mark.parametrize("start", [0, PAGE - 512], ids=["all of it", "its last sector"])
@pytest.mark.parametrize("name", [OWN, SPARE])
def test_no_torn_page_costs_anything(folder, tmp_path, name, start):
    for page in range((folder / name).stat().st_size // PAGE):
        bad = shutil.copytree(folder, tmp_path / str(page))
        tear(bad / name, page, start)
        holds_everything(bad, Problem.STORE_DAMAGED if name == OWN else None)


@pytest.mark.parametrize("how", ["emptied", "cut after a page", "zeros", "one card changed"])
def test_nor_does_other_damage(folder, how):
    (folder / OWN).write_bytes(DAMAGE[how]((folder / OWN).read_bytes()))
    holds_everything(folder, Problem.STORE_DAMAGED)


@pytest.mark.parametrize("page", [0, 1], ids=["the first page", "the root of the log"])
def test_the_note_of_progress_may_be_lost_too(folder, page):
    tear(folder / OWN, page)
    (folder / "progress").unlink()
    holds_everything(folder, Problem.STORE_DAMAGED)


def test_the_spare_alone_shows_that_the_wal_is_lost(folder, tmp_path):
    with closing(Store(folder)) as store:
        store.write([log.Knock(1)])
        cut = shutil.copytree(folder, tmp_path / "cut")
    for name in ("table.db-wal", "progress"):
        (cut / name).write_bytes(b"")
    memory, trouble = restart(cut)
    assert (memory.log, trouble) == ((*RUNNING, log.Knock(1)), Problem.STORE_DAMAGED)


def test_a_database_that_has_vanished_comes_back(folder):
    for name in (OWN, "progress"):
        (folder / name).unlink()
    holds_everything(folder, Problem.STORE_DAMAGED)


def test_both_may_be_torn_in_different_games(folder):
    tear(folder / OWN, 4)
    tear(folder / SPARE, 7)
    holds_everything(folder, Problem.STORE_DAMAGED)


def test_damage_that_no_start_notices_costs_no_score_and_no_backup(folder, large):
    with opened(folder) as stored:
        scores = Results(folder / "no cache").read(stored)
    tear(folder / OWN, 4)
    with opened(folder) as stored:
        assert Results(folder / "no cache").read(stored) == scores
        backup.write(stored, packed := BytesIO(), pytest.fail)
    with backup.checked(packed) as contents:
        assert contents.games == GAMES
    tear(folder / SPARE, 2)  # so the start makes a new spare, which must not take over the gap
    holds_everything(folder, None)


def test_a_store_without_a_spare_gets_one_and_keeps_it(folder):
    lose_the_spare(folder)
    restart(folder)
    made = (folder / SPARE).stat().st_ino
    restart(folder)
    assert (folder / SPARE).stat().st_ino == made
    holds_everything(folder, None)


def test_a_spare_that_fails_stops_no_move_and_is_made_anew_for_the_next_game(folder, caplog):
    with closing(Store(folder)) as store:
        for page in range(4, (folder / SPARE).stat().st_size // PAGE):
            tear(folder / SPARE, page)
        for entry in WHOLE_GAME[len(RUNNING) :]:
            store.write([entry])
            assert store.trouble is None
        assert caplog.text.count("spare cannot be written") == 1
        store.write(START)
    (folder / OWN).unlink()
    assert history(folder) == (EVERY_GAME[0] | {GAMES + 1: 3, GAMES + 2: 0}, set())


def test_the_spare_of_a_replaced_store_brings_no_game_back(folder):
    state = Folder(folder)
    state.offer(lambda new: None)
    state.accept_offer()
    assert history(folder) == ({}, set())
    assert restart(folder)[0].log == ()
    assert (folder / "table.db.replaced-1-spare").exists()


def test_a_backup_from_the_spare_holds_no_hidden_card(folder, tmp_path):
    hidden = cards("luft-habicht luft-fee luft-pulp")
    write(folder, *START, *deal(), log.Knock(1), log.Push(2), log.RoundOver(), log.Shown(1, hidden))
    assert b"0.000 boot" not in (folder / SPARE).read_bytes()
    tear(folder / OWN, 0)
    with opened(folder) as stored:
        assert list(stored.rows(GAMES + 2))[-1].entry == log.Shown(1, hidden)
        backup.write(stored, packed := BytesIO(), pytest.fail)
    ZipFile(packed).extractall(saved := tmp_path / "saved")
    entries = str(sql(saved, "SELECT entry FROM log"))
    assert "feuer-kobold" in entries and "luft-habicht" not in entries
