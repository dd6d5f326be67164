"""With one centre slot or none, the table cannot see that the cards are gathered and dealt anew."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE
from tests.referee.table import (
    FOX,
    HANDS,
    NEXT,
    NEXT_CARDS,
    PADS,
    PULP,
    gathering,
    knocked,
    starter,
    swapped,
)
from tests.rules import games as g


@pytest.fixture(params=[PADS, ("centre1", *PADS)], ids=["no slot", "one slot"])
def table(request):
    """The last lap is over."""
    table = gathering(readers=request.param)
    table.show_all()
    table.press(3, then=4)
    table.press(1, 2, 3)
    assert table.called == [1, 2, 3]
    return table


def test_a_prompt_showing_needs_no_press(table):
    table.wait(8)
    table.show_all()
    assert table.has_scored()


def test_after_time_for_a_shuffle_the_table_asks(table):
    table.wait(12)
    table.show_all()
    assert (table.losers, table.hint) == (None, Hint(Ask.SCORE_THESE))
    table.press(2)
    assert (table.losers, table.hint) == (None, Hint(Ask.SECOND_PRESS, 1))
    table.press(1)
    assert table.has_scored()


def test_the_presses_with_which_the_next_round_begins_do_not_score_its_deal(table):
    table.wait(12)
    table.show_all(NEXT)
    table.press(3, 3, 1, then=4)
    table.press(2, then=3)
    assert table.losers is None and not table.has_named(NEXT_CARDS)


@pytest.mark.parametrize("is_requested", [False, True])
def test_a_knock_in_the_next_round_does_not_score_its_deal(table, is_requested):
    if is_requested:
        table.sends(c.ScoreNow())
    table.wait(12)
    table.show_all(NEXT)
    table.wait(12)
    table.press(1, then=3)
    assert table.losers is None and not table.has_named(NEXT_CARDS)


@pytest.mark.parametrize(("pause", "called"), [(50, [3]), (70, [2, 3])])
def test_a_hand_from_the_last_round_is_not_scored_with_those_of_the_next(pause, called):
    table = starter()
    table.claim(2, HANDS[2])
    table.wait(pause)
    table.claim(1, HANDS[1])
    assert table.called == called


def test_late_hands_and_then_a_new_card_on_the_one_slot_are_the_next_round():
    table = gathering(readers=("centre1", *PADS))
    table.show_all()
    table.press(3, then=4)
    table.press(1, 2, 3, then=12)
    table.deal(NEXT, g.STOCK)
    table.press(3, then=3)
    assert (table.hint, table.losers) == (Hint(Ask.ROUND_VOID), None)


def test_cards_that_lie_on_the_pads_after_a_power_cut_need_a_press(table):
    table.lay_open(NEXT, then=0)
    table.restart(then=3)
    assert (table.losers, table.hint) == (None, Hint(Ask.SCORE_THESE))


def test_a_deal_that_lies_on_the_pads_is_no_showing_when_the_dealer_presses():
    table = gathering(readers=PADS)
    table.show_all()
    table.press(3, then=4)
    table.press(1, 2, then=16)
    table.lay_open(NEXT)
    table.press(3, then=3)
    assert table.game.over and table.losers is None


def test_the_last_hand_on_one_reader_needs_no_press_after_a_pause():
    table = starter()
    table.claim(2, HANDS[2])
    table.claim(1, HANDS[1])
    table.wait(15)
    table.show("centre1", HANDS[3])
    assert table.has_scored()


def test_hands_that_went_down_in_the_last_lap_count_at_its_end():
    table = gathering(readers=PADS)
    table.show_all()
    table.press(3, then=4)
    table.press(1, 2)
    table.lay_open()
    table.press(3)
    assert table.has_scored()


def test_readers_that_come_back_just_after_the_end_find_this_rounds_pile():
    table = knocked()
    table.fail(*CENTRE, then=2)
    table.swap("erde-made", FOX)
    table.swap("luft-maus", PULP)
    table.press(2, 3, then=2)
    table.mend(*CENTRE, then=15)
    table.show_all(hands := swapped(("erde-made", FOX), ("luft-maus", PULP)))
    assert table.has_scored(hands)


def test_a_card_that_drops_out_of_the_one_slot_is_not_the_next_pile():
    table = gathering(readers=("centre1", *PADS))
    table.deal(HANDS, g.PILE)
    table.press(3, then=4)
    table.press(1, 2, 3)
    table.wait(12)
    table.lift(FOX)
    table.show_all()
    table.put(FOX, "centre1", then=2)
    assert table.hint == Hint(Ask.SCORE_THESE)


def test_a_packet_in_place_of_a_card_that_was_heard_only_briefly_is_no_hand():
    table = starter()
    table.press(1)
    table.fail("centre1", then=2)
    table.put(FOX, "centre1", then=5)
    table.mend("centre1", then=0.3)
    table.lift(FOX)
    table.put(g.TWO, "centre1")
    table.press(2)
    assert not table.game.shown
