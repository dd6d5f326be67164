"""Rounds in which a reader is away, or a card is weak."""

import pytest

from schnapp_table.rules import log
from schnapp_table.rules.cards import DECK
from schnapp_table.table import commands as c
from schnapp_table.table import events as e
from schnapp_table.table.inputs import CENTRE
from schnapp_table.table.state import Stage
from tests.referee.table import NO_PAD_AT_1, PADS, Table, asking, gathering, knocked, playing
from tests.rules import games as g
from tests.rules.games import hand

FOX, ELEMENT, PULP = g.PILE.split()


def test_everyone_shows_at_the_end():
    table = knocked()
    table.fail("centre2")
    table.press(2, 3)
    assert (table.public.called, table.game.pile) == ((1, 2, 3), hand(f"{FOX} {PULP}"))
    assert table.game.lapsed


@pytest.mark.parametrize(
    ("seats", "pause", "called"), [((1, 2), 1, ()), ((1, 2), 30, (1, 2)), ((1,), 1, (2,))]
)
def test_unless_all_have_shown_just_before_the_last_push(seats, pause, called):
    table = knocked(g.ONE, g.TWO)
    table.fail("centre2")
    for seat in seats:
        table.put((g.ONE, g.TWO)[seat - 1], seat)
    table.wait(pause)
    table.lift(f"{g.ONE} {g.TWO}" if pause > 1 else "")
    table.press(2)
    assert table.public.called == called


def test_a_schnapp_that_may_be_stale_ends_the_round_only_once_it_is_shown():
    table = playing()
    table.fail("centre1")
    table.swap("erde-made", ELEMENT, then=5)
    assert table.public.stage is Stage.PLAY
    table.show(2, f"wasser-fee wasser-gnom {ELEMENT}")
    assert table.public.called == (1, 3)


def test_one_that_was_dealt_needs_no_showing():
    table = playing(g.SCHNAPP, g.TWO, readers=(*CENTRE[:2], *PADS))
    assert (table.public.called, table.game.lapsed) == ((2,), False)


@pytest.mark.parametrize(
    ("cards", "seconds", "pause", "is_over"),
    [
        (g.SCHNAPP, 0.8, 0, True),
        (g.ELEMENTS, 0.8, 1.5, True),
        (g.SCHNAPP, 0.6, 0, False),
        (g.SCHNAPP, 0.8, 2, False),
        (g.FOUR, 0.8, 0, False),
    ],
)
def test_with_one_reader_a_schnapp_is_declared_by_showing_it(cards, seconds, pause, is_over):
    table = playing("", "", pile="", readers=CENTRE[:1])
    for card in cards.split():
        table.show("centre1", card, seconds)
        table.wait(pause)
    assert (table.public.stage is Stage.SHOWDOWN) is is_over
    assert not table.game.pile & hand(cards) or not is_over


def test_and_each_seat_then_shows_on_that_reader():
    table = asking("", "", pile=FOX, readers=CENTRE[:1])
    table.show("centre1", g.ONE)
    table.show("centre1", g.TWO)
    assert table.public.verdict.hands == {1: hand(g.ONE), 2: hand(g.TWO)}


def test_nothing_is_made_of_the_centre_while_a_reader_is_in_doubt():
    table = knocked()
    table.unsettled.add("centre1")
    table.gather(then=5)
    assert table.public.countdown is None


def test_with_two_slots_in_sight_a_gathering_is_still_seen():
    table = knocked(readers=(*CENTRE[:2], *PADS))
    table.gather(then=10.5)
    assert table.public.called == (1, 2, 3)


def test_with_one_it_may_be_a_player_who_thinks():
    table = knocked(readers=(CENTRE[0], *PADS))
    table.gather(then=12)
    assert (table.public.turn, table.public.countdown) == (2, None)


def test_a_table_that_sees_no_swaps_asks_for_no_new_pile():
    table = playing(readers=PADS)
    table.hold(1, 2, 3)
    assert (table.public.pile_due, table.public.turn) == (False, 1)


def test_a_card_that_people_pressed_past_is_still_doubted_when_another_has_covered_it():
    table = knocked()
    table.swap("luft-made", FOX, then=4)
    table.press(2)
    table.gather(then=11)
    assert table.public.called == (1, 2, 3)


