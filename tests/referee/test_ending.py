"""When a round is over by a knock, or by a gathering, and when its verdict is due."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE, Focus
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.rules.verdict import Reason
from tests.referee.table import (
    ELEMENT,
    FOX,
    HANDS,
    LAST_SWAP,
    PADS,
    PULP,
    UNREAD,
    is_due_in,
    knocked,
    last_swap,
    playing,
)
from tests.rules import games as g

# After a knock


def test_the_last_players_press_ends_the_round_at_once():
    table = knocked()
    table.press(2, 3, then=0.2)
    assert table.has_scored() and table.public.verdict.reason is Reason.KNOCK


def test_a_last_swap_of_one_is_counted_down_from_eight():
    table = last_swap()
    assert (table.public.countdown, table.state.lit) == (8, set())
    assert is_due_in(7, table) and table.has_scored(LAST_SWAP)


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_a_press_cuts_that_to_three(seat):
    table = last_swap()
    table.press(seat, then=0.4)
    assert is_due_in(1.5, table)


@pytest.mark.parametrize(("card", "seat", "left"), [("erde-habicht", 3, 2), ("feuer-made", 1, 7)])
def test_so_does_a_card_of_the_last_player_on_their_pad_but_not_anothers(card, seat, left):
    table = last_swap()
    table.put(card, seat, then=0)
    assert is_due_in(left, table)


def test_an_unread_last_swap_ends_the_round_once_that_hand_is_shown():
    table = last_swap(*UNREAD)
    table.lay_open(LAST_SWAP, then=0)
    assert is_due_in(2, table) and table.has_scored(LAST_SWAP)


def test_touching_the_centre_restarts_the_countdown():
    table = last_swap()
    table.wait(5)
    table.lift(FOX, then=2)
    table.put(FOX, "centre1", then=0.5)
    assert table.public.countdown == 8


def test_it_stands_still_while_the_menu_is_open():
    table = last_swap()
    table.press(1, seconds=3.5, then=10)
    assert table.public.countdown == 8


def test_a_weak_card_does_not_hold_the_verdict_up_for_ever():
    table = last_swap()
    for _ in range(6):
        table.lift(FOX, then=2)
        table.put(FOX, "centre1", then=1.5)
    assert table.has_scored(LAST_SWAP)


@pytest.mark.parametrize("presses", [(), (1,), (3,)], ids=str)
def test_the_last_swap_may_go_on_to_three_and_then_needs_no_wait(presses):
    table = last_swap()
    table.press(*presses)
    table.swap("erde-habicht", FOX)
    table.press(*presses)
    table.swap("erde-schlange", ELEMENT)
    assert table.has_scored(HANDS | {3: g.PILE}) and table.public.verdict.swapped_three == 3


def test_so_may_an_earlier_players_though_the_last_has_pressed():
    table = knocked()
    table.swap("wasser-fee", FOX)
    table.press(3)
    table.swap("wasser-gnom", PULP)
    table.swap("erde-made", ELEMENT, then=3.5)
    assert table.has_scored(HANDS | {2: g.PILE})


def test_a_last_player_who_lays_their_hand_in_place_of_the_pile_has_swapped_three():
    table = knocked()
    table.wait(1)  # seat 2 pushes aloud
    table.swap(g.THREE, g.PILE, then=0.9)
    assert table.has_scored(HANDS | {3: g.PILE})


def test_a_last_swap_that_is_put_back_ends_nothing():
    table = last_swap()
    table.swap(PULP, "luft-maus", then=12)
    assert (table.losers, table.public.turn) == (None, 3)


def test_two_hands_on_the_pile_end_the_round_after_three_seconds():
    table = knocked()
    table.lay(g.ONE, then=15)
    assert table.public.stage is Stage.PLAY
    table.lay(g.TWO, then=0)
    assert is_due_in(3, table) and table.has_scored()


def test_single_cards_of_two_hands_end_it_too_but_prove_nothing():
    table = knocked()
    table.lay("feuer-made erde-made", then=5)
    assert (table.public.stage, table.called) == (Stage.SHOWDOWN, [1, 2, 3])


def test_a_gathered_pile_ends_it_after_a_countdown_and_then_everyone_shows():
    table = knocked()
    table.gather(then=2.5)
    assert (table.public.countdown, table.referee.focus) == (8, Focus.PADS)
    table.wait(8)
    assert (table.public.stage, table.called) == (Stage.SHOWDOWN, [1, 2, 3])


def test_people_who_have_shown_may_gather_the_pile():
    table = knocked()
    table.lay_open()
    table.gather(then=0)
    assert is_due_in(10, table) and table.has_scored()


def test_a_pile_that_is_put_back_stops_that_countdown():
    table = knocked()
    table.gather(then=6)
    table.lay(g.PILE, then=12)
    assert (table.public.turn, table.public.countdown, table.unsure) == (2, None, [])


@pytest.mark.parametrize(("slots", "stage"), [(2, Stage.SHOWDOWN), (1, Stage.PLAY)])
def test_it_takes_two_slots_to_tell_a_gathering_from_a_lifted_card(slots, stage):
    table = knocked(readers=(*CENTRE[:slots], *PADS))
    table.gather(then=11)
    assert table.public.stage is stage


def test_the_rest_of_a_swap_of_three_that_a_knock_cuts_into_is_not_the_last_move():
    table = playing()
    first, second, third = zip(g.ONE.split(), g.PILE.split(), strict=True)
    table.swap(*first)
    table.press(2, then=0.3)
    table.swap(*second, then=1.7)
    table.swap(*third, then=12)
    assert (table.public.knocker, table.losers) == (2, None)


def test_nor_when_a_card_of_the_pile_before_comes_back():
    table = playing()
    table.hold(1, 2)
    table.swap("luft-maus", PULP, then=4)
    table.swap("feuer-made", FOX)
    table.press(2, then=1.6)
    table.swap("feuer-maus", ELEMENT, then=1.7)
    table.swap("luft-wiesel", "luft-maus", then=4)
    table.swap(PULP, "feuer-made", then=12)
    assert (table.public.knocker, table.losers) == (2, None)


@pytest.mark.parametrize("place", [1, 0], ids=["counted down", "may be its third card"])
def test_the_last_swap_after_a_swap_of_three_that_a_knock_cut_into(place):
    gave, took = g.PILE.split()[place], g.ONE.split()[place]
    table = playing(g.ONE, g.TWO)
    first, *rest = zip(g.ONE.split(), g.PILE.split(), strict=True)
    table.swap(*first)
    table.press(2, then=0.3)
    for pair in rest:
        table.swap(*pair, then=1.3)
    table.swap(gave, took, then=6)
    assert table.losers is None
    table.wait(3)
    if place == 0:
        assert table.hint == Hint(Ask.LAST_PLAYER_PRESS, 1)
        table.press(1)
    assert table.has_scored({1: g.PILE.replace(gave, took), 2: g.TWO})


def test_the_question_to_the_last_player_stands_while_a_weak_card_drops_out():
    table = knocked(*UNREAD)
    table.press(2)
    table.swap("erde-habicht", FOX, then=2)
    table.sends(c.SetTurn(3))
    table.swap(FOX, "erde-habicht", then=4)
    table.show_all()
    for _ in range(3):
        table.lift(PULP, then=1)
        table.put(PULP, "centre3", then=1.5)
    table.lift(PULP, then=2)
    assert (table.hint, table.called) == (Hint(Ask.LAST_PLAYER_PRESS, seat=3), [])


def test_a_weak_card_and_one_that_is_thrown_on_it_end_the_watch():
    table = knocked()
    for _ in range(3):  # a reader that hears only the nearest tag
        table.swap("luft-maus", FOX)
        table.swap(FOX, "luft-maus")
    assert table.unsure == [1, 2, 3]


def test_a_weak_card_and_one_that_is_thrown_on_it_are_no_endless_swap():
    table = knocked(*UNREAD)
    for _ in range(6):  # a reader that hears only the nearest tag
        table.lift(FOX, then=0)
        table.put("luft-maus", "centre1", then=1.5)
        table.lift("luft-maus", then=0)
        table.put(FOX, "centre1", then=1.5)
    assert len(table.told(e.Swapped)) <= 3


def test_the_last_swap_may_take_a_pile_that_has_lain_there_before_the_knock():
    table = playing(g.ONE, g.TWO, g.THREE)
    table.swap("feuer-made", FOX, then=4)
    table.hold(2)
    table.press(3, then=4)
    table.swap(FOX, "feuer-made", then=4)
    table.swap(g.TWO, g.PILE, then=2)
    assert table.has_scored(HANDS | {2: g.PILE})


# Without a knock


def test_hands_on_the_pile_end_nothing_and_are_not_named():
    table = playing()
    table.lay(g.ONE)
    table.lay(g.TWO, then=15)
    assert table.public.stage is Stage.PLAY and not table.has_named(f"{g.ONE} {g.TWO}")


@pytest.mark.parametrize("seat", [1, 4])
def test_after_a_gathering_the_table_asks_and_any_press_says_that_the_round_is_over(seat):
    table = playing()
    table.lay_open()
    table.gather(then=30)
    assert (table.losers, table.hint) == (None, Hint(Ask.ROUND_OVER))
    assert table.meaning(seat) is Action.SHOWDOWN and table.has_scored()


def test_or_the_pile_comes_back_and_play_goes_on():
    table = playing()
    table.gather(then=12)
    table.lay(g.PILE, then=2)
    table.press(1)
    assert (table.moves, table.hint) == ("knock 1", None)


def test_it_asks_just_as_soon_if_it_has_missed_the_knock_and_expects_a_new_pile():
    table = playing()
    table.hold(1, 2, 3)
    table.gather(then=11)
    assert table.hint == Hint(Ask.ROUND_OVER)


def test_a_last_swap_that_is_put_back_ends_nothing_after_an_earlier_swap_of_three_either():
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX)
    table.swap(FOX, "feuer-made", then=3)
    table.swap(g.ONE, g.PILE, then=4)
    table.press(2, then=3)
    table.swap(FOX, "feuer-made")
    table.swap("feuer-made", FOX, then=12)
    assert table.losers is None


def test_a_swap_that_was_put_back_does_not_make_two_cards_of_the_next_one_three():
    table = knocked()
    table.swap("erde-made", FOX)
    table.swap(FOX, "erde-made")
    table.swap("wasser-fee", ELEMENT)
    table.press(3)
    table.swap("wasser-gnom", PULP, then=2)
    assert table.losers is None
    table.swap("erde-made", FOX, then=4)
    assert table.has_scored(HANDS | {2: g.PILE})
