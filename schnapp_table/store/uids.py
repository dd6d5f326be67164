"""The UIDs of a deck as other tools write them.

One UID seldom shows what a tool has done to it, but a whole column does. Where the column proves
how to get the real UIDs back, they are converted. Where it shows that they cannot work, the
pattern is named.
"""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from operator import xor

from schnapp_table.datatypes.inputs import is_random

_LENGTHS = (4, 7, 10)
_CASCADE_TAG = 0x88  # ISO 14443-3: sent before the first three bytes of a long UID
_NXP = 0x04
# A long UID begins with its maker's code: ST, NXP, Infineon, Fudan, and common NTAG copies.
_MAKERS = (0x02, _NXP, 0x05, 0x1D, 0x53)
_PROOF = 3  # this many UIDs that agree are no accident
_SPREADSHEET_DIGITS = 15  # it turns any further digit of a number into 0

_HEX = re.compile(r"[0-9a-f]{2}([-:. ]*[0-9a-f]{2})*")
_DIGITS = re.compile(r"[0-9]{1,40}")
_NUMBER = re.compile(r"[0-9][0-9.,' ]*(e[-+][0-9]+)?")
_DECIMAL_BYTES = re.compile(r"[\[(]?[0-9]{1,3}([-:, ]+[0-9]{1,3}){3,9}[\])]?")

_READ_AGAIN = "read the tags with a phone app such as NFC Tools, or enrol them at the table"
_SPREADSHEET = (
    "a spreadsheet has turned it into a number; "
    "format the column as text and enter it again, or write it with colons"
)
_DECIMAL = (
    "that is a decimal id, as a USB reader types it. It may hold only a part of the UID, "
    f"in either byte order; {_READ_AGAIN}"
)

Tell = Callable[[str], None]  # is told what was converted


class Unusable(Exception):
    """The UID at `index` cannot work. The message says why, and what to do."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def from_hex(cell: str) -> bytes | None:
    """A UID just as it is written."""
    uid = _hex_bytes(cell)
    return uid if len(uid) in _LENGTHS else None


def recover(cells: Sequence[str], tell: Tell) -> list[bytes]:
    """The UID that each cell's tag gives the table's readers."""
    if _are_decimal_ids(cells):
        written = _from_decimal_ids(cells)
        tell("The UIDs were decimal numbers, and have been converted.")
    elif listed := _from_decimal_bytes(cells):
        written = listed
        tell("The UIDs were lists of decimal bytes, and have been converted.")
    else:
        written = [_hex_bytes(cell) for cell in cells]
    uids = _without_framing(written)
    for index, uid in enumerate(uids):
        if len(uid) not in _LENGTHS:
            raise Unusable(index, _why_no_uid(cells[index]))
    _refuse_short_ones_that_cannot_work(uids)
    if uids != written:
        tell("The UIDs had the reader's check bytes or cascade tag, which have been left out.")
    ordered = _in_sending_order(uids)
    if ordered != uids:
        tell("The UIDs had their bytes in reverse order, and have been turned round.")
    return ordered


def _hex_bytes(cell: str) -> bytes:
    """Empty if the cell is not hex."""
    digits = cell.lower().replace("0x", "")
    # Between 1234.00 or 1.23E+45 and 12.34.56.78, only the last has its dots throughout.
    if not _HEX.fullmatch(digits) or ("." in digits and len(digits) != 3 * digits.count(".") + 2):
        return b""
    return b"" if _is_rounded(digits) else bytes.fromhex(re.sub("[-:. ]", "", digits))


def _is_rounded(cell: str) -> bool:
    return bool(re.fullmatch(f"[1-9][0-9]{{{_SPREADSHEET_DIGITS - 1}}}0+", cell))


def _why_no_uid(cell: str) -> str:
    if _DIGITS.fullmatch(cell):
        lost_its_zero = len(cell) < 8 or len(cell) in (13, 19)
        return _SPREADSHEET if lost_its_zero or _is_rounded(cell) else _DECIMAL
    if _NUMBER.fullmatch(cell.lower()) and not re.fullmatch(r"(\d\d )+\d\d", cell):
        return _SPREADSHEET
    return "that is not a UID: 4, 7 or 10 bytes in hex, such as 04:A1:B2:C3:D4:E5:80"


def _are_decimal_ids(cells: Sequence[str]) -> bool:
    """A UID in hex may lack letters by chance, but most of a deck's will not."""
    numbers = [cell for cell in cells if _DIGITS.fullmatch(cell)]
    ntags = [cell for cell in numbers if re.fullmatch("0?4[0-9]{12}", cell)]
    return len(numbers) - len(ntags) > max(_PROOF, len(cells) * 3 / 4)


