"""Scores belong to people: on the page, on the OLED, in `history` and in what can be saved."""

import csv
import io
import json
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from schnapp_table.archive import results
from schnapp_table.archive.retelling import retell
from schnapp_table.cli import main
from schnapp_table.companion.replay import replay
from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.state import Tally
from schnapp_table.store.database import Position, Row
from schnapp_table.store.history import fold, opened
from schnapp_table.store.store import Store
from tests.companion.house import House
from tests.companion.past import fill
from tests.store.logs import EVERY_KIND

GOOD, BAD = "feuer-kobold feuer-fuchs feuer-maus", "luft-gnom erde-fuchs wasser-made"
FORMULA = "=1+1;@<b>#"


def schnapp_table(*words):
    done = CliRunner().invoke(main, list(map(str, words)))
    assert done.exit_code == 0, done.output
    return done.output


def play_round(house, winner, loser):
    kitchen = house.kitchen
    kitchen.wait(3)
    dealer = house.table.state.game.dealer
    kitchen.press(dealer)
    for bad, good in zip(BAD.split(), GOOD.split(), strict=True):
        kitchen.show(loser, bad, 0.8)
        kitchen.show(winner, good, 0.8)
    kitchen.lay("luft-fuchs wasser-element erde-pulp")
    kitchen.press(dealer)
    kitchen.knock_and_push()
    if kitchen.called:  # the same hand twice in a row may have been left lying
        kitchen.lay_open({winner: GOOD, loser: BAD}, then=2)
    assert kitchen.verdict["losers"] == [loser]
    kitchen.gather()


@pytest.fixture(scope="module")
def evening():
    """Anna loses at seat 1 before she has a name, moves to seat 3, and loses the game there.

    She changes seats with the winner while his win is still on show, and loses at seat 2.
    """
    with House() as house:
        for command in (c.SetOption("stakes", 2), c.Join(1), c.Join(2), c.Start(1)):
            house.obeys(command)
        play_round(house, winner=2, loser=1)
        for command in (c.Rename(1, "Anna"), c.Rename(2, FORMULA), c.MoveSeat(1, 3)):
            house.obeys(command)
        play_round(house, winner=2, loser=3)
        for command in (c.Rename(2, "ANNA"), c.Rename(3, FORMULA), c.NewGame(), c.Start(2)):
            house.obeys(command)
        play_round(house, winner=3, loser=2)
        yield house, house.phone()


def test_the_page_scores_people_whatever_their_seats(evening):
    told = evening[1].json("/scores.json")
    winner = {"name": FORMULA, "games": 2, "won": 1, "rounds": 3, "lost": 0}
    loser = {"name": "ANNA", "games": 2, "won": 0, "rounds": 3, "lost": 3}
    assert told["all_time"] == [winner, loser]
    assert told["evening"] == [winner | {"course": [0, 0, 0]}, loser | {"course": [1, 2, 3]}]


def test_the_oled_has_the_same_scores_also_after_a_power_cut(evening):
    house, phone = evening
    assert house.table.state.tally == (Tally(2, 0, 3), Tally(3, 1, 0))
    house.kitchen.power(False)
    house.kitchen.power(True)
    assert house.table.state.tally == (Tally(2, 0, 3), Tally(3, 1, 0))
    assert [seat["name"] for seat in phone.open().scene["seats"]] == ["", "ANNA", FORMULA, ""]


def test_history_has_the_same_scores(evening):
    lines = schnapp_table("history", "--state", evening[0].state).splitlines()
    assert lines[0].endswith(f": {FORMULA} won the pot of 3")
    assert lines[2].startswith("    Anna        loses  swims   nothing")
    assert lines[-3:] == [
        "               games     won  rounds    lost",
        "  =1+1;@<b>#       2       1       3       0",
        "  ANNA             2       0       3       3",
    ]
    told = json.loads(schnapp_table("history", "--state", evening[0].state, "--json"))
    assert told["people"]["ANNA"] == {"games": 2, "won": 0, "rounds": 3, "lost": 3}
    assert told["games"][0]["names"] == {"2": FORMULA, "3": "Anna"}


@pytest.mark.parametrize("separator", ",;")
def test_a_name_is_no_formula_in_a_spreadsheet(evening, separator):
    text = evening[1].get("/rounds.csv").body.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    assert len(rows) == 7 and text.count("1+1") == 3
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]


def test_a_saved_round_replays_and_a_backup_holds_every_game(evening, tmp_path):
    house, phone = evening
    (script := tmp_path / "round.txt").write_bytes(phone.get("/round.txt?game=2&round=1").body)
    events = map(json.loads, schnapp_table("simulate", "--fast", "--json", script).splitlines())
    assert [event["losers"] for event in events if event["event"] == "verdict"] == [[2]]
    zipfile.ZipFile(io.BytesIO(phone.get("/backup.zip").body)).extractall(tmp_path / "restored")
    with closing(Store(tmp_path / "restored")) as store:
        assert store.trouble is None and store.load().deck == house.kitchen.world.deck
    restored = schnapp_table("history", "--state", tmp_path / "restored")
    assert restored == schnapp_table("history", "--state", house.state)


def test_a_past_round_is_retold_move_by_move(houses):
    phone = houses(prepare=lambda state: fill(state, rounds=1)).phone()
    told = phone.json("/round.json?game=1&round=1&language=de")
    frames = told["frames"]
    assert "Anna" in frames[0]["text"] and len(frames) > 4
    for frame in frames:
        cards = [*frame["pile"], *(card for hand in frame["hands"] for card in hand["cards"])]
        assert len(set(cards)) == 15
    assert [hand["cards"] for hand in frames[-1]["hands"]] == [
        hand["cards"] for hand in told["verdict"]["hands"]
    ]
    assert phone.get("/round.json?game=1&round=99").status == 404


def test_the_cache_of_results_changes_no_result(tmp_path):
    fill(tmp_path, rounds=20)
    cache = tmp_path / results.FILE
    with opened(tmp_path) as stored:
        folded, _ = results.Results(tmp_path).read(stored)
        assert results.Results(tmp_path).read(stored, seconds=0) == (folded, True)
        cache.write_bytes(cache.read_bytes().replace(b"Anna", b"Emma"))
        assert results.Results(tmp_path).read(stored) == (folded, True)


def test_a_round_with_a_new_pile_can_be_replayed():
    played = fold(1, (Row(Position(1, n), 0, entry) for n, entry in enumerate(EVERY_KIND, 1)))
    frames = replay(retell(played, played.rounds[0]), "en")["frames"]
    (frame,) = (frame for frame in frames if frame["text"].startswith("The new pile"))
    assert not any(hand["lit"] for hand in frame["hands"])
