import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from schnapp_table.config.model import Config, Display
from schnapp_table.devices.oled import CHECK_EVERY, RENEW_EVERY, Oled
from schnapp_table.sim.actions import Fault
from schnapp_table.sim.i2c import dark
from schnapp_table.sim.machine import SimMachine
from schnapp_table.sim.world import World

DRIVERS = ("ssd1306", "sh1106", "ssd1309")
USUAL = Display()


def speckles(seed):
    return Image.frombytes("1", (128, 64), Random(seed).randbytes(1024))


class Bench:
    def __init__(self, setting=USUAL, fitted=None):
        self.world = World()
        self.machine = SimMachine(self.world, Config(display=fitted or setting), chips=False)
        self.oled = Oled(setting, self.machine)

    def show(self, picture, seconds=0.1):
        self.oled.show(lambda: picture)
        self.wait(seconds)

    def wait(self, seconds):
        for _ in range(round(seconds * 100)):
            self.world.clock.sleep(0.01)
            self.oled.tend()

    def plug(self, present):
        self.world.apply(Fault("display", failed=not present))

    def shows(self, picture):
        return self.machine.oled.picture().tobytes() == picture.tobytes()


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("driver", DRIVERS)
def test_every_pixel_reaches_the_glass(driver, upside_down):
    bench = Bench(Display(driver, upside_down=upside_down))
    for seed in (1, 2):
        bench.show(speckles(seed))
        assert bench.shows(speckles(seed))


@pytest.mark.parametrize(
    ("setting", "fitted"),
    [
        (USUAL, Display("sh1106")),
        (Display("sh1106"), USUAL),
        (USUAL, Display(upside_down=True)),
    ],
)
def test_a_mislabelled_panel_shows_a_wrong_picture(setting, fitted):
    bench = Bench(setting, fitted)
    bench.show(speckles(1))
    assert not bench.shows(speckles(1))
    assert not bench.shows(dark())


def test_an_unchanged_frame_is_not_sent_again_for_some_seconds():
    bench = Bench()
    bench.show(speckles(1))
    sent = bench.machine.oled.data_bytes
    bench.show(speckles(1), seconds=3)
    assert bench.machine.oled.data_bytes == sent


def test_show_never_waits_and_draws_only_the_newest_of_those_that_queue_up():
    bench, drawn = Bench(), []
    for seed in range(5):
        bench.oled.show(lambda seed=seed: drawn.append(seed) or speckles(seed))
    assert bench.world.clock.now() == 0
    bench.wait(0.1)
    assert drawn == [0, 4]
    assert bench.shows(speckles(4))


@pytest.mark.parametrize("driver", DRIVERS)
def test_it_comes_back_with_what_was_shown_while_it_was_away(driver):
    bench = Bench(Display(driver))
    bench.show(speckles(1))
    bench.plug(False)
    bench.show(speckles(2), seconds=3)
    assert bench.oled.trouble
    bench.plug(True)
    bench.wait(0.6)
    assert bench.shows(speckles(2))
    assert bench.oled.trouble is None


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_loose_contact_that_no_frame_notices_does_not_leave_it_dark(driver):
    bench = Bench(Display(driver))
    bench.show(speckles(1))
    bench.plug(False)
    bench.plug(True)
    assert bench.shows(dark())
    bench.wait(0.6)
    assert bench.shows(speckles(1))


@pytest.mark.parametrize("status", [0x00, 0xFF, OSError(121, "Remote I/O error")])
def test_a_panel_that_cannot_be_read_is_steady_and_comes_back_after_a_blip(status):
    def read(address, control):
        if isinstance(status, OSError):
            raise status
        return status

    bench = Bench()
    bench.machine.oled.read_byte_data = read
    bench.show(speckles(1))
    sent = bench.machine.oled.data_bytes
    bench.wait(2)
    assert bench.machine.oled.data_bytes == sent
    bench.plug(False)
    bench.plug(True)
    bench.wait(5)
    assert bench.shows(speckles(1))


@pytest.mark.parametrize("elsewhere", [{"bus": 3}, {"address": 0x3D}])
def test_one_that_is_not_there_is_only_trouble(elsewhere):
    bench = Bench(replace(USUAL, **elsewhere), fitted=USUAL)
    bench.show(speckles(1), seconds=2)
    bench.oled.close()
    assert bench.oled.trouble
    assert bench.shows(dark())


@pytest.mark.parametrize("keep", [False, True])
def test_closing_switches_it_off_unless_the_last_picture_is_to_stay(keep):
    bench = Bench()
    bench.show(speckles(1), seconds=0)
    bench.show(speckles(2), seconds=0)
    bench.oled.close(keep_picture=keep)
    assert bench.shows(speckles(2) if keep else dark())


def meddle(bench, change):
    """`change` gets each block on its way to the panel."""
    write = bench.machine.oled.write_i2c_block_data
    bench.machine.oled.write_i2c_block_data = lambda address, control, block: write(
        address, control, change(control, block)
    )


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_no_flipped_bit_of_any_command_spoils_it_for_more_than_ten_seconds(driver):
    bench, flips, commands = Bench(Display(driver)), {}, []

    def flip(control, block):
        if control or block == [0xE3]:
            return block
        start = len(commands)
        commands.extend(block)
        return [byte ^ flips.pop(start + n, 0) for n, byte in enumerate(block)]

    def renewal():
        commands.clear()
        bench.world.clock.sleep(RENEW_EVERY)
        bench.oled.tend()

    meddle(bench, flip)
    bench.show(speckles(1))
    spoilt, count = 0, len(commands)
    for place in (*range(42), count - 1):  # the set-up, the first pages, and switching on
        for bit in range(8):
            flips[place] = 1 << bit
            renewal()
            spoilt += not bench.shows(speckles(1))
            renewal()
            assert bench.shows(speckles(1)), (place, bit)
    assert spoilt > 30
    assert 2 * (RENEW_EVERY + CHECK_EVERY) < 10


@pytest.mark.parametrize("driver", DRIVERS)
def test_sending_it_all_again_never_changes_the_picture(driver):
    bench, looks = Bench(Display(driver)), []
    bench.show(speckles(1))
    meddle(bench, lambda control, block: looks.append(bench.shows(speckles(1))) or block)
    bench.wait(5)
    assert len(looks) > 40
    assert all(looks)


@pytest.mark.parametrize("driver", DRIVERS)
def test_with_one_transfer_in_twenty_failing_every_picture_arrives_at_once(driver):
    bench = Bench(Display(driver))
    bench.machine.oled.failing = 0.05
    for seed in range(60):
        bench.show(speckles(seed), seconds=0.2)
        assert bench.shows(speckles(seed))
        assert bench.oled.trouble is None


def test_a_jammed_bus_is_not_tried_again_and_again():
    bench, tries = Bench(), []

    def jam(control, block):
        tries.append(bench.world.clock.sleep(1))
        raise TimeoutError

    meddle(bench, jam)
    bench.show(speckles(1), seconds=0)
    assert len(tries) == 1


def test_loading_the_driver_starts_no_thread():
    check = "import schnapp_table.devices.oled, threading; print(threading.active_count())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "1\n"
