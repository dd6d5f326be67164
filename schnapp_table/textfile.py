"""Reads a text file as people really save it."""

import codecs
import re
from pathlib import Path

from schnapp_table.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(path: Path | str, limit: int) -> str:
    """The file's text with plain newlines. A file of more than `limit` bytes is refused."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit:,} bytes")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """Takes UTF-8, UTF-16 and Windows' Western code page, with any kind of line end."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise InputError(f"{name}: is not a text file; save it as plain text in UTF-8") from None
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if re.search("[\x00-\x08]", text):
        raise InputError(f"{name}: is not a text file; save it as plain text in UTF-8")
    # Files that were joined have a byte order mark in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[:2].count(0) == 1:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
