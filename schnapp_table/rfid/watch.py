"""What rests on one reader, as opposed to what a single poll happened to hear."""

from .inventory import CROWDED, DEAD, GARBLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .inventory import Poll

AGREE = 7  # so many polls in a row prove that a tag has gone, or that a reader has
_PASSED = 3  # after so many misses, a tag that has not rested yet starts afresh
_LEAVING = 2  # after so many, noise is no longer the likely cause
_PATIENCE = 300_000  # of failed polls, before the reader is unsure


class _Heard:
    def __init__(self, uid: bytes, first: int) -> None:
        self.uid = uid
        self.first = first
        self.last = first
        self.rested = False
        self.misses = 0


class Watch:
    """`name`, `at`, `tags()`, `settled` and `sure` mean what they do in the referee's Sighting."""

    def __init__(self, name: str, rest: int) -> None:
        self.name = name
        self.centre = name.startswith("centre")
        self.began = 0  # the last poll
        self.at = 0  # its end
        self.sure = False
        self.settled = False
        self.doubtful = True  # another poll, at once, would tell more
        self.leaving = False  # but most likely only that tags have gone
        self.ripe: int | None = None  # when an arriving tag will have rested
        self.expected: list[bytes] = []  # the tags that the next poll should hear
        self._rest = rest
        self._heard: list[_Heard] = []
        self._clean = 0  # polls since the reader was last unsure
        self._failures = 0  # in a row
        self._failing_since = 0

    def tags(self) -> "list[tuple[bytes, int, int]]":
        """Each resting tag's UID, and when it was first and last heard."""
        return [(tag.uid, tag.first, tag.last) for tag in self._heard if tag.rested]

    def note(self, poll: "Poll") -> None:
        self.began, self.at = poll.began, poll.ended
        for uid in poll.uids:
            self._hear(uid, poll)
        if poll.outcome in (GARBLED, DEAD):
            self._fail()
        else:
            self._miss_others(poll)
        self._sum_up(poll.outcome == CROWDED)

    def _hear(self, uid: bytes, poll: "Poll") -> None:
        # From the end of one poll to the start of another is the least that it can have lain.
        for tag in self._heard:
            if tag.uid == uid:
                if tag.misses >= _PASSED and not tag.rested:
                    tag.first = poll.ended
                tag.rested = poll.began - tag.first >= self._rest
                tag.last = poll.ended
                tag.misses = 0
                return
        self._heard.append(_Heard(uid, poll.ended))

    def _miss_others(self, poll: "Poll") -> None:
        self.sure = True
        self._failures = 0
        self._clean = min(self._clean + 1, AGREE)
        for tag in self._heard[:]:
            if tag.uid not in poll.uids:
                tag.misses += 1
                if tag.misses >= AGREE:
                    self._heard.remove(tag)

    def _fail(self) -> None:
        if not self._failures:
            self._failing_since = self.began
        self._failures = min(self._failures + 1, AGREE)
        if self._failures == AGREE and self.at - self._failing_since >= _PATIENCE:
            self.sure = False
            self._clean = 0
            self._heard = [tag for tag in self._heard if tag.rested]

    def _sum_up(self, crowded: bool) -> None:
        misses = [tag.misses for tag in self._heard if tag.misses]
        arriving = [tag.first for tag in self._heard if not (tag.misses or tag.rested)]
        self.expected = [tag.uid for tag in self._heard if not tag.misses]
        self.ripe = min(arriving) + self._rest if arriving else None
        self.doubtful = bool(misses or self._failures or self._clean < AGREE)
        self.leaving = bool(misses) and min(misses) >= _LEAVING and not (arriving or self._failures)
        self.settled = not (self.doubtful or crowded or arriving)
