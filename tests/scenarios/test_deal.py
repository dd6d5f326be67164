import pytest

from schnapp_table.sim.world import StackLimit
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.menus import Item
from tests.scenarios.kitchen import HANDS, PILE, Kitchen, cards

ELEMENTS = "feuer-element luft-element erde-element"


@pytest.fixture
def dealing(kitchen):
    """Seat 3 has pressed once, and deals to three."""
    return kitchen().start()


def test_a_passing_card_is_nothing_and_a_resting_one_is_read(kitchen):
    table = kitchen(fast=False).start()
    table.passes("feuer-made", "seat1", 0.09)
    table.passes("feuer-maus", "seat2", 0.5)
    assert table.counts == {1: 0, 2: 1, 3: 0}


def test_a_card_stops_on_the_wrong_pad_and_goes_on(dealing):
    dealing.put("feuer-made", "seat2", then=0.8)
    dealing.put("feuer-made", "seat1", then=0.8)
    assert dealing.counts == {1: 1, 2: 0, 3: 0}


def test_a_card_across_two_pads_is_pulled_onto_one(dealing):
    dealing.put("feuer-made", "seat1")
    dealing.put("feuer-made", "seat1", "seat2", then=2)
    dealing.put("feuer-made", "seat1", then=1)
    assert dealing.counts == {1: 1, 2: 0, 3: 0}


@pytest.mark.parametrize("place", ["centre2", "seat4"])
def test_a_card_that_rests_in_the_centre_or_at_a_free_seat_is_nobodys(dealing, place):
    dealing.show(1, "feuer-made")
    dealing.put("feuer-made", place, then=1)
    assert dealing.counts[1] == 0


def test_the_dealer_shows_both_packets(dealing):
    for seat, hand in HANDS.items():
        dealing.show(seat, hand)
    dealing.show(3, PILE)
    dealing.wait(4)
    assert (dealing.counts[3], dealing.hint) == (6, None)
    dealing.lay(PILE)
    dealing.press(3)
    assert dealing.final_hand(3) == cards(HANDS[3])


@pytest.fixture
def laid(dealing):
    """All hands are read and the pile lies there, but the dealer has not pressed again."""
    for seat, hand in HANDS.items():
        dealing.show(seat, hand)
    dealing.lay(PILE)
    dealing.wait(1)
    return dealing


def test_the_first_seat_lights_once_three_cards_have_rested_for_a_second(dealing):
    dealing.lay(PILE)
    assert dealing.turn is None
    dealing.wait(0.9)
    assert (dealing.turn, dealing.table.leds) == (1, {1})


@pytest.mark.parametrize("touch", [Kitchen.press, Kitchen.hold])
def test_the_pile_is_named_when_the_dealer_says_that_it_is_face_up(laid, touch):
    laid.wait(5)
    assert not laid.has_named("luft-fuchs")
    touch(laid, 3)
    assert (laid.turn, laid.pile, laid.moves) == (1, cards(PILE), [])


def test_the_pile_is_named_after_the_first_swap(laid):
    laid.swap("feuer-made", "luft-fuchs")
    assert laid.pile == cards("feuer-made wasser-element erde-pulp")


def test_the_pile_is_named_after_a_second_seats_move(laid):
    laid.hold(1)
    assert not laid.has_named("luft-fuchs")
    laid.hold(2)
    assert laid.pile == cards(PILE)


def test_the_dealer_lays_one_packet_face_down_and_then_exchanges_it(laid):
    laid.lift(*PILE.split())
    laid.lay(HANDS[3])
    laid.wait(4)
    assert not laid.has_named("luft-fuchs") and laid.turn == 1
    laid.press(3)
    assert (laid.pile, laid.moves) == (cards(HANDS[3]), [])
    assert laid.final_hand(3) == cards(PILE)


def test_a_further_press_of_the_dealer_is_not_remembered(dealing):
    dealing.press(3)
    dealing.lay(PILE)
    dealing.wait(2)
    assert dealing.turn == 1 and not dealing.has_named("luft-fuchs")


def test_a_shorter_pass_does_not_take_a_card_away(dealing):
    dealing.show(1, "feuer-made")
    dealing.passes("feuer-made", "seat2", 0.25)
    assert dealing.counts == {1: 1, 2: 0, 3: 0}


def test_a_hold_forgets_that_seats_cards_while_there_is_no_pile(dealing):
    dealing.show(1, HANDS[1])
    dealing.show(2, HANDS[2])
    dealing.hold(1)
    assert dealing.counts == {1: 0, 2: 3, 3: 0}


