"""Which reader to poll next. There is one field at a time, so they share the air.

Each reader becomes due at some time and can then wait a little. Of those that are due, the one
whose wait runs out first is polled: urgent polls go ahead, and nobody starves.
"""

from .chip import POWER_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .watch import Watch

_MS = 1000
_LOST = 100 * _MS  # between tries at a reader that is unsure
_WORTH_WAITING = 10 * _MS  # for an urgent poll, rather than start a long one just before it


class _Pace:
    def __init__(self, every: int, may_wait: int, retry: int, retry_may_wait: int) -> None:
        self.every = every * _MS  # while nothing happens
        self.may_wait = may_wait * _MS
        self.retry = max(retry * _MS, POWER_DOWN)  # after a doubtful poll
        self.retry_may_wait = retry_may_wait * _MS  # also holds for a tag that has just rested


_PACES = {  # by the referee's focus: a pad, a centre slot
    "centre": (_Pace(700, 200, 40, 150), _Pace(70, 30, 0, 0)),
    "pads": (_Pace(100, 60, 10, 10), _Pace(100, 60, 0, 0)),
    "asleep": (_Pace(2000, 200, 40, 150), _Pace(700, 30, 0, 0)),
}


def due(watch: "Watch", focus: str) -> "tuple[int, int]":
    """From when, and by when, this reader wants its next poll."""
    pace = _PACES[focus][watch.centre]
    start = watch.began + pace.every
    if not watch.sure:
        start = start if focus == "asleep" and watch.at else watch.at + _LOST
    elif watch.doubtful:
        start = watch.at + pace.retry
        return start, start + pace.retry_may_wait
    elif watch.ripe is not None and watch.ripe < start + pace.may_wait:
        return max(watch.ripe, watch.at + POWER_DOWN), watch.ripe + pace.retry_may_wait
    return start, start + pace.may_wait


def choose(watches: "Sequence[Watch]", focus: str, now: int) -> "tuple[int, Watch]":
    """The next poll: when, and of which reader."""
    soon = now + _WORTH_WAITING
    best = None
    for watch in watches:
        start, deadline = due(watch, focus)
        rank = (max(start, soon), deadline)
        if best is None or rank < best[0]:
            best = rank, start, watch
    assert best is not None
    return best[1], best[2]
