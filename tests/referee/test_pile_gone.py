"""What comes after the pile has gone: a new pile, a late show or the next deal."""

import pytest

from schnapp_table.rules import log
from schnapp_table.table import commands as c
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.state import Stage
from tests.referee.table import NO_PAD_AT_1, Table, asking, knocked, playing
from tests.rules import games as g
from tests.rules.games import hand

FOX, ELEMENT, PULP = g.PILE.split()


def test_three_new_cards_after_a_schnapp_are_no_new_pile():
    table = playing()
    table.swap("erde-made", ELEMENT)
    table.swap(g.STOCK, f"{FOX} erde-made {PULP}", then=12)
    assert not table.told(e.PileReplaced) and table.told(e.RoundEnded)


def test_three_new_cards_in_play_are_one():
    table = playing()
    table.swap(g.STOCK, g.PILE)
    assert table.moves == "(push 1), (push 2), (push 3), newpile"


def test_before_the_first_move_they_may_be_the_dealers_other_packet():
    table = playing(g.SCHNAPP, "", face_up=False)
    table.swap(g.STOCK, g.PILE, then=2)
    assert (table.game.pile, table.pile, table.unsure) == (hand(g.STOCK), "? ? ?", [2])


def test_cards_that_are_shuffled_over_the_centre_do_not_delay_the_verdict():
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    table.gather(then=5)
    table.put("luft-made", "centre1", then=3.5)
    assert table.losers == (1,)


def test_the_movers_card_does_since_it_may_be_the_rest_of_three():
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    table.gather(then=5)
    table.put("wasser-fee", "centre1", then=3.5)
    assert table.losers is None


def test_one_hand_on_the_pile_does_not_cut_the_countdown_short():
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    table.put("feuer-made feuer-maus", "centre1", then=4.5)
    assert table.public.countdown == 4
    table.put("wasser-fee", "centre2", then=3.2)
    assert table.losers == (1,)


@pytest.mark.parametrize(
    ("seat", "cards", "seconds", "is_void"),
    [
        (1, g.THREE, 0.3, True),
        (1, g.THREE, 0.15, False),
        (1, g.FOUR, 0.3, False),
        (4, g.THREE, 0.3, False),
        (2, g.PILE, 0.3, False),
    ],
)
def test_only_cards_that_cannot_be_that_seats_tell_of_a_next_deal(seat, cards, seconds, is_void):
    table = playing("", g.TWO, g.THREE)
    table.hold(1, 2, 3)
    table.gather()
    table.show(seat, cards, seconds)
    table.lay(g.STOCK)
    assert bool(table.told(e.RoundVoid)) is is_void


def test_a_quick_next_deal_is_not_scored_as_the_round_that_still_asks():
    table = asking("", g.TWO)
    table.gather(then=2)
    table.show(2, "luft-made")
    table.lay(g.FOUR, then=2)
    table.show(1, g.THREE)
    assert table.told(e.RoundVoid) and not table.told(e.RoundEnded)


def test_cards_in_place_of_the_pile_too_soon_for_a_shuffle_leave_the_round_standing():
    table = asking("", g.TWO)
    table.swap(g.FOUR, g.PILE, then=3)
    table.show(1, g.ONE)
    assert table.losers == (1,)


@pytest.mark.parametrize("then", ["a stranger", "a pile"])
def test_a_late_hand_is_dropped_when_the_next_deal_goes_on(then):
    table = asking("", g.TWO)
    table.gather(then=5)
    table.put(g.ONE, 1)
    assert table.hint == Hint(Ask.SCORE_THESE)
    table.show(2, "luft-made") if then == "a stranger" else table.lay(g.FOUR, then=0.9)
    assert (table.hint, table.public.called) == (None, (1,))


def test_a_press_forgives_the_cards_that_were_gathered_onto_a_pad():
    table = asking("", g.TWO)
    table.gather()
    table.show(2, "luft-made")
    table.press(2)
    table.put(g.ONE, 1)
    assert table.hint == Hint(Ask.SCORE_THESE)


