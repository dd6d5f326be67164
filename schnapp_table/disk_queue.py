"""What is on its way to the disk, and how long the table waits for it.

One write is under way at a time, beside the loop. Whatever comes meanwhile goes into the next.
"""

from collections.abc import Sequence
from functools import partial
from math import inf

from schnapp_table.datatypes.memory import Change, Choice, Draft, Kit, NewDeck
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.devices.ports import Clock, Worker
from schnapp_table.rules.log import Lobby
from schnapp_table.store.recorder import Recording
from schnapp_table.store.store import UNWRITTEN_LIMIT, Store

USUAL_WRITE = 0.008  # seconds; waiting this long for the disk is quicker than another poll
PATIENCE = 2.0  # a disk that takes longer is slow, and the table plays on without it
RETRY_EVERY = 30.0  # a full or read-only disk, also while nobody plays


class DiskQueue:
    def __init__(self, store: Store, worker: Worker, clock: Clock) -> None:
        self._store, self._worker, self._clock = store, worker, clock
        self._waiting: list[Change | Recording] = []
        self._writing = False
        self._began = -inf  # the latest write
        self._slow = False  # until a write is quick again
        self.given = 0  # calls of `put`
        self._handed_on = 0  # of those, how many are in a write that has begun
        self._stored = 0

    @property
    def problem(self) -> Problem | None:
        return Problem.DISK_SLOW if self._slow else self._store.trouble

    @property
    def settled(self) -> int:
        """Of the calls of `put`, how many the table need not wait for any more."""
        return self.given if self._slow else self._stored

    def put(self, changes: Sequence[Change | Recording]) -> None:
        self.given += 1
        self._waiting += changes
        if len(self._waiting) > UNWRITTEN_LIMIT:
            self._waiting = _essentials(self._waiting)
        self.tend()

    def wait(self, seconds: float = USUAL_WRITE) -> None:
        self._worker.wait(seconds)
        self.tend()

    def tend(self) -> None:
        """Notices the end of a write, or that it is overdue, and begins the next."""
        now = self._clock.now()
        if self._writing:
            overdue = now - self._began > PATIENCE
            if self._worker.pending():
                self._slow |= overdue
                return
            self._writing, self._stored = False, self._handed_on
            self._slow &= overdue
        retry = self._store.failure and now - self._began > RETRY_EVERY
        # A slow disk gets a write even if nothing waits, to show whether it is quick again.
        if self._handed_on < self.given or self._slow or retry:
            changes, self._waiting = self._waiting, []
            self._writing, self._began, self._handed_on = True, now, self.given
            self._worker.submit(partial(self._store.write, changes))

    def finish(self, deadline: float) -> bool:
        """Waits until all that was put is stored, or until that time. True if the disk is idle."""
        while self._stored < self.given and (left := deadline - self._clock.now()) > 0:
            self.wait(left)
        return not self._writing


def _essentials(changes: list[Change | Recording]) -> list[Change | Recording]:
    """Without recordings, outdated settings, and as many of the oldest whole games as need be."""
    latest: dict[object, Change] = {}
    games: list[list[Change]] = [[]]  # the first is the rest of the game that the store has
    for change in changes:
        if isinstance(change, Lobby):
            games.append([change])
        elif isinstance(change, Choice):
            latest[change.key] = change
        elif isinstance(change, NewDeck | Draft | Kit):
            latest[type(change)] = change
        elif not isinstance(change, Recording):
            games[-1].append(change)
    while len(games) > 2 and sum(map(len, games)) > UNWRITTEN_LIMIT:
        del games[1]
    return [*latest.values(), *(entry for game in games for entry in game)]
