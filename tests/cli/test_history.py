import json
import os
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.rules import log
from schnapp_table.store.store import Store
from tests.store.logs import (
    FLUSH,
    NOTHING,
    START,
    WHOLE_GAME,
    agreed,
    cards,
    deal,
    judged,
    lost_round,
    settled,
    showdown,
)

SECRET = cards("erde-made erde-maus luft-habicht")


@pytest.fixture
def store(tmp_path):
    """A running service's."""
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def history(tmp_path):
    return lambda *words: CliRunner().invoke(main, ["history", "--state", str(tmp_path), *words])


def games(history, *words):
    return json.loads(history("--json", *words).output)["games"]


def test_nothing_played_yet_and_nothing_made(tmp_path, history):
    assert "No game has been played yet" in history().output
    assert json.loads(history("--json").output) == {"games": [], "score": {}}
    assert os.listdir(tmp_path) == []


def test_who_lost_to_what_and_the_score(store, history):
    store.write(settled(*WHOLE_GAME, *START, *lost_round()))
    lines = history().output.splitlines()
    assert lines[0].startswith("Game 1, 20") and lines[0].endswith("seat 1 won the pot of 4")
    assert lines[7:10] == [
        "  Round 3, ended by a knock",
        "    seat 1         2 left  flush       feuer-kobold feuer-fuchs feuer-maus",
        "    seat 2  loses  out     nothing     luft-gnom erde-fuchs wasser-made",
    ]
    assert lines[11].endswith("not finished")
    assert lines[-4:] == [
        "Score over these 2 games",
        "           games     won  rounds    lost",
        "  seat 1       2       1       4       0",
        "  seat 2       2       0       4       4",
    ]


def test_json(store, history):
    store.write([log.Join(1), log.Join(2), *WHOLE_GAME[1:]])  # the first game has no Lobby
    told = json.loads(history("--json").output)
    (game,) = told["games"]
    assert (game["game"], game["players"], game["winner"], game["pot"]) == (1, [1, 2], 1, 4)
    assert game["rounds"][0] == {
        "round": 1,
        "reason": "knock",
        "hands": {"1": sorted(map(str, FLUSH)), "2": sorted(map(str, NOTHING))},
        "losers": [2],
        "stakes": {"1": 2, "2": 1},
        "out": [],
        "pot": 3,
    }
    assert told["score"]["2"] == {"games": 1, "won": 0, "rounds": 3, "lost": 3}


def test_a_verdict_is_listed_as_it_was_given_whatever_the_rules_say_today(store, history):
    *played, settle, _ = settled(*START, *lost_round())
    store.write([*played, log.Settle(replace(settle.verdict, losers=(1,), stakes={1: 1, 2: 2}))])
    (told,) = games(history)[0]["rounds"]
    assert (told["losers"], told["hands"]["1"]) == ([1], sorted(map(str, FLUSH)))


def test_choosing_games(store, history):
    store.write([*WHOLE_GAME * 7, log.Lobby((1, 2))])
    assert [game["game"] for game in games(history)] == [3, 4, 5, 6, 7]
    assert [game["game"] for game in games(history, "--last", "2")] == [6, 7]
    assert [game["game"] for game in games(history, "--game", "1")] == [1]
    assert history("--script").output.startswith("# Game 7, round 3,")
    assert history("--script", "--game", "2", "--round", "1").output.startswith("# Game 2, round 1")


@pytest.mark.parametrize(
    "running",
    [
        (),
        (log.Knock(2), log.Push(1)),
        (log.Knock(2), log.Push(1), *showdown(), log.Undo()),
        (log.DealAgain(),),
        (log.Unscored(),),
    ],
    ids=["dealt", "waiting for its verdict", "verdict undone", "void", "unscored"],
)
def test_the_running_round_is_never_shown(store, history, running):
    first = settled(*START, *lost_round())
    store.write(first)
    ways = [[], ["--json"], ["--script"], ["--script", "--round", "2"]]
    before = [history(*words).output for words in ways]
    store.write(settled(*first, *deal(SECRET), *running)[len(first) :])
    assert [history(*words).output for words in ways] == before


def test_a_verdict_given_again_after_an_undo_replaces_the_first(store, history):
    again = log.Undo(), log.RoundOver(), judged({1: NOTHING, 2: FLUSH})
    store.write(settled(*START, *lost_round(), *again))
    assert [played["losers"] for played in games(history)[0]["rounds"]] == [[1]]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--game", "9" * 30], "there is no game 9"),
        (["--script", "--game", "2"], "no finished round"),
        (["--script", "--round", "4"], "game 1 has no finished round after round 3"),
        (["--round", "1"], "--round goes with --script"),
        (["--script", "--json"], "choose --script or --json"),
    ],
)
def test_a_mistake(store, history, words, message):
    store.write([*WHOLE_GAME, *START])
    result = history(*words)
    assert (result.exit_code, message in result.output) == (2, True)


def test_a_damaged_store_is_named_and_left_alone(tmp_path, history):
    (tmp_path / "table.db").write_bytes(b"junk" * 2048)
    result = history()
    assert (result.exit_code, "table.db: is damaged" in result.output) == (2, True)
    assert os.listdir(tmp_path) == ["table.db"]


def test_one_damaged_game_does_not_hide_the_others(tmp_path, history):
    with closing(Store(tmp_path)) as store:
        store.write([*WHOLE_GAME, *START, *deal(SECRET), *WHOLE_GAME])
    for path in (tmp_path / "table.db", tmp_path / "table.db-spare"):
        path.write_bytes(path.read_bytes().replace(b"luft-habicht", b"junk-habicht"))
    assert [game["game"] for game in json.loads(history("--json").stdout)["games"]] == [1, 3]
    assert "game 2 is damaged" in history().stderr


def test_a_score_without_a_name_is_listed_under_the_seat_that_its_player_has_moved_to(
    store, history
):
    store.write([*WHOLE_GAME, *START, log.MoveSeat(2, 4)])
    rows = [line.split() for line in history().output.splitlines()[-2:]]
    assert rows == [["seat", "1", "1", "1", "3", "0"], ["seat", "4", "1", "0", "3", "3"]]
    by_seat = json.loads(history("--json").output)["score"]
    assert (by_seat["2"]["lost"], by_seat["4"]["lost"]) == (3, 0)


def test_a_round_that_people_agreed_on_and_a_name_with_a_control_code(store, history):
    store.write(settled(*START, log.Rename(2, "Ben\x1b[2J"), *deal(), agreed(2)))
    lines = history().output.splitlines()
    assert "  Round 1, ended by agreement" in lines and lines[-2].startswith("  Ben[2J ")
