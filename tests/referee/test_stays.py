"""What a weak reader tells of the centre by itself is never a guest's hand, nor in its way."""

from schnapp_table.datatypes.inputs import CENTRE
from tests.referee.table import (
    FOX,
    NO_PAD_AT_1,
    PULP,
    UNREAD,
    asking,
    guests,
    knocked,
    playing,
    starter,
    swapped,
)
from tests.rules import games as g

PART_BLIND = (*CENTRE[:2], "seat2", "seat3")


def flicker(table, card, times, slot="centre1"):
    for _ in range(times):
        table.lift(card, then=0.6)
        table.put(card, slot, then=0.6)


def test_a_card_that_comes_and_goes_does_not_complete_two_others():
    table = starter()
    table.claim(2, g.TWO)
    table.show("centre1", "feuer-made feuer-maus")
    flicker(table, FOX, 3)
    table.press(1)
    assert table.called == [1, 3]


def test_a_hand_can_be_shown_beside_a_card_that_comes_and_goes():
    table = asking(*UNREAD, readers=PART_BLIND)
    table.show_all({2: g.TWO, 3: g.THREE})
    flicker(table, FOX, 3)
    for card in g.ONE.split():
        table.show("centre2", card)
        flicker(table, FOX, 1)
    table.press(1)
    assert table.has_scored()


def test_a_guest_who_took_the_whole_pile_unheard_shows_it_card_by_card():
    table = knocked(*UNREAD, readers=NO_PAD_AT_1)
    table.gather(then=11)  # the packet that was given for it silences its slot
    table.show_all({2: g.TWO, 3: g.THREE})
    table.show("centre1", g.PILE)
    table.press(1, then=11)
    assert table.has_scored({1: g.PILE, 2: g.TWO, 3: g.THREE})


def test_a_card_that_has_lain_on_an_unwatched_centre_counts_only_for_a_brief_visit():
    table = playing(*UNREAD, readers=PART_BLIND)
    table.lift(FOX, then=5)  # a heap has silenced it
    table.finish()
    table.show_all({2: g.TWO, 3: g.THREE})
    table.show("centre2", "feuer-made feuer-maus")
    table.put(FOX, "centre1", then=2.5)
    table.press(1)
    assert (table.losers, table.called) == (None, [1])


def test_a_swap_just_before_the_end_is_no_start_of_a_showing():
    table = knocked(*UNREAD, readers=PART_BLIND)
    table.press(2)
    table.restart()
    table.put("feuer-gnom", "centre2", then=1)
    table.press(3)
    table.put("feuer-made", "centre1", then=0)
    table.put("feuer-maus", "centre2", then=0.6)
    table.show_all({2: g.TWO, 3: g.THREE})
    table.wait(3)
    assert (table.losers, table.called) == (None, [1])


def test_cards_that_nobody_has_claimed_lapse():
    table = guests(2)
    table.show("centre1", g.ONE)
    table.wait(11)
    table.press(3)
    assert table.called == [1, 3]


def test_a_card_that_has_moved_on_to_a_pad_is_not_claimed_from_the_centre():
    table = guests(2)
    table.show("centre1", g.ONE)
    table.show(2, "feuer-made")
    table.wait(3)
    table.press(3)
    assert 3 in table.unsure


def test_a_schoepfung_on_a_lent_pad_waits_for_the_guests_press():
    table = knocked("", g.TWO, readers=NO_PAD_AT_1)
    table.swap("erde-made", PULP, then=0.8)
    hand = swapped(("erde-made", PULP))[2]
    table.show(2, hand)
    table.show(2, g.ELEMENTS)
    table.wait(2.5)
    table.press(1, then=11)
    assert table.has_scored({1: g.ELEMENTS, 2: hand})
