"""A whole game of Schwimmen on the simulated chips with one reader, and what is kept of it."""

import json
from dataclasses import replace
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from schnapp_table.archive.answers import answer
from schnapp_table.archive.results import Results
from schnapp_table.cli import main
from schnapp_table.companion.replay import replay
from schnapp_table.config.load import parse_config
from schnapp_table.datatypes import commands as c
from schnapp_table.rules.games import GAMES
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from tests.scenarios.kitchen import Kitchen

CONFIG = """seats = 2
readers = "one"
suits = "german"
[rules]
game = "schwimmen"
stakes = 1
ties = "by-suit"
"""
TIE = {1: "herz-dame herz-9 pik-7", 2: "kreuz-10 kreuz-9 karo-7"}
SCHNAUZ = {2: "pik-ass pik-10 pik-bube", 1: "kreuz-8 pik-8 karo-8"}


def run(state, *words):
    result = CliRunner().invoke(main, [*map(str, words), "--state", str(state)])
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    state = tmp_path_factory.mktemp("state")
    kitchen = Kitchen(state, parse_config(CONFIG, "config"), fast=False, games=GAMES)
    with kitchen.table:
        kitchen.sends(c.Rename(1, "Anna"))
        kitchen.start((1, 2))
        kitchen.press(1)  # the knock, after a lap that no reader has seen
        for hands in TIE, SCHNAUZ:
            for seat, hand in hands.items():
                kitchen.claim(seat, hand)
            kitchen.wait(4)
        tally = kitchen.table.state.tally
        for command in c.SetOption("ties", "all-pay"), c.SetOption("game", "schnapp"), c.NewGame():
            kitchen.sends(command)
        return state, kitchen, (tally, kitchen.table.state.tally)


def test_it_is_played_to_its_winner(evening):
    _, kitchen, _ = evening
    told = [(v["reason"], v["points"], v["losers"], v["out"]) for v in kitchen.told("verdict")]
    assert told == [
        ("knock", {"1": 19, "2": 19}, [1], []),
        ("schnauz", {"1": 30.5, "2": 31}, [1], [1]),
    ]
    assert [event["seat"] for event in kitchen.told("winner")] == [2]
    said = {event["text"] for event in kitchen.told("say")}
    assert said >= {"Anna pays with 19.", "Anna is out with 30 and a half."}


def test_each_game_has_its_own_score(evening):
    state, _, (of_schwimmen, of_schnapp) = evening
    assert [(each.games_won, each.rounds_lost) for each in of_schwimmen] == [(0, 2), (1, 0)]
    assert [(each.games_won, each.rounds_lost) for each in of_schnapp] == [(0, 0), (0, 0)]
    for game, lost in ("schwimmen", [0, 2]), ("schnapp", []):
        scores = answer(state, Results(state), {"ask": "scores.json", "card_game": game})
        assert [row["lost"] for row in json.loads(scores)["all_time"]] == lost
    told = json.loads(run(state, "history", "--json"))
    assert told["by_card_game"]["schwimmen"]["people"]["Anna"]["lost"] == 2
    assert "Score over this game of Schwimmen" in run(state, "history")


def test_history_says_which_score_is_whose_where_both_games_were_played(tmp_path):
    script = tmp_path / "script.txt"
    for game in GAMES:
        lines = [f"set game {game}", "new-game", "join 1", "join 2", "start 1", "score-now"]
        script.write_text("\n".join(["readers one", *(f"1 {x}" for x in lines), "2 who-pays 1"]))
        run(tmp_path, "simulate", "--fast", script)
    told = run(tmp_path, "history")
    assert all(f"Score over this game of {game.title()}" in told for game in GAMES)


def test_a_round_replays_under_the_rules_that_it_was_played_with(evening):
    state = evening[0]
    retold = answer(state, Results(state), {"ask": "round.json", "game": 1, "round": 1})
    sentences = replay(json.loads(retold), "de-german")["verdict"]["sentences"]
    assert sentences == ("Gleichstand bei 19 Punkten, aber Eichel geht vor Rot.",)
    script = parse(run(state, "history", "--script", "--round", 1), "script")
    assert script.config.rules == replace(GAMES["schwimmen"].usual, stakes=1, ties="by-suit")
    assert [event["losers"] for event in play(script, fast=True) if "losers" in event] == [[1]]


def test_a_backup_holds_both_decks(evening, tmp_path):
    state, backup, new = evening[0], tmp_path / "family.zip", tmp_path / "new"
    run(state, "backup", backup)
    run(new, "restore", backup)
    assert run(new, "history", "--json") == run(state, "history", "--json")
    for game, file in ("schnapp", "deck.csv"), ("schwimmen", "deck-schwimmen.csv"):
        listed = run(new, "deck", "export", "--game", game)
        assert listed == run(state, "deck", "export", "--game", game)
        assert listed == ZipFile(backup).read(file).decode()
        assert listed.count("\n") == len(GAMES[game].deck) + 1