def test_a_seat_without_a_pad_may_lay_its_hand_in_the_emptied_centre():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.gather(then=6)
    table.lay(g.ONE, then=5)
    assert (table.hint, table.public.called) == (Hint(Ask.SCORE_THESE), ())
    table.press(1)
    assert table.losers == (1,)


@pytest.mark.parametrize(("dealt", "seconds"), [("", 10), ("feuer-made", 1)])
def test_unanswered_that_is_the_next_pile_and_sooner_if_cards_were_dealt(dealt, seconds):
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.gather(then=6)
    table.show(3, dealt)
    table.lay(g.FOUR, then=seconds - 0.1)
    assert not table.told(e.RoundVoid)
    table.wait(0.2)
    assert table.told(e.RoundVoid)


def test_the_gathered_pile_is_no_hand_of_a_seat_without_a_pad_either():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.put(g.PILE, 4, then=4)
    assert (table.hint, table.public.called) == (None, (1,))


def test_unless_the_centre_has_been_out_of_sight():
    table = Table([*g.deal_of(g.ONE, g.TWO), log.Doubt((1,), lapse=True), log.RoundOver()], g.PILE)
    table.put(g.PILE, 1)
    assert table.hint == Hint(Ask.SCORE_THESE)


@pytest.mark.parametrize(("first", "is_taken"), [("erde-fee", True), (FOX, False)])
def test_a_sure_seat_may_show_another_hand_but_none_with_a_card_of_the_pile(first, is_taken):
    table = asking("", g.TWO)
    table.put(f"{first} luft-made luft-fee", 2, then=2)
    assert (table.game.hands[2] != hand(g.TWO)) is is_taken


def test_a_weak_card_in_the_centre_is_not_taken_for_a_shown_one():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.show("centre1", "luft-made luft-made luft-made", 0.3)
    table.show("centre2", "feuer-made feuer-maus")
    assert (table.public.called, table.public.cards_read[1]) == ((1,), 2)


def test_the_next_deal_does_not_begin_with_cards_from_before_the_scoring_press():
    table = playing(g.ONE, g.TWO)
    table.gather(then=9)
    table.show(1, "luft-made")
    table.wait(1)
    table.press(2)
    assert (table.losers, table.public.stage) == ((1,), Stage.GATHER)


def test_cards_that_covered_the_pile_are_not_the_next_pile():
    table = asking("", g.TWO)
    table.lay(g.STOCK, then=0)
    table.restart(then=12)
    table.lift(g.PILE, then=12)
    assert not table.told(e.RoundVoid)
    table.show(1, g.ONE)
    assert table.losers == (1,)


def test_three_cards_that_are_swapped_with_are_the_next_pile_and_no_hand():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.gather(then=12)
    table.lay(g.STOCK, then=2)
    assert table.hint == Hint(Ask.SCORE_THESE)
    table.swap("luft-gnom", "luft-fee", then=1.5)
    assert table.told(e.RoundVoid)


def test_a_pile_is_not_gathered_while_part_of_a_swap_of_three_lies_there():
    table = playing()
    table.gather()
    table.lay("feuer-made feuer-maus", then=12)
    table.put("erde-made", "centre3", then=2)  # seat 2 had taken the third card at once
    assert not table.told(e.RoundVoid)
    assert table.game.pile == hand("feuer-made feuer-maus erde-made")


def test_a_round_that_is_reopened_after_the_gathering_is_void_at_the_next_pile():
    table = asking(g.ONE, g.TWO)
    table.gather()
    assert table.sends(c.ScoreAgain(), then=12)
    table.put(g.THREE, 1)
    table.put(g.FOUR, 2)
    table.lay(g.STOCK, then=2)
    assert table.told(e.RoundVoid)


