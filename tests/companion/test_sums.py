"""Stakes and pot add up, and the page, `history` and the OLED tell the same."""

from random import Random

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.rules.steps import replay
from tests.companion.books import any_command, history
from tests.process.evening import stored


def test_a_game_that_is_given_up_before_any_verdict_does_not_count(books):
    books.starts("Anna", "Ben").obeys(c.NewGame(), c.Start(1)).loses(1)
    books.obeys(c.NewGame(), c.Start(1))
    assert books.scores() == {"Anna": (1, 0, 1, 1), "Ben": (1, 0, 1, 0)}
    assert [game["number"] for game in books.record("games.json")["games"]] == [2]
    told = history(books.state)
    assert told["score"]["1"]["games"] == told["people"]["Anna"]["games"] == 1


def test_a_game_that_is_won_because_the_others_leave_does_count(books):
    books.starts("Anna", "Ben").obeys(c.Leave(1))
    assert books.scores() == {"Anna": (1, 0, 0, 0), "Ben": (1, 1, 0, 0)}


def test_the_ante_is_never_more_than_the_stakes(books):
    def ante():
        (shown,) = (setting for setting in books.page["settings"] if setting["key"] == "ante")
        return shown["value"], shown["choices"][-1]["value"]

    assert not books.tries(c.SetOption("ante", 4)) and ante() == (1, 3)
    books.obeys(c.SetOption("stakes", 6), c.SetOption("ante", 5), c.SetOption("stakes", 7))
    assert books.restarts() and ante() == (5, 7)
    books.obeys(c.SetOption("stakes", 2), c.SetOption("stakes", 9))
    assert ante() == (2, 9) and books.restarts() and ante() == (2, 9)


def in_the_game(game):
    return sum(game.stakes.values()) + game.pot - game.borrowed


@pytest.mark.parametrize("seed", range(2))
def test_the_books_hold_after_any_command(books, seed):
    random, game, verdicts = Random(seed), replay(()), 0
    for _ in range(150):
        books.tries(command := any_command(random, books))
        before, game = game, replay(stored(books.state))
        match command:
            case c.Join(seat) if seat not in before.still_in:
                assert in_the_game(game) == in_the_game(before) + game.stakes.get(seat, 0)
            case c.Start() | c.NewGame() if game.phase != before.phase:
                assert in_the_game(game) == game.rules.stakes * len(game.stakes) * bool(game.dealer)
            case c.Undo():
                assert in_the_game(game) == in_the_game(before.before)
            case _:
                assert in_the_game(game) == in_the_game(before)
        assert min(game.pot, game.borrowed, *game.stakes.values()) >= 0
        names = [name.casefold() for name in game.names.values()]
        assert len(set(names)) == len(names)
        if (game.round, game.winner, game.names) != (before.round, before.winner, before.names):
            verdicts += game.round > before.round
            all_tell_the_same(books, game)
    assert verdicts > 5


def all_tell_the_same(books, game):
    page, told, all_time = books.page, history(books.state), books.record("scores.json")["all_time"]
    assert {row.pop("name"): row for row in all_time if "name" in row} == told.get("people", {})
    for key in ("won", "rounds", "lost"):
        assert sum(row[key] for row in all_time) == sum(row[key] for row in told["score"].values())
    evening = books.record("scores.json")["evening"]
    rows = [(row.get("name") or row["seat"], row["won"], row["lost"]) for row in evening]
    for seat, score in books.tally.items():
        label = game.names.get(seat, seat)
        mine = [tuple(row[1:]) for row in rows if str(row[0]).casefold() == str(label).casefold()]
        assert score in mine or (score == (0, 0) and not (mine and seat in game.names))
    if game.dealer:
        last = told["games"][-1]
        assert (page["pot"], page["winner"]) == (last["pot"], last["winner"])
        assert len(last["rounds"]) == page["round"] - 1
    if page["verdict"]:
        paying = [hand for hand in page["verdict"]["hands"] if hand["fate"]]
        assert [hand["seat"] for hand in paying] == last["rounds"][-1]["losers"]
        losers = books.record("games.json")["games"][0]["rounds"][-1]["losers"]
        labels = [loser.get("name") or f"Seat {loser['seat']}" for loser in losers]
        assert labels == [hand["label"] for hand in paying]
