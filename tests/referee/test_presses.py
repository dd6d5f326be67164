"""What a button means in play."""

import pytest

from schnapp_table.referee.phases.meanings import lit_seat, meaning
from schnapp_table.rules import log
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.state import Action, Stage
from tests.referee.table import Table, knocked, playing
from tests.rules import games as g
from tests.rules.games import after, dealt, passed

NOTHING, KNOCK, PUSH, ASK = Action.NOTHING, Action.KNOCK, Action.PUSH, Action.ASK
PLAY, FACE_DOWN = dealt(), dealt(face_up=False)
FOX, ELEMENT, PULP = g.PILE.split()

# A press, a hold, and a press that the table has asked for.
MEANINGS = {
    "own turn": (PLAY, 1, KNOCK, PUSH, KNOCK),
    "out of turn": (PLAY, 2, ASK, PUSH, KNOCK),
    "a free seat": (PLAY, 4, NOTHING, NOTHING, NOTHING),
    "after an undo": (after(PLAY, g.SWAP_1, log.Undo()), 1, NOTHING, NOTHING, NOTHING),
    "own turn in the last lap": (after(PLAY, log.Knock(1)), 2, PUSH, PUSH, PUSH),
    "out of turn in the last lap": (after(PLAY, log.Knock(1)), 3, ASK, ASK, PUSH),
    "after one's own knock": (after(PLAY, log.Knock(1)), 1, NOTHING, PUSH, NOTHING),
    "once another has moved": (after(PLAY, *g.LAST_LAP[:2]), 1, NOTHING, NOTHING, NOTHING),
    "the lap is over": (after(PLAY, *g.LAST_LAP), 1, *[Action.SHOWDOWN] * 3),
    "after one's own push": (after(PLAY, log.Push(1)), 1, ASK, NOTHING, KNOCK),
    "after one's own swap": (after(PLAY, g.SWAP_1), 1, ASK, PUSH, KNOCK),
    "passed over": (after(PLAY, passed(1), g.SWAP_2), 1, ASK, NOTHING, KNOCK),
    "a lap ago": (after(PLAY, passed(1), g.SWAP_2, log.Push(3)), 1, KNOCK, PUSH, KNOCK),
    "and its push may have made up for that": (
        after(PLAY, passed(1), g.SWAP_2, log.Push(3), log.Push(1)),
        *(1, KNOCK, NOTHING, KNOCK),
    ),
    "a new pile is due": (after(PLAY, *g.ALL_PUSH), 1, ASK, PUSH, KNOCK),
    "the dealer, before the pile is named": (FACE_DOWN, 3, Action.TURN_UP, Action.TURN_UP, KNOCK),
    "and in turn": (after(FACE_DOWN, *g.ALL_PUSH[:2]), 3, KNOCK, PUSH, KNOCK),
    "too many cards": (dealt(f"{g.ONE} luft-made", g.TWO), 1, KNOCK, Action.FORGET, KNOCK),
    "after the first turn": (
        after(dealt(g.ONE, f"{g.TWO} luft-made"), log.Push(1)),
        *(2, KNOCK, PUSH, KNOCK),
    ),
}


@pytest.mark.parametrize("case", MEANINGS)
def test_what_a_button_means(case):
    game, seat, *actions = MEANINGS[case]
    ways = (False, False), (True, False), (False, True)
    assert [meaning(game, seat, held, False, asked) for held, asked in ways] == actions


def test_a_hold_is_a_push_also_when_the_table_has_asked_about_a_knock():
    assert meaning(PLAY, 2, held=True, blind=False, confirmed=True) is PUSH


def test_where_swaps_go_unseen_a_hold_may_follow_one_and_no_new_pile_is_waited_for():
    assert meaning(after(PLAY, g.SWAP_1), 1, held=True, blind=True, confirmed=False) is NOTHING
    assert meaning(after(PLAY, g.SWAP_1), 2, held=True, blind=True, confirmed=False) is PUSH
    assert meaning(after(PLAY, *g.ALL_PUSH), 1, held=False, blind=True, confirmed=False) is KNOCK
    assert [lit_seat(after(PLAY, *g.ALL_PUSH), blind) for blind in (False, True)] == [None, 1]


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


def test_whoever_moves_twice_in_a_row_has_changed_their_mind():
    table = playing()
    table.press(1)
    table.hold(1)
    assert table.moves == "push 1"
    table.press(1, 1)
    assert table.moves == "knock 1"


