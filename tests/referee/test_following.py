"""The LED and the events follow the cards as well as they can."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from tests.referee.table import (
    FOX,
    PULP,
    UNREAD,
    playing,
)
from tests.rules import games as g
from tests.rules.games import hand

THREE_CARDS = list(zip(g.ONE.split(), g.PILE.split(), strict=True))
watched_or_not = pytest.mark.parametrize("read", [(), UNREAD], ids=["watched", "unread"])


def test_the_led_moves_at_once_and_the_swap_counts_when_the_card_has_rested():
    table = playing()
    table.swap("feuer-made", FOX, then=0.7)
    assert (table.state.lit, table.moves, table.pile) == ({2}, "", g.PILE)
    table.wait(0.1)
    assert table.game.moves == (g.SWAP_1,) and table.told(e.Turn) == [e.Turn(2)]


def test_a_held_card_moves_only_the_led_and_that_comes_back():
    table = playing()
    table.swap("feuer-made", FOX, then=0.6)
    table.lift("feuer-made")
    table.put(FOX, "centre1")
    assert (table.state.lit, table.moves, table.unsure) == ({1}, "", [])
    assert not table.has_named("feuer-made")


def test_whoever_a_swap_passes_over_has_pushed():
    table = playing()
    table.swap("luft-maus", FOX)
    assert (table.moves, table.public.turn) == ("(push 1), (push 2), swap 3", 1)
    assert table.told(e.Pushed) == [e.Pushed(1, inferred=True), e.Pushed(2, inferred=True)]


def test_a_swap_that_is_put_back_is_taken_back_with_those_pushes():
    table = playing()
    table.swap("luft-maus", FOX, then=5)
    table.swap(FOX, "luft-maus")
    assert (table.moves, table.public.turn, len(table.told(e.TakenBack))) == ("", 1, 1)


@pytest.mark.parametrize(
    ("gave", "took", "swap"),
    [
        ("feuer-maus", "feuer-made", ("feuer-maus", FOX)),
        (FOX, PULP, ("feuer-made", PULP)),
    ],
    ids=["gives another", "takes another"],
)
def test_an_amended_swap_is_told_again(gave, took, swap):
    table = playing()
    table.swap("feuer-made", FOX)
    table.swap(gave, took)
    assert (table.public.turn, table.told(e.Swapped)[-1]) == (2, e.Swapped(1, *map(hand, swap)))


def test_a_swap_is_closed_once_another_seat_has_moved():
    table = playing()
    table.swap("feuer-made", FOX)
    table.hold(2, then=3)
    table.swap(FOX, "feuer-made")
    assert table.moves == "swap 1, push 2, (push 3), swap 1"


@watched_or_not
def test_three_cards_one_at_a_time_are_one_swap(read):
    table = playing(*read)
    for gave, took in THREE_CARDS:
        table.swap(gave, took, then=2.5)
        assert table.public.turn == 2
    assert table.told(e.Swapped)[-1] == e.Swapped(1, hand(g.ONE), hand(g.PILE))


def test_also_if_the_next_seat_has_pressed_after_the_first():
    table = playing()
    table.swap(*THREE_CARDS[0])
    table.press(2)
    for gave, took in THREE_CARDS[1:]:
        table.swap(gave, took)
    assert (table.public.turn, table.public.knocker, table.hint) == (3, 2, None)


@pytest.mark.parametrize(("apart", "wait"), [(3.6, 1), (2, 4)])
def test_two_unread_swaps_are_two_turns_at_once_or_when_no_third_card_follows(apart, wait):
    table = playing(*UNREAD)
    table.swap("feuer-made", FOX, then=apart - 0.3)
    table.swap("erde-made", PULP, then=wait)
    assert [told.seat for told in table.told(e.Swapped)][-1] == 2
    assert (table.public.turn, table.hint) == (3, None)


def test_the_led_follows_unread_hands_round_the_table():
    table = playing(*UNREAD)
    table.swap(g.ONE, g.PILE, then=2)
    table.swap("wasser-fee", "feuer-made")
    table.hold(3)
    table.swap(FOX, "wasser-fee")
    assert table.moves == "swap 1, swap 2, push 3, swap 1"


def test_two_swaps_that_overlap_still_move_the_led_past_both():
    table = playing()
    table.swap("feuer-made", FOX, then=0.2)
    table.swap("erde-made", PULP)
    assert table.public.turn == 3


@watched_or_not
def test_when_all_have_pushed_a_new_pile_is_due_and_is_nobodys_swap(read):
    table = playing(*read)
    table.hold(1, 2, 3)
    assert (table.public.pile_due, table.public.turn) == (True, None)
    table.swap(g.STOCK, g.PILE)
    assert (table.told(e.PileReplaced), table.public.turn) == ([e.PileReplaced(hand(g.STOCK))], 1)


def test_a_new_pile_after_spoken_pushes_may_be_laid_card_by_card():
    table = playing()
    for new, old in zip(g.STOCK.split(), g.PILE.split(), strict=True):
        table.swap(new, old)
    assert (table.public.turn, table.pile, table.told(e.Swapped)) == (1, g.STOCK, [])


def test_a_pile_that_has_changed_in_a_power_cut_is_the_lit_seats_swap():
    table = playing()
    table.lift(FOX, then=0)
    table.put("feuer-made", "centre1", then=0)
    table.restart(then=2)
    assert table.public.turn == 2


def test_with_a_centre_reader_away_the_buttons_move_the_led_and_no_new_pile_is_asked_for():
    table = playing()
    table.fail("centre2", then=2)
    table.hold(1, 2, 3)
    assert (table.public.sees_swaps, table.public.pile_due, table.public.turn) == (False, False, 1)


def test_a_turn_that_comes_round_to_the_same_seat_is_told():
    table = playing(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    assert table.told(e.Turn) == [e.Turn(1)]


@pytest.mark.parametrize(
    "swaps", [[(g.ONE, g.PILE)], [("feuer-made", FOX), ("erde-made", PULP)]], ids=["three", "two"]
)
def test_undone_swaps_may_be_put_back_one_card_at_a_time(swaps):
    table = playing()
    for gave, took in swaps:
        table.swap(gave, took, then=4)
    for _ in swaps:
        table.sends(c.Undo(), then=1)
    for gave, took in reversed(swaps):
        for out, back in zip(gave.split(), took.split(), strict=True):
            table.swap(back, out)
    assert (table.moves, table.unsure, table.public.turn) == ("", [], 1)
