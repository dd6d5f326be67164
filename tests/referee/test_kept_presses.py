"""A press is kept while the centre may be changing, and counts once it is at rest."""

import pytest

from schnapp_table.table.hints import Ask, Hint
from tests.referee.table import playing
from tests.rules import games as g

FOX, ELEMENT, PULP = g.PILE.split()


def test_a_press_during_a_swap_counts_once_that_is_whole():
    table = playing()
    table.lift(FOX)
    table.press(2, then=8)
    table.put("feuer-made", "centre1", then=0.6)
    assert (table.moves, table.hint) == ("", None)
    table.wait(0.3)
    assert table.moves == "swap 1, knock 2"


def test_it_is_kept_for_ten_seconds_at_most():
    table = playing()
    table.lift(FOX)
    table.hold(2, then=9)
    assert table.moves == ""
    table.wait(1)
    assert table.moves == "(push 1), push 2"


def test_the_lit_seats_own_press_waits_only_for_a_weak_card():
    table = playing()
    table.lift(FOX)
    table.press(1, then=3.2)
    assert table.moves == ""
    table.wait(0.2)
    assert table.moves == "knock 1"


@pytest.mark.parametrize(
    ("on_top", "waits"),
    [
        ("feuer-made", True),
        ("luft-made", True),
        ("erde-made", True),  # the press would pass that seat over
        ("luft-maus", False),
        ("feuer-made luft-made", False),
    ],
)
def test_a_card_on_top_holds_a_press_up_only_if_it_may_be_the_movers(on_top, waits):
    table = playing()
    table.put(on_top, "centre1")
    table.hold(3)
    assert (table.moves == "") is waits


def test_or_a_later_seats_if_the_lit_one_presses():
    table = playing(g.ONE, g.TWO)
    table.put("erde-made", "centre1", then=0.3)
    table.press(1)
    table.lift(FOX, then=2)
    assert table.moves == "(push 1), swap 2, knock 1"


def test_or_the_last_movers():
    table = playing()
    table.swap("feuer-made", FOX)
    table.put("feuer-maus", "centre2")
    table.hold(3)
    assert table.moves == "swap 1"


def test_the_next_seats_press_waits_a_moment_for_a_swap_that_is_not_yet_seen():
    table = playing()
    table.press(2, then=0.4)
    assert table.hint is None
    table.wait(0.1)
    assert table.hint
    table.press(3, then=0.1)
    assert table.hint.seat == 3


def test_a_press_waits_briefly_for_a_reader_that_is_in_doubt():
    table = playing()
    table.unsettled.add("centre1")
    table.press(1, then=0.6)
    assert table.moves == ""
    table.wait(0.2)
    assert table.moves == "knock 1"


def test_a_seat_that_a_swap_would_pass_over_gets_its_press_in_first():
    table = playing()
    table.swap("luft-maus", ELEMENT, then=0.1)
    table.press(2, 2, then=0.1)
    assert table.hint == Hint(Ask.KNOCK_OUT_OF_TURN, seat=2)
    table = playing()
    table.swap("erde-made", PULP, then=0.1)
    table.press(1, then=1)
    assert table.moves == "knock 1, swap 2"


def test_unless_its_press_is_also_the_next_move_after_that_swap():
    table = playing(g.ONE, g.TWO)
    table.swap("erde-made", PULP, then=0.1)
    table.press(1, then=1)
    assert table.moves == "(push 1), swap 2, knock 1"


def test_one_spoilt_poll_keeps_no_press_waiting():
    table = playing()
    table.down(1, 0.1)
    table.unsettled.add("centre1")
    table.up(1, then=0.05)
    assert table.moves == "knock 1"
