"""Cards on the pads at the end of a round may be its hands, or the next deal."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Action
from tests.referee.table import (
    FOX,
    HANDS,
    NEXT,
    NEXT_CARDS,
    PADS,
    UNREAD,
    asking,
    gathering,
    knocked,
    playing,
)
from tests.rules import games as g


def test_after_a_press_for_the_verdict_the_dealt_cards_need_no_second_one():
    table = playing()
    table.gather(then=11)
    table.press(1)
    table.show_all()
    assert table.has_scored()


@pytest.mark.parametrize("read", [HANDS.values(), UNREAD], ids=["read", "unread"])
def test_other_cards_do_however_long_the_next_pile_takes(read):
    table = playing(*read)
    table.hold(1)
    table.gather(then=11)
    table.press(1)
    table.show_all(NEXT)
    table.wait(30)
    assert (table.losers, table.hint) == (None, Hint(Ask.SCORE_THESE))


def test_the_next_pile_then_brings_the_offer_to_score_the_round_at_once():
    table = playing()
    table.sends(c.ScoreNow())
    table.gather(then=12)
    table.deal(NEXT, g.STOCK)
    table.wait(1)
    assert table.hint == Hint(Ask.ROUND_VOID)


def test_two_cards_that_were_read_in_the_deal_tell_a_hand_from_the_next_one():
    table = asking("feuer-made feuer-maus", "wasser-fee wasser-gnom", g.THREE)
    table.show_all(NEXT)  # while the old pile still lies there
    assert table.losers is None and not table.has_named(NEXT_CARDS)


def test_the_dealers_press_tells_that_three_cards_in_the_centre_were_being_shuffled():
    table = gathering()
    table.put(g.STOCK, "centre1", then=5)
    table.gather(then=4)
    table.press(3, then=8)
    table.deal(HANDS, g.PILE)
    table.finish()
    assert table.has_scored() and not table.told(e.RoundVoid)


@pytest.mark.parametrize("dead", [(), ("centre3",)], ids=str)
def test_the_table_asks_about_a_heap_of_hands_that_it_cannot_tell_apart(dead):
    table = playing(*UNREAD)
    table.fail(*dead, then=2)
    table.lay(g.ONE)
    table.lay(g.TWO, then=4)
    assert table.hint == Hint(Ask.ROUND_OVER)


def test_two_old_hands_do_not_speak_for_the_first_packet_of_the_next_deal():
    table = playing()
    table.gather(then=11)
    table.press(1)
    table.show_all(HANDS | {1: NEXT[1]})
    assert (table.losers, table.hint) == (None, Hint(Ask.SCORE_THESE))


@pytest.mark.parametrize("pile", [g.STOCK, "luft-made luft-fee luft-fuchs"])
def test_a_swap_with_a_pile_from_the_dark_is_the_next_rounds(pile):
    table = asking(*UNREAD)
    table.gather(then=0)
    table.lay(pile, then=0)
    table.restart(then=3)
    table.swap("feuer-made", "luft-made", then=3)
    assert table.told(e.RoundVoid)


def test_a_knock_ends_no_round_by_itself_once_a_strange_pile_has_come_out_of_the_dark():
    table = knocked()
    table.gather(then=0)
    table.lay(g.STOCK, then=0)
    table.restart(then=3)
    table.swap("luft-maus", "luft-made", then=4)
    table.show_all(HANDS | {3: "erde-habicht erde-schlange luft-made"})
    table.wait(10)
    assert (table.losers, table.hint) == (None, Hint(Ask.LAST_PLAYER_PRESS, 3))


def test_the_two_cards_that_a_heap_had_buried_beside_a_dead_slot_are_no_next_pile():
    table = playing(readers=(*CENTRE[:2], *PADS))
    table.finish()
    table.gather(then=12)  # as a weak reader tells it, when hands are thrown on the pile
    table.show_all()
    table.lay(g.PILE, then=15)
    table.press(1)
    assert table.has_scored()


def test_a_request_for_the_verdict_gives_people_time_to_take_their_hands_off_the_heap():
    table = playing(*UNREAD)
    table.gather(then=25)
    table.put("luft-made", "centre1", then=12)
    table.sends(c.ScoreNow())
    table.lay(g.STOCK, then=6)
    assert not table.told(e.RoundVoid)


def test_a_pile_that_is_gathered_right_after_a_swap_has_not_been_pushed_by_all():
    table = playing(*UNREAD)
    table.swap("feuer-made", FOX)
    table.gather(then=15)
    table.lay(g.STOCK, then=2)
    assert table.told(e.RoundVoid)


def test_once_people_have_asked_for_the_verdict_it_waits_for_no_missing_card():
    table = playing()
    table.lift(FOX)
    table.sends(c.ScoreNow())
    table.show_all()
    assert table.has_scored()


def dealt_on(*read):
    """The table has asked for the hands, and people have dealt the next round instead."""
    table = asking(*read)
    table.gather(then=6)
    table.show_all(NEXT)
    assert table.hint == Hint(Ask.SCORE_THESE)
    return table


def test_the_dealers_press_does_not_score_a_deal_that_the_last_one_contradicts():
    table = dealt_on("feuer-made feuer-maus", "wasser-fee wasser-gnom", g.THREE)
    table.press(3)
    assert (table.losers, table.hint) == (None, Hint(Ask.SECOND_PRESS, 2))
    table.lay(g.STOCK, then=2)
    assert table.told(e.RoundVoid) and not table.has_named(NEXT_CARDS)


def test_nor_one_whose_pile_is_heard_only_in_part():
    table = dealt_on(*UNREAD)
    table.lay("luft-made luft-fee")
    table.press(3, 3, 1, then=4)
    table.press(2, 1, then=3)
    assert table.losers is None and not table.has_named(NEXT_CARDS)


def test_nor_does_a_press_for_the_verdict():
    table = playing(*UNREAD)
    table.gather(then=11)
    table.show_all(NEXT)
    table.lay("luft-made luft-fee")
    table.press(3, then=3)
    assert table.losers is None and not table.has_named(NEXT_CARDS)


def test_a_second_seat_can_confirm_such_hands():
    table = dealt_on(*UNREAD)
    table.lay("luft-made luft-fee")
    table.press(1)
    assert table.referee.rounds.lit() == {3} and table.meaning(2) is Action.NOTHING
    assert table.meaning(3) is Action.SHOWDOWN and table.has_scored(NEXT)


def test_but_not_if_a_hand_has_changed_since_the_first_press():
    table = dealt_on(*UNREAD)
    table.lay("luft-made luft-fee")
    table.press(1)
    table.show(2, g.TWO)
    assert table.hint == Hint(Ask.SCORE_THESE)


def test_the_table_remembers_such_a_pile_when_it_drops_out():
    table = dealt_on(*UNREAD)
    table.lay("luft-made luft-fee")
    table.gather()
    table.press(3, then=3)
    assert table.losers is None


def test_one_card_that_is_put_down_in_the_centre_is_no_sign_of_the_next_round():
    table = dealt_on(*UNREAD)
    table.put("luft-made", "centre2", then=11)
    table.press(1)
    assert table.has_scored(NEXT)


@pytest.mark.parametrize("strays", [{}, {1: "luft-gnom", 2: "erde-gnom"}], ids=["none", "strays"])
def test_the_dealers_press_does_not_score_the_deal_that_follows_a_false_start(strays):
    table = gathering()
    table.show_all(strays)
    table.lay(g.STOCK, then=2)
    table.gather(then=12)
    table.show_all()
    table.press(3, 3, then=3)
    assert table.losers is None
