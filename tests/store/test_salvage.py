"""Even without a spare, damage costs only the games that it touches, and is never silent."""

import json
import re
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.datatypes.memory import Choice, Draft, Memory, NewDeck
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.rules import log
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store.recorder import Recording
from schnapp_table.store.store import Store
from tests.store.logs import START, WHOLE_GAME, lost_round, settled
from tests.store.test_store import RUNNING, TAGS, lose_the_spare, restart, sql, write

GERMAN = Choice("language", "de", "en")
PAGE = 4096
GAMES = 10  # and the running one; few enough that the root of the log is its only inner page


def history(folder):
    """The games that are listed, and those that it says are lost."""
    words = ["history", "--state", str(folder), "--last", "99", "--json"]
    result = CliRunner().invoke(main, words)
    assert result.exit_code == 0, result.output
    spans = re.findall(r"games? (\d+)(?: to (\d+))? \w+ damaged or missing", result.stderr)
    lost = {n for first, last in spans for n in range(int(first), int(last or first) + 1)}
    return {game["game"]: len(game["rounds"]) for game in json.loads(result.stdout)["games"]}, lost


@pytest.fixture
def folder(tmp_path):
    games = [*WHOLE_GAME, Recording("0.000 boot\n")] * GAMES
    write(tmp_path / "state", NewDeck(TAGS), GERMAN, *games, *RUNNING)
    lose_the_spare(tmp_path / "state")
    return tmp_path / "state"


def test_any_one_page_of_the_log_costs_only_the_games_on_it(folder, tmp_path):
    good = (folder / "table.db").read_bytes()
    every_game = set(range(1, GAMES + 2))
    resumed = []
    for start in range(4 * PAGE, len(good), PAGE):  # the first four are the tables' roots
        bad = shutil.copytree(folder, tmp_path / str(start))
        (bad / "table.db").write_bytes(good[:start] + b"junk" * 1024 + good[start + PAGE :])
        listed, lost = history(bad)
        assert 1 <= len(lost) <= 3
        assert listed.keys() == every_game - lost

        memory, trouble = restart(bad)
        assert (memory.deck, memory.choices, trouble) == (TAGS, (GERMAN,), Problem.STORE_DAMAGED)
        resumed.append(memory.log == RUNNING)
        assert resumed[-1] == (GAMES + 1 not in lost)
        assert history(bad)[0].items() >= listed.items()
        assert sql(bad, "PRAGMA integrity_check") == [("ok",)]
        assert b"junk" in (bad / "table.db.damaged-1").read_bytes()
    assert resumed.count(False) == 1 < resumed.count(True)


@pytest.mark.parametrize("noted", [True, False])
def test_a_file_that_has_lost_its_end_keeps_its_beginning(folder, noted):
    if not noted:
        (folder / "progress").unlink()
    with open(folder / "table.db", "r+b") as file:
        file.truncate(file.seek(0, 2) - PAGE - 100)
    said = CliRunner().invoke(main, ["history", "--state", str(folder)]).stderr
    assert "damaged or missing" in said
    assert restart(folder) == (Memory(START[:1], TAGS, None, (GERMAN,)), Problem.STORE_DAMAGED)
    assert history(folder)[0].keys() >= set(range(1, GAMES - 2))


@pytest.mark.parametrize("pages", range(4))
def test_a_torn_page_hides_none_of_the_games_before_it(folder, pages):
    with open(folder / "table.db", "r+b") as file:
        file.truncate(file.seek(0, 2) - pages * PAGE - 100)
    restart(folder)
    assert history(folder)[0].keys() >= {1, 2, 3, 4}


@pytest.mark.parametrize("entry", [log.Knock(2), log.Swap(1, frozenset(), frozenset())])
def test_an_illegal_entry_costs_only_the_rest_of_its_game(folder, entry):
    write(folder, *settled(*START, *lost_round()), entry, log.BeginDeal())
    assert restart(folder) == (Memory(START[:1], TAGS, None, (GERMAN,)), Problem.STORE_DAMAGED)
    assert history(folder) == (dict.fromkeys(range(1, GAMES + 1), 3) | {11: 0, 12: 1}, set())
    assert len(sql(folder, "SELECT * FROM recordings")) == GAMES
    restart(folder)
    assert len(list(folder.glob("*damaged-?"))) == 1


def test_damaged_settings_cost_no_game(folder):
    sql(folder, "UPDATE kept SET crc = 0")
    assert restart(folder) == (Memory(RUNNING, TAGS), Problem.STORE_DAMAGED)
    assert len(history(folder)[0]) == GAMES + 1


def test_damage_found_in_mid_game_keeps_the_past_too(folder):
    with closing(Store(folder)) as store:
        with open(folder / "table.db", "r+b") as file:
            file.seek(-PAGE, 2)
            file.write(b"junk" * 1024)
        store.write([log.Knock(1)])
        assert store.trouble is Problem.STORE_DAMAGED
    assert restart(folder)[0] == Memory((*RUNNING, log.Knock(1)), TAGS, None, (GERMAN,))
    assert len(history(folder)[0]) >= GAMES - 1


@pytest.mark.parametrize("change", [Draft((b"1234",)), NewDeck(tagged_deck(1))])
def test_a_lost_write_that_was_no_move_is_noticed_too(folder, tmp_path, change):
    with closing(Store(folder)) as store:
        store.write([change])
        deck = store.load().deck
        cut = shutil.copytree(folder, tmp_path / "cut")
    lose_the_spare(cut)
    (cut / "table.db-wal").write_bytes(b"")
    assert restart(cut) == (Memory(RUNNING, deck, None, (GERMAN,)), Problem.STORE_DAMAGED)


def test_a_torn_note_of_progress_gives_up_no_game(folder):
    note = (folder / "progress").read_bytes()
    (folder / "progress").write_bytes(note.replace(b"11 5 ", b"11 9 "))
    assert (folder / "progress").read_bytes() != note
    assert restart(folder) == (Memory(RUNNING, TAGS, None, (GERMAN,)), None)
