from dataclasses import replace

import pytest

from schnapp_table.config.model import Config, Seat, standard_build
from schnapp_table.datatypes.inputs import Edge
from schnapp_table.devices.panel import Panel
from schnapp_table.sim.actions import Button, Fault
from schnapp_table.sim.machine import SimMachine
from schnapp_table.sim.world import World

CONFIG = Config()


@pytest.fixture
def world():
    return World()


@pytest.fixture
def machine(world):
    return SimMachine(world, CONFIG, chips=False)


def work(world, seat, *seconds):
    """The contact closes and opens in turn, and stays so for these times."""
    for duration in seconds:
        world.apply(Button(seat, down=seat not in world.down))
        world.clock.sleep(duration)


def test_edges_carry_the_time_of_the_finger_however_late_they_are_fetched(world, machine):
    panel = Panel(CONFIG, machine)
    world.clock.sleep(1)
    work(world, 2, 0.2, 5)
    assert panel.edges() == [Edge(2, pytest.approx(1), True), Edge(2, pytest.approx(1.2), False)]
    assert panel.edges() == []


def test_an_edge_arrives_after_the_debounce(world, machine):
    panel = Panel(CONFIG, machine)
    work(world, 1, 0.009)
    assert panel.edges() == []
    world.clock.sleep(0.002)
    assert panel.edges() == [Edge(1, pytest.approx(0), True)]


def test_a_bouncing_contact_is_one_press_and_a_spike_is_none(world, machine):
    panel = Panel(CONFIG, machine)
    work(world, 1, 0.002, 0.003, 0.001, 0.004, 0.1, 0.002, 0.002, 0.5)
    work(world, 1, 0.005, 0.5)
    assert [edge.down for edge in panel.edges()] == [True, False]


def test_a_button_that_is_down_at_boot_is_no_press(world):
    world.apply(Button(3, down=True))
    panel = Panel(CONFIG, SimMachine(world, CONFIG, chips=False))
    work(world, 3, 0.1)
    assert [edge.down for edge in panel.edges()] == [False]
    work(world, 3, 0.1, 0.1)
    assert [edge.down for edge in panel.edges()] == [True, False]


def test_one_that_stays_down_from_the_boot_is_reported_once_it_is_stuck(world):
    world.apply(Button(3, down=True))
    panel = Panel(CONFIG, SimMachine(world, CONFIG, chips=False))
    world.clock.sleep(9.9)
    assert panel.edges() == []
    world.clock.sleep(0.2)
    assert (panel.edges(), panel.edges()) == ([Edge(3, 0, True)], [])
    work(world, 3, 0.1)
    assert [edge.down for edge in panel.edges()] == [False]


def test_a_stamp_from_the_wall_clock_is_not_believed(world, machine):
    machine.pins.ticks = lambda: 1.8e9
    panel = Panel(CONFIG, machine)
    world.clock.sleep(1)
    work(world, 1, 0.1)
    assert panel.edges() == [Edge(1, pytest.approx(1), True)]


def watch(world, panel, seat, *seconds):
    """As `work`, while the loop asks for edges."""
    edges = []
    for duration in seconds:
        world.apply(Button(seat, down=seat not in world.down))
        for _ in range(round(duration / 0.01)):
            world.clock.sleep(0.01)
            edges += panel.edges()
    return edges


def deliver(machine, seat, delays):
    """The button's next edges reach us so many seconds late, or never for None."""
    pin = machine.pins.pin(CONFIG.seats[seat - 1].button)
    tell, delays = pin._call_when_changed, list(delays)

    def late(ticks, level):
        if (delay := delays.pop(0) if delays else 0) is not None:
            machine.clock.at(machine.clock.now() + delay, lambda: tell(ticks, level))

    pin._call_when_changed = late


@pytest.mark.parametrize("length", [0.08, 0.15, 1.0])
@pytest.mark.parametrize("delays", [(None, 0), (0, None), (0.2, 0.2), (0, 0.2), (None, None)])
def test_a_lost_or_late_edge_is_mended_from_the_level(world, machine, delays, length):
    panel = Panel(CONFIG, machine)
    deliver(machine, 1, delays)
    edges = watch(world, panel, 1, length, 1, 0.1, 1)
    assert [edge.down for edge in edges] == [True, False, True, False]
    times = [0, length, length + 1, length + 1.1]
    assert [edge.at for edge in edges] == pytest.approx(times, abs=0.05)


def test_a_spike_that_a_look_at_the_level_catches_is_no_press(world, machine):
    panel = Panel(CONFIG, machine)
    for _ in range(10):
        work(world, 1, 0.002)
        assert panel.edges() == []
        work(world, 1, 0.05)
        assert panel.edges() == []


def test_leds_and_buzzer_follow_and_go_off_at_the_end(world, machine):
    panel = Panel(CONFIG, machine)
    panel.light(frozenset({1, 4}))
    panel.light(frozenset({2, 4}))
    panel.buzz(True)
    assert (machine.leds, machine.buzzing) == ({2, 4}, True)
    world.apply(Fault("buzzer", failed=True))
    assert not machine.buzzing
    world.apply(Fault("buzzer", failed=False))
    assert machine.buzzing
    panel.close()
    assert (machine.leds, machine.buzzing) == (set(), False)


def test_a_hubs_pins_and_a_missing_buzzer_are_left_alone(world):
    config = replace(standard_build(8), buzzer=None)
    machine = SimMachine(world, config, chips=False)
    panel = Panel(config, machine)
    panel.light(frozenset({1, 5, 8}))
    panel.buzz(True)
    assert machine.pins.high == {config.seats[0].led}


def test_a_busy_pin_leaves_no_other_claimed(machine):
    with pytest.raises(OSError, match="GPIO 8 is busy") as refusal:
        Panel(replace(CONFIG, seats=(CONFIG.seats[0], Seat(2, button=8, led=23))), machine)
    panel = Panel(CONFIG, machine)  # while `refusal` keeps the half-built one alive
    panel.light(frozenset({1}))
    assert machine.leds == {1}, refusal


def test_it_is_busy_while_a_button_is_down_and_for_a_moment_after_any_change(world, machine):
    panel = Panel(CONFIG, machine)

    def busy_after(seconds):
        world.clock.sleep(seconds)
        panel.edges()
        return panel.is_busy()

    assert not busy_after(2)
    work(world, 1, 0.1)
    assert busy_after(0) and busy_after(2)
    work(world, 1, 0.1)
    assert busy_after(0) and not busy_after(2)
    for change in (lambda: panel.light(frozenset({2})), lambda: panel.buzz(True)):
        change()
        assert busy_after(0.6) and not busy_after(2)
        change()  # to what it is already
        assert not busy_after(0)
