"""A thread for what is too slow for the loop: a sync to disk, a frame to the OLED."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait


class ThreadWorker:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._jobs: deque[Future[None]] = deque()

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.append(self._thread.submit(job))

    def pending(self) -> int:
        while self._jobs and self._jobs[0].done():
            self._jobs.popleft().result()
        return len(self._jobs)

    def wait(self, seconds: float) -> None:
        wait(self._jobs, seconds)

    def close(self) -> None:
        self._thread.shutdown()
        self.pending()
