"""Finds every ISO 14443-A tag on one reader: wake them, select one, halt it, and again."""

from .chip import Dead, Garbled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .chip import Chip

CLEAN = "clean"  # these tags and no others, or none
CROWDED = "crowded"  # these tags, and more than a poll has time for
GARBLED = "garbled"  # unsure: the air was bad
DEAD = "dead"  # unsure: the chip was

MOST_TAGS = 6
PHONE = b"\x08\x00\x00\x00"

_REQA, _WUPA = 0x26, 0x52
_HLTA = b"\x50\x00\x57\xcd"
_LEVELS = (0x93, 0x95, 0x97)
_CASCADE = b"\x88"
_MORE_LEVELS = 0x04  # in the SAK


class Poll:
    """Whatever the outcome, each of `uids` was there at some time between `began` and `ended`."""

    def __init__(self, outcome: str, uids: "Sequence[bytes]", began: int, ended: int) -> None:
        self.outcome = outcome
        self.uids = uids
        self.began = began
        self.ended = ended


def inventory(chip: "Chip", known: "Sequence[bytes]" = ()) -> Poll:
    """One poll, from field on to field off. The `known` tags are asked by name, which is faster."""
    began = chip.clock.now()
    found: list[bytes] = []
    try:
        chip.field_on()
        outcome = _find(chip, [uid for uid in known if uid != PHONE], found)
        chip.check()
    except (Dead, OSError):
        outcome = DEAD
    try:
        chip.field_off()
    except OSError:
        outcome = DEAD
    return Poll(outcome, [steady(uid) for uid in found], began, chip.clock.now())


def steady(uid: bytes) -> bytes:
    """A phone draws a new UID, marked by its first byte, in every field. All count as one."""
    return PHONE if len(uid) == 4 and uid[0] == PHONE[0] else uid


def crc_a(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        byte ^= crc & 0xFF
        byte ^= byte << 4 & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return bytes((crc & 0xFF, crc >> 8))


def _find(chip: "Chip", expected: "list[bytes]", found: "list[bytes]") -> str:
    wake = _WUPA
    try:
        while chip.call(wake):
            if len(found) == MOST_TAGS:
                return CROWDED
            uid = _single_out(chip, expected.pop(0) if expected else b"")
            if uid in found:  # it did not halt, and would hide the others for ever
                return GARBLED
            if uid:
                found.append(uid)
            chip.send(_HLTA)  # also sends the tags that were not selected back to idle
            wake = _REQA
    except Garbled:
        return GARBLED
    return CLEAN


def _single_out(chip: "Chip", expected: bytes) -> "bytes | None":
    """Selects the tag that is expected, if it is there. With b"", selects any tag."""
    uid = b""
    for level in _LEVELS:
        rest = expected[len(uid) :]
        named = len(rest) >= 4
        part = _CASCADE + rest[:3] if len(rest) > 4 else rest
        if not named:
            part = _anticollision(chip, level)
        sak = _select(chip, level, part)
        if sak is None:
            if named:
                return None
            break
        if not sak & _MORE_LEVELS:
            return uid + part
        uid += part[1:]
    raise Garbled


def _select(chip: "Chip", level: int, part: bytes) -> "int | None":
    """The SAK of the tags that have these four bytes at this level, if there are any."""
    frame = bytes((level, 0x70)) + part + bytes((_bcc(part),))
    answer = chip.exchange(frame + crc_a(frame), 3)
    if answer is None:
        return None
    data, collision = answer
    if collision or data[1:] != crc_a(data[:1]):
        raise Garbled
    return data[0]


def _anticollision(chip: "Chip", level: int) -> bytes:
    """One tag's four bytes at this level. Each collision leaves fewer tags that answer."""
    part = bytes(4)
    bits = 0  # how many of its bits are settled
    while bits < 32:
        whole, split = divmod(bits, 8)
        frame = bytes((level, 0x20 + (whole << 4) + split)) + part[: (bits + 7) // 8]
        answer = chip.exchange(frame, 5 - whole, split)
        if answer is None:
            raise Garbled
        data, collision = answer
        sent = (1 << split) - 1
        heard = part[:whole] + bytes((part[whole] & sent | data[0] & ~sent,)) + data[1:]
        part = heard[:4]
        if not collision:
            if heard[4] != _bcc(part):
                raise Garbled
            break
        bits = _earliest(bits, collision)
    return part


def _earliest(bits: int, position: int) -> int:
    """How many bits can be trusted after a collision, however the chip counts CollPos.

    It may count from the UID's first bit, from the byte that was split, or from the first bit
    received. The earliest of these is never past the collision. Up to there the bits are true
    as received, and at the collision itself either value belongs to a tag.
    """
    for start in (0, bits - bits % 8):
        if start + position > bits:
            return start + position
    return bits + position


def _bcc(part: bytes) -> int:
    return part[0] ^ part[1] ^ part[2] ^ part[3]
