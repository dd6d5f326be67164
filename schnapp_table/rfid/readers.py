"""All the readers of one SPI bus: polls them in turn, and brings failed ones back."""

from .inventory import CLEAN, DEAD, inventory
from .schedule import choose
from .watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .chip import Chip
    from .inventory import Poll
    from .port import Ticks

_START_UP = 50_000  # the data sheet leaves this to the crystal, so be generous
_RESET_EVERY = 1_000_000
_RESET_PULSE = 100


class Readers:
    """`reset_line` sets the level of the RST wire that all the chips share."""

    def __init__(
        self,
        chips: "dict[str, Chip]",
        reset_line: "Callable[[bool], object]",
        clock: "Ticks",
        rest: int,
    ) -> None:
        self.chips = chips
        self.watches = [Watch(name, rest) for name in sorted(chips)]
        self._reset_line = reset_line
        self._clock = clock
        self._reset_at: dict[str, int] = {}
        self._reset_all()
        clock.sleep(_START_UP)

    def step(self, focus: str, nap: int) -> "Watch | None":
        """Polls one reader and returns its watch, or sleeps for `nap` at most."""
        if not self.watches:
            self._clock.sleep(nap)
            return None
        now = self._clock.now()
        start, watch = choose(self.watches, focus, now)
        if start > now:
            self._clock.sleep(min(nap, start - now))
            return None
        expected = watch.expected
        poll = inventory(self.chips[watch.name], expected)
        watch.note(poll)
        if not poll.uids:
            self._revive(watch, poll, fell_silent=bool(expected) and poll.outcome == CLEAN)
        return watch

    def close(self) -> None:
        """Leaves every field off, whatever a poll was doing."""
        self._reset_all()

    def _revive(self, watch: Watch, poll: "Poll", fell_silent: bool) -> None:
        """A chip can go deaf with its registers intact, so no silence is trusted for long."""
        if poll.outcome == DEAD:
            if not watch.sure and poll.ended - self._reset_all_at >= _RESET_EVERY:
                self._reset_all()  # a hung chip ignores SPI
        elif fell_silent or poll.ended - self._reset_at[watch.name] >= _RESET_EVERY:
            self._reset(watch.name)

    def _reset_all(self) -> None:
        self._reset_line(False)
        self._clock.sleep(_RESET_PULSE)
        self._reset_line(True)
        self._reset_all_at = self._clock.now()
        for name in self.chips:  # also for a board whose RST is not wired
            self._reset(name)

    def _reset(self, name: str) -> None:
        self._reset_at[name] = self._clock.now()
        try:  # noqa: SIM105 (MicroPython has no contextlib)
            self.chips[name].reset()
        except OSError:
            pass  # the next poll says so
