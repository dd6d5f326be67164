"""Once the centre has been empty: a new pile, a late showing, or the next deal."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.state import Action
from tests.referee.table import (
    ELEMENT,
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


@pytest.mark.parametrize(("pushes", "pause"), [((), 1), ((), 12), ((1, 2, 3), 25)])
def test_three_new_cards_without_a_deal_are_a_new_pile(pushes, pause):
    table = playing()
    table.hold(*pushes)
    table.gather(then=pause)
    table.lay(g.STOCK, then=2)
    assert (table.public.turn, table.told(e.RoundVoid)) == (1, [])
    table.finish()
    table.show_all()
    assert table.has_scored()


def test_the_mover_may_hold_the_whole_pile_and_think_for_long():
    table = playing()
    table.gather(then=11)
    table.lay(f"feuer-made {ELEMENT} {PULP}")
    assert table.game.moves == (g.SWAP_1,)


def test_a_pile_that_has_changed_in_the_dark_at_the_showdown_is_the_next_rounds():
    table = asking(*UNREAD)
    table.gather(then=0)
    table.lay(g.STOCK, then=0)
    table.restart(then=12)
    assert table.told(e.RoundVoid) and not table.has_named(g.STOCK)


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


def test_once_hands_have_gone_down_a_slow_new_pile_is_the_next_rounds():
    table = playing(*UNREAD)
    table.swap("feuer-made", FOX, then=4)
    table.lay_open({2: "erde-made", 3: "luft-maus"}, then=3)
    assert table.hint.ask is Ask.KNOCK_NEEDED
    table.gather(then=14)
    table.lay(g.STOCK, then=12)
    assert table.told(e.RoundVoid)


def test_a_silent_centre_after_a_power_cut_does_not_show_that_a_schoepfung_was_dealt():
    table = gathering()
    table.show(1, "feuer-made")
    table.restart(then=6)  # the round was played in the dark, and a heap silences the pile
    table.lay(g.PILE, then=5)
    table.finish()
    table.show_all(HANDS | {3: g.ELEMENTS})
    table.wait(4)
    assert (table.losers, table.hint) == (None, Hint(Ask.DEALT_SCHOEPFUNG, seat=3))


def test_one_card_of_the_old_pile_in_the_next_does_not_bring_the_round_back():
    table = asking(*UNREAD)
    table.restart()
    table.gather(then=15)
    pile = f"{FOX} luft-made luft-fee"
    table.lay(pile, then=3)
    table.gather()
    table.lay(FOX, then=0.5)
    table.lay(pile, then=12)
    assert table.told(e.RoundVoid)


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


def test_a_pile_that_follows_a_gathered_schnapp_is_the_next_rounds():
    table = playing()
    table.swap("erde-made", ELEMENT)
    table.gather(then=15)
    table.lay("feuer-made luft-maus luft-fee", then=12)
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


def test_after_a_long_gap_one_new_card_does_not_name_the_pile():
    table = playing(*UNREAD)
    table.gather(then=8)
    table.lay(f"{FOX} {PULP} luft-made", then=6)
    assert not table.has_named("luft-made")


def test_the_last_pile_may_by_chance_follow_the_next_deal():
    table = asking(*UNREAD)
    table.gather(then=15)
    table.deal(NEXT, g.PILE)
    table.wait(11)
    assert table.told(e.RoundVoid)


def test_also_if_the_dealers_cards_are_read_only_after_it():
    table = asking(*UNREAD)
    table.gather(then=15)
    table.deal({1: NEXT[1], 2: NEXT[2]}, g.PILE)
    table.show(3, NEXT[3])
    table.wait(11)
    assert table.told(e.RoundVoid) and not table.has_named(NEXT_CARDS)


def test_one_new_card_in_a_centre_that_was_empty_for_a_while_is_no_watched_swap():
    table = playing()
    table.gather(then=7)  # hands were thrown on the pile, and are picked up one by one
    table.lay(f"{FOX} {PULP} luft-maus")
    assert table.unsure == [1, 2, 3]


def test_the_hands_of_the_deal_tell_a_buried_pile_from_the_next_one():
    table = knocked()
    table.press(2)
    table.gather(then=25)  # as a weak reader tells it, when hands are thrown on the last swap
    table.lay(f"{FOX} {ELEMENT} luft-maus", then=0.1)
    hands = swapped(("luft-maus", PULP))
    table.show_all(hands)
    table.wait(12)
    assert table.has_scored(hands) and not table.told(e.RoundVoid)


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


def test_no_new_pile_is_due_once_people_have_asked_for_the_verdict():
    table = playing()
    table.hold(1, 2, 3)
    table.sends(c.ScoreNow())
    table.gather(then=15)
    table.lay(g.STOCK, then=12)
    assert table.told(e.RoundVoid)


def test_a_swap_that_a_thrown_hand_has_buried_at_once_does_not_come_up_as_the_next_pile():
    table = knocked(*UNREAD)
    table.swap("erde-made", ELEMENT, then=0.3)
    table.gather(then=20)
    table.lay(f"{FOX} erde-made {PULP}", then=15)
    assert not table.told(e.RoundVoid)


def test_without_a_deal_before_it_the_next_round_may_be_the_last_one_uncovered():
    table = asking(*UNREAD)
    table.gather(then=20)
    table.lay(g.STOCK, then=12)
    table.show(3, g.ELEMENTS)
    table.wait(15)
    assert (table.losers, table.hint) == (None, Hint(Ask.DEALT_SCHOEPFUNG, seat=3))


def test_no_new_pile_follows_when_the_table_had_asked_about_the_end_before_the_gathering():
    table = playing()
    table.lift(g.PILE)
    table.put("feuer-made", "centre1", then=12)  # the other slots are silenced
    table.gather(then=15)
    table.lay(g.STOCK, then=2)
    assert table.told(e.RoundVoid)


def test_a_swap_beside_a_dead_slot_ends_the_offer_to_score_the_last_round():
    table = overtaken()
    table.fail("centre1", then=2)
    assert c.ScoreAgain in table.state.offered
    table.swap("feuer-fuchs", "luft-fee", then=2)
    assert c.ScoreAgain not in table.state.offered and table.public.turn == 2


@pytest.mark.parametrize(("pile", "is_next_round"), [(g.FOUR, True), (g.STOCK, False)])
def test_the_new_pile_that_everyone_has_pressed_for_comes_only_once(pile, is_next_round):
    table = playing()
    table.hold(1, 2, 3)
    table.lay(g.STOCK, then=5)
    table.gather(then=25)
    table.lay(pile, then=2)
    assert bool(table.told(e.RoundVoid)) is is_next_round


def test_the_pile_may_be_put_back_after_one_seat_has_begun_to_show():
    table = knocked()
    table.gather(then=11)
    table.show(1, "feuer-made")
    table.lay(g.PILE, then=11)
    assert table.has_scored()
