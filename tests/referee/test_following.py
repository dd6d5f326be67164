"""The cards are followed through the centre."""

import pytest

from schnapp_table.table import commands as c
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import Focus
from tests.referee.table import playing
from tests.rules import games as g
from tests.rules.games import hand

FOX, ELEMENT, PULP = g.PILE.split()
EVERYONE = [1, 2, 3]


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
    assert table.state.lit == {1}
    table.put(FOX, "centre1")
    assert (table.moves, table.game.seen) == ("", set())


def test_the_next_swap_may_begin_before_the_card_has_rested():
    table = playing()
    table.swap("feuer-made", FOX, then=0.2)
    table.swap("erde-made", PULP)
    assert (table.moves, table.unsure) == ("swap 1, swap 2", [])


@pytest.mark.parametrize(("pause", "moves"), [(3.7, 1), (4.2, 4)])
def test_the_pause_between_two_cards_tells_a_lap_from_a_swap_of_three(pause, moves):
    table = playing()
    table.swap("feuer-made", FOX, then=pause)
    table.swap("feuer-maus", ELEMENT, then=5)
    assert len(table.game.moves) == moves
    table.swap("luft-wiesel", PULP)
    assert table.moves == "swap 1"


@pytest.mark.parametrize("presses", [(1,), ()])
def test_a_tag_that_has_died_is_taken_to_lie_in_its_slot(presses):
    table = playing()
    table.lift(PULP)
    table.swap("feuer-made", FOX, then=3.5)
    assert table.moves == ""
    table.press(*presses, then=0)
    table.wait(3.5 if presses else 7)
    assert (table.game.moves[0], table.unsure) == (g.SWAP_1, [1])


def test_a_swap_onto_a_full_slot_counts_once_people_play_on():
    table = playing()
    table.lift(FOX)
    table.put("feuer-made", "centre2", then=9.9)
    assert table.moves == ""
    table.wait(0.2)
    assert (table.game.moves, table.unsure) == ((g.SWAP_1,), [])


def test_a_card_from_the_stock_costs_nothing_if_it_is_taken_back():
    table = playing()
    table.swap("luft-made", FOX, then=4)
    table.swap(FOX, "luft-made")
    table.press(1, 2, 3)
    assert table.losers == (1,)


def test_if_people_play_on_past_it_everyone_is_unsure():
    table = playing()
    table.swap("luft-made", FOX, then=4)
    table.swap("erde-made", PULP)
    assert (table.unsure, table.pile) == (EVERYONE, f"luft-made {ELEMENT} erde-made")


def test_also_if_they_only_press():
    table = playing()
    table.swap("luft-made", FOX, then=4)
    table.press(1, 2, 3, then=1)
    table.wait(10)
    assert table.public.called == (1, 2, 3)


@pytest.mark.parametrize("first", ["swap", "press", "wait"])
def test_a_new_pile_on_top_of_the_old_is_the_pile_once_people_play_on(first):
    table = playing()
    table.lay(g.STOCK, then=3.5)
    assert table.moves == ""
    if first != "swap":
        table.press(1, then=4) if first == "press" else table.wait(12)
        assert table.pile == g.STOCK
    table.swap("erde-made", "luft-fee")
    assert table.moves.endswith("swap 2") and table.unsure == []
    assert table.pile == "luft-made erde-made feuer-gnom"


def test_not_by_waiting_while_it_may_be_an_unsure_seats_hand():
    table = playing(g.ONE, "")
    table.lay(g.STOCK, then=12)
    assert table.moves == ""


def test_after_an_undo_people_may_play_on_with_the_cards_as_they_lie():
    table = playing()
    table.swap("feuer-made", FOX)
    table.sends(c.Undo(), then=20)
    assert table.moves == ""
    table.swap("erde-made", PULP)
    assert table.pile == f"feuer-made {ELEMENT} erde-made" and table.public.turn
    assert table.unsure == EVERYONE


def test_an_undo_needs_no_repair_with_a_reader_away():
    table = playing()
    table.swap("feuer-made", FOX)
    table.fail("centre1")
    table.sends(c.Undo())
    assert table.public.turn == 1


# Out of sight


def in_the_dark(table, *swaps):
    for gave, took in swaps:
        slot = table.slot_of(took)
        table.lift(took, then=0)
        table.put(gave, slot, then=0)
    table.now += 5
    table.restart(then=2)


