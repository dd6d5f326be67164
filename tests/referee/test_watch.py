"""A round that was watched needs no showing. After any slip, everyone shows."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.inputs import CENTRE
from tests.referee.table import (
    ELEMENT,
    FOX,
    HANDS,
    PULP,
    asking,
    gathering,
    knocked,
    playing,
    swapped,
)
from tests.rules import games as g

EVERYONE = [1, 2, 3]
ONE_SWAP = swapped(("feuer-made", FOX))


def lays_on_top_and_then_takes(table):
    table.put("feuer-made", "centre1")
    table.lift(FOX)
    return ONE_SWAP


def swaps_three_one_at_a_time(table):
    for gave, took in zip(g.ONE.split(), g.PILE.split(), strict=True):
        table.swap(gave, took, then=1.5)
    return HANDS | {1: g.PILE}


def swaps_two(table):
    table.swap("feuer-made feuer-maus", f"{FOX} {PULP}")
    return swapped(("feuer-made", FOX), ("feuer-maus", PULP))


def swaps_another_card_instead(table):
    table.swap("feuer-made", FOX)
    table.swap("feuer-maus", "feuer-made")
    return swapped(("feuer-maus", FOX))


def swaps_onto_a_full_slot(table):
    table.lift(FOX)
    table.put("feuer-made", "centre2")
    return ONE_SWAP


def takes_the_card_that_the_one_before_has_laid(table):
    table.swap("feuer-made", FOX)
    table.swap("erde-made", "feuer-made")
    return swapped(("erde-made", "feuer-made"), hands=ONE_SWAP)


def rests_the_taken_card_on_the_pad(table):
    table.put(FOX, 1, then=4)
    table.put("feuer-made", "centre1")
    return ONE_SWAP


def rearranges_the_pile(table):
    table.lift(g.PILE, then=2)
    table.lay(f"{PULP} {FOX} {ELEMENT}")
    table.put(FOX, "centre1", "centre2", then=2)
    return HANDS


def puts_the_hand_down(table):
    table.put(g.ONE, 1, then=5)
    table.lift(g.ONE)
    return HANDS


def slides_a_card_over_a_neighbours_pad(table):
    table.show(2, "feuer-made", 0.2)
    return HANDS


def rests_another_card_on_the_whole_pile(table):
    table.show("centre2", "luft-maus", 2)
    return HANDS


def lays_a_new_pile(table):
    table.swap(g.STOCK, g.PILE)
    table.swap("feuer-made", "luft-fee")
    return swapped(("feuer-made", "luft-fee"))


def swaps_while_a_weak_card_drops_out(table):
    table.lift(ELEMENT)
    table.swap("feuer-made", FOX, then=1.5)
    table.put(ELEMENT, "centre2")
    return ONE_SWAP


def undoes_a_swap_and_leaves_the_cards(table):
    table.swap("feuer-made", FOX)
    table.sends(c.Undo())
    return ONE_SWAP


def moves_the_led_between_two_swaps(table):
    table.swap("feuer-made", FOX)
    table.sends(c.SetTurn(1))
    table.swap("erde-made", PULP)
    return swapped(("erde-made", PULP), hands=ONE_SWAP)


def swaps_over_a_gap_of_less_than_a_second(table):
    table.fail("centre1", then=0.7)
    table.mend("centre1")
    table.swap("feuer-made", FOX)
    return ONE_SWAP


@pytest.mark.parametrize(
    "somebody",
    [
        lays_on_top_and_then_takes,
        swaps_three_one_at_a_time,
        swaps_two,
        swaps_another_card_instead,
        swaps_onto_a_full_slot,
        takes_the_card_that_the_one_before_has_laid,
        rests_the_taken_card_on_the_pad,
        rearranges_the_pile,
        puts_the_hand_down,
        slides_a_card_over_a_neighbours_pad,
        rests_another_card_on_the_whole_pile,
        lays_a_new_pile,
        swaps_while_a_weak_card_drops_out,
        undoes_a_swap_and_leaves_the_cards,
        moves_the_led_between_two_swaps,
        swaps_over_a_gap_of_less_than_a_second,
    ],
)
def test_nobody_shows_though_somebody(somebody):
    table = playing()
    hands = somebody(table)
    table.finish()
    assert table.has_scored(hands) and not table.told(e.ShowAsked)


def pulls_the_plug(table):
    table.restart()
    return HANDS


def plays_a_lap_on_a_dead_reader(table):
    """It leaves the centre as one swap by seat 1 would have."""
    table.fail("centre1")
    table.swap("feuer-made", FOX)
    table.swap("erde-made", "feuer-made")
    table.swap("feuer-maus", "erde-made")
    table.mend("centre1")
    return HANDS | {1: f"{FOX} erde-made luft-wiesel", 2: "wasser-fee wasser-gnom feuer-made"}


def loses_a_slot_for_just_over_a_second(table):
    table.fail("centre3", then=1.2)
    table.mend("centre3")
    return HANDS


def takes_a_card_before_it_has_rested(table):
    table.swap("feuer-made", FOX, then=0.4)
    table.swap("erde-made", "feuer-made")
    return swapped(("erde-made", "feuer-made"), hands=ONE_SWAP)


def swaps_at_the_same_time_as_another(table):
    table.swap("erde-made feuer-made", f"{FOX} {PULP}")
    return swapped(("erde-made", PULP), hands=ONE_SWAP)


def holds_a_card_over_the_slot_that_another_has_emptied(table):
    table.lift(FOX)
    table.show("centre1", "luft-maus", 0.1)
    table.put("feuer-made", "centre1")
    return ONE_SWAP


def brings_in_a_card_of_the_stock(table):
    table.swap("luft-made", FOX)
    return HANDS


def rests_a_card_on_a_neighbours_pad(table):
    table.show(2, "feuer-made")
    return HANDS


def rests_a_card_of_the_stock_on_a_pad(table):
    table.show(3, "luft-made")
    return HANDS


def rests_a_card_on_the_pad_that_another_then_swaps_for(table):
    table.put(FOX, 2)
    table.put("feuer-made", "centre1")
    table.lift(FOX)
    return ONE_SWAP


@pytest.mark.parametrize(
    "somebody",
    [
        pulls_the_plug,
        plays_a_lap_on_a_dead_reader,
        loses_a_slot_for_just_over_a_second,
        takes_a_card_before_it_has_rested,
        swaps_at_the_same_time_as_another,
        holds_a_card_over_the_slot_that_another_has_emptied,
        brings_in_a_card_of_the_stock,
        rests_a_card_on_a_neighbours_pad,
        rests_a_card_of_the_stock_on_a_pad,
        rests_a_card_on_the_pad_that_another_then_swaps_for,
    ],
)
def test_everyone_shows_if_somebody(somebody):
    table = playing()
    hands = somebody(table)
    table.finish()
    assert table.called == table.unsure == EVERYONE
    table.show_all(hands)
    assert table.has_scored(hands)


@pytest.mark.parametrize(
    ("read", "is_watched"),
    [
        ((g.ONE, g.TWO, g.THREE), True),
        ((g.ONE, g.TWO, f"{g.PILE} {g.THREE}"), True),
        ((g.ONE, "wasser-fee wasser-gnom", g.THREE), False),
        ((g.ONE, f"luft-made {g.TWO}", g.THREE), False),
        ((g.ONE, "feuer-made wasser-fee wasser-gnom", g.THREE), False),
        ((f"erde-made {g.ONE}", g.TWO, g.THREE), False),
    ],
    ids=["three each", "and the pile", "two", "four", "one at two seats", "one moved on"],
)
def test_the_deal_needs_three_cards_at_every_seat_and_none_at_two(read, is_watched):
    table = gathering()
    for seat, cards in enumerate(read, 1):
        table.show(seat, cards)
    table.lay(g.PILE)
    assert table.unsure == ([] if is_watched else EVERYONE)


@pytest.mark.parametrize(("on_top", "called"), [(g.ONE, []), ("feuer-made", EVERYONE)])
def test_at_the_end_only_whole_hands_may_lie_on_the_pile(on_top, called):
    table = knocked()
    table.put(on_top, "centre2", then=4)
    table.press(2, 3, then=4)
    assert (table.called, bool(table.losers)) == (called, not called)


def test_a_card_that_stays_away_may_be_in_any_hand():
    table = knocked()
    table.press(2)
    table.lift(PULP, then=4)  # what was given for it lies beside the slot
    table.press(3, 3)
    table.wait(9)
    assert table.called == EVERYONE
    table.show_all(hands := swapped(("luft-maus", PULP)))
    table.wait(1)
    assert table.has_scored(hands)


def test_a_swap_that_is_put_back_and_undone_as_well_moves_no_card_twice():
    table = playing()
    table.swap("feuer-made", FOX, then=2)
    table.swap("erde-made", PULP, then=2)
    table.swap(PULP, "erde-made", then=2)
    table.sends(c.Undo(), then=2)
    table.swap("luft-maus", "feuer-made")
    table.finish()
    assert table.has_scored(swapped(("luft-maus", "feuer-made"), hands=ONE_SWAP))


def test_a_swap_with_a_new_pile_that_lies_on_top_of_the_old_is_not_overlooked():
    table = playing()
    table.lay(g.STOCK, then=4)
    table.swap(g.ONE, g.STOCK, then=4)
    table.press(2, 2, 3, 1, then=1)
    table.wait(9)
    assert table.called == EVERYONE


def test_a_weak_card_that_drops_out_under_a_thrown_hand_is_not_in_that_hand():
    table = knocked(g.ONE, g.TWO)
    table.lift(FOX, then=0.5)
    for card, slot in zip(g.TWO.split(), CENTRE, strict=True):
        table.put(card, slot, then=0.1)
    table.wait(1)
    table.put(FOX, "centre1")
    table.lay(g.ONE, then=9)
    assert table.called == [1, 2]


def test_a_showing_does_not_make_up_a_deal_in_which_a_stray_card_was_read():
    table = knocked(g.ONE, g.TWO, "erde-gnom")
    table.press(2, 3)
    table.show_all({1: g.ONE, 2: g.TWO})
    table.show(3, " ".join(g.THREE.split()[:2]))
    table.wait(4)
    assert (table.losers, table.called) == (None, [3])


def test_nor_one_that_was_read_at_another_seat():
    table = asking("feuer-made feuer-maus luft-made", g.TWO, "")
    table.show(3, g.THREE)
    assert (table.losers, table.called) == (None, [1, 2])


def test_a_card_that_seemed_taken_and_is_soon_heard_again_may_only_have_dropped_out():
    table = playing()
    table.put("feuer-made", "centre2", then=0.2)  # for the Element, while the Fox drops out
    table.lift(FOX, then=0.9)
    table.lift(ELEMENT, then=1)
    table.put("erde-made", "centre1", then=0.2)  # for the Fox
    table.put(FOX, "centre1", then=0.5)
    table.lift(FOX, then=2)
    assert table.unsure == [1, 2, 3]


@pytest.mark.parametrize(("alone_for", "unsure"), [(0.3, []), (2, [1, 2, 3])])
def test_a_card_that_has_lain_in_place_of_the_whole_pile_may_hide_a_packet(alone_for, unsure):
    table = playing()
    table.lift(g.PILE)
    table.put("feuer-made", "centre1", then=alone_for)
    table.lay(f"feuer-made {ELEMENT} {PULP}")
    assert table.unsure == unsure
