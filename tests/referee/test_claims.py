"""A seat without a working pad shows on any reader, and the cards count for who presses."""

from itertools import permutations

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.rules.verdict import Reason
from tests.referee.table import (
    FOX,
    HANDS,
    NO_PAD_AT_1,
    ONE_READER,
    PULP,
    UNREAD,
    asking,
    gathering,
    guests,
    knocked,
    playing,
    starter,
    swapped,
)
from tests.rules import games as g


@pytest.mark.parametrize("knocks", [(), (2,)], ids=["on wood", "by button"])
@pytest.mark.parametrize("order", list(permutations(HANDS)), ids=str)
def test_on_one_reader_a_round_is_a_knock_and_a_claim_by_each_seat_in_any_order(order, knocks):
    table = starter()
    table.press(*knocks, then=5)
    for seat in order[:2]:
        table.claim(seat, HANDS[seat])
        assert table.public.stage is Stage.SHOWDOWN and seat not in table.called
    assert not table.has_named(" ".join(HANDS.values()))
    table.claim(order[2], HANDS[order[2]])
    assert table.has_scored() and not table.told(e.Hinted)


def test_there_every_other_press_only_moves_the_led():
    table = starter()
    table.hold(1, 3)
    assert table.state.lit == {1}
    table.press(2, 1)
    assert (table.public.knocker, table.losers, table.told(e.Hinted)) == (2, None, [])


def test_each_card_is_ticked_and_counted_once():
    table = guests()
    table.show("centre1", "feuer-made feuer-made feuer-maus")
    assert (table.public.unclaimed, table.told(e.CardRead)) == (2, [e.CardRead(None)] * 2)
    assert table.meaning(1) is Action.NOTHING and table.called == [1, 2, 3]
    table.show("centre1", "luft-wiesel")
    assert table.meaning(1) is Action.CLAIM
    assert (table.public.unclaimed, table.called) == (0, [2, 3])


def test_the_last_hand_needs_no_press_and_one_just_after_the_verdict_does_nothing():
    table = starter()
    table.claim(2, g.TWO)
    table.claim(3, g.THREE)
    table.show("centre1", g.ONE)
    assert table.has_scored()
    before = table.public
    table.press(1)
    assert table.public == before


def test_a_schnapp_is_declared_by_claiming_it():
    table = starter()
    for seat, cards in (hands := {2: g.SCHNAPP, 1: g.ONE, 3: g.THREE}).items():
        table.claim(seat, cards)
    assert table.has_scored(hands) and table.public.verdict.reason is Reason.SCHNAPP


def test_cards_may_pile_up_on_the_reader_until_they_are_claimed():
    table = starter()
    for seat, cards in HANDS.items():
        for card in cards.split():
            table.put(card, "centre1")
        table.press(seat)
        table.lift(cards)
    assert table.has_scored()


def test_a_hand_that_the_wrong_seat_has_claimed_is_claimed_again():
    table = guests()
    table.claim(2, g.ONE)
    table.claim(1, g.ONE)
    assert table.called == [2, 3]
    table.claim(2, g.TWO)
    table.claim(3, g.THREE)
    assert table.has_scored()


def test_claims_outlast_a_power_cut():
    table = starter()
    table.claim(3, g.THREE)
    table.restart()
    assert table.called == [1, 2]
    table.claim(2, g.TWO)
    table.claim(1, g.ONE)
    assert table.has_scored()


@pytest.mark.parametrize("order", [(1, 3), (3, 1)], ids=str)
@pytest.mark.parametrize("place", ["centre2", 2, 4], ids=["pile", "neighbour", "free seat"])
def test_any_reader_will_do_and_a_neighbour_keeps_its_own_hand(place, order):
    table = guests(2, 4)
    assert (table.called, table.public.on_any_reader) == ([1, 3], True)
    for seat in order:
        table.claim(seat, HANDS[seat], place)
    assert table.has_scored()


def test_a_guest_may_show_on_a_neighbours_pad_before_the_neighbour_does():
    table = asking(*UNREAD, readers=NO_PAD_AT_1)
    table.claim(1, g.ONE, place=2)
    assert table.called == [2, 3]
    table.show_all({2: g.TWO, 3: g.THREE})
    assert table.has_scored()


@pytest.mark.parametrize(("place", "needs_press"), [("centre2", False), (2, True)])
def test_the_only_guest_needs_no_press_in_the_centre(place, needs_press):
    table = guests(2, 3)
    table.wait(5)
    assert (table.losers, table.called) == (None, [1])
    table.show(place, g.ONE)
    assert (table.losers is None) is needs_press
    table.press(1)
    assert table.has_scored()


