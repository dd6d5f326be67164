"""What takes a person to find, each against a table that has that fault."""

from dataclasses import replace

import pytest

from schnapp_table.config.model import Display, Reader, standard_build
from schnapp_table.sim.actions import Button, Fault, Noise, Put
from schnapp_table.sim.quirks import TagQuirks
from schnapp_table.sim.world import StackLimit, World
from tests.checks.workshop import CARDS, TWO, Workshop, expect, rewired

# Most faults are tried on the part of a table that they concern.
PANEL = replace(TWO, readers=())
PADS = replace(TWO, readers=TWO.readers[3:])


@pytest.mark.parametrize("seats", [2, 8])
def test_a_healthy_table_has_no_finding(tmp_path, seats):
    shop = Workshop(tmp_path, standard_build(seats))
    assert shop.guided_checks() == []
    assert [f.rates for f in shop.findings if f.rates] == [(100, 100, 100)] * (3 + seats)
    assert {f"Button, seat {seats}", f"LED, seat {seats}"} < {f.part for f in shop.findings}
    assert not shop.machine.leds and not shop.machine.buzzing


@pytest.mark.parametrize(
    ("wiring", "findings"),
    [
        (
            rewired(PANEL, "seats", "button", seat2=14),
            ["FAULT Button, seat 2: No press.*GPIO 20", "skip LED, seat 2"],
        ),
        (
            rewired(PANEL, "seats", "button", seat1=20, seat2=19),
            ["FAULT Button, seat 1: .*seat 2's.*GPIO 19", "FAULT Button, seat 2: .*seat 1's"],
        ),
        (rewired(PANEL, "seats", "led", seat1=14), ["FAULT LED, seat 1: .*GPIO 22"]),
        (rewired(PANEL, "seats", "led", seat1=23, seat2=22), ["LED, seat 1", "LED, seat 2"]),
        (replace(PANEL, buzzer=14), ["FAULT Buzzer: .*GPIO 18"]),
        (replace(PANEL, display=Display("sh1106")), ["FAULT OLED: .*another driver"]),
        (replace(PANEL, display=Display(upside_down=True)), ["FAULT OLED: .*upside_down"]),
    ],
)
def test_a_miswired_panel(tmp_path, wiring, findings):
    expect(Workshop(tmp_path, PANEL, wiring).guided_checks(), *findings)


def test_a_button_is_stuck_from_the_start(tmp_path):
    shop = Workshop(tmp_path, PANEL)
    shop.world.apply(Button(2, down=True))
    expect(shop.guided_checks(), "FAULT Button, seat 2: It stays down", "skip LED, seat 2")


def test_a_button_sticks_when_it_is_pressed(tmp_path):
    shop = Workshop(tmp_path, PANEL)
    press = shop.builder.press
    shop.builder.press = lambda seat, seconds: press(seat, 999 if seat == 2 else seconds)
    expect(shop.guided_checks(), "FAULT Button, seat 2: It stays down", "skip LED, seat 2")


def test_readers_come_first_when_every_button_is_dead(tmp_path):
    config = replace(TWO, readers=TWO.readers[:1])
    shop = Workshop(tmp_path, config, rewired(config, "seats", "button", seat1=14, seat2=15))
    found = ["FAULT Button, seat 1", "skip LED", "FAULT Button, seat 2", "skip LED"]
    expect(shop.guided_checks(), *found, "skip Buzzer", "skip OLED")
    assert any(finding.rates for finding in shop.findings)
    assert "centre 1" in shop.builder.prompts[1]


def test_two_selects_are_swapped(tmp_path):
    shop = Workshop(tmp_path, PADS, rewired(PADS, "readers", "select", seat1=13, seat2=12))
    expect(
        shop.guided_checks(),
        "FAULT Reader, seat 1: .*by seat 2 instead.*GPIO 12",
        "FAULT Reader, seat 2: .*by seat 1 instead.*GPIO 13",
    )