def test_a_card_of_a_buried_pile_is_heard_again_in_the_next_one():
    table = playing()
    table.hold(1, 2, 3)
    table.lay(g.STOCK, then=11)
    table.swap("feuer-made", "luft-made")
    assert table.game.buried == hand(g.PILE)
    table.gather(then=12)
    table.lay(f"{FOX} erde-fee erde-gnom", then=2)
    assert table.told(e.RoundVoid)


@pytest.mark.parametrize("watched", [True, False])
def test_a_hand_is_no_next_pile_if_it_may_have_been_swapped_unseen(watched):
    table = playing()
    table.gather()
    if not watched:
        table.restart()
    table.wait(12)
    table.put(g.STOCK, 1)
    table.lay(g.THREE, then=2)
    assert bool(table.told(e.RoundVoid)) is watched


def test_the_next_pile_may_be_the_very_cards_of_the_last():
    table = playing()
    table.gather(then=12)
    table.show(1, g.STOCK)
    table.lay(g.PILE, then=2)
    assert table.told(e.RoundVoid)


@pytest.mark.parametrize(("pause", "stage"), [(1, Stage.GATHER), (6, Stage.PLAY)])
def test_a_hand_that_is_still_being_shown_after_the_verdict_starts_no_round(pause, stage):
    table = asking(g.ONE, g.TWO)
    table.gather(then=pause)
    table.lay(g.TWO, then=2)
    assert table.public.stage is stage


@pytest.mark.parametrize(("lain", "called"), [(0.4, ()), (0.65, (2,))])
def test_a_swap_of_three_whose_card_is_taken_at_once_is_no_gathering(lain, called):
    table = knocked()
    table.swap(g.TWO, g.PILE, then=lain)
    table.lift("wasser-fee", then=15)
    assert table.public.stage is Stage.PLAY
    table.gather(then=11)
    assert (table.public.called, table.losers is None) == (called, bool(called))


def test_the_last_pile_starts_no_round_when_two_of_its_readers_come_back():
    table = knocked(g.ONE, g.TWO)
    table.fail("centre1", "centre3")
    table.press(2)
    table.put(g.ONE, 1)
    table.put(g.TWO, 2)
    table.mend("centre1", "centre3", then=3)
    assert (table.losers, table.public.stage) == ((1,), Stage.GATHER)


def test_two_cards_of_a_mover_put_off_the_gathering_only_for_a_while():
    table = knocked()
    table.lift(g.PILE)
    table.lay("wasser-fee wasser-gnom", then=15)
    assert table.public.stage is Stage.PLAY
    table.wait(10)
    assert (table.losers, table.public.called) == (None, (2,))


@pytest.mark.parametrize("next_pile", ["", g.STOCK])
def test_cards_found_on_a_pad_are_no_show_if_the_pile_went_while_the_power_was_off(next_pile):
    table = asking(g.ONE, g.TWO, "")
    table.lift(g.PILE, then=0)
    table.put(g.THREE, 3, then=0)
    table.restart()
    assert (table.losers, table.hint) == (None, Hint(Ask.SCORE_THESE))
    table.lay(next_pile, then=3)
    assert table.losers is None and bool(table.told(e.RoundVoid)) == bool(next_pile)


@pytest.mark.parametrize(("stacked_for", "called"), [(0.5, ()), (4, (2, 3))])
def test_a_pile_that_is_stacked_only_to_be_gathered_hides_no_swap(stacked_for, called):
    table = knocked()
    table.put(FOX, "centre2", then=stacked_for)
    for card in (FOX, ELEMENT, PULP):
        table.lift(card, then=1)
    table.wait(12)
    assert (table.public.called, table.losers is None) == (called, bool(called))


def test_a_next_pile_that_looks_like_a_swap_of_two_makes_the_round_void():
    table = playing()
    table.gather(then=25)
    table.lay("luft-fuchs feuer-made feuer-maus", then=3)
    assert table.told(e.RoundVoid) and not table.told(e.Swapped)
