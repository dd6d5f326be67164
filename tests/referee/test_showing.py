"""Hands that were not watched are shown, each on its own pad."""

import pytest

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.rules.verdict import Reason
from tests.referee.table import (
    ELEMENT,
    FOX,
    HANDS,
    PULP,
    UNREAD,
    asking,
    gathering,
    knocked,
    playing,
    swapped,
)
from tests.rules import games as g
from tests.rules.games import hand


def test_each_shown_card_is_ticked_and_counted_but_not_named():
    table = asking(*UNREAD)
    assert (table.called, table.state.lit, table.referee.focus) == (
        [1, 2, 3],
        {1, 2, 3},
        Focus.PADS,
    )
    table.show(2, "erde-made erde-made wasser-fee")
    table.put(g.ONE, 1)
    assert table.told(e.CardRead)[:3] == [e.CardRead(2), e.CardRead(2), e.CardRead(1)]
    assert (table.public.cards_read[2], table.called, table.state.lit) == (2, [2, 3], {2, 3})
    assert not table.has_named(f"{g.ONE} {g.TWO}")


def test_what_was_shown_after_the_end_outlasts_a_power_cut():
    table = asking("", "")
    table.show(1, g.ONE)
    table.show(2, "erde-made wasser-fee")
    table.restart()
    assert (table.called, table.public.cards_read[2]) == ([2], 2)
    table.show(2, "wasser-gnom")
    table.wait(2)
    assert table.has_scored({1: g.ONE, 2: g.TWO})


def test_a_card_that_only_passes_over_the_pad_is_not_shown():
    table = asking("", "")
    table.show(1, g.ONE, 0.2)
    assert (table.public.cards_read[1], table.told(e.CardRead)) == (0, [])


@pytest.mark.parametrize("wrong", ["luft-made", "luft-made luft-fee", g.STOCK])
def test_a_fourth_card_starts_the_showing_again(wrong):
    table = asking("", "")
    table.show(1, wrong)
    table.wait(3)
    table.show(1, g.ONE)
    table.show(2, g.TWO)
    assert table.has_scored({1: g.ONE, 2: g.TWO})


def test_a_card_stops_counting_when_it_is_read_on_another_pad():
    table = asking(*UNREAD)
    table.show(1, "feuer-made feuer-maus erde-made")
    table.show_all({2: g.TWO, 3: g.THREE})
    assert (table.called, table.public.cards_read[1]) == ([1], 2)
    table.show(1, g.ONE)
    assert table.has_scored()


def test_a_hand_that_was_shown_in_play_counts_until_one_of_its_cards_is_swapped():
    table = playing(*UNREAD)
    table.swap("feuer-made", FOX)
    table.show_all(hands := swapped(("feuer-made", FOX)))
    table.swap("erde-made", PULP)
    table.finish()
    assert 2 in table.called
    table.show_all(hands := swapped(("erde-made", PULP), hands=hands))
    assert table.has_scored(hands)


def test_a_shown_hand_may_be_thrown_on_the_pile():
    table = asking("", "")
    table.show(1, g.ONE)
    table.put(g.ONE, "centre1", then=3)
    table.show(2, g.TWO)
    assert table.has_scored({1: g.ONE, 2: g.TWO})


def test_cards_that_were_read_before_the_first_pile_are_no_showing():
    table = playing(g.ONE, g.TWO, "")
    table.finish()
    assert table.called == [1, 2, 3]


@pytest.mark.parametrize("before", [True, False], ids=["before the gap", "in the gap"])
def test_showings_in_play_lapse_if_the_centre_goes_unwatched(before):
    table = knocked("", "")
    hands = {1: g.ONE, 2: g.TWO}
    table.show_all(hands if before else {})
    table.fail("centre2", then=2)
    table.show_all({} if before else hands)
    table.wait(4)
    table.press(2, then=2)
    assert table.called == [1, 2]


