"""Whether the date can be trusted. Without a network, a Pi goes on from when it was last on."""

import time
from contextlib import suppress
from pathlib import Path

SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
HARDWARE_CLOCK = Path("/sys/class/rtc/rtc0/since_epoch")
_TOLERANCE = 60  # seconds


def is_set() -> bool:
    """The unit's sandbox forbids asking the kernel, so this goes by two files."""
    with suppress(OSError, ValueError):
        # A Pi 5 without a battery has such a clock too, but it starts in 1970.
        return (
            SYNCHRONISED.exists() or abs(int(HARDWARE_CLOCK.read_text()) - time.time()) < _TOLERANCE
        )
    return False
