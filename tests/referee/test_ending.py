"""When a round is over."""

import pytest

from schnapp_table.rules.verdict import Reason
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import Focus
from schnapp_table.table.state import Action
from tests.referee.table import knocked, playing, uid
from tests.rules import games as g
from tests.rules.games import hand

FOX, ELEMENT, PULP = g.PILE.split()


def test_a_last_swap_of_one_is_counted_down_from_eight():
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP, then=1.5)
    assert (table.public.countdown, table.state.lit) == (7, set())
    table.wait(6.4)
    assert table.public.countdown == 1
    table.wait(0.2)
    assert table.losers == (1,)


def test_a_press_after_that_swap_cuts_it_to_three():
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    table.press(2, then=1.8)
    assert (table.losers, table.reply) == (None, (2, e.Reply.ACCEPTED))
    table.wait(0.2)
    assert table.losers == (1,)


def test_a_swap_of_three_needs_no_wait():
    table = knocked(g.ONE, g.TWO)
    table.swap(g.TWO, g.PILE, then=0.8)
    assert table.losers == (2,)


def test_a_card_that_rests_on_the_pile_restarts_the_wait_and_a_held_one_only_delays_it():
    table = playing()
    table.swap("erde-made", ELEMENT, then=2.7)
    table.put("luft-made", "centre1", then=0.6)
    assert table.losers is None
    table.lift("luft-made", then=0.1)
    assert table.losers == (1,)
    table = playing()
    table.swap("erde-made", ELEMENT, then=2)
    table.show("centre1", "luft-made", 0.8)
    table.wait(3)
    assert table.losers is None
    table.wait(0.2)
    assert table.public.verdict.reason is Reason.SCHNAPP


def test_moves_that_were_made_while_a_schnapp_waited_are_void():
    table = playing()
    table.swap("erde-made", ELEMENT)
    table.swap("luft-maus", FOX)
    table.hold(1, then=3)
    assert table.public.verdict.hands[3] == hand(g.THREE)
    assert table.public.verdict.reason is Reason.SCHNAPP


def test_the_wait_stands_still_while_the_menu_is_open():
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    table.press(1, seconds=3.5, then=10)
    assert table.public.countdown == 8


@pytest.mark.parametrize(
    ("on_top", "is_over"),
    [("feuer-made erde-made", True), (g.ONE, False), (f"{g.STOCK} erde-fee", True)],
)
def test_cards_of_two_hands_on_the_pile_end_the_last_lap_after_three_seconds(on_top, is_over):
    table = knocked()
    table.put(on_top, "centre1", then=2.9)
    assert table.losers is None
    table.wait(0.2)
    assert bool(table.losers) is is_over


def test_a_gathered_pile_ends_it_after_ten_seconds_that_are_counted_down():
    table = knocked()
    table.gather(then=1.9)
    assert (table.public.countdown, table.referee.focus) == (None, Focus.CENTRE)
    table.wait(0.2)
    assert (table.public.countdown, table.referee.focus) == (8, Focus.PADS)
    table.wait(7.8)
    assert (table.losers, table.hint) == (None, None)
    table.wait(0.2)
    assert table.losers == (1,)


def test_a_card_of_the_pile_that_rests_there_again_stops_the_countdown():
    table = knocked()
    table.gather(then=8)
    table.lay(FOX)
    table.gather(then=8)
    assert table.losers is None


def test_a_card_that_was_laid_in_place_of_one_may_be_a_swap_that_was_gathered_at_once():
    table = knocked()
    table.lift(ELEMENT)
    table.swap("erde-made", PULP, then=0.8)
    table.gather(then=11)
    assert table.public.called == (2,)


@pytest.mark.parametrize(("card", "seconds"), [("feuer-made", 0.8), ("erde-made", 0.6)])
def test_not_the_knockers_and_not_a_held_one(card, seconds):
    table = knocked()
    table.lift(ELEMENT)
    table.swap(card, PULP, then=seconds)
    table.gather(then=11)
    assert table.losers == (1,)


def test_without_a_knock_the_table_asks_and_any_press_scores_the_round():
    table = playing()
    table.gather(then=9.9)
    assert (table.hint, table.public.countdown) == (None, None)
    table.wait(0.2)
    assert table.hint == Hint(Ask.ROUND_OVER)
    assert table.meaning(4) is Action.SHOWDOWN and table.public.verdict.reason is Reason.KNOCK


def test_a_press_before_the_gathering_does_not():
    table = playing()
    table.hold(1)
    table.gather(then=12)
    assert table.hint == Hint(Ask.ROUND_OVER)


