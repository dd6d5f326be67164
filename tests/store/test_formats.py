"""What a release stored opens in every later one. Never make a released sample anew.

The JSON beside a sample is what `history --json` of the release with format 2 made of it.
"""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from schnapp_table.archive.answers import answer
from schnapp_table.archive.results import Results
from schnapp_table.cli import main
from schnapp_table.datatypes.memory import Memory, as_csv
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.rules import log
from schnapp_table.rules.steps import replay
from schnapp_table.store import database
from schnapp_table.store.store import Store
from tests.store.disks import full_disk
from tests.store.logs import EVERY_KIND, PILE, as_in_format_3
from tests.store.make_sample import BOTH_DECKS, CHOICE, DRAFT, KIT, SAMPLES, TAGS
from tests.store.test_store import restart, sql


def history(folder, *words):
    return CliRunner().invoke(main, ["history", "--state", str(folder), *words]).output


def in_any_time_zone(text):
    """Only the games: that release got some scores wrong. It also left vacated seats out."""
    told = json.loads(text)
    for game in told["games"]:
        game["started"] = datetime.fromisoformat(game["started"])
        game["players"] = {*game["players"], *(int(s) for r in game["rounds"] for s in r["hands"])}
    return told["games"]


def listed(folder):
    return in_any_time_zone(history(folder, "--json", "--last", "99"))


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def unpacked(sample, folder):
    with ZipFile(SAMPLES / sample) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def mid_round(tmp_path):
    """A whole folder in format 1, as the plug left it after the example's knock."""
    return unpacked("format-1-mid-round.zip", tmp_path)


@pytest.fixture
def evenings(tmp_path):
    """In format 2: the scenarios' games, and the soak's with commands thrown in at random."""
    return unpacked("format-2-evenings.zip", tmp_path)


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_sample_is_converted_once_with_every_verdict_as_it_was_given(tmp_path, version):
    sample = SAMPLES / f"format-{version}.db"
    given = in_any_time_zone(sample.with_suffix(".json").read_text())
    shutil.copy(sample, tmp_path / "table.db")
    assert listed(tmp_path) == given

    memory, trouble = restart(tmp_path)
    assert (memory.deck, memory.draft, memory.choices, trouble) == (TAGS, DRAFT, (CHOICE,), None)
    assert sql(tmp_path, "PRAGMA user_version") == [(database.FORMAT,)]
    assert (restart(tmp_path), listed(tmp_path)) == ((memory, None), given)
    assert [path.read_bytes() for path in tmp_path.glob("table.db.*")] == [sample.read_bytes()]


def test_the_sample_of_format_3_is_converted_once_and_keeps_its_recordings(tmp_path):
    sample = shutil.copy(SAMPLES / "format-3.db", tmp_path / "table.db").read_bytes()
    given, entries = listed(tmp_path), tuple(as_in_format_3(EVERY_KIND))
    for _ in range(2):
        assert restart(tmp_path) == (Memory(entries, TAGS, DRAFT, (CHOICE,)), None)
    assert sql(tmp_path, "PRAGMA user_version") == [(database.FORMAT,)]
    assert [path.read_bytes() for path in tmp_path.glob("table.db.*")] == [sample]
    first, second = listed(tmp_path)
    assert [first, second] == given
    assert [game["rounds"][0]["losers"] for game in (first, second)] == [[1, 2], [1]]
    assert "# As the readers and buttons" in history(tmp_path, "--script", "--game", "1")


def test_the_sample_of_format_4_opens_whole(tmp_path):
    shutil.copy(SAMPLES / "format-4.db", tmp_path / "table.db")
    kept = Memory(EVERY_KIND, BOTH_DECKS, DRAFT, (CHOICE,), {"schnapp"}, KIT, "schwimmen")
    assert restart(tmp_path) == (kept, None)
    rounds = [game["rounds"][0] for game in listed(tmp_path)]
    assert [played["losers"] for played in rounds] == [[1, 2], [2], [1]]
    assert rounds[1]["points"] == {"1": 19, "2": 19}
    assert "ties by-suit" in history(tmp_path, "--script", "--game", "2")


