"""The unsure seats show their cards."""

import pytest

from schnapp_table.rules import log
from schnapp_table.rules.verdict import Reason
from schnapp_table.table import commands as c
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import Focus
from schnapp_table.table.state import Action
from tests.referee.table import Table, asking, knocked, playing
from tests.rules import games as g
from tests.rules.games import hand

FOX, ELEMENT, PULP = g.PILE.split()


def test_the_unsure_seats_are_called_and_each_card_is_acknowledged():
    table = asking("", "", g.THREE)
    assert (table.public.called, table.state.lit, table.unsure) == ((1, 2), {1, 2}, [1, 2])
    assert (table.pile, table.referee.focus, table.hint) == (g.PILE, Focus.PADS, None)
    assert (table.public.countdown, table.public.on_any_reader) == (None, False)
    table.show(2, "erde-made wasser-fee")
    assert (table.public.cards_read[2], table.told(e.CardRead)) == (2, [e.CardRead(2)] * 2)
    table.restart()
    table.show(2, "wasser-gnom")
    assert table.public.called == (1,)
    table.show(1, g.ONE)
    assert table.losers == (1,)


def test_a_hold_forgets_what_a_called_seat_has_shown():
    table = asking("", g.TWO)
    table.show(1, "luft-made luft-fee")
    assert table.meaning(1) is table.meaning(2, held=True) is Action.NOTHING
    assert table.reply == (2, e.Reply.REFUSED)
    assert table.meaning(1, held=True) is Action.FORGET
    assert (table.public.cards_read[1], table.reply) == (0, (1, e.Reply.ACCEPTED))


def test_what_was_shown_before_the_last_lap_does_not_count():
    table = playing("", g.TWO)
    table.hold(1, 2)
    table.show(1, "luft-made luft-fee")
    table.press(1, 1, 2)
    assert (table.public.called, table.public.cards_read[1]) == ((1,), 0)


def test_what_was_shown_just_before_the_last_push_does():
    table = knocked("", g.TWO)
    table.show(1, "luft-made luft-fee")
    table.press(2)
    assert table.public.cards_read[1] == 2


def test_a_swap_is_still_followed_while_the_table_asks():
    table = asking("", g.TWO)
    table.swap("erde-made", PULP)
    table.put(g.ONE, 1, then=1.9)
    assert table.losers is None
    table.wait(0.2)
    assert hand(PULP) < table.public.verdict.hands[2]


def test_not_once_a_schnapp_has_ended_the_round():
    table = playing("", g.SCHNAPP)
    table.swap("erde-fee", PULP)
    table.put(g.ONE, 1)
    assert table.public.verdict.hands[2] == hand(g.SCHNAPP)


def test_if_a_card_that_was_taken_is_in_no_hand_the_others_show_too():
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX)
    table.put("luft-made", 1, then=4)
    table.lift("luft-made")
    table.press(2, 1, then=2)
    table.show(1, g.FOUR)
    assert table.public.called == (2,)


def test_after_a_schoepfung_the_others_are_waited_for_until_nobody_shows_for_ten_seconds():
    table = playing(g.ELEMENTS, "")
    table.wait(5)
    table.show(2, "erde-made")
    table.wait(9)
    assert table.public.called == (2,)
    table.wait(1)
    assert table.losers == (2,)


@pytest.mark.parametrize(
    ("held", "reason"), [(False, Reason.DEALER_SCHOEPFUNG), (True, Reason.SCHOEPFUNG)]
)
def test_only_the_players_know_whether_an_unseen_schoepfung_was_dealt(held, reason):
    table = playing(g.ONE, "")
    table.sends(c.ScoreNow())
    table.put(g.ONE, 1)
    table.put(g.ELEMENTS, 2, then=5)
    assert table.hint == Hint(Ask.DEALT_SCHOEPFUNG, seat=2)
    assert table.meaning(1, held) is Action.SHOWDOWN and table.public.verdict.reason is reason


def test_a_pile_that_is_gathered_onto_a_pad_is_no_hand():
    table = asking("", g.TWO)
    table.put(g.PILE, 1, then=12)
    assert (table.public.called, table.hint) == ((1,), None)