def test_if_the_next_pile_is_laid_first_the_round_is_void():
    table = playing()
    table.gather(then=11)
    table.lay(g.STOCK, then=0.9)
    assert not table.told(e.RoundVoid)
    table.wait(0.3)
    assert table.told(e.RoundVoid) and table.hint == Hint(Ask.ROUND_VOID)
    assert (table.public.turn, table.pile, table.moves) == (1, "? ? ?", "")


def test_unless_all_have_pushed_by_button_and_the_new_pile_takes_its_time():
    table = playing()
    table.hold(1, 2, 3)
    table.gather(then=11)
    table.lay(g.STOCK)
    assert table.pile == g.STOCK


@pytest.mark.parametrize(
    ("cards", "is_void"), [(g.FOUR, True), ("feuer-fuchs feuer-kobold", False), (g.ONE, False)]
)
def test_three_strange_cards_on_the_pads_tell_a_quick_next_deal_from_a_new_pile(cards, is_void):
    table = playing()
    table.gather()
    table.show(1, cards, 0.3)
    table.lay(g.STOCK)
    assert bool(table.told(e.RoundVoid)) is is_void


def test_the_mover_may_hold_the_whole_pile_and_think_for_long():
    table = playing()
    table.gather(then=11)
    table.lay(f"feuer-made {ELEMENT} {PULP}")
    assert table.game.moves == (g.SWAP_1,)


@pytest.mark.parametrize(("seats", "is_asked"), [((1, 2), True), ((1,), False)])
def test_the_last_player_is_asked_to_press_while_two_hands_lie_on_the_pads(seats, is_asked):
    table = knocked()
    for seat in seats:
        table.put((g.ONE, g.TWO)[seat - 1], seat)
    assert table.hint is None
    table.wait(1.5)
    table.lift(f"{g.ONE} {g.TWO}")
    assert table.hint == (Hint(Ask.LAST_PLAYER_PRESS, seat=3) if is_asked else None)
    table.press(3)
    assert bool(table.losers) is is_asked


def test_not_for_hands_that_have_lain_there_since_before_the_last_move():
    table = playing()
    table.put(g.ONE, 1)
    table.put(g.TWO, 2, then=4)
    assert table.hint is None
    table.press(1, then=4)
    assert table.hint is None


@pytest.mark.parametrize(("pause", "called"), [(1, (1, 2)), (4, ())])
def test_the_knockers_card_right_after_the_last_swap_may_have_been_misread(pause, called):
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP, then=pause)
    table.swap("feuer-made", FOX, then=9)
    assert table.public.called == called


def test_a_last_swap_that_a_weak_card_hid_is_not_lost_when_the_hands_are_thrown_in():
    table = knocked(g.ONE, g.TWO)
    table.lift(FOX)  # it drops out
    table.swap("erde-made", PULP)
    table.lay(f"wasser-fee wasser-gnom {PULP}", then=0)
    table.put(FOX, "centre1")
    table.lay(g.ONE, then=5)
    assert table.public.called == (2,)


@pytest.mark.parametrize(("away", "called"), [(2, ()), (5, (2,))])
def test_a_card_that_left_long_before_the_gathering_may_be_in_the_last_players_hand(away, called):
    table = knocked(g.ONE, g.TWO)
    table.lift(PULP, then=away)
    table.gather(then=11)
    assert (table.game.over or bool(table.losers), table.public.called) == (True, called)


def test_so_may_a_card_whose_slot_was_silenced_by_a_neighbour_that_lay_across_it():
    table = knocked(g.ONE, g.TWO)
    table.lying["centre3"][uid(ELEMENT)] = table.now  # it still lies on slot 2 as well
    table.wait(1)
    table.lying["centre3"].clear()
    table.wait(5)
    table.gather(then=11)
    assert table.public.called == (2,)


@pytest.mark.parametrize("used", [False, True])
def test_a_menu_that_was_opened_by_a_long_push_closes_when_the_pile_is_gathered(used):
    table = playing()
    table.press(1, 2)
    table.press(3, seconds=3.3)
    table.press(*[3] * used)
    table.gather(then=11)
    assert (bool(table.state.overlay), bool(table.losers)) == (used, not used)


def test_a_card_on_a_neighbours_pad_is_no_hand_that_is_laid_open():
    table = knocked()
    table.put(g.ONE, 1)
    table.put("luft-maus", 2, then=2.5)
    assert table.hint is None