@pytest.mark.parametrize(
    ("swaps", "moves", "unsure"),
    [
        ([], "", []),
        ([("feuer-made", FOX)], "swap 1", []),
        ([("erde-made", PULP)], "(push 1), swap 2", EVERYONE),
        ([("feuer-made", FOX), ("erde-made", PULP)], "exchange None, exchange None", EVERYONE),
    ],
)
def test_after_a_power_cut_only_one_swap_of_the_lit_seat_leaves_no_doubt(swaps, moves, unsure):
    table = playing()
    in_the_dark(table, *swaps)
    assert (table.moves, table.unsure, table.game.lapsed) == (moves, unsure, bool(unsure))


def test_a_swap_that_was_seen_just_before_the_cut_holds():
    table = playing()
    table.swap("feuer-made", FOX, then=0.2)
    in_the_dark(table, ("erde-made", PULP))
    assert (table.moves, table.unsure) == ("swap 1, swap 2", [])


def test_unless_its_card_has_gone():
    table = playing()
    table.swap("feuer-made", FOX, then=0.2)
    in_the_dark(table, ("feuer-maus", "feuer-made"))
    assert (table.game.moves, table.unsure) == ((g.swap(1, "feuer-maus", FOX),), [])


def test_two_quick_swaps_that_began_before_the_start_are_told_apart():
    table = playing()
    table.lift(FOX, then=0)
    in_the_dark(table)
    table.lift(PULP)
    table.put("erde-made", "centre3", then=0.2)
    table.put("feuer-made", "centre1")
    assert table.game.moves == (g.SWAP_1, g.SWAP_2)


def test_a_swap_after_the_table_has_seen_the_centre_whole_again_is_not_doubted():
    table = playing()
    table.fail("centre2")
    table.mend("centre2")
    table.swap("erde-made", PULP)
    assert table.unsure == []


def test_with_a_reader_away_a_swap_in_sight_moves_the_led():
    table = playing()
    table.fail("centre2")
    table.swap("feuer-made", FOX)
    assert (table.public.turn, table.unsure, table.referee.focus) == (2, EVERYONE, Focus.PADS)
    table.mend("centre2")
    assert (table.unsure, table.game.glimpsed) == ([], False)


def test_a_power_cut_on_top_of_that_leaves_everyone_unsure():
    table = playing()
    table.fail("centre2")
    table.swap("feuer-made", FOX)
    table.dead.clear()
    in_the_dark(table)
    assert table.unsure == EVERYONE


@pytest.mark.parametrize(
    ("before", "card", "moves"),
    [
        ((1,), "erde-made", "knock 1, swap 2"),
        ((1,), "luft-maus", "knock 1, exchange None"),
        ((1, 2), "luft-maus", "knock 1, push 2, swap 3"),
        ((), "luft-maus", "(push 1), (push 2), swap 3"),
        ((), "luft-made", "exchange None"),
    ],
)
def test_but_never_ends_the_last_lap_past_a_seat(before, card, moves):
    table = playing()
    table.press(*before)
    table.fail("centre2")
    table.swap(card, FOX)
    assert table.moves == moves


# Swaps that are hard to follow


def test_with_two_players_a_seeming_amendment_may_answer_a_swap_that_was_too_quick():
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX)
    table.swap("erde-made", "feuer-made", then=0.3)
    table.swap("feuer-maus", "erde-made")
    assert table.unsure == [1, 2]


def test_a_swap_on_top_of_a_card_that_is_left_lying_puts_its_seat_in_doubt():
    table = playing()
    table.put("feuer-made", "centre1")
    table.lift("feuer-made")
    table.put("erde-made", "centre2", then=0)
    table.put("luft-maus", "centre3", then=0)
    table.lift(f"{ELEMENT} {PULP}", then=1.5)
    assert table.unsure == []  # the centre was calm in between
    table = playing()
    table.put("erde-made", "centre2", then=0)
    table.put("feuer-made", "centre1")
    table.lift("feuer-made")
    table.put("luft-maus", "centre3", then=0)
    table.lift(f"{ELEMENT} {PULP}", then=1.5)
    assert table.unsure == [1, 2, 3]


def test_a_stock_card_that_was_played_past_and_has_gone_leaves_everyone_unsure():
    table = playing()
    table.swap("luft-made", FOX)
    table.press(1)
    table.fail("centre1", then=0.2)
    table.swap("erde-made", "luft-made", then=0)
    table.mend("centre1", then=2)
    assert table.unsure == [1, 2, 3]


def test_the_dealers_swap_of_three_is_a_turn_once_people_have_said_that_it_is():
    table = playing(face_up=False)
    table.sends(c.SetTurn(3))
    table.swap(g.THREE, g.PILE)
    assert (table.moves, table.public.turn) == ("swap 3", 1)


