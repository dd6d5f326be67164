"""Which reader to poll next. There is one field at a time, so they share the air.

Each reader becomes due at some time and can then wait a little. Of those that are due, the one
whose wait runs out first is polled: urgent polls go ahead, and nobody starves.
"""

from .chip import POWER_DOWN, POWER_UP
from .watch import SILENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .watch import Watch

_MS = 1000
_LOST = 100 * _MS  # between tries at a reader that is unsure
_AILING = 300 * _MS  # if its chip answers, since such tries can be long
_MID_SWAP = 20 * _MS  # between polls of a centre slot that has just lost its card
_SWAP_TAKES = 10_000 * _MS  # at most; after that, the slot is simply empty
_SHOWING = 2000 * _MS  # a pad is watched so long after a card came or went, since more may follow
_CLOSELY = 60 * _MS  # between polls of a slot with two cards, or with one that will soon count
NEW_CARD = 800 * _MS  # how long it lay tells a swap from a card that was only held near
_READ = 290 * _MS  # a card that a pad still hears then has not merely passed over it
_LEISURE = 250 * _MS  # that a poll may wait which only confirms what is likely
_PAD_POLL = 40 * _MS  # with three cards
_WORTH_WAITING = 10 * _MS  # for an urgent poll, rather than start a long one just before it


class _Pace:
    """Given in milliseconds."""

    def __init__(self, empty: int, full: int, may_wait: int, retry: int, urgent: int) -> None:
        # From poll to poll while nothing happens. An empty reader cannot tell that it has missed
        # a card, so it needs more chances than a full one, whose polls also cost more.
        # In play, an empty pad gets four chances at a card that lies there for 1.5 s.
        self.empty = empty * _MS
        self.full = full * _MS
        self.may_wait = may_wait * _MS
        self.retry = max(retry * _MS, POWER_DOWN)  # after a doubtful poll
        self.urgent = urgent * _MS  # how long that may wait, or the look at a tag that has rested


_DEAL = _Pace(empty=90, full=160, may_wait=60, retry=0, urgent=0)
_PACES = {  # by the referee's focus: a pad, a centre slot
    "centre": (
        _Pace(empty=330, full=900, may_wait=100, retry=40, urgent=80),
        _Pace(empty=70, full=185, may_wait=30, retry=0, urgent=0),
    ),
    "pads": (_DEAL, _DEAL),
    "asleep": (
        _Pace(empty=2000, full=2000, may_wait=200, retry=40, urgent=150),
        _Pace(empty=700, full=700, may_wait=30, retry=0, urgent=0),
    ),
}


def centre_changed_at(watches: "Sequence[Watch]") -> int:
    """A slot that is still in doubt is left out, since it is about to change again."""
    latest = 0
    for watch in watches:
        if watch.centre and watch.changed_at > latest and not watch.doubtful:
            latest = watch.changed_at
    return latest


def due(watch: "Watch", focus: str, centre_changed: int) -> "tuple[int, int]":
    """From when, and by when, this reader wants its next poll."""
    pace = _PACES[focus][watch.centre]
    stirred = not watch.centre and watch.changed_at and watch.at - watch.changed_at < _SHOWING
    usual = _DEAL if stirred else pace
    start = watch.began + (usual.full if watch.expected else usual.empty)
    if not watch.sure:
        if focus != "asleep" or not watch.at:
            start = watch.at + (_LOST if watch.fault <= SILENT else _AILING)
        return start, start + pace.may_wait
    if watch.doubtful:
        start = watch.at + pace.retry
        # Proving that one card of several has left a pad takes many long polls, and is no reason
        # to keep the next card of a deal waiting.
        can_wait = watch.leaving and watch.expected and not watch.centre
        return start, start + (_LEISURE if can_wait else pace.urgent)
    if watch.centre and focus != "asleep":
        start = _due_in_a_swap(watch, centre_changed, start)
    elif watch.ripe is None and watch.at < watch.newest + _READ < start + pace.may_wait:
        return watch.newest + _READ, watch.newest + _READ + pace.urgent
    if watch.ripe is not None and watch.ripe < start + pace.may_wait:
        ripe = watch.ripe - POWER_UP  # a poll hears nothing before that much field
        return ripe, ripe + pace.urgent
    return start, start + pace.may_wait


def _due_in_a_swap(slot: "Watch", centre_changed: int, usual: int) -> int:
    """A full centre is polled slowly, so the first sign of a swap must quicken the pace."""
    if slot.at < centre_changed:  # the card that came or went may lie on this slot too
        return min(usual, centre_changed)
    if not slot.expected and slot.changed_at and slot.at - slot.changed_at < _SWAP_TAKES:
        return slot.began + _MID_SWAP
    is_about_to_count = slot.changed_at and NEW_CARD // 2 < slot.at - slot.changed_at < NEW_CARD
    if len(slot.expected) == 2 or is_about_to_count:
        return slot.began + _CLOSELY
    return usual


def _next_ripe(watches: "Sequence[Watch]") -> int:
    """When a card in the centre will have rested, or 0. The next LED waits for that poll."""
    for watch in watches:
        if watch.centre and watch.ripe:
            return watch.ripe
    return 0


def choose(watches: "Sequence[Watch]", focus: str, now: int) -> "tuple[int, Watch]":
    """The next poll: when, and of which reader."""
    soon, centre_changed = now + _WORTH_WAITING, centre_changed_at(watches)
    basis = focus, centre_changed
    best, ripe = None, _next_ripe(watches)
    for watch in watches:
        if watch.planned_for != basis:
            watch.planned_for, watch.plan = basis, due(watch, focus, centre_changed)
        start, deadline = watch.plan
        if start < watch.not_before:
            start = watch.not_before
        if start < ripe and now < ripe < now + _PAD_POLL and not watch.centre:
            start = deadline = ripe
        rank = (start if start > soon else soon, deadline if deadline > start else start)
        if best is None or rank < best[0]:
            best = rank, start, watch
    assert best is not None
    return best[1], best[2]
