"""The files that `setup hub` puts on a Pico, under real MicroPython and its tools."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from random import Random

import pytest

from schnapp_table.devices import hub_flash
from schnapp_table.devices.hub_check import check_hubs
from schnapp_table.devices.hub_firmware import build, sources, write_image
from schnapp_table.devices.hub_port import HubPort
from schnapp_table.errors import InputError
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Put
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import SimTable, stage
from tests.hub.junk import HEARD
from tests.hub.real_pico import ID, RealHub, needs_micropython, start
from tests.hub.rig import ALL_ON_A_HUB, Rig
from tests.hub.test_games import game, with_lines


@pytest.fixture
def image(tmp_path):
    write_image(tmp_path / "pico")
    return tmp_path / "pico"


@needs_micropython
def test_a_round_ends_right_though_the_hub_is_killed_in_the_middle(image, tmp_path, monkeypatch):
    monkeypatch.setattr("schnapp_table.sim.machine.SimHubs", partial(RealHub, image))
    text, (verdict,) = game("example")
    # Seat 1 makes its whole swap while the hub is dead, so everyone has to show.
    hands = verdict["hands"].items()
    shown = [f"29 lift {card}" for _, hand in hands for card in hand]
    shown += [f"30 put {card} seat{seat}" for seat, hand in hands for card in hand]
    text = with_lines(text, "18 fail hub1", "20.5 mend hub1", *shown)
    script = parse(text, "example", ALL_ON_A_HUB)
    events = []
    with SimTable(ALL_ON_A_HUB, stage(script), tmp_path / "state", report=events.append) as table:
        table.run_until(17.9)
        assert table.leds == {1}
        table.run_until(22.5)
        assert (table.leds, table.machine.hubs.starts) == ({2}, 2)
        table.run_until(32)
    (told,) = (event for event in events if event["event"] == "verdict")
    assert told == verdict | {"t": told["t"]}


@needs_micropython
def test_junk_and_full_readers_do_not_exhaust_the_heap(image):
    rig, random = Rig(ALL_ON_A_HUB), Random(0)
    rig.usb.close()
    with closing(RealHub(image, rig.world, ALL_ON_A_HUB)) as rig.usb:
        for number, card in enumerate(DECK[:42]):
            rig.world.apply(Put(card, (ALL_ON_A_HUB.readers[number % 7].name,)))
        rig.to_hub = lambda data: random.choice([*HEARD, random.randbytes(300)]) + data
        rig.run(3)
        rig.to_hub = lambda data: data
        rig.press(3, after=1.5)
        rig.run(2)
        assert rig.gestures() == [(3, True), (3, False)]
        assert [len(rig.last(reader.name).tags) for reader in ALL_ON_A_HUB.readers] == [6] * 7
        rig.hubs.close()


@needs_micropython
def test_mpremote_puts_a_working_firmware_on_a_running_hub(tmp_path, monkeypatch):
    monkeypatch.setattr(hub_flash, "RESTART", 0.2)
    (tmp_path / "schnapp_table").mkdir()
    (tmp_path / "schnapp_table" / "protocol.py").write_text("VERSION = 0")
    with ExitStack() as running:
        port = start(running, "prompt.py", tmp_path)
        (said,) = hub_flash.flash(port, dry_run=False)
    assert said == f"The Pico at {port} now runs firmware {build()}. Its id is {ID}."
    assert {name: (tmp_path / name).read_bytes() for name in sources()} == sources()
    rig = Rig()
    rig.usb.close()
    with closing(RealHub(tmp_path, rig.world, rig.config)) as rig.usb:
        (report,), _ = check_hubs(rig.config, rig)
    assert (report.found.id, report.found.current, report.dead) == (ID, True, [])


def test_the_firmware_compiles_with_mpy_cross(image):
    for name in sources():
        subprocess.run([sys.executable, "-m", "mpy_cross", image / name], check=True)
    assert len(list(image.rglob("*.mpy"))) == len(sources())


@pytest.mark.parametrize(
    ("plugged_in", "port", "cause"),
    [
        ({}, None, "BOOTSEL"),
        ({"/dev/ttyACM0": "a", "/dev/ttyACM1": "b"}, None, "name one: /dev/ttyACM0, /dev/ttyACM1"),
        ({}, "no-such-port", "no-such-port: there is no such port"),
    ],
)
def test_flashing_says_what_is_missing(monkeypatch, plugged_in, port, cause):
    monkeypatch.setattr(hub_flash, "picos", lambda: plugged_in)
    with pytest.raises(InputError, match=cause):
        hub_flash.flash(port, dry_run=False)


def test_a_dry_run_lists_the_files_and_needs_no_pico(monkeypatch):
    monkeypatch.setattr(hub_flash, "picos", dict)
    assert {"  main.py", "  schnapp_table/rfid/inventory.py"} < set(hub_flash.flash(None, True))


@pytest.fixture
def pty():
    """The name of a port whose other end never reads, and a way to unplug it."""
    with ExitStack() as plugged_in:
        ends = os.openpty()
        for end in ends:
            plugged_in.callback(os.close, end)
        yield os.ttyname(ends[1]), plugged_in.close


def test_flashing_leaves_a_port_alone_that_the_service_holds(pty):
    with closing(HubPort(pty[0])), pytest.raises(InputError, match="in use by another program"):
        hub_flash.flash(pty[0], dry_run=False)


def test_a_port_never_waits_for_a_hung_board_and_fails_once_unplugged(pty):
    name, unplug = pty
    with closing(HubPort(name)) as port:
        assert port.read(100) == b""
        assert 0 in [port.write(bytes(1000)) for _ in range(500)]
        unplug()
        with pytest.raises(OSError):
            port.read(100)