def test_the_pile_is_never_the_guests_hand():
    table = gathering(2, readers=NO_PAD_AT_1)
    table.deal({2: g.TWO}, g.PILE)
    table.press(1, 2)
    table.show(2, g.TWO)
    table.wait(5)
    assert (table.losers, table.called) == (None, [1])


def test_a_seat_whose_pad_dies_while_it_is_called_shows_elsewhere():
    table = asking("", "")
    table.show(2, g.TWO)
    table.fail("seat1")
    assert (table.called, table.public.on_any_reader) == ([1], True)
    table.show("centre3", g.ONE)
    assert table.has_scored({1: g.ONE, 2: g.TWO})


def test_seats_with_a_dead_button_are_named_one_by_one_and_any_press_confirms():
    table = asking(*UNREAD, readers=ONE_READER, pile="")
    table.referee.unplugged = frozenset({1, 3})
    table.claim(2, g.TWO)
    for _ in range(2):
        (seat,) = table.called
        table.claim(2, HANDS[seat])
    assert table.has_scored()


def test_a_guest_may_lay_its_hand_in_the_emptied_centre():
    table = guests(2, 3)
    table.gather(then=6)
    table.lay(g.ONE, then=3)
    assert table.losers is None  # it could be the next pile
    table.press(1)
    assert table.has_scored()


def test_hands_that_are_still_claimed_after_a_schoepfung_do_not_count_in_the_next_round():
    table = starter()
    table.claim(1, g.ELEMENTS)
    table.wait(4)
    table.claim(2, g.TWO)
    table.claim(3, g.THREE)
    table.wait(60)
    table.press(2, then=10)
    table.claim(1, g.FOUR)
    assert len(table.told(e.RoundEnded)) == 1 and table.called == [2, 3]


@pytest.mark.parametrize("seat", [1, 3])
def test_the_first_hand_may_come_slowly(seat):
    table = starter()
    table.press(2, then=8)
    for card in HANDS[seat].split():
        table.show("centre1", card, 1.2)
        table.wait(2.2)
    table.press(seat)
    assert table.public.stage is Stage.SHOWDOWN and seat not in table.called


def test_a_guest_may_show_on_a_pile_that_lacks_a_card():
    table = knocked(readers=NO_PAD_AT_1)
    table.press(2)
    table.lift(PULP, then=4)  # what was given for it lies beside the slot
    table.press(3, 3, then=1)
    hands = swapped(("luft-maus", PULP))
    table.show_all({2: hands[2], 3: hands[3]})
    table.claim(1, g.ONE)
    table.wait(9)
    assert table.has_scored(hands)


def test_three_slow_swaps_on_the_one_reader_are_no_hand():
    table = starter()
    for card in g.ONE.split():
        table.gather(then=1.3)
        table.put(card, "centre1", then=3)
    table.press(2)
    assert table.public.stage is not Stage.SHOWDOWN


def test_a_pile_that_is_heard_again_is_no_hand():
    table = guests(2, 3)
    table.gather(then=3)  # as a weak reader tells it when hands are thrown on the pile
    for card, slot in zip(g.PILE.split(), CENTRE, strict=True):
        table.put(card, slot)
    table.press(1, then=3)
    assert table.losers is None


def test_a_guest_who_has_swapped_last_may_take_the_shown_cards_back():
    table = playing(*UNREAD, readers=NO_PAD_AT_1)
    table.hold(1)
    table.press(2, 3)
    hands = swapped(("feuer-made", FOX))
    table.show_all({2: hands[2], 3: hands[3]})
    table.swap("feuer-made", FOX, then=2)
    table.show("centre2", hands[1], 1.0)
    table.wait(9)
    assert table.has_scored(hands)


def test_the_first_hand_may_come_at_an_uneven_pace():
    table = starter()
    for card, pause in zip(g.ONE.split(), (2.4, 0.6, 0.3), strict=True):
        table.show("centre1", card, 0.8)
        table.wait(pause)
    table.press(1)
    assert table.called == [2, 3]


def test_a_hold_after_a_swap_of_three_on_the_one_reader_claims_nothing():
    table = starter()
    table.press(3, then=3)
    table.put(g.ONE, "centre1")
    table.hold(1)
    assert table.public.turn == 2 and not table.called


def test_the_seat_that_is_named_stays_named_while_it_shows():
    table = asking(*UNREAD, readers=(*CENTRE, "seat2"))
    table.referee.unplugged = frozenset({1, 3})
    table.show(2, g.TWO)
    table.wait(4)
    table.claim(2, g.THREE, place=2)  # by mistake, for seat 1
    table.wait(4)
    assert table.called == [3]
    table.claim(2, g.THREE, place=2)
    assert table.called == [1]


