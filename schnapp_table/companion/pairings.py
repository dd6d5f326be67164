"""The devices that have been let in. The file holds hashes, so reading it lets nobody in."""

import hashlib
import json
import logging
import os
import secrets
import time
from pathlib import Path
from threading import Lock

MAX_DEVICES = 64  # the one that was paired first makes way
PASS_LIFETIME = 600.0  # seconds

_log = logging.getLogger(__name__)


class Pairings:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "pairings.json"
        self._lock = Lock()
        self._epoch = ""
        self._hashes: tuple[str, ...] = ()
        self._passes: dict[str, tuple[str, float]] = {}  # by hash: the token, and until when
        self._load()

    def knows(self, token: str) -> bool:
        return _hash(token) in self._hashes

    def add(self) -> str:
        """Returns the new device's token."""
        token = secrets.token_urlsafe(24)
        with self._lock:
            self._keep((*self._hashes, _hash(token))[-MAX_DEVICES:])
        return token

    def give_pass(self, token: str) -> str:
        """With it, one more browser can become this device. It replaces the device's last one."""
        word = secrets.token_urlsafe(24)
        with self._lock:
            self._passes = {
                key: kept
                for key, kept in self._passes.items()
                if kept[0] != token and self.knows(kept[0])
            } | {_hash(word): (token, time.monotonic() + PASS_LIFETIME)}
        return word

    def use_pass(self, word: str) -> str:
        """Returns the device's token, or "" for a pass that is unknown, used or too old."""
        with self._lock:
            token, until = self._passes.pop(_hash(word), ("", 0.0))
        return token if time.monotonic() < until and self.knows(token) else ""

    def remove(self, token: str) -> None:
        with self._lock:
            self._keep(tuple(known for known in self._hashes if known != _hash(token)))

    def follow(self, epoch: str) -> None:
        """The table tells another epoch once its menu has been asked to forget the phones."""
        with self._lock:
            if epoch != self._epoch:
                self._epoch = epoch
                self._keep(())

    def _load(self) -> None:
        try:
            with self._path.open("rb") as file:
                kept = json.loads(file.read(100 * MAX_DEVICES))
        except FileNotFoundError:
            return
        except (OSError, ValueError, RecursionError):
            kept = None
        match kept:
            case {"epoch": str(epoch), "devices": list(hashes)}:
                self._epoch, self._hashes = epoch, tuple(map(str, hashes))
            case _:
                _log.warning("%s cannot be read, so every phone must pair again", self._path)

    def _keep(self, hashes: tuple[str, ...]) -> None:
        self._hashes = hashes
        new = self._path.with_suffix(".new")
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with new.open("w") as file:
                json.dump({"epoch": self._epoch, "devices": hashes}, file)
                file.flush()
                os.fsync(file.fileno())
            new.replace(self._path)
        except OSError as error:
            _log.warning("%s: %s. This change lasts until a restart", self._path, error.strerror)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
