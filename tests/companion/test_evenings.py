"""Evenings go by running time and restarts, and dates only by a clock that was set."""

import json
import time
from contextlib import closing

import pytest

from schnapp_table.archive.answers import answer
from schnapp_table.archive.results import Results
from schnapp_table.datatypes import commands as c
from schnapp_table.devices import wall_clock
from schnapp_table.store.evenings import PAUSE
from schnapp_table.store.store import Store
from tests.companion.books import history, schnapp_table
from tests.process.evening import stored
from tests.store.logs import WHOLE_GAME
from tests.store.test_formats import unpacked
from tests.store.test_store import sql

NOTHING = {1: (0, 0), 2: (0, 0)}


def one_game(books):
    return books.starts("Anna", "Ben", stakes=1).loses(1)


def another_game(books):
    return books.obeys(c.NewGame(), c.Start(1)).loses(1)


def test_last_weeks_games_are_not_this_evenings(books):
    one_game(books).restarts()
    assert (books.scores("evening"), books.tally) == ({}, NOTHING)
    written = stored(books.state)
    assert stored(books.restarts().state) == written
    assert another_game(books).scores("evening")["Ben"] == (1, 1, 1, 0)
    assert books.scores()["Ben"] == (2, 2, 2, 0)


def test_a_power_cut_in_a_game_that_goes_on_ends_no_evening(books):
    one_game(books).obeys(c.NewGame(), c.Start(1)).restarts().loses(1)
    assert another_game(books).tally == {1: (0, 3), 2: (3, 0)}
    assert books.scores("evening") == books.scores()


def test_a_game_that_is_given_up_after_a_restart_was_another_evenings(books):
    books.starts("Anna", "Ben").loses(1).restarts().obeys(c.NewGame())
    assert (books.scores("evening"), books.tally) == ({}, NOTHING)


@pytest.mark.parametrize("command", [c.NewEvening(), c.PowerOff()], ids=str)
def test_people_end_an_evening_in_the_middle_of_a_game(books, command):
    books.starts("Anna", "Ben").loses(1).obeys(command).loses(2)
    assert books.scores("evening") == {"Anna": (1, 0, 1, 0), "Ben": (1, 0, 1, 1)}
    assert books.tally == books.restarts().tally == {1: (0, 0), 2: (0, 1)}


def test_six_hours_without_play_end_an_evening(books):
    one_game(books).world.clock.sleep(PAUSE - 60)
    books.wait(1)
    assert books.scores("evening") == books.scores()
    books.world.clock.sleep(120)
    books.wait(1)
    assert (books.scores("evening"), books.tally) == ({}, NOTHING)


@pytest.mark.parametrize("days", [-400, 7])
def test_a_clock_that_jumps_splits_no_evening(books, monkeypatch, days):
    one_game(books)
    monkeypatch.setattr(time, "time", lambda now=time.time(): now + days * 86400)  # noqa: B008
    assert another_game(books).scores("evening")["Ben"] == (2, 2, 2, 0)
    assert [game["game"] for game in history(books.state)["games"]] == [1, 2]


def test_the_evenings_of_an_old_store_go_by_its_dates(tmp_path):
    unpacked("format-2-evenings.zip", tmp_path)
    sql(tmp_path, "UPDATE log SET at = at + 86400 WHERE game = (SELECT max(game) FROM log)")
    scores = json.loads(answer(tmp_path, Results(tmp_path), {"ask": "scores.json"}))
    assert [row["rounds"] for row in scores["evening"]] == [1, 1]


def test_a_date_is_shown_only_if_the_clock_was_set(tmp_path):
    for is_set in (False, True):
        with closing(Store(tmp_path, lambda is_set=is_set: is_set)) as store:
            store.write(WHOLE_GAME)
    listing = schnapp_table("history", "--state", tmp_path).output
    assert "Game 1: " in listing and "Game 2, 20" in listing
    assert [game.get("clock_was_set") for game in history(tmp_path)["games"]] == [False, None]
    games, rounds = (
        answer(tmp_path, Results(tmp_path), {"ask": name}) for name in ("games.json", "rounds.csv")
    )
    assert [bool(game["started"]) for game in json.loads(games)["games"]] == [True, False]
    assert b"\n1,,1," in rounds and b"\n2,20" in rounds


@pytest.mark.parametrize(
    ("synchronised", "behind", "is_set"),
    [(True, None, True), (False, None, False), (False, 2, True), (False, 10**9, False)],
)
def test_the_clock_is_set_by_the_network_or_by_one_with_a_battery(
    tmp_path, monkeypatch, synchronised, behind, is_set
):
    monkeypatch.setattr(wall_clock, "SYNCHRONISED", tmp_path if synchronised else tmp_path / "no")
    monkeypatch.setattr(wall_clock, "HARDWARE_CLOCK", tmp_path / "rtc")
    if behind:
        (tmp_path / "rtc").write_text(f"{int(time.time()) - behind}\n")
    assert wall_clock.is_set() is is_set
