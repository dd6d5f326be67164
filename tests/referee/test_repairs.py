"""The one step that the table names to put the centre right, and when."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.rules.games import parse_card
from tests.referee.table import ELEMENT, FOX, PULP, playing
from tests.rules import games as g


def naming(ask, name, seat=None):
    return Hint(ask, seat, parse_card(name))


def hint_after(seconds, table):
    """There is none before that."""
    table.wait(seconds - 0.1)
    assert table.hint is None
    table.wait(0.5)
    return table.hint


@pytest.mark.parametrize(
    ("face_up", "hint"), [(True, naming(Ask.PUT_BACK, FOX)), (False, Hint(Ask.LAY_PILE))]
)
def test_a_player_may_hold_a_centre_card_for_ten_seconds(face_up, hint):
    table = playing(face_up=face_up)
    table.lift(FOX, then=0)
    assert hint_after(10, table) == hint


def test_a_centre_card_on_a_pad_asks_that_seat_for_a_card():
    table = playing()
    table.put(FOX, 2, then=0)
    assert hint_after(3, table) == Hint(Ask.LAY_A_CARD, seat=2)


def test_two_cards_on_one_slot_are_to_be_spread():
    table = playing()
    table.put(FOX, "centre3", then=0)
    assert hint_after(3, table) == Hint(Ask.SPREAD, slot=3)
    table.lift(FOX)
    table.put("feuer-made", "centre2", then=0)
    assert hint_after(3, table) == Hint(Ask.SPREAD, slot=2)


def test_a_swap_of_two_is_to_become_one_or_three():
    table = playing()
    table.swap("feuer-made feuer-maus", f"{FOX} {PULP}", then=0)
    assert hint_after(3, table) == naming(Ask.ONE_OR_THREE, FOX, seat=1)


def test_a_card_on_top_is_to_be_taken_back_unless_hands_are_being_laid_open():
    table = playing()
    table.put("erde-made", "centre3", then=0)
    assert hint_after(10, table) == Hint(Ask.TAKE_BACK, seat=2, slot=3)
    table.press(1)
    assert table.moves == "knock 1" and table.hint is None


def test_two_were_taken_and_one_was_laid():
    table = playing()
    table.lift(f"{FOX} {PULP}")
    table.put("feuer-made", "centre1", then=0)
    assert hint_after(10, table) == naming(Ask.PUT_BACK, PULP)


def test_after_an_undo_the_repair_is_named_at_once():
    table = playing()
    table.swap("feuer-made", FOX)
    table.sends(c.Undo())
    assert (table.hint, table.public.turn) == (naming(Ask.PUT_BACK, FOX), 1)
    table.put(FOX, "centre2")
    assert table.hint.slot == 1
    table.lift("feuer-made")
    assert table.hint is None


def test_a_card_that_drops_out_for_the_third_time_is_to_be_nudged_once():
    table = playing()
    for _ in range(3):
        assert table.hint is None
        table.lift(PULP, then=3)
        table.put(PULP, "centre3", then=0.3)
    table.wait(9.5)
    assert table.hint == Hint(Ask.NUDGE, slot=3)
    table.lift(PULP)
    table.put(PULP, "centre3")
    assert table.hint is None


def test_no_card_is_asked_for_with_a_reader_away():
    table = playing()
    table.fail("centre2")
    table.lift(FOX, then=11)
    assert table.hint is None


def test_a_card_from_the_stock_is_never_named():
    table = playing()
    table.put("luft-made", "centre2", then=0)
    assert hint_after(3, table) == Hint(Ask.TAKE_AWAY, slot=2)
    table.lift(ELEMENT, then=4)
    assert table.hint == naming(Ask.PUT_BACK, ELEMENT) and not table.has_named("luft-made")


def test_what_is_left_of_the_old_pile_is_to_go():
    table = playing()
    table.hold(1, 2, 3)
    table.lay(g.STOCK, then=0)
    assert hint_after(3, table) == Hint(Ask.OLD_PILE)
    table.lift(f"{FOX} {PULP} luft-fee", then=4)
    assert table.hint == naming(Ask.REPLACE, ELEMENT)


def test_a_card_that_is_left_on_a_neighbours_pad_is_pointed_out():
    table = playing()
    table.put("feuer-made", 2, then=0)
    assert hint_after(3, table) == Hint(Ask.STRAY_CARD, seat=2)
