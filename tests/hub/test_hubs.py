"""A hub's readers, buttons and LEDs keep the promises of referee/inputs.py."""

from dataclasses import replace
from itertools import pairwise

import pytest
from pytest import approx

from schnapp_table.config.model import Hub
from schnapp_table.datatypes.inputs import CENTRE, Focus
from schnapp_table.devices.hub_check import check_hubs
from schnapp_table.devices.hubs import Hubs
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Button, Fault, Lift, Put
from tests.hub.rig import ALL_ON_A_HUB, CARD, EIGHT, Rig, running, two_hubs, uids

UNPLUG, PLUG_IN = Fault("hub1", True), Fault("hub1", False)


def test_a_card_is_reported_with_its_times_on_the_hosts_clock():
    rig = running()
    laid = rig.clock.now()
    rig.world.apply(Put(CARD, ("seat6",)))
    rig.run(1, Focus.PADS)
    seen = rig.last("seat6")
    (tag,) = seen.tags
    assert (tag.uid, seen.sure, seen.settled) == (rig.world.deck[CARD], True, True)
    assert laid < tag.first < laid + 0.2
    assert rig.clock.now() - 0.25 < tag.last == seen.at <= rig.clock.now()
    assert rig.last("seat5").tags == ()


def test_a_card_that_came_and_went_between_two_snapshots_is_reported():
    rig = running()
    rig.run(0.2, Focus.PADS)
    rig.later(0.2, Put(CARD, ("seat5",)))
    rig.later(0.7, Lift(CARD))
    rig.clock.sleep(2)
    seen = [uids(s) for s in rig.run(0.3, Focus.PADS) if s.reader == "seat5"]
    assert [rig.world.deck[CARD]] in seen
    assert seen[-1] == []


def test_a_bouncing_press_is_one_press_with_its_own_times():
    rig = running()
    start = rig.clock.now()
    for number, at in enumerate((0.1, 0.101, 0.102, 0.396, 0.398, 0.399)):
        rig.later(at, Button(7, down=number % 2 == 0))
    rig.press(8, length=0.005)  # a spike on the wire
    rig.run(1)
    assert rig.gestures() == [(7, True), (7, False)]
    assert [edge.at - start for edge in rig.edges] == approx([0.102, 0.399], abs=0.004)


def test_presses_keep_their_order_and_length_while_the_host_is_busy():
    rig = running()
    for number in range(8):
        rig.press(5 + number % 4, after=0.1 + 0.15 * number)
    rig.clock.sleep(1.5)
    rig.run(0.2)
    assert rig.gestures() == [(5 + n % 4, down) for n in range(8) for down in (True, False)]
    gaps = [later.at - edge.at for edge, later in pairwise(rig.edges)]
    assert gaps == approx([0.1, 0.05] * 7 + [0.1], abs=0.003)


def test_times_follow_a_drifting_crystal_across_the_wrap_of_its_ticks():
    rig = running()
    ticks = rig.pico._board._ticks
    rig.pico._board._modules["time"].ticks_us = lambda: (
        ticks(1_000_000) + int(rig.clock.now() * 2e3)
    )
    rig.run(25)  # 50 ms of drift
    pressed = rig.clock.now()
    rig.press(5)
    rig.run(0.5)
    assert rig.edges[0].at == approx(pressed, abs=0.008)
    assert all(a.at <= b.at for a, b in pairwise(rig.sightings))
    assert all(sighting.sure for sighting in rig.sightings)


def test_a_hub_that_nobody_has_asked_for_ten_minutes_answers_at_once():
    rig = Rig()
    rig.clock.sleep(600)  # more than half a turn of its ticks
    rig.run(1)
    assert rig.last("seat5").sure


def test_an_edge_that_no_interrupt_saw_does_not_cost_the_next_press():
    rig = Rig()
    rig.world.apply(Button(5, True))
    rig.run(1)
    rig.pico._board.grounded.clear()  # as a pull-up that was still rising at the set-up
    rig.run(0.2)
    rig.press(5)
    rig.run(0.3)
    assert rig.gestures() == [(5, False), (5, True), (5, False)]


def test_ctrl_c_never_leaves_the_interrupts_off():
    def ctrl_c():
        raise KeyboardInterrupt

    board, enabled = running().pico._board, []
    buttons = board.load("buttons", "")
    button = buttons.Button(0, 10)
    buttons.enable_irq, buttons.time.ticks_ms = enabled.append, ctrl_c
    with pytest.raises(KeyboardInterrupt):
        button.edges()
    assert enabled


