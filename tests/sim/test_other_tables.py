"""Tables with fewer readers or more buttons, through the drivers and without them."""

from contextlib import closing

import pytest

from schnapp_table.datatypes.commands import Rename, SetOption
from schnapp_table.datatypes.inputs import Edge, Focus
from schnapp_table.datatypes.memory import Memory
from schnapp_table.devices.board import open_board
from schnapp_table.rules import log
from schnapp_table.sim.actions import Button, Fault, Send
from schnapp_table.sim.fast import FastHubs, FastScanner
from schnapp_table.sim.machine import SimMachine
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.scripts.recording import replay_of
from schnapp_table.sim.table import SimTable, stage
from schnapp_table.sim.world import World
from schnapp_table.store.recorder import Recorder

both_ways = pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])


@both_ways
def test_a_second_button_gives_its_own_edges_on_the_pi_and_on_a_hub(fast):
    config, world = parse("seats 6\npush-buttons yes\nreaders one", "x").config, World()
    machine = SimMachine(world, config, chips=not fast)
    shortcuts = (FastScanner(world, config), FastHubs(world, config)) if fast else ()

    def after(*actions):
        for action in actions:
            world.apply(action)
        edges, until = [], world.clock.now() + 1.5
        while world.clock.now() < until:
            board.scan(Focus.CENTRE)
            edges += [(edge.seat, edge.down, edge.push_button) for edge in board.edges()]
        return edges

    with closing(open_board(config, machine, *shortcuts)) as board:
        assert after() == []
        for seat in range(1, 7):
            assert after(Button(seat, True, push=True)) == [(seat, True, True)]
            assert after(Button(seat, True)) == [(seat, True, False)]
            assert after(Button(seat, False, push=True)) == [(seat, False, True)]
            assert after(Button(seat, False)) == [(seat, False, False)]
        board.light(frozenset({5}))
        after(Button(6, True, push=True))
        assert (board.hubs if fast else machine).leds == {5}
        assert after(Fault("hub1", True)) == [(6, None, True)]


@both_ways
def test_commands_count_from_time_0_and_not_without_power(tmp_path, fast):
    text = """
        seats 6
        readers one
        0 set language de
        1 put feuer-fee seat2
        1 fail seat3
        2 down 6
        2.1 up 6
        3 power off
        4 set voice off
        5 power on
        5 set hold 0.8
    """
    script = parse(text, "x")
    with SimTable(script.config, stage(script), tmp_path, fast=fast) as table:
        table.run_until(12)
        options = table.state.options
        assert (options.language, options.voice, options.hold) == ("de", "important", 0.8)
        assert (table.leds, table.state.troubles) == ({6}, ())
    with SimTable(script.config, World(), tmp_path, fast=fast) as table:
        table.run_until(1)
        assert table.state.options == options


def test_a_recording_tells_which_table_it_was_made_on():
    recorder = Recorder(parse("readers centre1 seat4", "x").config, Memory(), now=0)
    renamed = Rename(2, "A\n0.000 boot #")
    texts = [
        *recorder.record(1, [], [], [log.BeginDeal()], hold=0.0),
        *recorder.record(3, [], [Edge(1, 2, True, True)], [log.Push(1)], [renamed]),
    ]
    replay = replay_of("".join(recording.text for recording in texts))
    assert (replay.header, replay.seats) == (["push-buttons yes", "readers centre1 seat4"], 4)
    assert [action for _, action in replay.actions] == [
        Send(SetOption("hold", 0.0)),
        Button(1, True, push=True),
        Send(Rename(2, "A 0.000 boot #")),
    ]