def test_a_refused_button_says_so():
    table = playing(first_lap_knock=False)
    table.press(1)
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


def test_also_if_the_next_seat_has_pushed_since_but_not_once_the_turn_has_come_round():
    table = playing()
    table.swap("feuer-made", FOX, then=0.2)
    table.hold(2, then=0.1)
    table.press(1)
    assert (table.moves, table.reply) == ("swap 1, push 2", (1, e.Reply.REFUSED))
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX, then=0.2)
    table.hold(2, then=1)
    table.press(1)
    assert table.moves == "swap 1, push 2, knock 1"


def test_also_if_the_turn_came_round_only_while_the_press_waited_for_a_weak_card():
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX, then=0.7)
    table.lift(PULP, then=0)
    table.press(1, then=2)
    table.put("erde-made", "centre3", then=2)
    assert (table.moves, table.hint) == ("swap 1, swap 2", Hint(Ask.KNOCK_OUT_OF_TURN, seat=1))


@pytest.mark.parametrize(
    ("hands", "pause", "action"),
    [
        (("", ""), 1.4, ASK),
        (("", ""), 1.7, KNOCK),
        ((g.ONE, ""), 1, KNOCK),
        (("", g.TWO), 1, KNOCK),
    ],
)
def test_a_knock_right_after_a_swap_that_may_be_its_own_is_asked_about(hands, pause, action):
    table = playing(*hands)
    table.swap("feuer-made", FOX, then=pause)
    assert table.meaning(2) is action


@pytest.mark.parametrize(("pause", "action"), [(1.7, ASK), (2.1, KNOCK)])
def test_for_longer_once_the_centre_has_changed_unseen(pause, action):
    table = playing("", "")
    table.fail("centre3")
    table.swap(g.STOCK, g.PILE)
    table.mend("centre3")
    table.wait(4)
    table.swap("feuer-made", g.STOCK.split()[0], then=pause)
    assert table.game.lapsed and table.meaning(table.public.turn) is action


@pytest.mark.parametrize(("pause", "action"), [(1.7, ASK), (2.1, KNOCK)])
def test_so_is_one_right_after_a_card_has_moved_with_a_reader_away(pause, action):
    table = playing()
    table.fail("centre3")
    table.lift(FOX)
    table.put(FOX, "centre1", then=pause)
    assert table.meaning(1) is action


def test_a_late_push_does_nothing_and_a_second_one_counts():
    table = playing()
    table.swap("erde-made", PULP)
    table.hold(1)
    assert table.moves == "(push 1), swap 2"
    table.hold(1)
    assert table.moves == "(push 1), swap 2, (push 3), push 1"


def test_a_seat_that_has_pushed_twice_is_asked_before_it_knocks():
    table = Table([*g.deal_of(), passed(1), g.SWAP_2], "luft-fuchs wasser-element erde-made")
    table.hold(3, 1, 1)
    assert table.meaning(1) is ASK
    assert table.meaning(1) is KNOCK


def test_a_swap_right_after_ones_own_knock_takes_its_place():
    table = playing()
    table.press(1, then=2.5)
    table.swap("feuer-made", FOX)
    assert table.moves == "swap 1"
    table = playing()
    table.press(1, then=3.5)
    table.swap("feuer-made", FOX)
    assert table.moves == "knock 1, exchange 1"


@pytest.mark.parametrize(
    ("before", "pause", "held", "moves", "asked"),
    [
        ((), 0, False, "", False),
        ((), 5, False, "", True),
        ((), 5, True, "", False),
        ((log.Push(1),), 0, False, "push 1", True),
        ((log.Push(1),), 0, True, "push 1, (push 2), push 3", False),
        ((log.Knock(1),), 0, True, "knock 1", True),
    ],
)
def test_the_dealers_button_names_the_pile_and_may_be_a_move_too(before, pause, held, moves, asked):
    table = Table([*g.deal_of(face_up=False), *before], g.PILE)
    table.show(1, "feuer-made", 0.1)
    table.wait(pause)
    assert table.meaning(3, held) is Action.TURN_UP
    assert (table.pile, table.moves, bool(table.hint)) == (g.PILE, moves, asked)
    assert table.reply == (3, e.Reply.ACCEPTED)


def test_a_gathered_last_lap_needs_no_question():
    table = knocked()
    table.gather(then=9)
    table.unsettled.add("centre1")
    table.wait(2)
    assert (table.losers, table.hint, table.public.countdown) == (None, None, 1)


