"""The codes that pair a device. None leaves this process: the companion passes guesses in."""

import math
import os
from contextlib import suppress
from pathlib import Path

from schnapp_table.remote.wire import Outcome
from schnapp_table.shipped import PRINTED_CODE

DIGITS = 6
LIFETIME = 120.0  # seconds
GUESSES = 5


class Code:
    """Good for one device."""

    def __init__(self, now: float) -> None:
        # Not `secrets`, which loads OpenSSL: that takes 3 MB of the table's 40.
        self.text = f"{int.from_bytes(os.urandom(8)) % 10**DIGITS:0{DIGITS}}"
        self._until, self._guesses_left = now + LIFETIME, GUESSES

    def is_valid(self, now: float) -> bool:
        return now < self._until and self._guesses_left > 0

    def check(self, guess: object, now: float) -> Outcome:
        if not self.is_valid(now):
            return Outcome.NO_CODE
        if guess == self.text:
            self._guesses_left = 0
            return Outcome.DONE
        self._guesses_left -= 1
        return Outcome.REFUSED if self._guesses_left else Outcome.NO_CODE


class PrintedCode(Code):
    """The one that `setup` printed, for a table whose OLED is dark. It outlasts restarts."""

    def __init__(self, state_folder: Path) -> None:
        self._path = state_folder / PRINTED_CODE
        self.text = ""
        with suppress(OSError, ValueError):
            self.text = self._path.read_text("ascii")
        self._until, self._guesses_left = math.inf, GUESSES if self.text else 0

    def revoke(self) -> None:
        self._guesses_left = 0
        with suppress(OSError):
            self._path.unlink()


class Epoch:
    """A word that changes when the phones are to be forgotten.

    The companion keeps it with its pairings, and drops them when the table tells another. So the
    menu revokes them also while the companion is not running.
    """

    def __init__(self, state_folder: Path) -> None:
        self._path = state_folder / "phones"
        self.word = ""
        with suppress(OSError), self._path.open("rb") as file:
            self.word = file.read(8).hex()

    def renew(self) -> None:
        self.word = os.urandom(8).hex()

    def save(self) -> None:
        with suppress(OSError), self._path.open("wb") as file:
            file.write(bytes.fromhex(self.word))
            file.flush()
            os.fsync(file.fileno())