def test_the_dealers_first_press_forgets_what_was_only_shuffled_over_a_pad(kitchen):
    table = kitchen().join()
    table.show(1, "luft-fee luft-gnom")
    table.put("wasser-fee", "seat2", then=1)
    table.press(3)
    assert table.counts == {1: 0, 2: 1, 3: 0}


def test_the_dealers_first_press_forgets_nothing_once_every_seat_has_three(kitchen):
    table = kitchen().join()
    for seat, hand in HANDS.items():
        table.show(seat, hand)
    table.press(3)
    assert table.counts == {1: 3, 2: 3, 3: 3}


def test_with_a_centre_reader_away_a_card_on_each_working_slot_stands_for_three(dealing):
    dealing.fail("centre2")
    dealing.lay(PILE)
    dealing.wait(1.5)
    assert dealing.turn == 1


@pytest.mark.parametrize("then", ["the dealer presses", "a move", "the gathering"])
def test_a_schnapp_as_dealt_waits_until_the_dealer_must_have_chosen(dealing, then):
    for seat, hand in {**HANDS, 2: "luft-element luft-fee luft-gnom"}.items():
        dealing.show(seat, hand)
    dealing.lay(PILE)
    dealing.wait(6)
    assert not dealing.verdict
    if then == "the gathering":
        dealing.gather()
        dealing.wait(10)
    else:
        dealing.press(3) if then == "the dealer presses" else dealing.hold(1)
    assert dealing.verdict["reason"] == "schnapp"


def test_the_third_card_silences_a_pad_and_play_begins(kitchen):
    table = kitchen(stack_limit=StackLimit(2)).start()
    table.show(1, HANDS[1])
    table.show(3, HANDS[3])
    for card in HANDS[2].split():
        table.put(card, "seat2", then=0.8)
    table.lay(PILE)
    table.press(3, then=3.5)
    assert (table.turn, table.unsure, table.hint) == (1, [2], None)
    table.lift(*HANDS[2].split())
    table.show(2, HANDS[2])
    assert table.unsure == [] and table.final_hand(2) == cards(HANDS[2])


def test_a_seat_with_too_many_holds_its_button_and_shows_them_again(dealing):
    dealing.show(1, "luft-fee")
    for seat, hand in HANDS.items():
        dealing.show(seat, hand)
    assert dealing.hint is None
    dealing.wait(3)
    assert dealing.hint == Hint(Ask.TOO_MANY, seat=1)
    dealing.lay(PILE)
    dealing.press(3)
    dealing.hold(1)
    assert dealing.moves == []
    dealing.show(1, HANDS[1])
    assert dealing.final_hand(1) == cards(HANDS[1])


def test_a_bank_card_in_the_deal_may_be_a_card_that_was_never_enrolled(dealing):
    dealing.put("tag:1A2B3C4D", "seat2")
    assert (dealing.hint, dealing.counts[2]) == (Hint(Ask.UNKNOWN_TAG, part="seat2"), 0)


def test_a_dealers_schoepfung_does_not_wait_for_the_other_hands(dealing):
    dealing.show(1, "feuer-made")
    dealing.lay(ELEMENTS)
    assert not dealing.verdict
    dealing.press(3)
    assert (dealing.verdict["reason"], dealing.verdict["losers"]) == ("dealer-schoepfung", [3])
    assert dealing.verdict["hands"] == {"1": ["feuer-made"], "2": [], "3": []}


def test_a_dealers_schoepfung_is_shown_beside_a_seat_with_too_many_cards(kitchen):
    pictures = []
    table = kitchen(on_picture=pictures.append).start()
    table.show(1, f"{HANDS[1]} {HANDS[2]} {HANDS[3]}", 0.8)
    table.show(3, ELEMENTS)
    table.lay(PILE)
    table.press(3, then=20)
    assert table.verdict["losers"] == [3] and table.verdict["hands"]["1"] == []
    assert pictures[-1].getbbox()


def test_a_schnapp_as_dealt_ends_the_round_once_the_dealer_has_chosen(kitchen):
    table = kitchen().deal({**HANDS, 1: "luft-element luft-fee luft-gnom"})
    assert (table.verdict["reason"], table.verdict["losers"]) == ("schnapp", [3])
    assert not table.told("turn")