def test_hands_that_lay_on_the_pile_before_a_power_cut_hide_no_swap():
    table = knocked()
    table.put(f"feuer-made {g.TWO}", "centre1")
    table.restart(then=4)
    assert table.losers == (1,)


def test_hands_that_came_there_in_the_dark_may():
    table = knocked()
    table.put(f"feuer-made {g.TWO}", "centre1", then=0)
    table.restart(then=4)
    assert table.public.called == (1, 2, 3)


def test_a_pile_that_has_changed_wholly_in_the_dark_is_not_named():
    table = playing()
    table.gather(then=0)
    table.lay(g.STOCK, then=0)
    table.restart(then=3)
    assert (table.pile, table.unsure) == ("? ? ?", [1, 2, 3])


def test_a_card_of_the_pile_that_is_dealt_is_in_no_hand():
    table = gathering()
    table.put(FOX, 1, "centre1", then=2)
    table.put(ELEMENT, "centre2", then=0)
    table.put(PULP, "centre3", then=2)
    assert (table.game.pile, table.game.hands[1]) == (hand(g.PILE), set())


def test_after_an_undo_the_cards_are_followed_afresh():
    table = playing()
    table.swap("feuer-made", FOX)
    table.sends(c.Undo())
    table.swap(FOX, "feuer-made")
    table.swap("feuer-maus", FOX)
    assert (table.moves, table.unsure) == ("swap 1", [])


def test_two_cards_are_replaced_one_after_the_other():
    table = gathering()
    for card, tag in zip(DECK, ("tag:01", "tag:02"), strict=False):
        table.sends(c.ReplaceCard(card))
        table.show("centre1", tag)
    table.show(1, "tag:01 tag:02")
    assert table.game.hands[1] == set(DECK[:2])


def test_a_hand_in_place_of_the_pile_at_the_showdown_is_no_new_pile():
    table = playing("", g.TWO)
    table.hold(1, 2)
    table.sends(c.ScoreNow())
    table.swap(g.STOCK, g.PILE, then=2)
    assert table.game.pile == hand(g.PILE)


def test_a_pile_that_is_heaped_on_one_slot_counts_once_people_play_on():
    table = playing()
    table.gather()
    table.put(g.ONE, "centre2", then=3.5)
    table.press(1, then=3.5)
    assert table.game.moves[0] == g.swap(1, g.ONE, g.PILE)


def test_one_card_in_place_of_the_whole_pile_does_not():
    table = playing()
    table.gather()
    table.put("feuer-made", "centre2", then=3.5)
    table.press(1, then=3.5)
    assert table.moves == "knock 1"


def test_three_cards_that_came_in_the_dark_are_no_swap_just_because_one_was_a_seats():
    table = playing("feuer-made", g.TWO)
    table.gather(then=0)
    table.lay("feuer-made luft-made luft-fee", then=0)
    table.restart(then=3)
    assert (table.moves, table.pile) == ("exchange None", "? ? ?")


def test_a_lapse_that_follows_a_lapse_keeps_its_start():
    table = playing()
    table.fail("centre2")
    table.swap("erde-made", PULP)
    table.fail("centre1")
    table.mend("centre1", "centre2")
    assert table.unsure == [1, 2, 3]


def test_a_swap_by_a_later_seat_while_a_reader_was_away_may_hide_another():
    table = playing()
    table.fail("centre3")
    table.swap("erde-made", PULP)
    table.mend("centre3")
    assert (table.moves, table.unsure) == ("(push 1), swap 2", [1, 2, 3])


def test_with_a_reader_away_a_second_card_still_belongs_to_the_first():
    table = playing()
    table.fail("centre3")
    table.swap("feuer-made", FOX)
    table.swap("feuer-maus", ELEMENT)
    assert table.moves == "swap 1"


def test_what_a_seat_took_out_of_turn_must_be_in_the_hand_that_it_shows():
    entries = [*g.deal_of(), g.exchange(1, "feuer-made", FOX), log.Doubt((1,))]
    table = Table(entries, f"feuer-made {ELEMENT} {PULP}")
    table.show(1, g.FOUR)
    assert table.unsure == [1]


def test_nobody_is_called_to_any_reader_before_the_pads_have_answered():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.restart(then=0.5)
    assert table.public.called == ()


