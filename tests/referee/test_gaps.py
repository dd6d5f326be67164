"""After the centre has been empty: is the pile that comes this round's, or the next one's?"""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask
from tests.referee.table import (
    ELEMENT,
    FOX,
    NEXT,
    NEXT_CARDS,
    PULP,
    UNREAD,
    asking,
    knocked,
    playing,
    swapped,
)
from tests.rules import games as g


@pytest.mark.parametrize(("pushes", "pause"), [((), 1), ((), 12), ((1, 2, 3), 25)])
def test_three_new_cards_without_a_deal_are_a_new_pile(pushes, pause):
    table = playing()
    table.hold(*pushes)
    table.gather(then=pause)
    table.lay(g.STOCK, then=2)
    assert (table.public.turn, table.told(e.RoundVoid)) == (1, [])
    table.finish()
    table.show_all()
    assert table.has_scored()


def test_the_mover_may_hold_the_whole_pile_and_think_for_long():
    table = playing()
    table.gather(then=11)
    table.lay(f"feuer-made {ELEMENT} {PULP}")
    assert table.game.moves == (g.SWAP_1,)


def test_a_pile_that_has_changed_in_the_dark_at_the_showdown_is_the_next_rounds():
    table = asking(*UNREAD)
    table.gather(then=0)
    table.lay(g.STOCK, then=0)
    table.restart(then=12)
    assert table.told(e.RoundVoid) and not table.has_named(g.STOCK)


def test_once_hands_have_gone_down_a_slow_new_pile_is_the_next_rounds():
    table = playing(*UNREAD)
    table.swap("feuer-made", FOX, then=4)
    table.lay_open({2: "erde-made", 3: "luft-maus"}, then=3)
    assert table.hint.ask is Ask.KNOCK_NEEDED
    table.gather(then=14)
    table.lay(g.STOCK, then=12)
    assert table.told(e.RoundVoid)


def test_one_card_of_the_old_pile_in_the_next_does_not_bring_the_round_back():
    table = asking(*UNREAD)
    table.restart()
    table.gather(then=15)
    pile = f"{FOX} luft-made luft-fee"
    table.lay(pile, then=3)
    table.gather()
    table.lay(FOX, then=0.5)
    table.lay(pile, then=12)
    assert table.told(e.RoundVoid)


def test_a_pile_that_follows_a_gathered_schnapp_is_the_next_rounds():
    table = playing()
    table.swap("erde-made", ELEMENT)
    table.gather(then=15)
    table.lay("feuer-made luft-maus luft-fee", then=12)
    assert table.told(e.RoundVoid)


def test_after_a_long_gap_one_new_card_does_not_name_the_pile():
    table = playing(*UNREAD)
    table.gather(then=8)
    table.lay(f"{FOX} {PULP} luft-made", then=6)
    assert not table.has_named("luft-made")


def test_the_last_pile_may_by_chance_follow_the_next_deal():
    table = asking(*UNREAD)
    table.gather(then=15)
    table.deal(NEXT, g.PILE)
    table.wait(11)
    assert table.told(e.RoundVoid)


def test_also_if_the_dealers_cards_are_read_only_after_it():
    table = asking(*UNREAD)
    table.gather(then=15)
    table.deal({1: NEXT[1], 2: NEXT[2]}, g.PILE)
    table.show(3, NEXT[3])
    table.wait(11)
    assert table.told(e.RoundVoid) and not table.has_named(NEXT_CARDS)


def test_one_new_card_in_a_centre_that_was_empty_for_a_while_is_no_watched_swap():
    table = playing()
    table.gather(then=7)  # hands were thrown on the pile, and are picked up one by one
    table.lay(f"{FOX} {PULP} luft-maus")
    assert table.unsure == [1, 2, 3]


def test_the_hands_of_the_deal_tell_a_buried_pile_from_the_next_one():
    table = knocked()
    table.press(2)
    table.gather(then=25)  # as a weak reader tells it, when hands are thrown on the last swap
    table.lay(f"{FOX} {ELEMENT} luft-maus", then=0.1)
    hands = swapped(("luft-maus", PULP))
    table.show_all(hands)
    table.wait(12)
    assert table.has_scored(hands) and not table.told(e.RoundVoid)


def test_no_new_pile_is_due_once_people_have_asked_for_the_verdict():
    table = playing()
    table.hold(1, 2, 3)
    table.sends(c.ScoreNow())
    table.gather(then=15)
    table.lay(g.STOCK, then=12)
    assert table.told(e.RoundVoid)


def test_a_swap_that_a_thrown_hand_has_buried_at_once_does_not_come_up_as_the_next_pile():
    table = knocked(*UNREAD)
    table.swap("erde-made", ELEMENT, then=0.3)
    table.gather(then=20)
    table.lay(f"{FOX} erde-made {PULP}", then=15)
    assert not table.told(e.RoundVoid)


def test_no_new_pile_follows_when_the_table_had_asked_about_the_end_before_the_gathering():
    table = playing()
    table.lift(g.PILE)
    table.put("feuer-made", "centre1", then=12)  # the other slots are silenced
    table.gather(then=15)
    table.lay(g.STOCK, then=2)
    assert table.told(e.RoundVoid)


@pytest.mark.parametrize(("pile", "is_next_round"), [(g.FOUR, True), (g.STOCK, False)])
def test_the_new_pile_that_everyone_has_pressed_for_comes_only_once(pile, is_next_round):
    table = playing()
    table.hold(1, 2, 3)
    table.lay(g.STOCK, then=5)
    table.gather(then=25)
    table.lay(pile, then=2)
    assert bool(table.told(e.RoundVoid)) is is_next_round


def test_the_pile_may_be_put_back_after_one_seat_has_begun_to_show():
    table = knocked()
    table.gather(then=11)
    table.show(1, "feuer-made")
    table.lay(g.PILE, then=11)
    assert table.has_scored()
