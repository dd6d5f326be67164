"""A swap after the end of the round is asked back."""

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from tests.referee.table import (
    ELEMENT,
    FOX,
    LAST_SWAP,
    PULP,
    SCHNAPP_BY_2,
    UNREAD,
    asking,
    last_swap,
    playing,
    schnapp,
    swapped,
)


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
