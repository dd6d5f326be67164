"""Edges become gestures."""

import pytest

from schnapp_table.datatypes.inputs import Edge
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.sensing.buttons import Buttons, Gesture, Touch

PRESS, REPEAT, HOLD, PUSH_BUTTON, TICK, LONG_HOLD, STUCK = Touch


def gestures(*moments, second=False):
    """The button goes down at the first moment, up at the next, and so on."""
    buttons, made = Buttons(Times()), []
    for number, at in enumerate(moments):
        made += buttons.edge(Edge(2, at, number % 2 == 0, second))
    return made + buttons.tick(moments[-1] + 0.04)


def touches(*moments, second=False):
    return [gesture.touch for gesture in gestures(*moments, second=second)]


@pytest.mark.parametrize(
    ("seconds", "made"),
    [
        (0.019, []),
        (0.02, [PRESS]),
        (0.5, [PRESS]),
        (0.501, [TICK, HOLD]),
        (3.0, [TICK, HOLD]),
        (3.001, [TICK, LONG_HOLD]),
        (10.0, [TICK, LONG_HOLD]),
        (10.001, [TICK, LONG_HOLD, STUCK]),
    ],
)
def test_the_gesture_goes_by_how_long_the_button_was_down(seconds, made):
    assert touches(0, seconds) == made


def test_a_gesture_has_the_times_of_its_edges():
    assert gestures(4, 5) == [Gesture(2, TICK, 4.5, 4), Gesture(2, HOLD, 5, 4)]


@pytest.mark.parametrize(("seconds", "made"), [(0.1, PUSH_BUTTON), (5, PUSH_BUTTON), (11, STUCK)])
def test_the_second_button_has_no_holds(seconds, made):
    assert touches(0, seconds, second=True) == [made]


@pytest.mark.parametrize(("again", "made"), [(0.599, REPEAT), (0.6, PRESS)])
def test_people_knock_twice(again, made):
    assert touches(-0.1, 0, again, again + 0.1) == [PRESS, made]
    assert touches(4.9, 5, 5.3, 5.4, 5.7, 6.5) == [PRESS, REPEAT, TICK, HOLD]


def test_a_break_of_twenty_milliseconds_does_not_end_a_press():
    assert touches(1, 1.3, 1.3205, 1.6) == [TICK, HOLD]
    assert touches(1, 1.3, 1.322, 1.6) == [PRESS, REPEAT]
    assert touches(1, 1.3, 1.31) == []


def test_a_release_counts_once_it_can_be_no_break():
    buttons = Buttons(Times())
    assert buttons.edge(Edge(1, 0.5, False)) == [] and buttons.holding() is None
    assert [buttons.edge(Edge(1, at, at < 1.2)) for at in (1, 1.1, 1.25)] == [[], [], []]
    assert buttons.tick(1.2805) == []
    assert buttons.tick(1.282) == [Gesture(1, PRESS, 1.25, 1)]


def test_what_letting_go_would_do_is_that_of_the_latest_button():
    buttons = Buttons(Times())
    buttons.edge(Edge(1, 0, True))
    assert buttons.holding() == (1, PRESS)
    buttons.tick(1)
    assert (buttons.holding(), buttons.long_held(1)) == ((1, HOLD), False)
    buttons.edge(Edge(2, 2, True, push_button=True))
    assert buttons.holding() == (2, PUSH_BUTTON)
    buttons.tick(11)
    assert (buttons.long_held(1), buttons.long_held(2), buttons.stuck()) == (True, False, [1])
    buttons.tick(13)
    assert (buttons.holding(), buttons.stuck()) == (None, [1, 2])


def test_a_cancelled_button_does_nothing_but_is_still_named_if_it_sticks():
    buttons = Buttons(Times())
    for seat in (1, 2):
        buttons.edge(Edge(seat, 0, True))
    buttons.cancel()
    buttons.edge(Edge(2, 1, False))
    assert buttons.holding() is None and buttons.tick(11) == [Gesture(1, STUCK, 10, 0)]


def test_a_button_whose_hub_has_gone_makes_no_gesture():
    buttons = Buttons(Times())
    for down in (None, True, None):
        buttons.edge(Edge(1, 0, down))
    assert buttons.tick(11) == []


@pytest.mark.parametrize(("again", "made"), [(1.015, []), (2, [PRESS])])
def test_a_break_in_a_hold_that_began_unnoticed_starts_no_press(again, made):
    buttons = Buttons(Times())
    edges = Edge(2, 1, False), Edge(2, again, True), Edge(2, again + 0.2, False)
    found = [gesture for edge in edges for gesture in buttons.edge(edge)] + buttons.tick(3)
    assert [gesture.touch for gesture in found] == made