def test_hands_that_are_shown_after_the_gathering_count_after_a_press():
    table = asking("", "")
    table.gather()
    table.put(g.ONE, 1)
    assert (table.public.called, table.hint, table.public.countdown) == ((2,), None, None)
    table.put(g.TWO, 2)
    assert (table.hint, table.public.called) == (Hint(Ask.SCORE_THESE), ())
    assert table.meaning(1) is Action.SHOWDOWN and table.losers == (1,)


def test_or_after_ten_seconds_without_a_new_pile():
    table = asking("", g.TWO)
    table.gather()
    table.put(g.ONE, 1, then=1.5)
    assert table.public.countdown == 9
    table.wait(8.4)
    assert table.public.countdown == 1
    table.wait(0.2)
    assert table.losers == (1,)


@pytest.mark.parametrize(
    ("read", "shown", "elsewhere", "counts_down"),
    [
        ("feuer-made luft-made", g.ONE, "", True),
        ("luft-fee luft-made", g.ONE, "", False),
        ("", f"feuer-made feuer-maus {FOX}", "", False),
        ("", "feuer-made feuer-maus erde-made", "", False),
        ("", g.ONE, "luft-made", False),
        ("", g.ONE, "erde-made", True),
        ("", g.ONE, FOX, True),
    ],
)
def test_but_only_after_a_press_if_they_look_like_the_next_deal(
    read, shown, elsewhere, counts_down
):
    table = asking(read, g.TWO)
    table.gather()
    table.show(2, elsewhere)
    table.put(shown, 1)
    assert bool(table.public.countdown) is counts_down


def test_a_hand_that_is_the_one_the_table_had_guessed_counts_at_once():
    table = Table([*g.deal_of(), log.Doubt((1,)), *g.LAST_LAP], g.PILE)
    table.gather()
    table.put(g.ONE, 1)
    assert table.losers == (1,)


@pytest.mark.parametrize(("pause", "is_void"), [(5.1, True), (4.7, False)])
def test_a_pile_that_follows_the_gathering_voids_a_round_that_still_asks(pause, is_void):
    table = asking("", g.TWO)
    table.gather(then=pause)
    table.lay(g.FOUR, then=0.9)
    assert not table.told(e.RoundVoid)
    table.wait(0.3)
    assert bool(table.told(e.RoundVoid)) is is_void


def test_so_does_one_that_lies_there_after_a_power_cut():
    table = asking("", g.TWO)
    table.gather(then=0)
    table.lay(g.FOUR, then=0)
    table.restart(then=3)
    assert table.told(e.RoundVoid)


def test_the_next_deal_counts_from_the_gathering_of_a_void_round():
    table = asking("", g.TWO)
    table.gather(then=6)
    table.show(1, g.STOCK)
    table.show(2, g.THREE)
    table.lay(g.FOUR, then=2)
    assert table.game.sure_hands == {1: hand(g.STOCK), 2: hand(g.THREE)}


def test_when_people_ask_for_the_score_whatever_lies_in_the_centre_is_no_next_pile():
    table = playing(g.ONE, g.TWO)
    table.gather(then=6)
    table.sends(c.ScoreNow())
    table.put(g.STOCK, 1)
    table.put(g.FOUR, 2, then=10.5)
    assert table.losers == (1,)


def test_a_hand_that_was_laid_in_place_of_the_pile_counts_if_it_is_shown_again_and_again():
    table = knocked(g.ONE, "")
    table.swap(g.TWO, g.PILE)
    table.show(2, f"{g.TWO} {g.TWO}")
    assert table.public.called == (1, 2)
    table.show(2, g.TWO)
    table.show(1, g.ONE)
    table.press(1)
    assert table.public.verdict.hands[2] == hand(g.TWO)


def test_a_show_that_reveals_a_missed_swap_puts_the_holder_of_the_laid_card_in_doubt():
    table = asking("", g.TWO, g.THREE)
    table.put("erde-made", "centre1")
    table.show(1, f"feuer-made feuer-maus {FOX}")
    assert (table.losers, table.public.called) == (None, (2,))


def test_a_stray_card_after_the_gathering_does_not_keep_a_later_show_from_counting():
    table = asking("", g.TWO)
    table.gather(then=1)
    table.show(2, "luft-made")
    table.wait(12)
    table.show(1, g.ONE)
    assert table.hint == Hint(Ask.SCORE_THESE)