def test_a_card_that_lies_on_under_those_that_are_shown_is_no_part_of_the_hand():
    table = starter()
    table.claim(2, g.TWO)
    table.put(FOX, "centre1")  # it was silenced by a heap until now
    table.show("centre1", "feuer-made feuer-maus")
    table.press(1)
    assert table.called == [1, 3]


def test_a_press_that_the_table_has_asked_for_claims_nothing_for_a_dead_button():
    table = knocked(*UNREAD, readers=(*CENTRE, "seat1", "seat3"))
    table.referee.unplugged = frozenset({2})
    table.swap("erde-made", FOX, then=4)
    table.swap("luft-maus", PULP, then=4)
    table.sends(c.SetTurn(3))
    table.swap(PULP, "luft-maus", then=4)
    table.show_all({1: g.ONE, 3: g.THREE})
    table.wait(1)
    assert table.hint.ask is Ask.LAST_PLAYER_PRESS
    table.press(3)
    assert (table.public.stage, table.called) == (Stage.SHOWDOWN, [2])


def test_cards_that_took_each_others_place_on_the_one_reader_are_no_hand():
    table = starter()
    table.put("feuer-made feuer-maus", "centre1")
    table.lift("feuer-made feuer-maus")
    table.put(FOX, "centre1")
    table.press(2)
    assert table.public.stage is not Stage.SHOWDOWN


def test_a_guests_card_that_was_taken_for_the_pile_counts_when_it_is_shown_again():
    table = guests(2, 3)
    table.swap("feuer-made", FOX, then=0)  # in fact, the hand was thrown in while the power was off
    table.restart(then=5)
    table.lift(f"feuer-made {PULP}", then=5)
    for _ in range(2):
        table.claim(1, g.ONE)
        table.wait(5)
    table.press(1, then=10)
    assert table.has_scored()


def test_cards_that_come_and_go_by_themselves_are_no_hand_without_a_press():
    table = asking(*UNREAD, readers=(*CENTRE[:2], "seat2", "seat3"))
    table.put("feuer-made feuer-maus", "centre2")
    table.lift(FOX, then=5)
    for _ in range(3):  # the pile's weak card, beside two of a hand that was thrown in
        table.lift(FOX, then=1)
        table.put(FOX, "centre1", then=1.5)
    table.show_all({2: g.TWO, 3: g.THREE})
    table.wait(3)
    assert (table.losers, table.called) == (None, [1])


def test_a_schnapp_that_one_seat_throws_on_the_pile_is_not_claimed_by_another():
    table = playing(g.ONE, g.SCHNAPP, "", face_up=False)
    table.fail("seat3")
    table.lay(g.SCHNAPP, then=1.5)
    table.press(3, then=4)
    assert 3 in table.unsure


def test_cards_that_are_held_near_the_reader_now_and_then_are_not_claimed_by_a_push():
    table = starter()
    for card in g.ONE.split():
        table.show("centre1", card, 0.45)
        table.wait(4)
    assert table.meaning(1, held=True) is Action.PUSH


def test_cards_that_lay_on_a_slot_while_the_pile_was_taken_are_no_hand():
    table = playing(*UNREAD, readers=CENTRE[:2])
    table.show("centre2", "luft-made")
    table.put("luft-fee", "centre2")
    table.put("luft-maus", "centre2", then=4)
    table.gather()
    table.press(2)
    assert not table.game.over


def test_a_press_that_was_kept_waiting_claims_no_cards_that_came_after_it():
    table = knocked(*UNREAD, readers=NO_PAD_AT_1)
    table.put("luft-made", "centre1", then=0.2)  # so the press waits for a swap to be whole
    table.press(2, 3, 1, then=0.3)
    table.wait(1.2)
    table.lay_open({2: g.TWO}, then=4)
    assert table.game.shown == {2: g.hand(g.TWO)}


def test_a_hand_that_a_lender_has_had_to_show_again_is_no_guests():
    table = guests(2)
    table.wait(4)
    table.press(1)  # nothing was heard, so it may have been the hand on pad 2
    table.claim(1, g.ONE, place=2)
    table.show(2, g.TWO)
    table.wait(4)
    table.press(3)
    assert table.called == [3]


@pytest.mark.parametrize("outage", ["none", "power", "reader"])
def test_a_card_that_stays_on_a_reader_after_an_outage_may_end_an_amended_swap(outage):
    table = starter()
    table.press(1)
    if outage == "power":
        table.restart()
    elif outage == "reader":
        table.fail("centre1", then=2)
        table.mend("centre1")
    table.show("centre1", "wasser-fee wasser-gnom", 0.8)
    table.put("erde-made", "centre1")
    table.press(2)
    assert bool(table.game.shown) is (outage == "none")
