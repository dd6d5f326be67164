"""The UIDs of a deck as other tools write them.

Each `from_` function reads one notation, and gives no bytes for a cell that is not in it.
"""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from operator import xor
from typing import AnyStr

from schnapp_table.datatypes.inputs import is_random

LENGTHS = (4, 7, 10)
_CASCADE_TAG = 0x88  # ISO 14443-3: sent before the first three bytes of a long UID
_NXP = 0x04
# A long UID begins with its maker's code: ST, NXP, Infineon, Fudan, and common NTAG copies.
_MAKERS = (0x02, _NXP, 0x05, 0x1D, 0x53)
_ROUNDED = re.compile(r"[1-9][0-9]{14}0+")  # a spreadsheet keeps 15 digits of a number

_READ_AGAIN = "read the tags with a phone app such as NFC Tools, or enrol them at the table"
_NUMBER = (
    "that is a number, and not a whole UID. If a spreadsheet has turned it into a number, format "
    f"the column as text and enter it again. If a USB reader has typed it, {_READ_AGAIN}"
)

Tell = Callable[[str], None]  # is told what was converted


class Unusable(Exception):
    """The UID at `index` cannot work. The message says why, and what to do."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def from_hex(cell: str) -> bytes:
    """Such as `04:5A:1C:B2` or `0x045a1cb2`. 1234.00 is a number: dots go between all or none."""
    digits = cell.lower().replace("0x", "")
    fits = re.fullmatch(r"[0-9a-f]{2}(([-: ]*[0-9a-f]{2})*|(\.[0-9a-f]{2})*)", digits)
    is_hex = fits and not _ROUNDED.fullmatch(digits)
    return bytes.fromhex(re.sub("[-:. ]", "", digits)) if is_hex else b""


def from_decimal_bytes(cell: str) -> bytes:
    """Such as `[4, 90, 28, 178, 111, 97, 128]`."""
    if not re.fullmatch(r"[\[(]?[0-9]{1,3}([-:, ]+[0-9]{1,3}){3,9}[\])]?", cell):
        return b""
    numbers = [int(number) for number in re.findall("[0-9]+", cell)]
    return bytes(numbers) if max(numbers) < 256 else b""


def from_decimal(cell: str) -> bytes:
    """All seven bytes of an NTAG as one number, or SimpleMFRC522's four and their check byte."""
    if not re.fullmatch("[0-9]{1,40}", cell) or int(cell) >> 56:
        return b""
    whole = int(cell).to_bytes(7)
    if not any(whole[:2]):
        return whole[2:] if _checks_out(whole[2:]) else b""
    return whole if _NXP in (whole[0], whole[-1]) else b""


def without_framing(sent: bytes) -> bytes:
    """Some tools print what the tag sends around its UID too."""
    if _checks_out(sent):
        return sent[:4]
    if _checks_out(sent[:5]) and _checks_out(sent[5:]) and sent[0] == _CASCADE_TAG:
        return sent[1:4] + sent[5:9]
    return sent[1:] if len(sent) == 8 and sent[0] == _CASCADE_TAG else sent


def _checks_out(frame: bytes) -> bool:
    """A tag sends four bytes at a time, and then their XOR."""
    return len(frame) == 5 and reduce(xor, frame) == 0


def recover(cells: Sequence[str], tell: Tell) -> list[bytes]:
    """The UID that each cell's tag gives the table's readers."""
    notation = _notation(cells)
    uids = [without_framing(notation(cell)) for cell in cells]
    long = [uid for uid in uids if len(uid) > 4]  # only these show their order
    is_turned = all(uid[-1] in _MAKERS for uid in long) and _most(long, _is_reversed)
    uids = [uid[::-1] for uid in uids] if is_turned else uids
    for index, cell in enumerate(cells):
        if cause := _flaw(cell, uids[index], uids):
            raise Unusable(index, cause)
    if uids != [from_hex(cell) for cell in cells]:
        tell(f"The UIDs have been converted: {cells[0]} is {uids[0].hex(':').upper()}.")
    return uids


def _notation(cells: Sequence[str]) -> Callable[[str], bytes]:
    """One cell seldom shows it, but a column does: most UIDs in hex have a letter, or begin 04."""
    if all(map(_ROUNDED.fullmatch, cells)):
        raise Unusable(0, _NUMBER)
    if _most(cells, re.compile("(?!0?4[0-9]{12}$)[0-9]+").fullmatch):
        return from_decimal
    is_decimal = all(map(from_decimal_bytes, cells)) and re.search("[0-9]{3}", " ".join(cells))
    return from_decimal_bytes if is_decimal else from_hex


def _flaw(cell: str, uid: bytes, deck: list[bytes]) -> str | None:
    if len(uid) not in LENGTHS:
        if re.fullmatch(r"[0-9][0-9.,']*(e[-+][0-9]+)?", cell.lower()):
            return _NUMBER
        return "that is not a UID: 4, 7 or 10 bytes in hex, such as 04:A1:B2:C3:D4:E5:80"
    if len(uid) > 4:
        is_odd = _is_reversed(uid) and all(
            other[0] in _MAKERS or _is_reversed(other) for other in deck if len(other) > 4
        )
        turned = uid[::-1].hex(":").upper()
        return f"its bytes seem to be reversed, unlike others; write {turned}" if is_odd else None
    if uid[0] == _CASCADE_TAG or _most(deck, _is_part_of_a_long_one):
        return f"that is only a part of a 7-byte UID; {_READ_AGAIN}"
    if is_random(uid):
        return "that is a phone's random UID; read the card's sticker again, with no phone near it"
    return None


def _is_reversed(uid: bytes) -> bool:
    return uid[0] not in _MAKERS and uid[-1] in _MAKERS


def _is_part_of_a_long_one(uid: bytes) -> bool:
    return len(uid) == 4 and not {uid[0], uid[3]}.isdisjoint((_NXP, _CASCADE_TAG))


def _most(column: Sequence[AnyStr], fits: Callable[[AnyStr], object]) -> bool:
    return sum(bool(fits(member)) for member in column) > max(2, len(column) * 3 / 4)
