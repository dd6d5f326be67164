"""A worker without a thread: a job runs as soon as its turn comes, and completes later."""

from collections import deque
from collections.abc import Callable

from schnapp_table.sim.clock import SimClock


class SimWorker:
    def __init__(self, clock: SimClock, cost: Callable[[], float]) -> None:
        """`cost` is asked after each job how long that one takes."""
        self._clock, self._cost = clock, cost
        self._jobs: deque[Callable[[], None]] = deque()  # the first is under way
        self._done_at = 0.0
        self._stopped = False

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._begin()

    def pending(self) -> int:
        return len(self._jobs)

    def wait(self, seconds: float) -> None:
        end = self._clock.now() + seconds
        while self._jobs and (now := self._clock.now()) < end:
            self._clock.sleep(max(0.0, (end if self._stopped else min(end, self._done_at)) - now))

    def close(self) -> None:
        while len(self._jobs) > 1 and not self._stopped:
            self._jobs.popleft()
            self._jobs[0]()
        self._jobs.clear()
        self.stop()

    def stop(self) -> None:
        """The power is gone: the job under way never completes, and no other begins."""
        self._stopped = True

    def _begin(self) -> None:
        if self._jobs and not self._stopped:
            self._jobs[0]()
            self._done_at = self._clock.now() + self._cost()
            self._clock.at(self._done_at, self._complete)

    def _complete(self) -> None:
        if not self._stopped:
            self._jobs.popleft()
            self._begin()