def test_on_an_unwatched_centre_a_showing_counts_if_it_ends_the_round():
    table = playing()
    table.fail("centre2", then=2)
    table.swap("erde-made", ELEMENT, then=5)
    assert table.public.stage is Stage.PLAY
    hands = swapped(("erde-made", ELEMENT))
    table.show(2, hands[2])
    assert table.called == [1, 3]
    table.show_all({1: g.ONE, 3: g.THREE})
    assert table.has_scored(hands) and table.public.verdict.reason is Reason.SCHNAPP


def test_hands_that_lie_open_as_an_unwatched_round_ends_need_not_be_laid_again():
    table = knocked(g.ONE, g.TWO)
    table.fail("centre2", then=2)
    table.lay_open(hands := {1: g.ONE, 2: g.TWO})
    table.press(2)
    assert table.has_scored(hands)


def test_the_old_pile_that_has_rested_on_a_pad_is_not_that_seats_showing():
    table = playing()
    table.hold(1, 2, 3)
    table.swap(g.STOCK, g.PILE)
    table.put(g.PILE, 3, then=2)
    table.lift(g.PILE)
    table.finish()
    table.show_all({1: g.ONE, 2: g.TWO})
    assert table.called == [3]
    table.show(3, g.THREE)
    assert table.has_scored()


def test_a_pile_that_is_gathered_onto_a_pad_is_no_hand():
    table = asking("", "")
    table.show(2, g.TWO)
    table.put(g.PILE, 1, then=15)
    assert table.losers is None


def test_after_a_schoepfung_the_others_are_waited_for_only_while_they_show():
    table = playing(*UNREAD)
    table.show(1, g.ELEMENTS)
    table.show(2, g.TWO)
    assert table.called == [3]
    table.wait(4)
    assert table.losers == (2, 3) and table.public.verdict.hands[2] == hand(g.TWO)


@pytest.mark.parametrize(
    ("held", "reason"), [(False, Reason.DEALER_SCHOEPFUNG), (True, Reason.SCHOEPFUNG)]
)
def test_only_the_players_know_whether_a_schoepfung_from_the_dark_was_dealt(held, reason):
    table = playing("", "")
    table.restart()
    table.lay_open({1: g.ONE, 2: g.ELEMENTS}, then=5)
    assert table.hint == Hint(Ask.DEALT_SCHOEPFUNG, seat=2)
    assert table.meaning(1, held) is Action.SHOWDOWN and table.public.verdict.reason is reason


# What the table asks for


def test_each_seat_is_invited_after_its_last_move_while_the_others_play():
    table = playing(*UNREAD)
    assert (table.called, table.unsure, table.hint) == ([], [1, 2, 3], None)
    table.press(1)
    assert (table.called, table.public.turn, table.state.lit) == ([1], 2, {1, 2})
    table.swap("erde-made", PULP)
    assert (table.called, table.public.turn) == ([1, 2], 3)
    hands = swapped(("erde-made", PULP))
    table.show_all({1: hands[1], 2: hands[2]})
    table.press(3)
    assert table.called == [3]
    table.show(3, g.THREE)
    assert table.has_scored(hands)


@pytest.mark.parametrize("read", [(), UNREAD], ids=["watched", "unread"])
@pytest.mark.parametrize("heard", [3, 1], ids=["whole hands", "one card of each"])
def test_a_spoken_last_push_is_asked_for_within_two_seconds_of_the_hands_going_down(read, heard):
    table = knocked(*read)
    table.wait(3)
    table.lay_open({seat: " ".join(cards.split()[:heard]) for seat, cards in HANDS.items()}, then=2)
    assert table.hint == Hint(Ask.LAST_PLAYER_PRESS, seat=3)
    table.press(3)
    table.lay_open()
    assert table.has_scored()


def test_only_the_last_players_press_answers_that_and_a_swap_is_still_allowed():
    table = knocked()
    table.lay_open(then=2)
    table.press(1, 4, then=4)
    assert table.losers is None
    table.swap("luft-maus", PULP, then=9)
    assert table.has_scored(swapped(("luft-maus", PULP)))


def test_a_knock_on_wood_is_asked_for_within_two_seconds_of_the_hands_going_down():
    table = playing()
    table.lay_open(then=2)
    assert table.hint.ask is Ask.KNOCK_NEEDED
    table.press(1, then=2)
    assert table.hint == Hint(Ask.LAST_PLAYER_PRESS, seat=3)
    table.press(3)
    assert table.has_scored()


