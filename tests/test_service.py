"""The loop: commands from any source, presenters that fail alone, and lasting trouble."""

import pytest

from schnapp_table.datatypes import commands, events
from schnapp_table.datatypes.state import MenuScreen, PlainScreen, Stage
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.present.oled import pictures
from schnapp_table.sim.actions import Button
from schnapp_table.store.store import Store
from tests.scenarios.kitchen import HANDS, PILE, Kitchen, thing


class Listener:
    def __init__(self):
        self.events = []

    def publish(self, now, state, events):
        self.events += events


class Broken:
    def publish(self, *arguments):
        raise RuntimeError("broken")

    commands = publish


@pytest.fixture
def heard():
    return Listener()


@pytest.fixture
def kitchen(tmp_path, heard):
    kitchen = Kitchen(tmp_path, presenters=[heard])
    with kitchen.table:
        yield kitchen.deal()


def errors(caplog):
    logged = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    caplog.clear()
    return logged


@pytest.mark.parametrize("role", ["presenters", "sources"])
def test_a_broken_part_is_logged_once_and_the_others_go_on(tmp_path, heard, caplog, role):
    parts = {"presenters": [heard], "sources": []}
    parts[role].insert(0, Broken())
    kitchen = Kitchen(tmp_path, **parts)
    with kitchen.table:
        kitchen.deal().knock_and_push()
    assert kitchen.told("verdict") and events.Knocked(1) in heard.events
    assert errors(caplog) == ["Broken has failed; playing on"]


def test_an_error_in_drawing_costs_only_that_picture(tmp_path, monkeypatch, caplog):
    draw = pictures.draw

    def fail_in_play(state, *more):
        return 1 / 0 if state.game.stage is Stage.PLAY else draw(state, *more)

    monkeypatch.setattr(pictures, "draw", fail_in_play)
    kitchen = Kitchen(tmp_path, on_picture=lambda picture: None)  # with the OLED's real driver
    with kitchen.table:
        kitchen.deal().hold(1)
        assert kitchen.table.leds == {2} and not kitchen.table.picture().getbbox()
        assert errors(caplog) == ["Drawing has failed; playing on"]
        kitchen.power(False)
        kitchen.power(True)
        kitchen.knock_and_push()
        kitchen.show_when_called(HANDS)
        assert kitchen.verdict and kitchen.table.picture().getbbox()
        assert errors(caplog) == ["Drawing has failed; playing on"]


def test_a_command_is_obeyed_or_refused_and_says_so(kitchen, heard):
    kitchen.press(1)
    heard.events.clear()
    version = kitchen.table.state.version
    for command in (commands.Leave(4), commands.SetOption("sound", 1), commands.StopMode()):
        kitchen.table.command(command)
        kitchen.wait(0.2)
        assert heard.events.pop() == events.Refused(command) and not heard.events
    assert kitchen.table.state.version == version
    kitchen.table.command(commands.Undo())
    kitchen.wait(0.5)
    assert events.Obeyed(commands.Undo()) in heard.events
    assert kitchen.screen.knocker is None and kitchen.table.state.version > version


def test_the_state_holds_the_game_under_the_menu_and_asleep(kitchen):
    game = kitchen.table.state.game
    assert game.pile == tuple(map(thing, PILE.split()))
    kitchen.menu()
    assert isinstance(kitchen.screen, MenuScreen) and kitchen.table.state.game == game
    kitchen.wait(610)
    assert kitchen.screen is PlainScreen.ASLEEP and kitchen.table.state.game == game


def test_the_state_is_the_same_object_while_nothing_changes(kitchen):
    state = kitchen.table.state
    kitchen.wait(5)
    assert kitchen.table.state is state


def test_a_stuck_button_is_named_for_just_as_long_as_it_sticks(kitchen):
    kitchen.does(Button(4, True), then=11)
    kitchen.hold(1)
    assert kitchen.table.state.troubles == (Trouble(Problem.BUTTON_STUCK, seat=4),)
    kitchen.does(Button(4, False), then=0.3)
    assert kitchen.table.state.troubles == () and len(kitchen.told("hint")) == 1


def test_a_full_disk_is_named_for_just_as_long_as_it_is_full(kitchen, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Store, "trouble", Problem.DISK_FULL)
        kitchen.hold(1)
        kitchen.hold(2)
        assert kitchen.hint == Trouble(Problem.DISK_FULL)
    kitchen.wait(0.3)
    assert kitchen.hint is None and len(kitchen.told("hint")) == 1
