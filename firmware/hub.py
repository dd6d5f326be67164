"""The hub: polls its readers on its own, and speaks only when the host has asked."""

import machine
from clock import Clock
from session import FOCUSES, NAP_US, Session

from schnapp_table.protocol import ABANDONED_MS, TO_HOST, TO_HUB, VERSION, Receiver, frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WATCHDOG_MS = 5000  # long enough for mpremote to break in and reset the Pico


class Hub:
    """`sleep` may call `serve`, which therefore never waits and never touches a reader."""

    def __init__(self, write: "Callable[[bytes], object]", sleep: "Callable[[int], None]") -> None:
        self._write = write
        self._clock = Clock(sleep)
        self._receiver = Receiver(TO_HUB)
        self._identity = f"{VERSION} {machine.unique_id().hex()} {_build()}"
        self._watchdog: machine.WDT | None = None
        self._session: Session | None = None
        self._polling: Session | None = None
        self._stamp = 0  # of the session's newest frame
        self._heard_at = 0

    def step(self) -> None:
        """One poll, or a nap."""
        if self._watchdog:
            self._watchdog.feed()
        session = self._session
        if self._polling and self._polling is not session:
            self._polling.close_readers()
        self._polling = session
        if session:
            session.step()
        else:
            self._clock.sleep(NAP_US)

    def serve(self, received: bytes) -> None:
        """Obeys the host, and answers its open question if there is reason to."""
        for words in self._receiver.feed(received) if received else ():
            try:
                self._obey(words[0], int(words[1]), words[2:])
            except (ValueError, IndexError):
                continue  # a sound CRC around nonsense
        if not self._session:
            self._clock.now()  # or it would miss a wrap
            return
        self._session.collect_edges()
        now = self._clock.ms()
        if now - self._heard_at > ABANDONED_MS or self._session.outbox.overflowing():
            self._end_session()
        elif answer := self._session.outbox.answer(now):
            self._say(answer)

    def _obey(self, kind: str, stamp: int, words: "list[str]") -> None:
        session = self._session
        if kind == "hello" or (kind == "ask" and not (session and session.id == words[0])):
            self._say(f"hub {stamp} {self._identity}")
        elif kind == "setup" and not (session and session.id == str(stamp)):
            self._begin_session(stamp, words)
        elif not session or stamp <= self._stamp:
            return  # a repeat, or overtaken by a newer frame
        elif kind == "ask" and words[2] in FOCUSES:
            self._stamp, self._heard_at = stamp, self._clock.ms()
            session.focus = words[2]
            session.light(int(words[3]))
            session.outbox.ask(str(stamp), int(words[1]), self._heard_at)
        elif kind == "bye":
            self._end_session()

    def _begin_session(self, stamp: int, words: "list[str]") -> None:
        self._end_session()
        # It cannot be stopped again, so a Pico that no table has claimed is left without.
        self._watchdog = self._watchdog or machine.WDT(timeout=WATCHDOG_MS)
        session = Session(str(stamp), self._clock)
        try:
            session.wire(words)
        except (ValueError, IndexError, OverflowError) as error:
            session.close_panel()
            self._say(f"refuse {stamp} {error}")
            return
        self._session, self._stamp, self._heard_at = session, stamp, self._clock.ms()

    def _end_session(self) -> None:
        if self._session:
            self._session.close_panel()
        self._session = None

    def _say(self, text: str) -> None:
        self._write(frame(TO_HOST, text))


def _build() -> str:
    """`setup hub` leaves a checksum of the firmware beside it."""
    try:
        with open("build.txt") as file:
            return file.read().strip() or "unknown"
    except OSError:
        return "unknown"
