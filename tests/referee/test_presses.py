"""What a button means in play, and when it counts."""

import pytest

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.rules import log
from tests.referee.table import ELEMENT, FOX, PULP, Table, knocked, playing
from tests.rules import games as g
from tests.store.logs import settled

NOTHING, KNOCK, PUSH, ASK = Action.NOTHING, Action.KNOCK, Action.PUSH, Action.ASK
PASSED_OVER = g.passed(1), g.SWAP_2

# The moves so far, a seat, and what its press and its hold mean.
MEANINGS = {
    "own turn": ((), 1, KNOCK, PUSH),
    "out of turn": ((), 2, ASK, PUSH),
    "a free seat": ((), 4, NOTHING, NOTHING),
    "own turn in the last lap": ((log.Knock(1),), 2, PUSH, PUSH),
    "out of turn in the last lap": ((log.Knock(1),), 3, ASK, ASK),
    "after one's own knock": ((log.Knock(1),), 1, NOTHING, PUSH),
    "once another has moved": (g.LAST_LAP[:2], 1, NOTHING, NOTHING),
    "after one's own push": ((log.Push(1),), 1, ASK, NOTHING),
    "passed over": (PASSED_OVER, 1, ASK, NOTHING),
    "a lap ago": ((*PASSED_OVER, log.Push(3)), 1, KNOCK, PUSH),
    "a new pile is due": (g.ALL_PUSH, 1, ASK, PUSH),
}


@pytest.mark.parametrize("case", MEANINGS)
def test_the_table_shows_what_letting_go_will_do(case):
    moves, seat, press, hold = MEANINGS[case]
    pile = g.after(g.dealt(), *moves).pile
    table = Table([*g.deal_of(), *moves], " ".join(map(str, pile)))
    table.down(seat, 0.1)
    assert table.state.holding.action is press
    table.wait(0.5)
    assert table.state.holding.action is hold


@pytest.mark.parametrize(("pause", "moves"), [(4.9, "(push 1), (push 2), knock 3"), (5.3, "")])
def test_a_question_stands_for_five_seconds(pause, moves):
    table = playing()
    table.press(3, then=pause)
    assert table.told(e.Hinted) == [e.Hinted(Hint(Ask.KNOCK_OUT_OF_TURN, seat=3))]
    table.press(3)
    assert table.moves == moves and bool(table.hint) != bool(moves)


def test_it_is_only_for_the_seat_that_was_asked_and_ends_with_a_swap():
    table = playing()
    table.press(2, 3)
    assert (table.moves, table.hint) == ("", Hint(Ask.KNOCK_OUT_OF_TURN, seat=3))
    table.swap("feuer-made", FOX)
    assert table.hint is None


def test_in_the_last_lap_the_question_is_about_a_push():
    table = playing()
    table.press(1, 3)
    assert table.hint == Hint(Ask.PUSH_OUT_OF_TURN, seat=3)
    table.press(3)
    assert table.told(e.Pushed) == [e.Pushed(2, True), e.Pushed(3, False)]


def test_a_hold_turns_ones_own_knock_into_a_push():
    table = playing()
    table.press(1)
    table.hold(1)
    assert table.moves == "push 1"


def test_a_refused_button_says_so():
    table = playing(first_lap_knock=False)
    assert table.meaning(1) is Action.NOTHING
    assert (table.reply, table.hint) == ((1, e.Reply.REFUSED), Hint(Ask.NO_KNOCK_YET))
    table.press(4)
    assert table.reply == (4, e.Reply.REFUSED)


def test_with_the_hold_off_every_press_is_a_knock():
    table = playing(hold=0.0)
    assert table.meaning(1, held=True) is KNOCK and table.moves == "knock 1"


@pytest.mark.parametrize(("pause", "action"), [(1.7, NOTHING), (2.1, ASK)])
def test_a_press_within_two_seconds_of_ones_own_swap_does_nothing(pause, action):
    table = playing()
    table.swap("feuer-made", FOX, then=pause)
    assert table.meaning(1) is action and bool(table.hint) == (action is ASK)


def test_also_if_the_next_seat_has_pushed_since():
    table = playing()
    table.swap("feuer-made", FOX, then=0.2)
    table.hold(2, then=0.1)
    table.press(1)
    assert (table.moves, table.reply) == ("swap 1, push 2", (1, e.Reply.REFUSED))


@pytest.mark.parametrize(
    ("hands", "pause", "action"),
    [
        (("", ""), 1.4, ASK),
        (("", ""), 1.7, KNOCK),
        ((g.ONE, ""), 1, KNOCK),
    ],
)
def test_a_knock_right_after_a_swap_that_may_be_its_own_is_asked_about(hands, pause, action):
    table = playing(*hands)
    table.swap("feuer-made", FOX, then=pause)
    assert table.meaning(2) is action


def test_a_late_push_of_a_seat_that_was_passed_over_does_nothing():
    table = playing()
    table.swap("erde-made", PULP)
    table.hold(1)
    assert table.moves == "(push 1), swap 2"