def test_an_earlier_press_does_not_end_the_wait_after_a_swap_of_two():
    table = playing("wasser-fee luft-made luft-maus", g.FOUR, pile=f"{ELEMENT} wasser-gnom {PULP}")
    table.hold(2, 1, 1)
    table.swap("luft-made luft-maus", f"{ELEMENT} wasser-gnom", then=5)
    assert table.losers is None
    table.press(2, then=1)
    assert table.losers == (2,)


def test_a_hold_shows_that_it_will_push():
    table = playing()
    assert table.meaning(1, held=True) is Action.PUSH


@pytest.mark.parametrize(("pause", "is_asked"), [(3.5, False), (4, True)])
def test_the_dealers_press_may_be_a_knock_four_seconds_after_the_last_card(pause, is_asked):
    table = playing(face_up=False)
    table.show(1, "feuer-made")
    table.wait(pause)
    table.press(3)
    assert table.told(e.Hinted) == [e.Hinted(Hint(Ask.KNOCK_OUT_OF_TURN, seat=3))] * is_asked


def test_the_dealers_press_after_its_own_swap_only_names_the_pile():
    table = playing(face_up=False)
    table.swap("luft-maus", FOX)
    table.press(3)
    assert (table.pile, table.hint) == (f"luft-maus {ELEMENT} {PULP}", None)


@pytest.mark.parametrize(
    ("hands", "moves"),
    [((g.ONE, g.TWO), "knock 1, swap 2"), (("", ""), "swap 1")],
)
def test_a_press_just_after_a_card_has_come_may_be_that_of_whoever_laid_it(hands, moves):
    table = playing(*hands, g.THREE)
    table.swap("erde-made", PULP, then=0.1)
    table.press(1, then=1)
    assert table.moves == moves


def test_a_late_press_does_not_skip_the_winner():
    table = Table(g.deal_of(g.ONE, g.TWO, stakes=1), g.PILE)
    table.press(1)
    table.gather(then=0.3)
    table.lay(g.TWO, then=1)
    table.press(2)  # as on a chess clock
    assert table.public.stage is Stage.WON
    table.wait(2)
    table.press(2)
    assert table.public.stage is Stage.LOBBY


def test_a_button_that_is_down_at_the_verdict_does_nothing_afterwards():
    table = knocked(g.ONE, g.TWO)
    table.down(4, 0.1)
    table.press(2, then=0.1)
    table.up(4)
    assert table.losers == (1,) and table.hint is None


@pytest.mark.parametrize(("pause", "moves", "asks"), [(1, "knock 1", False), (3.5, "", True)])
def test_a_press_after_a_swap_is_put_back_asks_if_there_was_time_for_a_lap(pause, moves, asks):
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX, then=pause)
    table.swap(FOX, "feuer-made")
    table.press(1)
    assert (table.moves, table.hint == Hint(Ask.KNOCK_OUT_OF_TURN, seat=1)) == (moves, asks)


def test_a_seat_that_was_passed_over_is_asked_too_after_a_card_of_no_known_hand():
    table = playing(g.ONE, "")
    table.swap("luft-made", FOX)
    table.press(1)
    assert (table.moves, table.hint) == ("(push 1), swap 2", Hint(Ask.KNOCK_OUT_OF_TURN, seat=1))


def test_the_dealers_knock_becomes_a_push_by_a_hold_also_before_the_pile_is_named():
    game = after(FACE_DOWN, passed(1), passed(2), log.Knock(3))
    assert meaning(game, 3, held=True, blind=False, confirmed=False) is PUSH


def test_a_press_soon_after_the_own_swap_asks_if_the_other_player_has_begun_to_swap():
    table = playing(g.ONE, g.TWO)
    table.swap("feuer-made", FOX, then=0.9)
    table.lift("erde-pulp", then=0.1)
    table.press(1, then=0.3)
    table.put("erde-made", "centre3", then=1.2)
    assert (table.moves, table.hint) == ("swap 1, swap 2", Hint(Ask.KNOCK_OUT_OF_TURN, seat=1))


def test_a_press_that_was_meant_for_the_menu_is_no_knock_when_a_move_closes_it():
    table = playing(g.ONE, g.TWO)
    table.press(2, seconds=3.2)
    table.swap("feuer-made", FOX, then=0.8)
    table.press(2)
    assert (table.moves, table.reply) == ("swap 1", (2, e.Reply.REFUSED))
    table.press(2)
    assert table.moves == "swap 1, knock 2"