def test_leds_follow_within_a_round_trip_and_go_out_at_the_end():
    rig = running()
    rig.hubs.light(frozenset({2, 5, 8}))
    rig.clock.sleep(0.002)
    assert rig.usb.leds == {5, 8}
    rig.hubs.close()
    assert rig.usb.leds == set()
    rig.clock.sleep(0.1)
    transfers = rig.pico.bus.transfers
    rig.clock.sleep(1)
    assert rig.pico.bus.transfers == transfers
    assert not any(chip.field.on for chip in rig.pico.bus.chips.values())


def test_a_hub_whose_host_has_died_goes_dark_and_keeps_no_press_for_the_next():
    rig = running()
    rig.hubs.light(frozenset({5}))
    rig.press(5)
    rig.clock.sleep(3.2)
    assert rig.usb.leds == set()
    rig.run(1)
    assert (rig.usb.leds, rig.edges) == ({5}, [])


def test_a_blinking_led_neither_delays_snapshots_nor_keeps_a_silent_hub_alive():
    def blink(seconds):
        for number in range(round(seconds / 0.03)):
            rig.hubs.light(frozenset({5 + number % 2}))
            rig.run(0.03)

    rig = running()
    rig.world.apply(Button(5, True))
    blink(2)
    assert all(sighting.sure for sighting in rig.sightings)
    lose_frames(rig)
    blink(1.5)
    assert rig.gestures() == [(5, True), (5, None)]


def test_a_press_from_before_the_host_started_is_not_delivered():
    rig = running()
    rig.port.close()
    rig.press(5)
    rig.clock.sleep(0.3)
    rig.hubs = Hubs(EIGHT, rig)
    rig.run(1)
    assert rig.edges == []
    assert rig.last("seat5").sure


def test_a_button_that_is_down_at_the_handshake_makes_no_press():
    rig = Rig()
    rig.press(5, length=0.4)
    rig.run(1)
    assert rig.gestures() == [(5, False)]
    rig.press(5)
    rig.run(0.3)
    assert rig.gestures() == [(5, False), (5, True), (5, False)]


def lose_frames(rig):
    rig.to_host = lambda data: b""


def mend_cable(rig):
    rig.to_host = lambda data: data


@pytest.mark.parametrize(
    ("fail", "mend"),
    [
        (lambda rig: rig.world.apply(UNPLUG), lambda rig: rig.world.apply(PLUG_IN)),
        (lose_frames, mend_cable),
    ],
    ids=["unplugged", "silent"],
)
def test_a_hub_that_goes_away_is_unsure_and_is_taken_back(fail, mend):
    rig = running(ALL_ON_A_HUB)
    rig.world.apply(Put(CARD, ("centre2",)))
    rig.world.apply(Button(1, True))
    rig.hubs.light(frozenset({2}))
    rig.run(0.5)
    start, failed_at = len(rig.sightings) - 10, rig.clock.now()
    fail(rig)
    rig.run(0.5)
    away = rig.run(4)
    assert {s.reader for s in away} == {reader.name for reader in ALL_ON_A_HUB.readers}
    assert not any(s.sure or s.settled for s in away)
    assert rig.gestures() == [(1, True), (1, None)]
    mend(rig)
    rig.run(1.5)
    rig.world.apply(Button(1, False))
    rig.run(0.2)
    assert rig.gestures() == [(1, True), (1, None), (1, False)]
    assert rig.usb.leds == {2}
    assert all(rig.last(slot).sure and rig.last(slot).settled for slot in CENTRE)
    slot = [s for s in rig.sightings[start:] if s.reader == "centre2"]
    assert all(uids(s) == [rig.world.deck[CARD]] for s in slot), "it never looked empty"
    assert next(s.at for s in slot if not s.sure) - failed_at <= 0.41
    assert all(0 <= b.at - a.at <= 0.41 for a, b in pairwise(slot) if a.at > failed_at)
    assert all(a.at <= b.at for a, b in pairwise(slot))


def test_a_hub_that_was_never_there_is_unsure_again_and_again():
    rig = Rig()
    rig.world.apply(UNPLUG)
    seen = [s for s in rig.run(3) if s.reader == "seat8"]
    assert len(seen) > 6
    assert not any(s.sure or s.tags for s in seen)


def test_a_dead_reader_on_a_hub_is_unsure_and_the_others_play_on():
    rig = running()
    rig.world.apply(Fault("seat6", True))
    rig.run(2.5)
    assert [rig.last(f"seat{n}").sure for n in (5, 6, 7, 8)] == [True, False, True, True]


