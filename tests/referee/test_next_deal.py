"""The next deal, and what becomes of a round that it overtakes."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.state import Action
from tests.referee.table import (
    FOX,
    HANDS,
    NEXT,
    NEXT_CARDS,
    NO_PAD_AT_1,
    PULP,
    UNREAD,
    asking,
    gathering,
    knocked,
    playing,
    swapped,
)
from tests.rules import games as g


def overtaken():
    """Nobody has shown, and the next round has been dealt."""
    table = asking(*UNREAD)
    table.gather(then=6)
    table.deal(NEXT, g.STOCK)
    table.wait(1)
    return table


def test_a_showing_after_the_gathering_counts_only_when_asked_about_and_pressed_for():
    table = asking(*UNREAD)
    table.gather()
    table.show_all()
    table.wait(30)
    assert (table.losers, table.hint, table.called) == (None, Hint(Ask.SCORE_THESE), [])
    assert table.meaning(2) is Action.SHOWDOWN and table.has_scored()


def test_also_if_the_pile_went_while_the_power_was_off():
    table = asking(*UNREAD)
    table.gather(then=0)
    table.lay_open(then=0)
    table.restart(then=3)
    assert (table.losers, table.hint) == (None, Hint(Ask.SCORE_THESE))


@pytest.mark.parametrize("shuffle", [4, 15])
@pytest.mark.parametrize(
    "state", [playing, knocked, lambda: asking(*UNREAD)], ids=["in play", "in the last lap", "over"]
)
def test_a_round_that_the_next_deal_overtakes_is_not_dropped_in_silence(state, shuffle):
    table = state()
    table.gather(then=shuffle)
    table.deal(NEXT, g.STOCK)
    table.wait(1)
    assert table.told(e.RoundVoid) and table.hint == Hint(Ask.ROUND_VOID)
    assert not table.told(e.RoundEnded) and not table.has_named(f"{NEXT_CARDS} {g.STOCK}")
    table.finish()
    assert table.has_scored(NEXT)


@pytest.mark.parametrize("command", [c.ScoreNow(), c.ScoreAgain()], ids=repr)
def test_it_may_still_be_scored_on_cards_that_are_laid_anew(command):
    table = overtaken()
    table.lay_open(NEXT)
    assert table.sends(command, then=15)
    assert (table.losers, table.called) == (None, [1, 2, 3])
    table.lift(NEXT_CARDS)
    table.show_all()
    table.press(1, then=4)
    assert table.has_scored() and not table.has_named(NEXT_CARDS)


def test_or_people_say_who_pays_and_no_card_of_the_next_deal_is_told():
    table = overtaken()
    assert table.sends(c.SayWhoPays((2,))) and table.losers == (2,)
    assert not table.has_named(f"{NEXT_CARDS} {g.STOCK}")


def test_that_offer_stands_until_the_next_rounds_first_move():
    table = overtaken()
    table.press(3, then=60)
    assert table.hint == Hint(Ask.ROUND_VOID) and c.ScoreAgain in table.state.offered
    table.hold(1)
    assert table.hint is None and not table.sends(c.ScoreAgain())


@pytest.mark.parametrize("pile", ["", g.STOCK], ids=["no pile", "a pile"])
def test_scoring_again_does_not_score_the_next_deal_that_lies_on_the_pads(pile):
    table = asking()
    table.gather(then=5)
    table.lay_open(NEXT)
    table.lay(pile, then=2)
    table.sends(c.ScoreAgain(), then=30)
    assert len(table.told(e.RoundEnded)) == 1 and not table.has_named(f"{NEXT_CARDS} {pile}")


def test_nor_one_that_is_dealt_afterwards():
    table = asking()
    table.gather()
    assert table.sends(c.ScoreAgain(), then=12)
    table.deal(NEXT, g.STOCK)
    table.wait(15)
    assert table.told(e.RoundVoid) and not table.has_named(NEXT_CARDS)


def test_nor_a_slow_one_whose_pile_is_long_in_coming():
    table = asking()
    table.gather()
    assert table.sends(c.ScoreAgain(), then=12)
    table.show_all(swapped(("feuer-made", "luft-made"), hands={1: g.ONE, 2: g.THREE, 3: g.TWO}))
    table.wait(30)
    assert len(table.told(e.RoundEnded)) == 1


def test_hands_that_lie_open_are_laid_anew_after_score_now():
    table = playing()
    table.lay_open()
    table.sends(c.ScoreNow(), then=5)
    assert (table.called, table.public.cards_read) == ([1, 2, 3], {1: 0, 2: 0, 3: 0})
    table.show_all(
        traded := HANDS
        | {1: "erde-made feuer-maus luft-wiesel", 2: "wasser-fee wasser-gnom feuer-made"}
    )
    assert table.has_scored(traded)


def test_a_round_whose_deal_the_table_has_missed_is_scored():
    table = gathering()
    table.sends(c.ScoreNow())
    table.show_all()
    table.press(1)
    assert table.has_scored()


def test_a_gathered_round_is_scored_now_with_a_dead_pad():
    table = playing(readers=NO_PAD_AT_1)
    table.gather()
    table.sends(c.ScoreNow())
    table.show_all({2: g.TWO, 3: g.THREE})
    table.claim(1, g.ONE)
    table.wait(3)
    assert table.has_scored()


def test_hands_that_are_laid_open_after_the_verdict_leave_it_up_and_spoil_no_deal():
    table = asking()
    table.gather()
    table.lay_open(then=3)
    table.gather()
    table.lay(g.TWO, then=2)
    assert table.has_scored()
    table.gather(then=5)
    table.deal(NEXT, g.STOCK)
    table.finish()
    assert table.has_scored(NEXT) and not table.told(e.ShowAsked)


def test_hands_that_were_shown_are_scored_though_the_next_deal_cuts_the_countdown_short():
    table = knocked()
    table.show_all()
    table.gather(then=8)
    table.deal(NEXT, g.STOCK)
    table.wait(3)
    assert [told.verdict.hands for told in table.told(e.RoundEnded)] == [g.hands()]


def test_hands_that_are_shown_again_after_the_verdict_are_no_deal():
    table = playing()
    table.finish()
    table.gather(then=2)
    table.show_all()
    table.press(table.game.dealer, then=2)
    table.deal(NEXT, g.STOCK)
    table.wait(1)
    assert table.public.turn and not table.unsure


def test_a_silent_centre_after_a_power_cut_does_not_show_that_a_schoepfung_was_dealt():
    table = gathering()
    table.show(1, "feuer-made")
    table.restart(then=6)  # the round was played in the dark, and a heap silences the pile
    table.lay(g.PILE, then=5)
    table.finish()
    table.show_all(HANDS | {3: g.ELEMENTS})
    table.wait(4)
    assert (table.losers, table.hint) == (None, Hint(Ask.DEALT_SCHOEPFUNG, seat=3))


def test_cards_that_a_mended_slot_finds_after_the_verdict_begin_no_round():
    table = asking(*UNREAD)
    table.fail("centre1", then=2)
    table.lift(g.PILE, then=0)
    table.put(g.STOCK, "centre1")
    table.show_all()
    table.press(1)
    table.mend("centre1", then=5)
    assert table.has_scored()


def test_a_round_that_ends_before_anything_is_read_or_played_is_not_dropped_in_silence():
    table = playing(*UNREAD, face_up=False)
    table.gather(then=15)
    table.deal(NEXT, g.STOCK)
    table.wait(1)
    assert table.told(e.RoundVoid)


def test_a_press_before_the_deal_does_not_turn_up_the_packet_that_is_laid_later():
    table = playing(*UNREAD, face_up=False)
    table.gather(then=2)
    table.press(3, then=0.3)
    table.deal(NEXT, g.STOCK)
    table.wait(5)
    assert not table.has_named(g.STOCK)


def test_the_next_deal_does_not_make_a_doubted_showing_count():
    table = playing(*UNREAD)
    table.swap("luft-made", FOX)  # from the stock, so the card that went is in no hand
    table.show(3, "luft-fee feuer-gnom")
    table.lay_open(then=1)
    table.gather(then=11)
    table.press(1)
    assert table.called == [3]
    table.wait(10)
    table.show(1, "feuer-fuchs")
    assert table.losers is None


def test_a_round_whose_pile_was_never_heard_whole_is_overtaken_like_any_other():
    table = gathering()
    table.show_all()
    table.lay(f"{FOX} {PULP}", then=3)
    table.gather(then=25)
    assert table.hint == Hint(Ask.ROUND_OVER)
    table.deal(NEXT, g.STOCK)
    table.wait(1)
    assert table.told(e.RoundVoid)


def test_a_round_that_ends_as_dealt_leaves_time_to_score_the_one_that_it_has_overtaken():
    table = asking(*UNREAD)
    table.gather(then=6)
    table.deal(NEXT, g.ELEMENTS)
    table.press(3, then=1)
    assert (table.hint, table.losers) == (Hint(Ask.ROUND_VOID), None)
    table.wait(3)
    assert table.losers == (3,)


def test_a_pile_that_was_buried_at_once_was_no_false_start():
    table = gathering()
    table.lay(g.PILE, then=2)
    table.gather(then=25)  # as a weak reader tells it, when a hand is thrown on the pile
    table.deal(NEXT, g.STOCK)
    table.wait(1)
    assert table.told(e.RoundVoid)


def test_without_a_deal_before_it_the_next_round_may_be_the_last_one_uncovered():
    table = asking(*UNREAD)
    table.gather(then=20)
    table.lay(g.STOCK, then=12)
    table.show(3, g.ELEMENTS)
    table.wait(15)
    assert (table.losers, table.hint) == (None, Hint(Ask.DEALT_SCHOEPFUNG, seat=3))


def test_a_swap_beside_a_dead_slot_ends_the_offer_to_score_the_last_round():
    table = overtaken()
    table.fail("centre1", then=2)
    assert c.ScoreAgain in table.state.offered
    table.swap("feuer-fuchs", "luft-fee", then=2)
    assert c.ScoreAgain not in table.state.offered and table.public.turn == 2
