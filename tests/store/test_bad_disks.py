import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from schnapp_table.datatypes.memory import Memory, NewDeck
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.errors import InputError
from schnapp_table.present.texts import hint_text
from schnapp_table.rules import log
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store import store as store_module
from schnapp_table.store.history import latest_games, opened
from schnapp_table.store.store import Store
from tests.store.disks import as_service, full_disk, read_only, service_folder
from tests.store.logs import START, WHOLE_GAME, deal

TAGS = tagged_deck(0)
RUNNING = (*START, *deal())
ROOT = Path(__file__).parents[2]


def restart(folder):
    with closing(Store(folder)) as store:
        return store.load(), store.trouble


def test_what_a_full_disk_refused_is_written_when_there_is_room_again(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.write(START)
        with full_disk():
            for change in (NewDeck(TAGS), *deal()):
                store.write([change])
                assert store.trouble is Problem.DISK_FULL
        store.write([log.Knock(1)])
        assert store.trouble is None
    assert restart(tmp_path) == (Memory((*RUNNING, log.Knock(1)), TAGS), None)
    assert (tmp_path / "deck-backup.csv").exists()


def test_a_game_that_outran_the_disk_is_not_resumed_with_stale_stakes(tmp_path):
    store = Store(tmp_path)
    store.write([NewDeck(TAGS), *RUNNING])
    with full_disk():
        store.write([log.Knock(1), log.Push(2), log.RoundOver()])
        store.close()
        assert restart(tmp_path) == (Memory(START[:1], TAGS), Problem.DISK_FULL)
    assert restart(tmp_path) == (Memory(START[:1], TAGS), Problem.DISK_FULL)  # to say why
    with closing(Store(tmp_path)) as store:
        store.write(START[1:])
    assert restart(tmp_path) == (Memory(START, TAGS), None)


def test_a_table_that_starts_on_a_full_disk_after_a_power_cut_has_its_game(tmp_path):
    with closing(Store(tmp_path / "live")) as store:
        store.write([NewDeck(TAGS), *RUNNING])
        shutil.copytree(tmp_path / "live", tmp_path / "cut")
    with full_disk():
        assert restart(tmp_path / "cut") == (Memory(RUNNING, TAGS), Problem.DISK_FULL)
    assert restart(tmp_path / "cut") == (Memory(RUNNING, TAGS), None)


def test_only_so_many_past_games_wait_for_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "UNWRITTEN_LIMIT", 2 * len(WHOLE_GAME))
    with closing(Store(tmp_path)) as store:
        store.write(START)
        with full_disk():
            store.write([*WHOLE_GAME[2:], *WHOLE_GAME * 4, *RUNNING])
    with opened(tmp_path) as stored:
        games = [(game.number, len(game.rounds)) for game in latest_games(stored)]
    assert games == [(6, 0), (5, 3), (4, 3), (1, 0)]


def test_a_read_only_folder_is_read_and_later_caught_up():
    with service_folder() as folder, as_service():
        with closing(Store(folder)) as store:
            store.write([NewDeck(TAGS), *START])
        with read_only(folder):
            store = Store(folder)
            assert (store.load(), store.trouble) == (Memory(START, TAGS), Problem.DISK_READ_ONLY)
            with pytest.raises(InputError, match="another schnapp-table"):
                Store(folder)
            store.write(deal())
            assert store.trouble is Problem.DISK_READ_ONLY
        store.write([log.Knock(1)])
        assert store.trouble is None
        store.close()
        assert restart(folder) == (Memory((*RUNNING, log.Knock(1)), TAGS), None)


def test_a_state_folder_that_cannot_be_made_is_made_later():
    with service_folder() as parent, as_service():
        with read_only(parent):
            store = Store(parent / "state")
            store.write(RUNNING)
            assert store.trouble is Problem.DISK_READ_ONLY
        store.close()
        assert restart(parent / "state") == (Memory(RUNNING), None)


def test_a_damaged_store_in_a_read_only_folder_still_gives_the_deck_and_the_game():
    with service_folder() as folder, as_service():
        with closing(Store(folder)) as store:
            store.write([NewDeck(TAGS), *RUNNING])
        (folder / "table.db").write_bytes(b"junk")
        with read_only(folder):
            assert restart(folder) == (Memory(RUNNING, TAGS), Problem.DISK_READ_ONLY)
        assert (folder / "table.db").read_bytes() == b"junk"


def test_a_store_that_may_not_be_read_is_not_taken_for_damaged():
    with service_folder() as folder, as_service():
        restart(folder)
        (folder / "table.db").chmod(0)
        with pytest.raises(InputError, match="belongs to another user"):
            Store(folder)
        assert not list(folder.glob("*damaged*"))


@contextmanager
def junk_in(folder):
    (folder / "table.db").write_bytes(b"junk")
    yield


DISKS = {
    Problem.DISK_FULL: lambda folder: full_disk(),
    Problem.DISK_READ_ONLY: read_only,
    Problem.STORE_DAMAGED: junk_in,
}


@pytest.mark.parametrize("ask", DISKS)
def test_the_table_says_so_and_plays_on(ask):
    script = parse((ROOT / "tests/scenarios/games/example.txt").read_text(), "example")
    healthy = play(script, fast=True)  # and all is imported before root steps down
    with service_folder() as folder, as_service():
        with closing(Store(folder)) as store:
            store.write([NewDeck(TAGS)])
        with DISKS[ask](folder):
            events = play(script, fast=True, state=folder)
    assert events[0]["text"] == hint_text(Trouble(ask), "en")
    assert {**events[-1], "t": 0} == {**healthy[-1], "t": 0}


REAL_DISK = """
import subprocess, sys
from contextlib import suppress
from pathlib import Path
from tests.store.test_bad_disks import *

disk = Path(sys.argv[1])
mount = lambda *words: subprocess.run(["mount", *words, disk], check=True)
mount("-t", "tmpfs", "-o", "size=800k", "none")
store = Store(disk / "state")
store.write([NewDeck(TAGS), *START])
with suppress(OSError):
    (disk / "filler").write_bytes(bytes(900_000))
store.write([*WHOLE_GAME[2:], *WHOLE_GAME * 30, *RUNNING])
print(store.trouble)
(disk / "filler").unlink()
store.write([log.Knock(1)])
print(store.trouble)
shutil.copytree(disk / "state", disk / "cut")
store.close()
mount("-o", "remount,ro")
for name in ("state", "cut"):
    memory, trouble = restart(disk / name)
    print(memory == Memory((*RUNNING, log.Knock(1)), TAGS), trouble)
"""


def test_on_a_real_file_system_that_fills_up_and_turns_read_only(tmp_path):
    alone = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*alone, "true"]).returncode:
        pytest.skip("needs unshare, and the right to a mount namespace")
    command = [*alone, sys.executable, "-c", REAL_DISK, tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    expected = ["disk_full", "None", "True disk_read_only", "True disk_read_only"]
    assert done.stdout.splitlines() == expected, done.stderr
