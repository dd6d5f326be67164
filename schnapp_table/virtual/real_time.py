"""Runs the virtual table in real time, and passes messages and scenes to and from the pages.

The table's loop owns the thread that calls `run`. Real time is kept from inside the simulated
clock, so the pages stay live whatever the loop is doing.
"""

import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Condition

from schnapp_table.players.party import every
from schnapp_table.virtual.browser_view import Scene, scene
from schnapp_table.virtual.table import VirtualTable

FRAMES = 40  # a second; the buzzer's shortest beep must not fall between two
BACKLOG = 200  # messages, beyond which a page has to wait
MAX_LAG = 0.1  # a table that has fallen further behind does not hurry to catch up


class RealTimeLoop:
    def __init__(self, virtual: VirtualTable) -> None:
        self.virtual = virtual
        self._changed = Condition()
        self._scene = scene(virtual)
        self._inbox: deque[Mapping[str, object]] = deque()
        self._pages = 0
        self._running = True
        self._origin = time.monotonic() - virtual.world.clock.now()  # when the table's was 0

    def run(self) -> None:
        every(self.virtual.world.clock, FRAMES, self._frame)
        try:
            while self._running:
                self.virtual.table.step()
        finally:
            self.stop()

    def stop(self) -> None:
        with self._changed:
            self._running = False
            self._changed.notify_all()

    @contextmanager
    def visit(self) -> Iterator[None]:
        """The table stands still while no page is open."""
        with self._changed:
            self._pages += 1
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._pages -= 1

    def tell(self, message: Mapping[str, object]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._inbox) < BACKLOG or not self._running)
            self._inbox.append(message)
            self._changed.notify_all()

    def next_scene(self, after: Scene) -> Scene:
        """Returns the same scene again if nothing happens for a moment."""
        with self._changed:
            self._changed.wait_for(lambda: self._scene is not after, timeout=0.5)
            return self._scene

    def _frame(self) -> None:
        with self._changed:
            while self._running and not (self._pages or self._inbox):
                self._changed.wait(0.5)  # with a limit, since Ctrl-C may reach another thread
        if not self._running:
            return
        now = self.virtual.world.clock.now()
        lag = time.monotonic() - self._origin - now
        if lag > MAX_LAG:
            self._origin += lag
        time.sleep(max(0.0, -lag))
        with self._changed:
            # One a frame, so that the quickest click still outlasts the debounce.
            if self._inbox and self.virtual.is_due(self._inbox[0]):
                self.virtual.obey(self._inbox.popleft())
            if (latest := scene(self.virtual)) != self._scene:
                self._scene = latest
            self._changed.notify_all()