def test_nothing_is_asked_for_one_hand_on_its_pad():
    table = knocked()
    table.put(g.ONE, 1, then=5)
    assert (table.hint, table.called) == (None, [])


def test_a_seat_whose_pad_hears_nothing_is_told_to_lay_its_cards_singly():
    table = asking("", "")
    table.put(g.ONE, 1, then=4)
    assert table.hint == Hint(Ask.LAY_SINGLY, seat=2)


def test_a_reader_that_can_hear_no_more_cards_is_named():
    table = asking("", "")
    table.put(f"{g.TWO} {g.STOCK}", 2, then=4)
    assert table.hint == Hint(Ask.CROWDED, part="seat2")


def test_a_card_that_was_read_before_an_unheard_swap_completes_no_hand():
    table = knocked(*UNREAD)
    table.show(2, "erde-made")
    table.lift(PULP, then=2)  # the Maggot is given for it, and lies where no reader hears it
    table.show(2, "wasser-fee wasser-gnom")
    table.show_all({1: g.ONE, 3: g.THREE})
    table.press(2, 3, 3, then=9)
    assert table.losers is None and 2 in table.called


def test_a_card_that_rested_on_a_pad_long_ago_does_not_fill_up_its_showing():
    table = playing(*UNREAD)
    table.show(2, "feuer-made")
    table.wait(8)
    table.finish()
    table.show(2, "wasser-fee wasser-gnom")
    table.wait(3)
    assert 2 in table.called


def test_a_hand_that_alone_was_shown_may_have_been_given_for_the_pile():
    table = playing(*UNREAD)
    table.show(3, g.THREE)
    table.press(1, then=2)
    table.gather(then=11)  # as a packet, which silences its slot
    assert table.called == [1, 2, 3]


def test_after_a_knock_a_showing_counts_though_the_pile_is_never_whole_again():
    table = playing(*UNREAD)
    table.show(1, g.FOUR)
    table.lift(FOX, then=11)
    table.press(1, 1)
    table.show(1, g.ONE)
    table.wait(4)
    assert table.public.knocker == 1 and 1 not in table.unsure


def test_a_seats_own_card_that_lies_on_its_pad_from_play_on_counts():
    table = playing(g.ONE, g.TWO, "")
    table.put("wasser-fee", 2, then=8)
    table.finish()
    table.show(2, "wasser-gnom erde-made")
    table.wait(3)
    assert table.called == [1, 3]


def test_a_card_that_was_dealt_to_another_seat_does_not_outlast_a_pause():
    table = asking(g.ONE, "", "")
    table.show(2, "feuer-made")
    table.wait(5)
    table.show(2, "wasser-fee wasser-gnom")
    table.wait(3)
    assert 2 in table.called


def test_a_dealer_who_is_read_just_after_the_pile_has_not_shown_once_that_has_gone():
    table = gathering()
    table.lay(g.PILE, then=0.6)
    table.show(3, g.THREE)
    table.wait(4)
    table.press(1, 2)
    table.show_all({1: g.ONE, 2: g.TWO})
    table.gather(then=12)  # as a packet of the dealer's would, which silences its slot
    assert (table.losers, table.called) == (None, [3])


def test_a_card_from_before_the_end_may_lie_unheard_where_the_pile_has_gone():
    table = knocked(*UNREAD)
    table.press(2)
    table.put("luft-maus", 3, then=0.2)
    table.lift(g.PILE, then=0.5)
    table.lift("luft-maus")  # it goes with the packet, which silences its slot
    table.wait(12)
    table.show(3, f"{FOX} {PULP}")
    table.wait(3)
    assert 3 in table.called


def test_two_resting_cards_and_one_that_is_lifted_from_the_pile_are_no_hand():
    table = playing("feuer-element luft-element erde-made", g.ONE)
    table.put("feuer-element luft-element", 1)
    table.put(ELEMENT, 1, then=15)
    assert table.public.stage is Stage.PLAY
