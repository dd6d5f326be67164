"""Guests at a shared reader, as untidy as people are: slow, late, and leaving cards lying."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Stage
from tests.referee.table import (
    FOX,
    HANDS,
    NO_PAD_AT_1,
    ONE_READER,
    PADS,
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


def show_until_the_tick(table, cards, place="centre1"):
    """As the manual says. After 3 s without a tick, the player goes on to the next card."""
    for card in cards.split():
        ticks = len(table.told(e.CardRead))
        table.put(card, place, then=0.1)
        for _ in range(30):
            if len(table.told(e.CardRead)) == ticks:
                table.wait(0.1)
        table.lift(card, then=0.5)


def pile_up(table, cards, place="centre1"):
    for card in cards.split():
        table.put(card, place, then=1.5)


def test_a_card_that_lay_on_the_one_reader_at_the_last_verdict_can_be_shown():
    table = starter()
    table.claim(2, g.TWO)
    table.claim(3, g.THREE)
    table.put(g.ONE, "centre1", then=5)  # it lies there while people read the verdict
    table.gather(then=40)
    table.press(2, then=10)
    hands = {1: g.TWO, 2: g.FOUR, 3: "erde-habicht erde-schlange luft-wiesel"}
    for seat in (1, 2, 3):
        show_until_the_tick(table, hands[seat])
        table.press(seat, then=4)
    assert len(table.told(e.RoundEnded)) == 2


def test_a_guest_can_show_a_card_taken_from_the_pile_when_a_slot_is_dead():
    table = playing(*UNREAD, readers=(*CENTRE[:2], "seat2", "seat3"))
    table.swap("feuer-made", FOX, then=4)
    table.hold(1)
    table.press(2, 3, 1, then=2)
    hands = swapped(("feuer-made", FOX))
    table.show_all({2: hands[2], 3: hands[3]})
    show_until_the_tick(table, hands[1], "centre2")
    table.press(1, then=4)
    assert table.told(e.RoundEnded)


def test_the_first_hand_can_be_laid_again_after_a_late_press():
    table = starter()
    pile_up(table, g.ONE)
    table.wait(11)
    table.press(1)
    table.lift(g.ONE, then=5)
    show_until_the_tick(table, g.ONE)
    table.press(1)
    assert table.called == [2, 3]


def test_hands_can_be_laid_as_before_after_show_and_score_again():
    table = starter()
    for again in (False, True):
        for seat, cards in HANDS.items():
            pile_up(table, cards)
            table.press(seat)
            table.gather(then=2)
        assert table.has_scored()
        assert again or table.sends(c.ScoreAgain(), then=2)


def test_a_card_that_was_tapped_three_times_can_still_be_shown():
    table = starter()
    table.claim(3, g.THREE)
    table.show("centre1", "feuer-made feuer-made feuer-made", 0.8)
    table.wait(5)
    show_until_the_tick(table, g.ONE)
    table.press(1)
    assert table.called == [2]


def test_a_guests_hand_that_lay_on_the_pile_in_the_last_lap_can_be_shown_again():
    table = knocked(*UNREAD, readers=NO_PAD_AT_1)
    table.put(g.ONE, "centre2")  # the knocker throws the hand on the pile
    table.swap("erde-made", FOX, then=3)
    table.swap("luft-maus", "erde-pulp", then=5)
    hands = swapped(("erde-made", FOX), ("luft-maus", "erde-pulp"))
    table.show_all({2: hands[2], 3: hands[3]})
    table.wait(4)
    for _ in range(3):
        if not table.told(e.RoundEnded):
            table.lift(g.ONE, then=1)
            show_until_the_tick(table, g.ONE, "centre2")
            table.press(1, then=4)
    assert table.told(e.RoundEnded)


def test_a_guest_whose_hand_lies_in_place_of_the_pile_is_told_to_lay_it_singly():
    table = guests(2, 3)
    table.gather(then=2)
    table.put(g.ONE, "centre2", then=1.5)
    table.press(1, then=6)
    table.lift(g.ONE, then=5)
    show_until_the_tick(table, g.ONE, "centre2")
    table.press(1, then=11)
    assert table.has_scored()


def test_a_guests_press_after_4_s_does_not_end_in_exchanged_hands():
    table = asking("", "", readers=NO_PAD_AT_1)
    table.show(2, g.ONE)
    table.wait(4)
    table.press(1)  # too late for a pad's first hand
    table.show(2, g.TWO)
    table.press(1, then=3)  # seat 1 is still called
    assert table.losers is None or table.has_scored({1: g.ONE, 2: g.TWO})


def test_a_guests_press_claims_the_centre_and_not_a_neighbours_own_showing():
    table = asking(*UNREAD, readers=(*CENTRE, "seat2"))
    table.show("centre2", g.ONE)
    table.wait(1.5)
    table.show(2, g.TWO)
    table.press(1)
    assert table.called == [3]


def test_cards_get_a_tick_on_the_one_reader_after_a_knock_on_wood():
    table = starter()
    table.wait(20)
    table.show("centre1", g.ONE)
    assert len(table.told(e.CardRead)) == 3


def test_the_dealers_first_hand_left_lying_does_not_spoil_the_next_seats():
    table = starter()
    table.put(g.THREE, "centre1")
    table.press(3)
    table.put(g.ONE, "centre1")
    table.press(1)
    assert table.public.stage is Stage.SHOWDOWN


def test_a_knock_after_a_swap_of_three_on_the_one_reader_does_not_claim_the_pile():
    table = starter()
    table.put(g.PILE, "centre1", then=15)
    table.lift(g.PILE)
    table.put(g.ONE, "centre1", then=5)
    table.press(2, then=3)
    table.gather(then=2)
    table.claim(1, g.PILE)
    table.claim(3, g.THREE)
    assert table.losers is None or table.has_scored({1: g.PILE, 2: g.TWO, 3: g.THREE})


def test_the_last_seats_press_4_s_after_its_cards_leaves_the_verdict_standing():
    table = starter()
    table.claim(3, g.THREE)
    table.claim(2, g.TWO)
    table.show("centre1", g.ONE)
    table.wait(4)
    table.press(1, then=2)
    assert table.public.verdict


def test_the_knocker_of_two_need_not_show_again_when_the_pile_is_gathered():
    table = knocked("", "")
    table.wait(2)
    table.show(1, g.ONE)
    table.wait(2)  # seat 2 pushes aloud
    table.lift(g.PILE, then=2)
    table.show(2, g.TWO)
    table.wait(12)
    table.press(2, then=5)
    assert table.has_scored({1: g.ONE, 2: g.TWO})


def test_the_last_players_swap_of_three_is_not_the_guests_hand():
    table = knocked(*UNREAD, readers=NO_PAD_AT_1)
    table.put(g.ONE, "centre2", then=3)  # the knocker lays the hand on the pile
    table.swap("erde-made", FOX, then=6)
    taken = "erde-made wasser-element erde-pulp"
    for gave, took in zip(g.THREE.split(), taken.split(), strict=True):
        table.swap(gave, took)
    hands = {1: g.ONE, 2: f"wasser-fee wasser-gnom {FOX}", 3: taken}
    table.show_all({2: hands[2], 3: hands[3]})
    table.wait(5)
    assert table.losers is None or table.has_scored(hands)


def test_a_hand_that_lies_face_down_on_the_pile_is_not_named_by_a_swap_of_three():
    table = knocked(*UNREAD, readers=NO_PAD_AT_1)
    table.put(g.ONE, "centre2", then=1.5)
    table.press(1)
    table.swap(g.TWO, g.PILE, then=2)
    assert not table.has_named(g.ONE)


def test_cards_that_were_laid_before_another_seats_press_do_not_fill_up_a_hand():
    table = guests(2)
    table.show("centre1", "luft-maus")  # the reader hears only one card of seat 3
    table.press(3)
    table.show("centre1", "feuer-made feuer-maus")
    table.press(1)
    assert table.called == [1, 3]


def test_a_press_for_a_card_that_may_be_the_piles_is_answered_with_a_hint():
    table = playing(*UNREAD, readers=(*CENTRE[:2], "seat2", "seat3"))
    table.swap("feuer-made", FOX, then=4)
    table.finish()
    table.put(f"{FOX} feuer-maus luft-wiesel", "centre2")
    table.press(1)
    assert table.hint == Hint(Ask.LAY_SINGLY, seat=1)


def test_a_first_hand_that_lies_is_claimed_by_a_press_after_4_s():
    table = starter()
    table.press(2, then=10)
    table.put(g.ONE, "centre1", then=4)
    table.press(1)
    assert table.called == [2, 3]


def test_a_refused_first_hand_does_not_go_to_the_other_seat():
    table = gathering(2, readers=ONE_READER)
    table.press(1, then=10)
    table.put(g.ONE, "centre1", then=4)
    table.press(1)
    table.lift(g.ONE, then=1)
    table.press(2)  # its LED is still lit, so it pushes
    table.put(g.TWO, "centre1", then=2)
    assert table.has_scored({1: g.ONE, 2: g.TWO})


def test_the_dealer_may_show_first_after_a_knock_on_wood():
    table = starter()
    table.wait(20)
    for seat in (3, 1, 2):
        table.put(HANDS[seat], "centre1")
        table.press(seat)
        table.lift(HANDS[seat], then=2)
    assert table.has_scored()


def test_a_guest_may_leave_the_third_card_lying_after_the_pile_was_gathered():
    table = guests(2, 3)
    table.wait(2)
    table.lift(g.PILE, then=1)
    table.show("centre1", "feuer-made feuer-maus")
    table.put("luft-wiesel", "centre1")
    table.press(1, then=12)
    assert table.has_scored()


def test_a_slow_guest_may_leave_the_third_card_lying():
    table = starter()
    table.claim(2, g.TWO)
    table.show("centre1", "feuer-made feuer-maus", 4.5)
    table.put("luft-wiesel", "centre1")
    table.press(1)
    assert table.called == [3]


def test_a_guest_who_lays_the_cards_singly_when_told_to_is_counted():
    table = playing(*UNREAD, readers=(*CENTRE[:2], "seat2", "seat3"))
    table.swap("feuer-made", FOX, then=4)
    table.finish()
    hands = swapped(("feuer-made", FOX))
    table.show_all({2: hands[2], 3: hands[3]})
    table.put(hands[1], "centre2", then=2)
    table.press(1, then=2)  # "lift your cards and lay them singly"
    table.lift(hands[1], then=4.5)
    table.claim(1, hands[1], "centre2")
    table.wait(8)
    assert table.told(e.RoundEnded)


def test_a_last_player_who_alone_had_shown_may_have_taken_the_pile_that_has_gone():
    table = knocked("", "")
    table.wait(2)  # seat 2 pushes aloud
    table.show(2, g.TWO)
    table.wait(2)
    table.lift(g.PILE, then=2)
    table.show(1, g.ONE)
    table.wait(12)
    table.press(2, then=5)
    assert (table.losers, table.called) == (None, [2])


def test_the_deck_on_a_lone_slot_after_the_shuffle_does_not_start_play():
    table = gathering(readers=(CENTRE[0], *PADS))
    table.press(3, then=2)
    table.put(FOX, "centre1", then=2)
    table.lift(FOX)
    assert table.public.stage is Stage.DEAL


def test_an_unclaimed_hand_on_the_pile_is_not_named_by_a_swap_of_three():
    table = knocked(*UNREAD, readers=NO_PAD_AT_1)
    table.wait(2)
    table.put(g.ONE, "centre2", then=3)  # face down
    table.swap(g.TWO, g.PILE, then=3)
    assert not table.has_named(g.ONE)


def test_a_hand_that_once_rested_on_its_pad_can_be_shown_after_the_gathering():
    table = knocked(*UNREAD)
    table.put(g.TWO, 2, then=1.5)
    table.lift(g.TWO, then=2)
    table.swap("luft-maus", FOX, then=2)
    hands = swapped(("luft-maus", FOX))
    table.lift("luft-maus wasser-element erde-pulp")
    table.show_all(hands)
    table.wait(12)
    table.press(1, then=3)
    assert table.has_scored(hands)


def test_a_pile_that_was_laid_and_buried_in_the_dark_is_no_hand_when_it_comes_up():
    table = knocked(*UNREAD, readers=NO_PAD_AT_1)
    table.gather(then=0)
    table.restart(then=12)
    table.show_all({2: g.TWO, 3: g.THREE})
    table.lay(g.STOCK)
    table.press(1, then=2)
    assert table.losers is None


def test_a_guests_answer_does_not_claim_the_schnapp_that_another_has_thrown_down():
    table = playing(*UNREAD, readers=NO_PAD_AT_1)
    table.lay(g.SCHNAPP, then=5)
    assert table.hint == Hint(Ask.ROUND_OVER)
    table.press(1)
    assert table.unsure == [1, 2, 3]


@pytest.mark.parametrize("thinks", [0.3, 4])
def test_a_discard_and_two_cards_that_are_thrown_on_it_are_no_hand(thinks):
    table = playing(*UNREAD, readers=(*CENTRE[:2], "seat1", "seat2"))
    table.press(1, 2)
    table.lift(FOX, then=thinks)
    table.put("luft-maus", "centre1", then=2.9)
    table.lay("erde-habicht erde-schlange", then=2)  # the third lands where no reader is
    table.press(3)
    table.show_all({1: g.ONE, 2: g.TWO})
    table.wait(3)
    assert table.losers is None


def test_a_guest_who_was_not_heard_in_the_centre_does_not_get_the_hand_from_a_lent_pad():
    table = guests(3)
    table.show(3, g.ONE)
    table.show("centre1", "wasser-fee wasser-gnom", 0.8)  # the third is not heard
    table.wait(3)
    table.press(2)
    assert 2 in table.unsure


def test_a_pile_card_that_was_buried_at_the_end_comes_up_in_no_hand():
    table = knocked(*UNREAD, readers=(*CENTRE, "seat2", "seat3"))
    table.press(2)
    table.lift(PULP, then=0)
    table.put("feuer-made", "centre1", then=1)  # a third card silences the last slot
    table.put("feuer-maus", "centre2", then=1)
    table.press(3, then=5)
    table.show_all({2: g.TWO, 3: g.THREE})
    table.lift("feuer-maus", then=4)
    table.show("centre2", "feuer-maus", 0.8)
    table.put(PULP, "centre3", then=0)
    table.put("luft-wiesel", "centre1", then=6)
    assert table.losers is None