@pytest.mark.parametrize(
    ("other", "grade"), [(TWO.readers[3], "FAULT"), (TWO.readers[1], "warn")], ids=["pad", "slot"]
)
def test_a_reader_hears_its_neighbour(tmp_path, other, grade):
    shop = Workshop(tmp_path, replace(TWO, readers=(TWO.readers[0], other)))
    shop.machine.bus.chips[other.name].field.places.append("centre1")
    expect(shop.guided_checks(), f"{grade} Reader, centre 1: .*also heard by {other.name[:-1]}")


def test_two_readers_of_one_seat_may_hear_the_same_card(tmp_path):
    config = replace(TWO, readers=(Reader("seat1", 12), Reader("seat1b", 13)))
    assert Workshop(tmp_path, config).guided_checks() == []


def test_a_reader_lies_too_deep(tmp_path):
    shop = Workshop(tmp_path, PADS)
    shop.machine.bus.chips["seat2"].field.places.clear()
    expect(shop.guided_checks(), "FAULT Reader, seat 2: .*hears no card")


@pytest.mark.parametrize(
    ("quirks", "finding"),
    [
        (TagQuirks(garbles=True), "FAULT Reader, seat .: .*cannot be read.*cable is fine"),
        (TagQuirks(halts=False), "warn Reader, seat .: .*cable is fine.*one at a time"),
    ],
)
def test_bad_stickers_are_not_blamed_on_the_cable(tmp_path, quirks, finding):
    shop = Workshop(tmp_path, PADS)
    shop.world.tag_quirks.default_factory = lambda: quirks
    expect(shop.guided_checks(), finding, finding)


def test_a_garbling_tag_that_lies_there_from_the_start(tmp_path):
    shop, stray = Workshop(tmp_path, PADS), bytes.fromhex("a1b2c3d4")
    shop.world.tag_quirks[stray] = TagQuirks(garbles=True)
    shop.world.apply(Put(stray, ("seat2",)))
    expect(shop.guided_checks(), "FAULT Reader, seat 2: .*cannot be read")


def test_three_cards_silence_a_reader(tmp_path):
    shop = Workshop(tmp_path, PADS, world=World(stack_limit=StackLimit(2)))
    expect(shop.guided_checks(), *["warn Reader, seat .: .*100%, 100%, 0%.*one by one"] * 2)


@pytest.mark.parametrize(("noise", "findings"), [(0.1, []), (0.45, ["single card in only"])])
def test_a_weak_reader(tmp_path, noise, findings):
    shop = Workshop(tmp_path, replace(TWO, readers=TWO.readers[:1]))
    shop.world.apply(Noise(noise))
    expect(shop.guided_checks(), *findings)


def test_a_card_that_was_forgotten_on_a_reader_is_no_crossed_select(tmp_path):
    shop = Workshop(tmp_path, PADS)
    shop.world.apply(Put(b"\x01\x02\x03\x04", ("seat2",)))
    shop.machine.bus.chips["seat1"].field.places.clear()
    expect(shop.guided_checks(), "FAULT Reader, seat 1: .*hears no card")


def test_a_dead_part_is_named_once_and_not_asked_about(tmp_path):
    shop = Workshop(tmp_path, PADS)
    for part in ("seat1", "display"):
        shop.world.apply(Fault(part, failed=True))
    expect(shop.guided_checks(), "FAULT OLED", "FAULT Reader, seat 1")
    assert not any("Reader, seat 1" in line or "OLED" in line for line in shop.builder.prompts)


def test_nobody_there_is_no_fault(tmp_path):
    shop = Workshop(tmp_path, PADS)
    shop.world.apply(Put(CARDS[0], ("centre1",)))
    expect(shop.doctor(lambda prompt: None), "skip Self-test: No button and no card")


def test_one_reader_and_a_hub_without_any_are_no_fault(tmp_path):
    five = standard_build(5)
    shop = Workshop(tmp_path, replace(five, readers=five.readers[:1]))
    assert shop.guided_checks() == []
    assert {"Reader, centre 1", "Button, seat 5"} < {finding.part for finding in shop.findings}