@pytest.mark.parametrize(("pause", "is_asked"), [(1, False), (8, True)])
def test_the_dealers_press_names_the_pile_and_after_a_pause_may_be_a_knock_too(pause, is_asked):
    table = playing(face_up=False)
    table.show(1, "feuer-made")
    table.wait(pause)
    assert table.meaning(3) is Action.TURN_UP and table.pile == g.PILE
    assert table.hint == (Hint(Ask.KNOCK_OUT_OF_TURN, seat=3) if is_asked else None)


def test_the_dealers_press_after_its_own_swap_only_names_the_pile():
    table = playing(face_up=False)
    table.swap("luft-maus", FOX)
    table.press(3)
    assert (table.pile, table.hint) == (f"luft-maus {ELEMENT} {PULP}", None)


def test_a_button_that_is_down_at_the_verdict_does_nothing_afterwards():
    table = knocked(g.ONE, g.TWO)
    table.down(4, 0.1)
    table.press(2, then=0.1)
    table.up(4)
    assert table.losers == (1,) and table.hint is None


def test_a_press_that_was_meant_for_the_menu_is_no_knock_when_a_move_closes_it():
    table = playing(g.ONE, g.TWO)
    table.press(2, seconds=3.2)
    table.swap("feuer-made", FOX, then=0.8)
    table.press(2)
    assert (table.moves, table.reply) == ("swap 1", (2, e.Reply.REFUSED))
    table.press(2)
    assert table.moves == "swap 1, knock 2"


def test_a_press_soon_after_the_own_swap_asks_if_the_other_player_has_begun_to_swap():
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX, then=0.9)
    table.lift("erde-pulp", then=0.1)
    table.press(1, then=0.3)
    table.put("erde-made", "centre3", then=1.2)
    assert (table.moves, table.hint) == ("swap 1, swap 2", Hint(Ask.KNOCK_OUT_OF_TURN, seat=1))


def test_a_late_press_does_not_skip_the_winner():
    table = Table(
        settled(*g.deal_of(2, stakes=1), log.Knock(1), log.Push(2), log.RoundOver()), g.PILE
    )
    table.show_all({1: g.ONE, 2: g.TWO})
    table.press(2)
    assert (table.public.stage, table.state.lit, table.losers) == (Stage.WON, {2}, (1,))
    table.wait(3)
    table.press(2)
    assert table.public.stage is Stage.LOBBY


# A press is kept while the centre may be changing


def test_a_press_during_a_swap_counts_once_that_is_whole():
    table = playing()
    table.lift(FOX)
    table.press(2, then=8)
    table.put("feuer-made", "centre1", then=0.6)
    assert (table.moves, table.hint) == ("", None)
    table.wait(0.3)
    assert table.moves == "swap 1, knock 2"


def test_it_is_kept_for_ten_seconds_at_most():
    table = playing()
    table.lift(FOX)
    table.hold(2, then=9)
    assert table.moves == ""
    table.wait(1)
    assert table.moves == "(push 1), push 2"


def test_the_next_seats_press_waits_a_moment_for_a_swap_that_is_not_yet_seen():
    table = playing()
    table.press(2, then=0.4)
    assert table.hint is None
    table.wait(0.1)
    assert table.hint
    table.press(3, then=0.1)
    assert table.hint.seat == 3


def test_a_press_waits_briefly_for_a_reader_that_is_in_doubt():
    table = playing()
    table.unsettled.add("centre1")
    table.press(1, then=0.6)
    assert table.moves == ""
    table.wait(0.2)
    assert table.moves == "knock 1"


def test_the_press_of_a_seat_that_a_swap_passes_over_is_not_lost_in_silence():
    table = playing()
    table.swap("erde-made", PULP, then=0.1)
    table.press(1, then=1)
    assert table.public.knocker == 1 or table.hint == Hint(Ask.KNOCK_OUT_OF_TURN, seat=1)


def test_one_spoilt_poll_keeps_no_press_waiting():
    table = playing()
    table.down(1, 0.1)
    table.unsettled.add("centre1")
    table.up(1, then=0.05)
    assert table.moves == "knock 1"


@pytest.mark.parametrize(("silence", "knocker"), [(4, None), (11, 2)])
def test_after_a_long_silence_the_first_lap_may_have_been_pushed_aloud(silence, knocker):
    table = playing(first_lap_knock=False)
    table.swap("feuer-made", "luft-fuchs", then=silence)
    table.press(2)
    assert table.public.knocker == knocker


def test_the_dealers_swap_of_three_may_have_ended_the_first_lap():
    table = playing(g.ONE, g.TWO, first_lap_knock=False, face_up=False)
    table.swap(g.TWO, g.PILE, then=3)
    table.press(1)
    assert table.public.knocker == 1


def test_the_dealers_first_press_may_be_a_knock_when_a_slot_has_failed_since_the_deal():
    table = playing(face_up=False)
    table.fail("centre1", then=8)
    table.swap("feuer-made", PULP, then=2)
    table.press(3, 3)
    assert table.public.knocker == 3


def test_a_swap_of_two_keeps_no_press_waiting_once_play_has_gone_on():
    table = playing()
    table.swap("feuer-made", FOX)
    table.swap("feuer-maus", PULP, then=4)
    table.hold(2)
    table.lift(ELEMENT)
    table.put(ELEMENT, "centre2")
    table.hold(3)
    assert table.public.turn == 1