def test_many_evenings_read_the_same_before_and_after_and_reading_changes_nothing(evenings):
    def read():
        questions = ({"ask": "round.json", "game": 6, "round": 2}, {"ask": "games.json"})
        page = [answer(evenings, Results(evenings), question) for question in questions]
        deck = CliRunner().invoke(main, ["deck", "export", "--state", str(evenings)]).output
        return listed(evenings), deck, page

    before, told = files(evenings), read()
    assert files(evenings) == before
    given = in_any_time_zone(before["history.json"])
    given[29]["pot"] -= 2  # that release left it too large after stakes were corrected back
    assert told[:2] == (given, as_csv(TAGS))

    memory, trouble = restart(evenings)
    game = replay(memory.log)
    assert (game.round, game.knocker, game.turn, game.face_up, trouble) == (2, 2, 1, PILE, None)
    assert (read(), memory.choices) == (told, (CHOICE,))


def test_a_backup_of_format_2_is_read_as_it_is(tmp_path):
    before = files(unpacked("format-2-backup.zip", tmp_path))
    assert listed(tmp_path)[0]["winner"] and files(tmp_path) == before


def test_damage_in_an_old_store_costs_only_its_game(evenings):
    given = listed(evenings)
    sql(evenings, "UPDATE log SET crc = 0 WHERE game = 2 AND step = 9")
    restart(evenings)
    result = CliRunner().invoke(main, ["history", "--state", str(evenings), "--last=99", "--json"])
    assert in_any_time_zone(result.stdout) == [given[0], *given[2:]]
    assert "game 2 is damaged or missing" in result.stderr


def test_damage_in_the_running_game_of_an_old_store_keeps_its_earlier_rounds(evenings):
    given = listed(evenings)
    sql(evenings, f"UPDATE log SET crc = 0 WHERE game = {given[-1]['game']} AND step = 20")
    memory, trouble = restart(evenings)
    assert (memory.log, trouble) == ((log.Lobby((1, 2)),), Problem.STORE_DAMAGED)
    assert listed(evenings) == given and (evenings / "table.db.damaged-1").exists()


def test_the_progress_file_of_format_1_still_shows_a_lost_wal(mid_round):
    with open(mid_round / "table.db-wal", "r+b") as wal:
        wal.truncate(wal.seek(0, 2) - 5000)
    memory, trouble = restart(mid_round)
    assert (memory.log, trouble) == ((log.Lobby((1, 2, 3)),), Problem.STORE_DAMAGED)


def test_an_old_store_is_played_from_a_full_disk_and_converted_later(mid_round):
    with full_disk():
        store = Store(mid_round)
        assert (store.load().log[-1], store.trouble) == (log.Knock(2), Problem.DISK_FULL)
    with closing(store):
        store.write([log.Push(3)])
    assert restart(mid_round)[0].log[-2:] == (log.Knock(2), log.Push(3))
    assert sql(mid_round, "PRAGMA user_version") == [(database.FORMAT,)]


@pytest.mark.parametrize("moves", [[], [log.Push(3)]])
def test_a_restart_before_a_full_disk_has_let_it_be_converted(mid_round, moves):
    with full_disk(), closing(Store(mid_round)) as store:
        store.write(moves)
    assert sql(mid_round, "PRAGMA user_version") == [(1,)]
    memory, trouble = restart(mid_round)
    wanted = (log.Lobby((1, 2, 3)), Problem.DISK_FULL) if moves else (log.Knock(2), None)
    assert (memory.log[-1], trouble) == wanted


def test_the_migration_is_loaded_only_for_an_old_store(mid_round):
    code = (
        "import sys, pathlib; from schnapp_table.store.store import Store;"
        "Store(pathlib.Path(sys.argv[1])).close(); print('migration' in str(list(sys.modules)))"
    )
    starts = [subprocess.check_output([sys.executable, "-c", code, mid_round]) for _ in range(2)]
    assert starts == [b"True\n", b"False\n"]


def test_converting_a_large_store_drops_no_torn_game_in_silence(tmp_path):
    unpacked("format-2-evenings.zip", tmp_path)
    with open(tmp_path / "table.db", "r+b") as file:
        file.seek(16 * 4096)
        file.write(bytes(4096))
    assert restart(tmp_path)[1] is Problem.STORE_DAMAGED
    assert (tmp_path / "table.db.damaged-1").exists()
