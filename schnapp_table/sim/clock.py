"""Simulated time. Whatever is due happens inside the sleep that passes it."""

import heapq
from collections.abc import Callable
from itertools import count


class SimClock:
    def __init__(self) -> None:
        self._now = 0.0
        self._due: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    def now(self) -> float:
        return self._now

    def at(self, when: float, happen: Callable[[], None]) -> None:
        heapq.heappush(self._due, (when, next(self._order), happen))

    def sleep(self, seconds: float) -> None:
        end = self._now + seconds
        while self._due and self._due[0][0] <= end:
            when, _, happen = heapq.heappop(self._due)
            self._now = max(self._now, when)
            happen()
        self._now = end
