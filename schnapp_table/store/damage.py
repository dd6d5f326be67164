"""How damage is noticed in what is read back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32


class Damaged(Exception):
    """The file is not what was written. The message never names a card."""


def sealed(text: str) -> tuple[str, int]:
    """SQLite does not notice a flipped bit inside a value, and that could change a hand."""
    return text, crc32(text.encode())


def check_seal(text: str, crc: int) -> None:
    if not isinstance(text, str) or sealed(text) != (text, crc):
        raise Damaged("a record is garbled")


def code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Damaged("a record makes no sense") from None


@contextmanager
def following_the_rules(game: int) -> Iterator[None]:
    try:
        yield
    except Exception:  # whatever a stored entry provokes, it must not stop every start
        raise Damaged(f"the log of game {game} breaks the rules") from None


@contextmanager
def errors_as_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        # Python's own message would quote the text that it could not decode.
        raise Damaged(str(error) if code(error) else "a record is garbled") from None
    except UnicodeError:
        raise Damaged("its list of tables is garbled") from None
    except MemoryError:  # a damaged length field asks for gigabytes
        raise Damaged("a record is garbled") from None
