"""People overrule the table, from the menu or from a phone."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.state import Stage
from schnapp_table.rules.games import parse_card
from tests.scenarios.kitchen import HANDS, NEXT_HANDS, NEXT_PILE, in_order

# Seat 2 loses with these, and seat 1 with HANDS.
OTHER_HANDS = {**HANDS, 1: "feuer-made feuer-maus feuer-fee", 2: "wasser-made luft-made erde-maus"}
FOURTH_HAND = "luft-fee luft-habicht luft-pulp"

IN_THE_MENU = {
    c.ScoreNow(): (Item.SCORE_NOW, Item.YES),
    c.ScoreAgain(): (Item.SCORE_AGAIN, Item.YES),
    c.SayWhoPays((2, 3)): (Item.WHO_PAYS, 2, 3, Item.DONE),
    c.SetStakes(2, 3): (Item.PLAYERS, Item.CORRECT_STAKES, 2, 3),
    c.Join(4): (Item.PLAYERS, Item.JOIN, 4),
    c.SitOut(2): (Item.PLAYERS, Item.SIT_OUT, 2),
    c.MoveSeat(1, 4): (Item.PLAYERS, Item.MOVE_SEAT, 1, 4),
}


@pytest.fixture
def say(table):
    return lambda command: table.menu(*IN_THE_MENU[command])


@pytest.fixture
def between(table):
    """Seat 1 has lost the first round and is to deal, and the cards are gathered."""
    table.knock_and_push()
    table.gather()
    return table


def play_a_round(table, hands):
    for seat, hand in hands.items():
        table.show(seat, hand)
    table.lay(NEXT_PILE)
    table.wait(1.5)
    table.press(table.screen.dealer)
    table.knock_and_push()


def test_the_round_is_scored_now_on_what_everyone_shows(table, say):
    say(c.ScoreNow())
    assert table.show_when_called(OTHER_HANDS) == [1, 2, 3]
    assert table.scored == in_order(OTHER_HANDS) and table.verdict["losers"] == [2]


def test_everyone_shows_and_the_round_is_scored_again(table, say):
    table.knock_and_push()
    say(c.ScoreAgain())
    assert table.stakes == {1: 2, 2: 2, 3: 2}
    assert table.show_when_called(OTHER_HANDS) == [1, 2, 3]
    assert (table.verdict["round"], table.verdict["pot"]) == (1, 4)
    assert (table.stakes, table.screen.dealer) == ({1: 2, 2: 1, 3: 2}, 1)


def test_the_round_is_scored_again_after_the_cards_were_gathered(between):
    between.wait(15)
    between.sends(c.ScoreAgain())
    between.show_when_called(OTHER_HANDS)
    if between.hint == Hint(Ask.SCORE_THESE):  # they could be the next deal
        between.press(1)
    assert between.scored == in_order(OTHER_HANDS)


def test_people_say_who_pays(table, say):
    say(c.SayWhoPays((2, 3)))
    assert (table.verdict["reason"], table.verdict["losers"]) == ("agreed", [2, 3])
    assert (table.stakes, table.screen.pot, table.screen.dealer) == ({1: 2, 2: 1, 3: 1}, 5, 1)


def test_saying_who_pays_replaces_the_verdict_that_was_just_given(table, say):
    table.knock_and_push()
    say(c.SayWhoPays((2, 3)))
    assert (table.stakes, table.screen.pot, table.screen.round) == ({1: 2, 2: 1, 3: 1}, 5, 2)


def test_the_stakes_are_corrected_and_the_round_goes_on(table, say):
    table.swap("feuer-made", "luft-fuchs")
    say(c.SetStakes(2, 3))
    assert (table.stakes, table.screen.pot) == ({1: 2, 2: 3, 3: 2}, 2)
    assert "luft-fuchs" in table.final_hand(1)


def test_a_late_comer_joins_only_between_rounds(table, say):
    table.press(4)
    table.press(4)
    table.sends(c.Join(4))
    assert (4 in table.stakes, table.turn, table.hint) == (False, 1, None)
    table.knock_and_push()
    say(c.Join(4))
    assert table.stakes[4] == 1


def test_a_player_sits_one_round_out(between, say):
    say(c.SitOut(2))
    hands = {1: NEXT_HANDS[1], 3: NEXT_HANDS[3]}
    play_a_round(between, hands)
    assert between.scored == in_order(hands) and between.stakes[2] == 2
    between.gather()
    play_a_round(between, HANDS)
    assert between.scored == in_order(HANDS)


def test_a_player_moves_to_a_free_seat_with_stakes_name_and_deal(between, say):
    between.sends(c.Rename(1, "Oma"))
    say(c.MoveSeat(1, 4))
    assert (between.stakes, between.screen.dealer) == ({2: 2, 3: 2, 4: 1}, 4)
    assert between.table.state.names == {4: "Oma"}
    hands = {2: NEXT_HANDS[2], 3: NEXT_HANDS[3], 4: NEXT_HANDS[1]}
    play_a_round(between, hands)
    assert between.scored == in_order(hands) and between.stakes[4] == 0


def test_nobody_moves_to_a_seat_that_is_taken(between):
    between.sends(c.MoveSeat(1, 2))
    assert between.stakes == {1: 1, 2: 2, 3: 2}


@pytest.mark.parametrize(
    "command",
    [c.ScoreNow(), c.SayWhoPays((2,)), c.SetStakes(2, 5), c.DealAgain(), c.Leave(2), c.SitOut(2)],
    ids=lambda command: type(command).__name__,
)
def test_a_correction_outlasts_a_power_cut_and_can_be_undone(table, command):
    table.hold(1)
    before = table.screen
    table.sends(command, then=1)
    after, stakes = table.screen, table.stakes
    table.power(False)
    table.power(True)
    assert (table.stage, table.stakes) == (after.stage, stakes) and after != before
    table.sends(c.Undo(), then=1)
    assert (table.turn, table.stakes) == (2, {1: 2, 2: 2, 3: 2})
    table.knock_and_push()
    table.show_when_called(HANDS)
    assert table.scored == in_order(HANDS)


def test_after_deal_again_the_same_dealer_deals_a_round_that_counts(table):
    table.sends(c.DealAgain())
    table.gather()
    play_a_round(table, NEXT_HANDS)
    assert table.scored == in_order(NEXT_HANDS) and table.verdict["round"] == 1


@pytest.mark.parametrize("command", [c.EnrolDeck(), c.ReplaceCard(parse_card("luft-fee"))])
def test_a_round_in_which_enrolment_has_named_a_card_stays_void(table, command):
    table.sends(command)
    table.passes("wasser-fee", "centre1", 0.8)  # which it may refuse by its name
    for way_back in (c.StopMode(), c.Undo(), c.ScoreAgain()):
        table.sends(way_back)
    assert table.stage is Stage.GATHER and table.stakes == {1: 2, 2: 2, 3: 2}


def test_a_hand_that_was_taken_for_a_swap_of_three_is_scored_again(table):
    table.press(1)
    table.press(2)
    table.gather()
    table.lay(HANDS[3])
    table.wait(4)
    table.gather()
    table.sends(c.ScoreAgain())
    table.lay_open(HANDS)
    table.wait(3)
    assert table.scored == in_order(HANDS)


def test_a_swap_of_three_that_is_finished_after_the_verdict_starts_no_new_round(table):
    table.press(1)
    table.press(2)
    table.swap("erde-habicht", "luft-fuchs", then=9)
    table.swap("erde-schlange", "wasser-element")
    table.swap("luft-maus", "erde-pulp", then=3)
    table.sends(c.ScoreAgain())
    hands = {**HANDS, 3: "luft-fuchs wasser-element erde-pulp"}
    table.lay_open(hands)
    assert table.scored == in_order(hands)


def test_a_late_comer_is_as_poor_as_the_poorest(between):
    between.sends(c.Join(4))
    assert (between.stakes, between.screen.pot) == ({1: 1, 2: 2, 3: 2, 4: 1}, 4)
    hands = {**NEXT_HANDS, 4: FOURTH_HAND}
    play_a_round(between, hands)
    assert between.scored == in_order(hands)
