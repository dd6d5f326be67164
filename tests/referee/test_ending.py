"""When a round is over, and when its verdict is due."""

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
    PADS,
    PULP,
    UNREAD,
    asking,
    knocked,
    playing,
    swapped,
)
from tests.rules import games as g

SCHNAPP_BY_2 = swapped(("erde-made", ELEMENT))
LAST_SWAP = swapped(("luft-maus", PULP))


def last_swap(*read):
    """Seat 3 has swapped one card a second ago, at the end of the last lap."""
    table = knocked(*read)
    table.press(2)
    table.swap("luft-maus", PULP)
    return table


def schnapp():
    """Seat 2 has swapped one card a second ago, for a Schnapp."""
    table = playing()
    table.swap("erde-made", ELEMENT)
    return table


def is_due_in(seconds, table):
    table.wait(seconds - 0.2)
    assert table.losers is None
    table.wait(0.4)
    return bool(table.losers)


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


# A hand that ends the round


@pytest.mark.parametrize("presses", [(), (2,), (3,)], ids=str)
def test_a_schnapp_looks_like_any_swap_for_three_seconds_whoever_presses(presses):
    table = schnapp()
    assert (table.state.lit, table.public.countdown) == ({3}, None)
    table.press(*presses, then=0.4)
    assert is_due_in(2 - len(presses) / 2, table) and table.has_scored(SCHNAPP_BY_2)
    assert table.public.verdict.reason is Reason.SCHNAPP


def test_it_may_have_been_only_the_first_of_three():
    table = schnapp()
    table.swap("wasser-fee", FOX, then=4)
    table.swap("wasser-gnom", PULP, then=5)
    assert (table.public.turn, table.losers) == (3, None)


@pytest.mark.parametrize("pause", [0.2, 1, 2.5])
def test_it_may_be_thrown_on_the_pile_at_once(pause):
    table = playing()
    table.swap("erde-made", ELEMENT, then=pause)
    table.lay(SCHNAPP_BY_2[2], then=3.5)
    assert table.has_scored(SCHNAPP_BY_2)


def test_or_be_laid_in_place_of_the_pile():
    table = schnapp()
    table.swap(SCHNAPP_BY_2[2], f"{FOX} erde-made {PULP}", then=4)
    assert table.has_scored(SCHNAPP_BY_2)


def test_an_unread_schnapp_on_the_pile_is_asked_about():
    table = playing(*UNREAD)
    table.swap("erde-made", ELEMENT)
    table.lay(SCHNAPP_BY_2[2], then=3.5)
    assert table.hint == Hint(Ask.ROUND_OVER)
    table.press(2)
    table.show_all(SCHNAPP_BY_2)
    table.wait(1)
    assert table.has_scored(SCHNAPP_BY_2)


@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.put(g.SCHNAPP, 2),
        lambda table: table.lay(g.SCHNAPP),
        lambda table: table.press(3),
        lambda table: table.hold(1),
    ],
    ids=["laid on its pad", "laid on the pile", "the dealer presses", "somebody moves"],
)
def test_a_dealt_schnapp_waits_until_the_dealer_must_have_chosen(then):
    table = playing(g.ONE, g.SCHNAPP, g.THREE, face_up=False)
    table.wait(20)
    assert table.losers is None
    then(table)
    assert table.has_scored(HANDS | {2: g.SCHNAPP})


def test_a_dealer_may_still_give_a_dealt_schnapp_away_with_the_packet():
    table = playing(g.ONE, g.SCHNAPP, face_up=False)
    table.swap(g.SCHNAPP, g.PILE, then=4)
    table.press(2, then=4)
    assert (table.losers, table.public.turn) == (None, 1)


@pytest.mark.parametrize("read", [(), UNREAD], ids=["watched", "unread"])
def test_a_schoepfung_in_the_first_pile_costs_the_dealer_and_needs_no_hand(read):
    table = playing(*read, pile=g.ELEMENTS, face_up=False)
    assert table.losers is None
    table.press(3, then=4)
    assert (table.losers, table.public.verdict.reason) == ((3,), Reason.DEALER_SCHOEPFUNG)


# A swap after the end


def test_a_swap_after_a_schnapp_is_named_and_the_cards_are_asked_back():
    table = schnapp()
    table.swap("luft-maus", FOX, then=4)
    assert (table.losers, table.hint.ask) == (None, Ask.TOO_LATE)
    table.swap(FOX, "luft-maus", then=4)
    assert table.has_scored(SCHNAPP_BY_2)


