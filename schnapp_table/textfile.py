"""Reads a text file as people really save it, and writes a file of theirs without risking it."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from schnapp_table.errors import InputError


def read_text(path: Path | str, limit: int) -> str:
    """The file's text with plain newlines. A file of more than `limit` bytes is refused."""
    try:
        with open(path, "rb") as file:
            return read_stream(file, str(path), limit)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def read_stream(stream: BinaryIO, name: str, limit: int) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{name}: is larger than the limit of {limit:,} bytes")
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    # With no sample to judge, it takes the first that fits. Its statistics misread short files.
    found = from_bytes(data, cp_isolation=encodings, steps=1, chunk_size=0).best()
    if found is None or re.search("[\x00-\x08]", text := str(found)):
        raise InputError(f"{name}: is not a text file; save it as plain text in UTF-8")
    # DOS ends a file with a mark, and files that were joined have a BOM in the middle.
    return text.rstrip("\x1a").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def save(path: Path, content: bytes) -> None:
    """A full disk or a power cut leaves the old file or the new one. Links and permissions stay."""
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise InputError(f"{path}: cannot be written: it is not a file")
    new = target.with_name(f".{target.name}.{os.getpid()}.new")
    try:
        with new.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, new)
        new.replace(target)
    except OSError as error:
        with suppress(OSError):
            new.unlink()
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
