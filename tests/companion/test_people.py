"""A verdict is about people, who may change their seats and their names."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.present.oled import pictures
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from tests.companion.books import history
from tests.present.test_layout import read
from tests.store.test_store import lose_the_spare, restart, sql

PERSIAN, FAMILY = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def hands(books):
    shown = books.page["verdict"]["hands"]
    return [(hand["label"], hand["stakes"], hand["out"]) for hand in shown]


def oled(books):
    return str([(page.large, page) for page in read(books.table.state)]).upper()


def test_the_standing_verdict_follows_people_who_change_seats_also_through_a_restart(books):
    books.starts("Anna", "Ben", "Cem").loses(1)
    books.obeys(c.MoveSeat(1, 4), c.MoveSeat(2, 1), c.SetStakes(4, 3))
    for _ in range(2):
        assert books.page["headline"] == "Anna pays" and "ANNA PAYS" in oled(books)
        assert hands(books) == [("Anna", 3, False), ("Ben", 2, False), ("Cem", 2, False)]
        books.restarts()


def test_a_player_without_a_name_has_one_score_at_whatever_seat(books):
    books.starts("", "", stakes=2).loses(1).obeys(c.MoveSeat(1, 3)).loses(3)
    told = history(books.state)
    assert told["games"][0]["players"] == [1, 2, 3]
    assert [told["score"][seat]["lost"] for seat in "123"] == [1, 0, 1]

    books.obeys(c.NewGame(), c.MoveSeat(3, 4), c.MoveSeat(2, 3), c.Start(3)).loses(4)
    assert books.scores() == {3: (2, 1, 3, 0), 4: (2, 0, 3, 3)}
    assert books.tally == books.restarts().tally == {3: (1, 0), 4: (0, 3)}


def test_a_newcomer_at_a_seat_that_is_out_is_not_out(books):
    books.starts("Anna", "Ben", "Cem", stakes=1).loses(1).obeys(c.Rename(1, "Dora"))
    seat = books.page["seats"][0]
    assert (seat["name"], seat["joined"], seat["out"]) == ("Dora", False, False)
    assert books.page["headline"] == "Anna is out" and "DORA" not in oled(books)
    books.obeys(c.Join(1)).loses(1)
    assert books.page["seats"][0]["out"]
    assert books.scores()["Anna"] == books.scores()["Dora"] == (1, 0, 1, 1)


def test_the_winner_stays_the_winner_when_the_seat_is_given_away(books):
    books.starts("Anna", "Ben", stakes=1).loses(1).obeys(c.Rename(2, "Dora"))
    assert books.page["headline"].startswith("Ben wins") and "BEN WINS" in oled(books)
    assert books.scores().keys() == {"Anna", "Ben"}


@pytest.mark.parametrize("again", [[c.ScoreAgain()], []], ids=["scored again", "overruled"])
def test_a_round_stays_with_those_who_played_it(books, again):
    books.starts("Anna", "Ben").loses(2).obeys(c.Rename(1, "Dora"), *again, c.SayWhoPays((1,)))
    assert books.page["headline"] == "Anna pays"
    assert books.scores() == {"Anna": (1, 0, 1, 1), "Ben": (1, 0, 1, 0)}


def test_a_first_name_gets_the_rounds_of_this_game_but_not_those_of_the_seats_last_player(books):
    books.starts("", "", "", stakes=1).loses(1)
    books.obeys(c.Join(1), c.Rename(1, "Dora"), c.Rename(2, "Ben")).loses(3)
    scores = books.scores()
    assert (scores[1], scores["Dora"], scores["Ben"]) == ((1, 0, 1, 1), (1, 0, 1, 0), (1, 0, 2, 0))


def test_a_corrected_spelling_keeps_the_score_of_earlier_games(books):
    books.starts("Ana", "Ben", stakes=1).loses(1).obeys(c.NewGame(), c.Start(1)).loses(2)
    books.obeys(c.CorrectName(1, "Anna"))
    assert books.page["headline"].startswith("Anna wins")
    books.obeys(c.NewGame(), c.CorrectName(2, "Benno"))
    assert books.scores() == {"Anna": (2, 1, 2, 1), "Benno": (2, 1, 2, 1)}
    assert history(books.state)["people"].keys() == {"Anna", "Benno"}
    assert books.tally == {1: (1, 1), 2: (1, 1)}


def test_a_correction_that_is_corrected_back_merges_nobody(books):
    books.starts("Anna", "Ben", stakes=1).loses(1).obeys(c.NewGame(), c.Rename(2, "Cem"))
    before = books.scores()
    assert books.obeys(c.CorrectName(1, "Ben")).scores() != before
    assert books.obeys(c.CorrectName(1, "Anna")).scores() == before


def test_no_two_seats_have_the_same_name(books):
    books.obeys(c.Rename(1, "Anna"), c.Rename(2, "ANNA"))
    assert books.table.state.names == {2: "ANNA"}
    books.obeys(c.Rename(1, "Ben"), c.Join(1), c.Join(2), c.Start(1))
    assert not any(map(books.tries, (c.Rename(3, "ben"), c.CorrectName(2, "Ben"))))


def test_undoing_a_move_of_seats_keeps_the_names_that_were_typed_since(books):
    books.starts("Anna", "Ben", "").obeys(c.MoveSeat(1, 4), c.CorrectName(4, "Annie"))
    books.obeys(c.Rename(3, "Cem"), c.Rename(1, "Dora"), c.Undo())
    assert books.table.state.names == {1: "Annie", 2: "Ben", 3: "Cem", 4: "Dora"}


def test_undoing_a_move_brings_back_the_player_whose_seat_it_took(books):
    books.starts("Anna", "Ben", "Cem", stakes=1).loses(1).obeys(c.MoveSeat(2, 1), c.Undo())
    assert [(seat["name"], seat["out"]) for seat in books.page["seats"][:2]] == [
        ("Anna", True),
        ("Ben", False),
    ]


@pytest.mark.parametrize("name", [PERSIAN, FAMILY, SCOTLAND, "🦊"])
def test_a_name_may_have_joiners_or_be_an_emoji(house, name):
    phone = house.phone().open()
    assert phone.send("Rename", seat=1, name=name) == "done"
    assert phone.catch_up(house.table)["seats"][0]["label"] == name
    assert pictures.draw(house.table.state).getbbox()


@pytest.mark.parametrize("word", ["name", "correct-name"])
@pytest.mark.parametrize("name", ["A" * 17, "---"])
def test_the_table_says_why_a_name_cannot_be_had(word, name):
    events = play(parse(f"1 name 1 Anna\n2 {word} 1 {name}", "x"), fast=True)
    hints = [event["text"] for event in events if event["event"] == "hint"]
    assert hints == ["A name needs 1 to 16 letters, digits or emoji"]


def test_a_store_that_is_rescued_keeps_the_names(books):
    books.starts("Anna", "Ben").loses(1).close()
    sql(books.state, "UPDATE log SET crc = 0 WHERE entry LIKE '[\"Settle%'")
    lose_the_spare(books.state)
    (lobby,) = restart(books.state)[0].log
    assert (lobby.joined, lobby.names) == ((1, 2), {1: "Anna", 2: "Ben"})
