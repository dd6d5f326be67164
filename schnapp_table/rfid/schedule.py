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
_LEISURE = 250 * _MS  # that a poll may wait which only confirms what is likely
_WORTH_WAITING = 10 * _MS  # for an urgent poll, rather than start a long one just before it


class _Pace:
    """Given in milliseconds."""

    def __init__(self, empty: int, full: int, may_wait: int, retry: int, urgent: int) -> None:
        # From poll to poll while nothing happens. An empty reader cannot tell that it has missed
        # a card, so it needs more chances than a full one, whose polls also cost more.
        self.empty = empty * _MS
        self.full = full * _MS
        self.may_wait = may_wait * _MS
        self.retry = max(retry * _MS, POWER_DOWN)  # after a doubtful poll
        self.urgent = urgent * _MS  # how long that may wait, or the look at a tag that has rested


_DEAL = _Pace(empty=90, full=160, may_wait=60, retry=0, urgent=0)
_PACES = {  # by the referee's focus: a pad, a centre slot
    "centre": (
        _Pace(empty=700, full=900, may_wait=200, retry=40, urgent=150),
        _Pace(empty=70, full=80, may_wait=30, retry=0, urgent=0),
    ),
    "pads": (_DEAL, _DEAL),
    "asleep": (
        _Pace(empty=2000, full=2000, may_wait=200, retry=40, urgent=150),
        _Pace(empty=700, full=700, may_wait=30, retry=0, urgent=0),
    ),
}


def due(watch: "Watch", focus: str) -> "tuple[int, int]":
    """From when, and by when, this reader wants its next poll."""
    pace = _PACES[focus][watch.centre]
    start = watch.began + (pace.full if watch.expected else pace.empty)
    if not watch.sure:
        start = start if focus == "asleep" and watch.at else watch.at + _LOST
    elif watch.doubtful:
        start = watch.at + pace.retry
        # Proving that one card of several has left a pad takes many long polls, and is no reason
        # to keep the next card of a deal waiting.
        can_wait = watch.leaving and watch.expected and not watch.centre
        return start, start + (_LEISURE if can_wait else pace.urgent)
    elif watch.ripe is not None and watch.ripe < start + pace.may_wait:
        return max(watch.ripe, watch.at + POWER_DOWN), watch.ripe + pace.urgent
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
