"""What rests on one reader, as opposed to what a single poll happened to hear."""

from .inventory import CLEAN, CROWDED, DEAD, GARBLED, HIDDEN, MISSET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .inventory import Poll

AGREE = 7  # so many polls in a row prove that a tag has gone, or that a reader has
_PASSED = 3  # after so many misses, a tag that has not rested yet starts afresh
_LEAVING = 2  # after so many, noise is no longer the likely cause
_REPLACED = 3  # what a miss counts for if the slot hears a new card instead: it is not deaf then
_PATIENCE = 300_000  # of failed polls, before the reader is unsure
_HABIT = 3  # what so many polls in a row show is no accident

# What is wrong with a reader. A hub sends these numbers, so they must not change.
NO_FAULT, SILENT, GARBLES, NEVER_HALTS, SETTING = range(5)
_FAULTS = {GARBLED: GARBLES, HIDDEN: NEVER_HALTS, MISSET: SETTING}


class _Heard:
    def __init__(self, uid: bytes, first: int, last: int) -> None:
        self.uid = uid
        self.first = first
        self.last = last
        self.rested = False
        self.misses = 0


def _diagnose(outcomes: "list[str]") -> int:
    """A bad cable spoils polls in every way, so the link is cleared only if it never failed."""
    if DEAD in outcomes or (MISSET in outcomes and GARBLED in outcomes):
        return SILENT
    return _FAULTS[max(outcomes, key=outcomes.count)]


class Watch:
    """`name`, `at`, `tags()`, `settled`, `sure` and `fault` are those of the referee's Sighting."""

    def __init__(self, name: str, rest: int) -> None:
        self.name = name
        self.centre = name.startswith("centre")
        self.began = 0  # the last poll
        self.at = 0  # its end
        self.not_before = 0  # its chip is not ready for the next one until then
        self.sure = False
        self.settled = False
        self.fault = NO_FAULT
        self.changed_at = 0  # when a new tag was last heard, or a resting one proven gone
        self.doubtful = True  # another poll, at once, would tell more
        self.leaving = False  # but most likely only that tags have gone
        self.ripe: int | None = None  # when an arriving tag will have rested
        self.newest = 0  # when the latest tag was first heard
        self.expected: list[bytes] = []  # the tags that the next poll should hear
        self.plan = 0, 0  # the schedule's note of when it is due
        self.planned_for: object = None  # and of what that assumed; a poll voids it
        self._rest = rest
        self._heard: list[_Heard] = []
        self._clean = 0  # polls since the reader was last unsure
        self._failures = 0  # in a row
        self._failing_since = 0
        self._outcomes: list[str] = []  # of the latest of those
        self._unhalted = 0  # polls in a row with a tag that did not halt
        self._wrong_gain = 0  # and with a gain that did not hold

    def tags(self) -> "list[tuple[bytes, int, int]]":
        """Each resting tag's UID, and when it was first and last heard."""
        return [(tag.uid, tag.first, tag.last) for tag in self._heard if tag.rested]

    def note(self, poll: "Poll") -> None:
        self.began, self.at, self.planned_for = poll.began, poll.ended, None
        for index, uid in enumerate(poll.uids):
            self._hear(uid, poll.heard_at[index])
        if poll.outcome in (CLEAN, CROWDED):
            self._miss_others(poll)
            if not poll.glanced:
                self._note_habits(poll)
        else:
            self._fail(poll.outcome)
        self._sum_up(poll.outcome == CROWDED)

    def _hear(self, uid: bytes, heard_at: int) -> None:
        for tag in self._heard:
            if tag.uid == uid:
                if tag.misses >= _PASSED and not tag.rested:
                    tag.first = heard_at
                tag.rested = heard_at - tag.first >= self._rest
                tag.last = self.at
                tag.misses = 0
                return
        self._heard.append(_Heard(uid, heard_at, self.at))
        self.changed_at = self.at

    def _miss_others(self, poll: "Poll") -> None:
        self.sure = True
        self._failures = 0
        self._clean = min(self._clean + 1, AGREE)
        missed = [tag for tag in self._heard if tag.uid not in poll.uids]
        if not missed:
            return
        replaced = self.centre and any(
            tag.uid in poll.uids and not tag.rested for tag in self._heard
        )
        for tag in missed:
            tag.misses += _REPLACED if replaced and tag.rested else 1
            if tag.misses >= AGREE:
                self._heard.remove(tag)
                self.changed_at = self.at

    def _note_habits(self, poll: "Poll") -> None:
        """The faults that a reader can play with."""
        self._wrong_gain = 0 if poll.gain_holds else min(self._wrong_gain + 1, _HABIT)
        if not poll.all_halted:
            self._unhalted = min(self._unhalted + 1, _HABIT)
        elif poll.uids or not self._heard:  # a poll that missed the tag says nothing about it
            self._unhalted = 0
        self.fault = NEVER_HALTS if self._unhalted == _HABIT else NO_FAULT
        if self._wrong_gain == _HABIT:
            self.fault = SETTING

    def _fail(self, outcome: str) -> None:
        if not self._failures:
            self._failing_since, self._outcomes = self.began, []
        self._failures = min(self._failures + 1, AGREE)
        self._outcomes = self._outcomes[1 - AGREE :]
        self._outcomes.append(outcome)
        if self._failures == AGREE and self.at - self._failing_since >= _PATIENCE:
            self.sure = False
            self._clean = 0
            self._heard = [tag for tag in self._heard if tag.rested]
        if not self.sure:
            self.fault = _diagnose(self._outcomes)

    def _sum_up(self, crowded: bool) -> None:
        misses = [tag.misses for tag in self._heard if tag.misses]
        arriving = [tag.first for tag in self._heard if not (tag.misses or tag.rested)]
        self.expected = [tag.uid for tag in self._heard if not tag.misses]
        self.ripe = min(arriving) + self._rest if arriving else None
        self.newest = max([tag.first for tag in self._heard if not tag.misses] or [0])
        self.doubtful = bool(misses or self._failures or self._clean < AGREE)
        self.leaving = bool(misses) and min(misses) >= _LEAVING and not (arriving or self._failures)
        self.settled = not (self.doubtful or crowded or arriving)
