"""Tags as ISO 14443-3 describes them, and the field of one reader, in which they answer at once.

Nothing here comes from rfid/, so a mistake there is not repeated here.
"""

from enum import Enum, auto
from functools import lru_cache, reduce
from math import inf
from operator import xor
from typing import NamedTuple

from schnapp_table.sim.quirks import TagQuirks
from schnapp_table.sim.world import World

BIT = 9.44e-6
ROUNDING = 1e-6  # of a clock that counts microseconds
POWER_DOWN = 0.005 - ROUNDING
REQA, WUPA = b"\x26", b"\x52"
SELECTS = b"\x93\x95\x97"


class Bits(NamedTuple):
    """An answer without its parity bits. The lowest bit is sent first."""

    value: int
    length: int


class Heard(NamedTuple):
    """All answers at once."""

    bits: Bits
    collision: int | None = None  # the first bit on which they differ, from 0
    bad_parity: bool = False


class Mishap(Enum):
    MISSED = auto()
    GARBLED = auto()


class State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


def mishap(world: World) -> Mishap | None:
    """What the world's noise does to one poll."""
    if not world.noise or (luck := world.random.random()) >= world.noise:
        return None
    return Mishap.MISSED if luck < world.noise / 2 else Mishap.GARBLED


def air_time(bits: int) -> float:
    """With a parity bit for each byte, a start bit and an end."""
    return (bits + bits // 8 + 2) * BIT


def crc16(data: bytes, crc: int = 0x6363) -> int:
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return crc


@lru_cache(maxsize=1024)
def with_crc(data: bytes) -> bytes:
    return data + crc16(data).to_bytes(2, "little")


@lru_cache(maxsize=256)
def _cascade(uid: bytes) -> tuple[bytes, ...]:
    """The five bytes of each cascade level."""
    part = uid if len(uid) <= 4 else b"\x88" + uid[:3]
    level = part + bytes([reduce(xor, part)])
    return (level,) if len(uid) <= 4 else (level, *_cascade(uid[3:]))


_HLTA = with_crc(b"\x50\x00")
_SAK_MORE, _SAK_DONE = (
    Bits(int.from_bytes(with_crc(sak), "little"), 24) for sak in (b"\x04", b"\x00")
)


class SimTag:
    def __init__(self, uid: bytes, powered_at: float, quirks: TagQuirks) -> None:
        self.state = State.IDLE
        self.powered_at = powered_at
        self._quirks = quirks
        self._halted_at = -inf
        self._levels = _cascade(uid)
        self._level = 0
        self._fallback = State.IDLE  # where anything unexpected sends it

    def answer(self, frame: bytes, length: int, sent_at: float) -> Bits | None:
        """Takes a frame of `length` bits."""
        quirks = self._quirks
        if sent_at - self.powered_at < quirks.power_up - ROUNDING:
            return None
        if sent_at < self._halted_at + quirks.halt_takes:
            self.state, self._halted_at = State.IDLE, -inf
        state = self.state
        if state is State.READY:
            bits = self._answer_when_ready(frame, length)
            if bits and quirks.garbles:
                return Bits(bits.value ^ 1 << bits.length - 1, bits.length)
            return bits
        if state is State.ACTIVE and frame == _HLTA and quirks.halts:
            self.state, self._halted_at = State.HALT, sent_at + air_time(length)
        elif state is State.ACTIVE:
            self.state = self._fallback
        elif length == 7 and (frame == WUPA or (frame == REQA and state is State.IDLE)):
            self.state, self._fallback, self._level = State.READY, state, 0
            return Bits((len(self._levels) - 1) << 6 | 0x04, 16)
        return None

    def _answer_when_ready(self, frame: bytes, length: int) -> Bits | None:
        own = self._levels[self._level]
        if length >= 16 and frame[0] == SELECTS[self._level]:
            if length == 72 and frame == with_crc(frame[:1] + b"\x70" + own):
                if self._level + 1 < len(self._levels):
                    self._level += 1
                    return _SAK_MORE
                self.state = State.ACTIVE
                return _SAK_DONE
            sent = length - 16
            if sent < 40 and frame[1] == (length // 8) << 4 | length % 8:
                value = int.from_bytes(own, "little")
                if value & (1 << sent) - 1 == int.from_bytes(frame[2:], "little"):
                    return Bits(value >> sent, 40 - sent)
        self.state = self._fallback
        return None


class Field:
    """The air above one antenna. `places` are the ones whose tags it reaches."""

    def __init__(self, world: World, places: list[str]) -> None:
        self.places = places
        self.on = False
        self._world = world
        self.tags: dict[bytes, SimTag] = {}
        self._uids: tuple[bytes, ...] = ()
        self._off_at = 0.0
        self._mishap: Mishap | None = None

    def switch(self, on: bool, now: float) -> None:
        if on == self.on:
            return
        self.on = on
        if not on:
            self._off_at = now
            return
        if now - self._off_at >= POWER_DOWN:
            self.tags, self._uids = {}, ()
        self._follow_the_cards(now)
        for tag in self.tags.values():
            tag.powered_at = now
        self._mishap = mishap(self._world)

    def carry(self, frame: bytes, length: int, sent_at: float) -> Heard | None:
        """Takes a frame to every tag, and brings back what they say."""
        if not self.on or self._mishap is Mishap.MISSED:
            return None
        self._follow_the_cards(sent_at)
        answers = [
            answer for tag in self.tags.values() if (answer := tag.answer(frame, length, sent_at))
        ]
        if self._mishap is Mishap.GARBLED:
            return self._garble(answers[0] if answers else Bits(0, 16))
        if len(answers) < 2:
            return Heard(answers[0]) if answers else None
        ones = differing = 0
        for answer in answers:
            ones |= answer.value
            differing |= answer.value ^ answers[0].value
        first = (differing & -differing).bit_length() - 1 if differing else None
        return Heard(Bits(ones, answers[0].length), first)

    def _garble(self, bits: Bits) -> Heard:
        """One wrong bit breaks the parity. Two in a byte are left for the BCC or CRC to find."""
        random = self._world.random
        flips = random.choice((0b01, 0b11))
        wrong = flips << 2 * random.randrange(bits.length // 2)
        return Heard(Bits(bits.value ^ wrong, bits.length), bad_parity=flips == 0b01)

    def _follow_the_cards(self, now: float) -> None:
        uids: tuple[bytes, ...] = ()
        for place in self.places:
            uids += self._world.audible(place)
        if uids != self._uids:
            self._uids = uids
            self.tags = {uid: self.tags.get(uid) or self._power_up(uid, now) for uid in uids}

    def _power_up(self, uid: bytes, now: float) -> SimTag:
        quirks = self._world.tag_quirks[uid]
        if len(uid) == 4 and uid[0] == 0x08:  # a phone
            uid = b"\x08" + self._world.random.randbytes(3)
        return SimTag(uid, now, quirks)