def test_the_verdict_stays_up_until_the_next_deal_is_under_way(table):
    table.knock_and_push()
    table.press(1)
    assert table.verdict and table.hint == Hint(Ask.CLEAR_CENTRE)
    table.gather()
    table.show(2, "luft-fee luft-gnom", 0.15)  # shuffled across a pad
    table.put("luft-made", "centre1")
    table.press(2, then=20)
    assert table.verdict
    table.show(2, "luft-fee")
    assert not table.verdict and table.counts == {1: 0, 2: 1, 3: 0}


def test_cards_on_a_pad_count_except_that_seats_last_hand(table):
    table.knock_and_push()
    table.gather()
    table.put("feuer-made", "seat1")  # seat 1 held it
    table.put("feuer-maus", "seat2")  # and this one too
    table.press(1, then=2)
    assert table.counts == {1: 0, 2: 1, 3: 0}
    table.power(False)
    table.power(True)
    assert table.counts == {1: 0, 2: 1, 3: 0}
    table.lift("feuer-made", then=1)
    table.put("feuer-made", "seat1")
    assert table.counts == {1: 1, 2: 1, 3: 0}


def test_the_last_hand_lies_in_a_silent_stack_and_is_picked_up_card_by_card(kitchen):
    table = kitchen(stack_limit=StackLimit(2)).deal()
    table.knock_and_push()
    table.gather()
    for card in HANDS[2].split():
        table.put(card, "seat2")
    table.press(1)
    for card in HANDS[2].split():
        table.lift(card, then=1)
    table.show(2, "feuer-fee feuer-fuchs feuer-kobold", 0.8)
    assert table.counts[2] == 3


def test_the_last_hand_lies_on_a_pad_that_is_away(table):
    table.knock_and_push()
    table.gather()
    table.fail("seat2")
    table.put("erde-made", "seat2")
    table.press(1)
    table.mend("seat2")
    assert table.counts[2] == 0


def test_the_last_hand_of_the_last_game_does_not_count_either(table):
    table.put("erde-made", "seat2")
    table.menu(Item.NEW_GAME, Item.YES)
    table.power(False)
    table.power(True)
    table.hold(3)
    table.press(3, then=2)
    assert table.counts == {1: 0, 2: 0, 3: 0}


def test_each_card_is_acknowledged_at_its_seat(dealing):
    dealing.put("feuer-made", "seat2", then=0)
    lit = set()
    for _ in range(16):
        dealing.wait(0.05)
        lit |= dealing.table.leds
    assert lit - {3} == {2}


def test_a_hand_that_is_laid_in_the_centre_in_the_deal_is_not_named(dealing):
    dealing.lay(HANDS[1])
    dealing.wait(2)
    dealing.gather()
    for seat, hand in HANDS.items():
        dealing.show(seat, hand)
    dealing.lay(PILE)
    dealing.press(3)
    assert dealing.pile == cards(PILE) and not dealing.has_named("feuer-made")
    assert dealing.final_hand(1) == cards(HANDS[1])


def test_the_dealer_exchanges_the_packets_one_card_at_a_time_and_none_is_named(laid):
    for give, take in zip(HANDS[3].split(), PILE.split(), strict=True):
        laid.swap(give, take, then=1.5)
    assert not any(map(laid.has_named, PILE.split()))
    laid.press(3)
    assert (laid.turn, laid.pile) == (1, cards(HANDS[3]))
    assert laid.final_hand(3) == cards(PILE)


def test_the_pile_is_laid_first_and_the_hands_are_dealt_after_it(dealing):
    dealing.lay(PILE)
    dealing.wait(1.5)
    for cards_of_a_lap in zip(*map(str.split, HANDS.values()), strict=True):
        for seat, card in enumerate(cards_of_a_lap, start=1):
            dealing.show(seat, card)
    assert dealing.unsure == [] and dealing.final_hand(2) == cards(HANDS[2])


def test_once_the_pile_lies_a_hold_forgets_nothing(laid):
    laid.hold(2)
    assert laid.unsure == [] and laid.final_hand(2) == cards(HANDS[2])


def test_the_first_seat_knocks_before_the_pile_is_named_and_it_stays_unnamed(laid):
    laid.press(1, then=5)
    assert laid.screen.knocker == 1 and not laid.has_named("luft-fuchs")


def test_a_schoepfung_in_the_packet_that_the_dealer_lays_down_needs_no_press(dealing):
    for seat, hand in HANDS.items():
        dealing.show(seat, hand)
    dealing.lay(ELEMENTS)
    dealing.wait(2)
    dealing.gather()
    dealing.wait(10)
    assert (dealing.verdict["reason"], dealing.verdict["losers"]) == ("dealer-schoepfung", [3])
