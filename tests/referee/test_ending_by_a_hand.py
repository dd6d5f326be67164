"""A hand that ends the round, as it is dealt or made."""

import pytest

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.rules.verdict import Reason
from tests.referee.table import (
    ELEMENT,
    FOX,
    HANDS,
    PULP,
    SCHNAPP_BY_2,
    UNREAD,
    is_due_in,
    knocked,
    playing,
    schnapp,
)
from tests.rules import games as g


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


def test_a_dealt_schnapp_waits_while_the_dealer_exchanges_the_packets():
    table = playing(g.SCHNAPP, g.TWO, g.PILE, pile=g.THREE, face_up=False)
    table.swap(g.PILE, g.THREE, then=8)
    assert table.losers is None
    table.press(3, then=1)
    assert table.has_scored({1: g.SCHNAPP, 2: g.TWO, 3: g.THREE})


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


@pytest.mark.parametrize("pause", [0.4, 1], ids=["too brief for a pile", "a pile"])
@pytest.mark.parametrize(("thrown", "unsure"), [("wasser-fee", [1, 2, 3]), ("", [])])
def test_a_schnapp_may_seem_to_be_taken_back_because_it_was_thrown(pause, thrown, unsure):
    table = playing()
    table.swap("erde-made", ELEMENT, then=pause)
    table.put(f"{ELEMENT} {thrown}", "centre1", then=0.1)
    table.lift("erde-made", then=2)  # its slot is silenced
    table.lift(thrown, then=4)
    assert table.unsure == unsure


def test_the_three_seconds_begin_when_a_weak_card_is_taken_from_under_the_discard():
    table = playing()
    for _ in range(3):
        table.lift(ELEMENT, then=1)
        table.put(ELEMENT, "centre2", then=1.5)
    table.put("erde-made", "centre2", then=1.5)
    table.lift(ELEMENT, then=0)
    assert is_due_in(3, table)


def test_the_last_players_early_press_does_not_cut_short_a_swap_that_begins_with_a_schnapp():
    table = knocked()
    table.swap("erde-made", ELEMENT)
    table.press(3)
    assert table.losers is None
    table.swap("wasser-fee", FOX)
    table.swap("wasser-gnom", PULP)
    assert table.has_scored(HANDS | {2: g.PILE})


def test_a_schoepfung_that_lies_in_the_middle_of_the_dealers_swap_of_three_was_not_dealt():
    first, second, third = g.ELEMENTS.split()
    pile = f"{FOX} {second} {third}"
    table = playing(g.ONE, f"{first} erde-made luft-maus", pile=pile)
    table.press(1)
    for gave, took in ((first, FOX), ("erde-made", second), ("luft-maus", third)):
        table.swap(gave, took)
    assert table.has_scored({1: g.ONE, 2: pile}) and table.public.verdict.reason is Reason.KNOCK


def test_a_dealers_schoepfung_may_have_come_through_a_silenced_slot():
    table = playing("", "")
    table.lift(FOX, then=5)
    table.lay_open({1: g.ONE, 2: g.ELEMENTS}, then=9)
    assert table.hint == Hint(Ask.DEALT_SCHOEPFUNG, seat=2)


def test_a_card_that_drops_out_under_a_thrown_hand_is_not_taken_into_another_schnapp():
    table = playing(pile=f"wasser-kobold {ELEMENT} {PULP}")
    table.swap("erde-made", ELEMENT, then=0.3)
    table.lift("wasser-kobold", then=0)
    table.put("wasser-fee", "centre1", then=0.2)
    table.put(f"wasser-gnom {ELEMENT}", "centre3", then=2)
    table.put("wasser-kobold", "centre1", then=5)
    assert (table.losers, table.unsure) == (None, [1, 2, 3])
