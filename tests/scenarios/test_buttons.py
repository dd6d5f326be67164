from dataclasses import replace
from functools import partial

import pytest

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.commands import SetOption
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.state import Action, Holding, PlainScreen
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.sim.actions import Button
from schnapp_table.sim.scripts.language import parse
from tests.scenarios.kitchen import HANDS, cards


def test_the_oled_shows_what_letting_go_will_do_and_a_tick_marks_the_change(table):
    table.does(Button(1, True), then=0.3)
    assert table.table.state.holding == Holding(1, Action.KNOCK, held=False)
    assert not table.table.buzzing
    while not table.table.state.holding.held:
        table.table.step()
    assert table.table.state.holding.action is Action.PUSH and table.table.buzzing


def test_knocking_twice_does_not_answer_the_question(table):
    table.press(3, then=0.3)
    table.press(3)
    assert table.moves == []


def test_with_the_hold_off_a_long_press_is_a_knock_and_the_menu_still_works(table):
    table.sends(SetOption("hold", 0.0))
    table.button(1, 1.5)
    assert table.moves == ["knock 1"]
    table.menu(Item.UNDO)
    assert (table.turn, table.screen.knocker) == (1, None)


def test_the_second_button_pushes_however_long_it_is_down(kitchen):
    table = kitchen(config=parse("push-buttons yes", "header").config).deal()
    for seat, seconds in ((1, 0.1), (2, 3.5)):
        table.does(Button(seat, True, push=True), then=seconds)
        table.does(Button(seat, False, push=True), then=0.7)
    table.press(3)
    assert table.moves == ["push 1", "push 2", "knock 3"]


def test_a_stuck_button_is_named_once_and_the_others_play_on(table):
    table.does(Button(4, True), then=4)
    table.hold(1, then=10)
    assert (table.turn, table.hint) == (2, Trouble(Problem.BUTTON_STUCK, seat=4))
    table.hold(2, then=40)
    table.does(Button(4, False), then=1)
    assert table.turn == 3 and len(table.told("hint")) == 1


def test_a_swap_wakes_the_table_and_counts(kitchen):
    config = standard_build(4)
    table = kitchen(config=replace(config, times=replace(config.times, sleep=20))).deal()
    table.wait(21)
    assert table.screen is PlainScreen.ASLEEP
    table.swap("feuer-made", "luft-fuchs", then=2)
    assert table.turn == 2


def test_a_stutter_before_a_hold_is_no_knock(table):
    table.button(1, 0.015, then=0.03)
    table.hold(1)
    assert (table.turn, table.screen.knocker) == (2, None)


@pytest.mark.parametrize(
    ("seconds", "moves"), [(0.45, ["knock 1"]), (0.55, ["push 1"]), (2.9, ["push 1"]), (3.1, [])]
)
def test_a_press_knocks_a_hold_pushes_and_a_long_hold_is_no_move(table, seconds, moves):
    table.button(1, seconds)
    assert table.moves == moves


def test_a_break_of_twenty_milliseconds_does_not_end_a_hold(table):
    clock = table.world.clock
    for at, down in ((0.1, True), (0.4, False), (0.42, True), (0.75, False)):
        clock.at(clock.now() + at, partial(table.world.apply, Button(1, down)))
    table.wait(2)
    assert table.moves == ["push 1"]


def test_the_second_button_out_of_turn_is_a_push_and_in_the_last_lap_it_asks(kitchen):
    table = kitchen(config=parse("push-buttons yes", "header").config).deal()

    def push(seat):
        table.does(Button(seat, True, push=True), then=0.1)
        table.does(Button(seat, False, push=True), then=1.5)

    push(2)
    table.press(3)
    push(2)
    assert table.moves == ["(push 1)", "push 2", "knock 3"]
    assert table.hint == Hint(Ask.PUSH_OUT_OF_TURN, seat=2)


def test_with_the_hold_off_a_game_is_still_started_and_played(kitchen):
    table = kitchen()
    table.sends(SetOption("hold", 0.0))
    assert table.deal().final_hand(1) == cards(HANDS[1])
