"""What systemd wants to hear from a `Type=notify` service; see sd_notify(3)."""

import os
import socket
from contextlib import suppress

from schnapp_table.devices.ports import Clock


class Notifier:
    """Outside systemd it does nothing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # Popped, or systemctl would inherit the socket and report its own exit status on it.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._feed_every = int(microseconds) / 4e6 if microseconds.isdecimal() else 0.0
        self._feed_at = clock.now()

    @property
    def under_systemd(self) -> bool:
        return bool(self._address)

    def ready(self) -> None:
        self._send(b"READY=1")

    def alive(self) -> None:
        """Called by the loop itself, so that a loop that hangs is restarted."""
        if self._feed_every and (now := self._clock.now()) >= self._feed_at:
            self._feed_at = now + self._feed_every
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.sendto(message, socket.MSG_DONTWAIT, self._address)