def _from_decimal_ids(cells: Sequence[str]) -> list[bytes]:
    for index, cell in enumerate(cells):
        if not _DIGITS.fullmatch(cell):
            raise Unusable(index, "the other UIDs are decimal numbers; write them all in one way")
    if all(map(_is_rounded, cells)):
        raise Unusable(0, _SPREADSHEET)
    numbers = [int(cell) for cell in cells]
    # SimpleMFRC522 makes its id of the first four bytes that a tag sends, and their check byte.
    if max(numbers) < 1 << 40:
        checked = [number.to_bytes(5) for number in numbers]
        wrong = [index for index, frame in enumerate(checked) if not _checks_out(frame)]
        if not wrong:
            return checked
        if len(wrong) < len(cells) / 4:
            raise Unusable(wrong[0], "unlike the other ids it fails its check; is it mistyped?")
    elif min(numbers) >= 1 << 40 and max(numbers) < 1 << 56:
        whole = [number.to_bytes(7) for number in numbers]
        if {uid[0] for uid in whole} == {_NXP} or {uid[-1] for uid in whole} == {_NXP}:
            return whole
    raise Unusable(0, _DECIMAL)


def _from_decimal_bytes(cells: Sequence[str]) -> list[bytes]:
    """Such as `[4, 90, 28, 178, 111, 97, 128]`. Empty unless the whole column is like that."""
    if not all(map(_DECIMAL_BYTES.fullmatch, cells)):
        return []
    rows = [[int(number) for number in re.findall("[0-9]+", cell)] for cell in cells]
    # With no number above 99, they could as well be hex.
    return [bytes(row) for row in rows] if 99 < max(map(max, rows)) < 256 else []


def _checks_out(frame: bytes) -> bool:
    """A tag sends four bytes at a time, and then their XOR."""
    return len(frame) == 5 and reduce(xor, frame) == 0


def _without_framing(written: list[bytes]) -> list[bytes]:
    """Some tools print what the tag sends around its UID too."""
    if len(written) >= _PROOF and all(map(_checks_out, written)):
        return [frame[:4] for frame in written]
    uids = []
    for sent in written:
        if len(sent) == 8 and sent[0] == _CASCADE_TAG:
            uids.append(sent[1:])
        elif _checks_out(sent[:5]) and _checks_out(sent[5:]) and sent[0] == _CASCADE_TAG:
            uids.append(sent[1:4] + sent[5:9])
        else:
            uids.append(sent)
    return uids


def _refuse_short_ones_that_cannot_work(uids: list[bytes]) -> None:
    def most(fits: Callable[[bytes], bool]) -> bool:
        return sum(len(uid) == 4 and fits(uid) for uid in uids) > max(_PROOF, len(uids) * 3 / 4)

    backwards = most(lambda uid: uid[3] == _CASCADE_TAG and uid[2] in _MAKERS)
    first_four = most(lambda uid: uid[0] == _NXP) or most(lambda uid: uid[3] == _NXP)
    for index, uid in enumerate(uids):
        if len(uid) != 4:
            continue
        if backwards or uid[0] == _CASCADE_TAG:
            cause = "it is cut at the cascade tag (88 in hex), and holds only 3 of the UID's bytes"
        elif first_four:
            cause = "like the others it has NXP's 04 at one end, so it is 4 of the UID's 7 bytes"
        elif is_random(uid):
            raise Unusable(
                index,
                "4 bytes that begin with 08 are a random UID, such as a phone makes up anew "
                "each time; read the card's sticker again, with no phone near it",
            )
        else:
            continue
        raise Unusable(index, f"{cause}; {_READ_AGAIN}")


def _in_sending_order(uids: list[bytes]) -> list[bytes]:
    """Only a long UID shows its order: the maker's code comes first."""
    long = [uid for uid in uids if len(uid) > 4]
    odd = [uid for uid in long if uid[0] not in _MAKERS]
    if not odd or any(uid[-1] not in _MAKERS for uid in odd):
        return uids
    if len(odd) >= _PROOF and all(uid[-1] in _MAKERS for uid in long):
        return [uid[::-1] for uid in uids]
    raise Unusable(
        uids.index(odd[0]),
        f"its bytes seem to be reversed, unlike others in the file; "
        f"if so, write {odd[0][::-1].hex(':').upper()}",
    )