def test_if_they_stay_where_they_are_it_still_does_not_count():
    table = schnapp()
    table.swap("luft-maus", FOX, then=12)
    assert table.has_scored(SCHNAPP_BY_2)


def test_a_swap_during_the_showing_is_asked_back_too():
    table = asking(*UNREAD)
    table.swap("erde-made", PULP)
    table.show_all(swapped(("erde-made", PULP)))
    table.wait(15)
    assert (table.losers, table.hint.ask) == (None, Ask.TOO_LATE)
    table.swap(PULP, "erde-made")
    table.show_all()
    assert table.has_scored()


def test_the_knockers_swap_in_the_last_countdown_does_not_count():
    table = last_swap()
    table.swap("feuer-made", FOX, then=9)
    assert Hint(Ask.TOO_LATE) in [told.hint for told in table.told(e.Hinted)]
    table.swap(FOX, "feuer-made", then=9)
    assert table.has_scored(LAST_SWAP)


def test_a_part_of_a_hand_on_the_pile_after_the_last_swap_does_not_stall_the_table():
    table = last_swap()
    table.put("feuer-made feuer-maus", "centre1", then=12)
    assert table.losers or table.called or table.hint


def test_a_swap_just_after_a_shown_schnapp_is_asked_back():
    table = playing(*UNREAD)
    table.swap("erde-made", ELEMENT)
    table.put(SCHNAPP_BY_2[2], 2, then=0.8)
    table.swap("luft-maus", FOX, then=4)
    assert table.hint == Hint(Ask.TOO_LATE)


def test_the_hands_of_the_deal_tell_a_buried_pile_from_the_next_one():
    table = knocked()
    table.press(2)
    table.gather(then=25)  # as a weak reader tells it, when hands are thrown on the last swap
    table.lay(f"{FOX} {ELEMENT} luft-maus", then=0.1)
    hands = swapped(("luft-maus", PULP))
    table.show_all(hands)
    table.wait(12)
    assert table.has_scored(hands) and not table.told(e.RoundVoid)


def test_a_dealt_schnapp_waits_while_the_dealer_exchanges_the_packets():
    table = playing(g.SCHNAPP, g.TWO, g.PILE, pile=g.THREE, face_up=False)
    table.swap(g.PILE, g.THREE, then=8)
    assert table.losers is None
    table.press(3, then=1)
    assert table.has_scored({1: g.SCHNAPP, 2: g.TWO, 3: g.THREE})


def test_a_weak_card_and_one_that_is_thrown_on_it_are_no_endless_swap():
    table = knocked(*UNREAD)
    for _ in range(6):  # a reader that hears only the nearest tag
        table.lift(FOX, then=0)
        table.put("luft-maus", "centre1", then=1.5)
        table.lift("luft-maus", then=0)
        table.put(FOX, "centre1", then=1.5)
    assert len(table.told(e.Swapped)) <= 3


def test_the_rest_of_a_swap_of_three_that_a_knock_cuts_into_is_not_the_last_move():
    table = playing()
    first, second, third = zip(g.ONE.split(), g.PILE.split(), strict=True)
    table.swap(*first)
    table.press(2, then=0.3)
    table.swap(*second, then=1.7)
    table.swap(*third, then=12)
    assert (table.public.knocker, table.losers) == (2, None)


def test_a_card_after_a_pause_does_not_complete_the_swap_of_three_before_it():
    first, second, third = g.SCHNAPP.split()
    table = playing(f"{first} feuer-made feuer-maus", g.TWO, pile=f"{FOX} {second} {third}")
    for gave, took in ((first, FOX), ("feuer-made", second), ("feuer-maus", third)):
        table.swap(gave, took)
    table.wait(4)
    table.swap(FOX, first, then=1.5)
    assert table.losers is None
    table.wait(2)
    assert table.public.verdict.reason is Reason.SCHNAPP


def test_after_a_swap_of_three_that_a_knock_cut_into_the_last_swap_has_its_countdown():
    table = playing(g.ONE, g.TWO)
    first, *rest = zip(g.ONE.split(), g.PILE.split(), strict=True)
    table.swap(*first)
    table.press(2, then=0.3)
    for pair in rest:
        table.swap(*pair, then=1.3)
    table.swap(*reversed(first), then=6)
    assert table.losers is None
    table.wait(3)
    assert table.has_scored({1: f"feuer-made {ELEMENT} {PULP}", 2: g.TWO})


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
