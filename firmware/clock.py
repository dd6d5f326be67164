"""Microseconds since the start. The Pico's own ticks wrap every 18 minutes; these do not."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _mpy_shed.time_mp import _TicksMs


class Clock:
    """Must be read at least every 8 minutes, or it runs backwards."""

    def __init__(self, sleep: "Callable[[int], None]") -> None:
        self.sleep = sleep
        self._ticks = time.ticks_us()
        self._now = 0

    def now(self) -> int:
        ticks = time.ticks_us()
        self._now += time.ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now

    def ms(self) -> int:
        return self.now() // 1000

    def ms_at(self, ticks_ms: "_TicksMs") -> int:
        """For a time that an interrupt took from `ticks_ms`."""
        return self.ms() - time.ticks_diff(time.ticks_ms(), ticks_ms)