def test_a_hub_that_ctrl_c_has_stopped_is_started_again():
    rig = running()
    rig.port.write(b"\x03")
    rig.run(0.6)
    assert not rig.last("seat5").sure
    rig.run(2)
    assert rig.last("seat5").sure


def test_the_watchdog_resets_a_stopped_hub_but_only_once_a_table_has_claimed_it():
    claimed, spare = running(), Rig()
    spare.clock.sleep(0.1)
    spare.serial(spare.pico.port)
    for rig in (claimed, spare):
        rig.port.write(b"\x03")
        rig.clock.sleep(9)
    assert (claimed.pico.port, spare.pico.port) == ("/dev/ttyACM1", "/dev/ttyACM0")


def test_hubs_are_told_apart_by_id_whatever_their_ports():
    rig = running(two_hubs())
    rig.usb.picos["hub1"].reset()  # now it has the later port
    rig.world.apply(Put(CARD, ("seat1",)))
    rig.hubs.light(frozenset({5}))
    rig.run(1.5)
    rig.press(8)
    rig.run(0.3)
    assert (len(rig.last("seat1").tags), len(rig.last("seat5").tags)) == (1, 0)
    assert (rig.usb.leds, rig.gestures()) == ({5}, [(8, True), (8, False)])


def test_a_whole_deck_on_one_hub_fits_into_a_line():
    rig = running(ALL_ON_A_HUB)
    for number, card in enumerate(DECK[:42]):
        rig.world.apply(Put(card, (ALL_ON_A_HUB.readers[number % 7].name,)))
    rig.run(4, Focus.PADS)
    assert [len(rig.last(reader.name).tags) for reader in ALL_ON_A_HUB.readers] == [6] * 7


def check(rig):
    (report,), others = check_hubs(rig.config, rig)
    assert not rig.port.is_open
    return report, others


def test_the_check_of_a_sound_hub():
    rig = Rig()
    report, others = check(rig)
    assert (report.found.id, report.found.current) == (rig.pico.id, True)
    assert (report.dead, report.refusal, others) == ([], "", [])
    assert report.chips == {f"seat{n}": 0x92 for n in (5, 6, 7, 8)}


def test_the_check_names_a_dead_reader_and_outdated_firmware():
    rig = Rig()
    rig.pico.build = "0badf00d"
    rig.world.apply(Fault("seat7", True))
    report, _ = check(rig)
    assert (report.found.usable, report.found.current, report.dead) == (True, False, ["seat7"])


def test_a_hub_of_another_protocol_version_is_named_and_not_used():
    rig = Rig()
    rig.pico.version = 0
    report, _ = check(rig)
    assert (report.found.usable, report.found.current) == (False, False)
    assert not any(sighting.sure for sighting in rig.run(2))


def test_the_check_finds_a_pico_without_firmware():
    rig = Rig()
    rig.pico.blank = True
    report, (other,) = check(rig)
    assert (report.found, other.at_prompt, other.id) == (None, True, None)


def test_the_check_gives_the_id_of_a_hub_that_the_config_does_not_name():
    rig = Rig(replace(EIGHT, hubs=(Hub("hub1", id="e661000000000000"),)), wiring=EIGHT)
    report, (other,) = check(rig)
    assert (report.found, other.id) == (None, rig.pico.id)


def test_the_check_says_why_a_hub_refuses_its_pins():
    report, _ = check(Rig(replace(EIGHT, hubs=(Hub("hub1", sck=1),))))
    assert report.refusal == "bad SCK pin"


def test_the_check_notices_a_port_that_the_service_holds():
    rig = running()
    (report,), (other,) = check_hubs(EIGHT, rig)
    assert report.found is None
    assert isinstance(other.error, OSError)


def test_a_break_of_20_ms_in_a_press_never_crosses_the_cable():
    rig = running()
    for phase in range(7):
        rig.press(6, after=phase / 7000, length=0.3)
        rig.press(6, after=phase / 7000 + 0.32, length=0.3)
        rig.run(0.8)
    assert rig.gestures() == [(6, True), (6, False)] * 7


def test_a_release_can_be_heard_of_between_two_scans_and_is_not_lost():
    rig = running()
    rig.press(6, length=0.3)
    rig.run(0.29)
    assert not rig.hubs.release_waits()
    for _ in range(5):
        rig.clock.sleep(0.008)
        waits = rig.hubs.release_waits()
    assert waits
    rig.run(0.01)
    assert rig.gestures() == [(6, True), (6, False)]
    assert not rig.hubs.release_waits()