def test_a_lapse_at_the_end_leaves_in_the_pile_only_what_lies_there():
    table = Table([*g.deal_of(), log.Knock(1), log.Doubt((), lapse=True)], g.PILE)
    table.lift(FOX, then=11)
    table.press(2, 3)
    assert table.public.stage is not Stage.PLAY and table.game.pile == hand(f"{ELEMENT} {PULP}")


def test_after_an_undone_pile_the_cards_that_lie_there_start_nothing():
    table = playing()
    table.sends(c.Undo(), then=5)
    assert table.public.stage is Stage.DEAL


def test_a_new_pile_may_take_its_time_only_if_every_push_was_by_button():
    table = playing()
    table.hold(2, 3)
    table.gather(then=11)
    table.lay(g.STOCK, then=2)
    assert table.told(e.RoundVoid)


def test_cards_that_lay_on_the_pads_before_the_pile_was_lifted_are_no_deal_that_goes_on():
    table = gathering()
    table.put(g.ONE, 1)
    table.lay(g.PILE, then=2)
    table.lift(g.PILE, then=2)
    assert table.public.stage is Stage.PLAY


def test_presses_that_went_past_a_slow_swap_come_after_it():
    table = playing()
    table.lift(FOX)
    table.press(1, then=3.5)
    table.hold(2, then=3.5)
    table.put("feuer-made", "centre1")
    assert table.moves == "swap 1, push 2"


def test_three_cards_on_two_slots_are_a_first_pile():
    table = gathering()
    table.put(f"{FOX} {PULP}", "centre1", then=0)
    table.put(ELEMENT, "centre2", then=1.2)
    assert table.public.turn == 1


@pytest.mark.parametrize(("heard_for", "turn"), [(0.9, 1), (0.3, None)])
def test_a_first_pile_may_have_a_weak_card_but_not_one_that_is_only_held_near(heard_for, turn):
    table = gathering()
    table.lay(f"{FOX} {ELEMENT}", then=0)
    for _ in range(4):
        table.lift(PULP, then=0.5)
        table.put(PULP, "centre3", then=heard_for)
    assert table.public.turn == turn


def test_a_turn_that_comes_round_to_the_same_seat_is_told():
    table = playing(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    assert table.told(e.Turn) == [e.Turn(1)]


def test_a_hold_forgets_also_what_was_shown_before_a_power_cut():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.show(4, "luft-made luft-fee")
    table.restart()
    assert table.public.cards_read[1] == 2
    table.hold(1)
    assert table.public.cards_read[1] == 0


def test_a_whole_hand_on_one_reader_goes_before_a_stray_card_on_another():
    table = asking("", g.TWO, readers=NO_PAD_AT_1)
    table.show(3, "feuer-fee")
    table.show(4, g.ONE)
    assert table.public.verdict.hands[1] == hand(g.ONE)


def test_the_last_countdown_begins_again_when_a_centre_reader_is_back():
    table = knocked(g.ONE, g.TWO)
    table.swap("erde-made", PULP)
    table.fail("centre1", then=4)
    table.mend("centre1", then=7)
    assert table.public.countdown == 2
    table.wait(2)
    assert table.losers == (1,)


def test_a_second_card_that_came_in_the_dark_after_the_next_press_may_hide_a_swap():
    table = playing()
    table.swap("feuer-made", FOX)
    table.hold(2)
    table.fail(*CENTRE)
    table.swap("feuer-maus", PULP)
    table.mend(*CENTRE)
    assert table.unsure == [1, 2, 3]


def test_a_seat_whose_pad_fails_is_called_anew_and_earlier_cards_in_the_centre_are_not_its():
    table = asking("", g.TWO)
    table.show("centre1", "luft-made")
    table.fail("seat1")
    table.show("centre1", "feuer-made feuer-maus")
    table.wait(4)
    assert (table.losers, table.public.cards_read[1]) == (None, 2)


def test_the_card_that_a_mended_centre_reader_finds_after_a_verdict_is_no_new_pile():
    table = Table([*g.deal_of(), *g.SCORED, log.Announced()], readers=("centre1", *PADS))
    table.fail("centre1")
    table.put("luft-made", "centre1")
    table.mend("centre1", then=4)
    assert table.public.stage is Stage.GATHER
