"""Both ends against everything that a serial port can bring."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schnapp_table.protocol import MAX_LINE, TO_HOST, TO_HUB, Receiver, frame
from schnapp_table.sim.actions import Put
from tests.hub.junk import junk
from tests.hub.rig import CARD, running, uids

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@seeded
@given(st.lists(junk, max_size=5), st.integers(1, 40))
def test_a_frame_is_found_behind_any_junk_and_in_any_pieces(before, size):
    stream = b"".join(before) + frame(TO_HOST, "state 7 8")
    receiver = Receiver(TO_HOST)
    pieces = [stream[start : start + size] for start in range(0, len(stream), size)]
    assert [words for piece in pieces for words in receiver.feed(piece)][-1] == ["state", "7", "8"]


def test_no_flipped_bit_and_no_echo_changes_what_is_received():
    whole = frame(TO_HUB, "ask 20 10 0 centre 32")
    assert Receiver(TO_HOST).feed(whole) == []
    for bit in range(8 * (len(whole) - 2)):
        assert (
            Receiver(TO_HUB).feed((int.from_bytes(whole) ^ 0x10000 << bit).to_bytes(len(whole)))
            == []
        )


def test_an_overlong_line_is_dropped_and_never_kept():
    receiver, limit = Receiver(TO_HUB), MAX_LINE[TO_HUB]
    assert receiver.feed(frame(TO_HUB, "x" * limit)) == []
    for _ in range(100):
        receiver.feed(b"#" + b"x" * 999)
        receiver.feed(b"x" * 9999)
        assert len(receiver._partial) < limit
    assert receiver.feed(frame(TO_HUB, "x" * (limit - 12))) == [["x" * (limit - 12)]]


@seeded
@given(st.lists(st.tuples(junk, junk), min_size=1, max_size=12))
def test_both_ends_survive_junk_and_recover(bursts):
    rig = running()
    for for_hub, for_host in bursts:
        rig.to_hub = lambda data, junk=for_hub: data[:9] + junk + data[9:]
        rig.to_host = lambda data, junk=for_host: junk + data
        rig.run(0.06)
    rig.to_hub = rig.to_host = lambda data: data
    rig.world.apply(Put(CARD, ("seat5",)))
    rig.hubs.light(frozenset({6}))
    rig.run(3.5)
    rig.edges.clear()
    rig.press(7)
    rig.run(0.3)
    assert uids(rig.last("seat5")) == [rig.world.deck[CARD]]
    assert (rig.usb.leds, rig.gestures()) == ({6}, [(7, True), (7, False)])


def bad_cable(random):
    """Loses, repeats, garbles, splits or brings back one frame in seven."""
    old, rest = [], []

    def carry(data):
        if not data:
            return rest.pop() if rest else b""
        old.append(data)
        data = (rest.pop() if rest else b"") + data
        cut = random.randrange(len(data))
        match random.randrange(35):
            case 0:
                return b""
            case 1:
                return data + data
            case 2:
                return data[:cut] + b"?" + data[cut + 1 :]
            case 3:
                rest.append(data[cut:])
                return data[:cut]
            case 4:
                return data + random.choice(old)
        return data

    return carry


@pytest.mark.parametrize("seed", range(6))
def test_a_bad_cable_loses_no_press_and_doubles_none(seed):
    random = Random(seed)
    rig = running()
    rig.to_hub, rig.to_host = bad_cable(random), bad_cable(random)
    seats = [random.randint(5, 8) for _ in range(60)]
    for number, seat in enumerate(seats):
        rig.press(seat, after=0.25 * number)
    rig.run(16)
    assert rig.gestures() == [(seat, down) for seat in seats for down in (True, False)]
    lengths = [up.at - down.at for down, up in zip(rig.edges[::2], rig.edges[1::2], strict=True)]
    assert lengths == pytest.approx([0.1] * 60, abs=0.005)


def test_the_lines_in_the_manual_are_sound_frames():
    manual = (Path(__file__).parents[2] / "docs" / "readers.md").read_bytes()
    lines = re.findall(rb"^[#!][a-z]+ \d.*\n", manual, re.MULTILINE)
    assert len(lines) > 5
    assert all(Receiver(line[:1]).feed(line) for line in lines)