@pytest.mark.parametrize(("answer", "unsure"), [("erde-made", [1, 2]), ("feuer-maus", [])])
def test_hasty_swaps_that_bring_the_old_pile_back_leave_two_hands_in_doubt(answer, unsure):
    table = playing()
    table.swap("feuer-made", FOX, then=0.65)
    table.swap(answer, "feuer-made", then=0.65)
    table.swap(FOX, answer)
    assert table.unsure == unsure


def test_a_strange_card_may_have_been_laid_for_the_one_that_the_lit_seat_had_just_swapped():
    table = playing("", g.TWO, g.THREE)
    table.swap("feuer-made", FOX)
    table.swap("erde-made", "feuer-made", then=0.5)
    table.swap("feuer-maus", "erde-made")
    assert table.unsure == [1, 2]


def test_a_pile_on_top_of_the_old_one_is_swapped_for_a_whole_hand():
    table = playing()
    table.lay(g.STOCK, then=4)
    assert table.hint == Hint(Ask.OLD_PILE)
    table.swap(g.ONE, g.STOCK, then=2)
    assert (table.game.pile, table.public.turn, table.unsure) == (hand(g.ONE), 2, [1])


def test_an_unsure_seat_takes_a_card_of_the_three_that_the_one_before_has_just_laid():
    table = playing("", "", g.THREE)
    table.swap(g.ONE, g.PILE, then=2)
    table.swap("wasser-fee", "feuer-made")
    assert table.moves == "swap 1, swap 2"


def test_a_card_of_the_pile_that_is_held_over_a_weak_one_proves_no_swap():
    table = playing()
    table.lift(PULP)
    table.swap("feuer-made", FOX, then=2)
    table.put(FOX, "centre3", then=0.4)
    table.lift(FOX)
    assert table.moves == ""
    table.put(PULP, "centre3")
    assert table.game.pile == hand(f"feuer-made {ELEMENT} {PULP}")


def test_but_cards_that_change_places_hold_no_swap_up():
    table = playing()
    table.swap("feuer-made", FOX, then=0.4)
    table.put(ELEMENT, "centre3", then=0)
    table.put(PULP, "centre2", then=0.5)
    table.swap("erde-made", PULP, then=4)
    assert (table.moves, table.unsure) == ("swap 1, swap 2", [])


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


def test_a_hand_that_is_thrown_on_the_pile_is_no_swap_though_a_weak_card_drops_out_under_it():
    table = playing()
    table.lift(FOX)
    table.put("feuer-made", "centre1", then=0.2)
    table.put("feuer-maus", "centre2", then=0.1)
    table.put("luft-wiesel", "centre3", then=1.5)
    table.put(FOX, "centre1")
    assert (table.moves, table.game.hands[1]) == ("", hand(g.ONE))


def test_three_cards_of_one_seat_in_place_of_a_pile_that_is_due_may_be_the_new_pile():
    table = playing()
    table.hold(1, 2, 3)
    table.swap(g.ONE, g.PILE)
    assert table.unsure == [1]


def test_a_due_pile_on_top_may_be_swapped_one_by_one_while_the_old_one_is_cleared_away():
    table = playing()
    table.hold(1, 2, 3)
    table.lay(g.STOCK, then=4)
    table.lift(g.STOCK)
    for gave, old in zip(g.ONE.split(), g.PILE.split(), strict=True):
        table.swap(gave, old)
    assert (table.game.pile, table.unsure) == (hand(g.ONE), [1])


def test_a_swap_of_three_may_be_meant_for_a_pile_on_top_that_was_never_turned_up():
    table = playing(face_up=False)
    table.lay(g.STOCK, then=4)
    table.lift(g.STOCK)
    table.lay(g.ONE, then=0.3)
    table.lift(g.PILE, then=1.5)
    assert table.unsure == [1]


def test_two_swaps_that_overlap_go_by_the_turns_once_the_last_movers_swap_is_whole():
    table = playing(g.ONE, g.TWO)
    table.swap(g.ONE, g.PILE, then=2)
    table.lift("feuer-made", then=0.1)
    table.lift("feuer-maus", then=0.1)
    table.put("erde-made", "centre1", then=0.1)
    table.put(FOX, "centre2", then=1.2)
    assert table.moves == "swap 1, swap 2, swap 1"


def test_a_taken_card_that_is_held_over_its_slot_for_a_moment_has_not_been_put_back():
    table = playing()
    table.lift(g.PILE)
    table.lay(g.ONE, then=0.6)
    table.lift("feuer-made", then=0.2)
    table.put(FOX, "centre1", then=0.4)
    table.lift(FOX)
    table.put("erde-made", "centre1", then=1.5)
    assert FOX not in table.game.sure_hands.get(2, ())
