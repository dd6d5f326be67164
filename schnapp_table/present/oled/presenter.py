"""Keeps the OLED's picture up to date, and turns its pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from PIL.Image import Image

from schnapp_table.datatypes.events import Event, Pushed, TakenBack, Turn
from schnapp_table.datatypes.state import NoticeScreen, PublicState
from schnapp_table.present.failures import FailureLog
from schnapp_table.present.oled import pictures
from schnapp_table.present.oled.canvas import Canvas


class Glass(Protocol):
    """The part of `devices.ports.Screen` that is needed here."""

    def show(self, draw: Callable[[], Image]) -> None: ...

    def tend(self) -> None: ...


class OledPresenter:
    def __init__(self, glass: Glass, page_time: float) -> None:
        self._glass, self._page_time = glass, page_time
        self._failures = FailureLog()
        self._state: PublicState | None = None
        self._topic: object = None  # when this changes, the pages start again
        self._pages_since = 0.0
        self._page = 0
        self._pushed: tuple[int, ...] = ()  # passed over by the last move; named for one page
        self._pushed_until = 0.0

    def publish(self, now: float, state: PublicState, events: Sequence[Event]) -> None:
        if changed := state is not self._state:
            self._state = state
            about = type(state.overlay) if state.overlay else (state.game.stage, state.game.verdict)
            topic = about, state.hint, state.troubles, state.guidance
            if topic != self._topic:
                self._topic, self._pages_since = topic, now
        pushed = self._just_pushed(now, events)
        page = int((now - self._pages_since) / self._page_time)
        if isinstance(state.overlay, NoticeScreen) and state.overlay.page is not None:
            page = state.overlay.page
        if changed or (page, pushed) != (self._page, self._pushed):
            self._page, self._pushed = page, pushed
            self._glass.show(partial(self._draw, state, page, pushed))
        self._glass.tend()

    def _just_pushed(self, now: float, events: Sequence[Event]) -> tuple[int, ...]:
        if seats := tuple(e.seat for e in events if isinstance(e, Pushed) and e.inferred):
            self._pushed_until = now + self._page_time
            return seats
        overtaken = any(isinstance(event, Turn | TakenBack) for event in events)
        return () if overtaken or now >= self._pushed_until else self._pushed

    def _draw(self, state: PublicState, page: int, pushed: tuple[int, ...]) -> Image:
        """Runs on the display's worker. A dark picture is better than one that is out of date."""
        try:
            return pictures.draw(state, page, pushed)
        except Exception as error:
            self._failures.note("Drawing", error)
            return Canvas().image()
