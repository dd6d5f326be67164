"""Feeds the speaker one line at a time, and drops the lines that the game has overtaken."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

from schnapp_table.datatypes.events import Event
from schnapp_table.datatypes.state import Guidance, PublicState
from schnapp_table.present.json_events import JsonEvent
from schnapp_table.present.texts import phrases
from schnapp_table.present.voice.lines import Spoken, spoken_lines

# How many seconds a line may wait for its turn. The end of a verdict waits for its beginning.
IMPORTANT_WAIT, COMMENTARY_WAIT = 45.0, 6.0


class Mouth(Protocol):
    """The part of `devices.ports.Speaker` that is needed here."""

    def say(self, text: str, language: str) -> None: ...

    def busy(self) -> bool: ...

    def hush(self) -> None: ...


class Voice:
    def __init__(self, mouth: Mouth, report: Callable[[JsonEvent], None]) -> None:
        self._mouth, self._report = mouth, report
        self._state = PublicState()
        self._waiting: deque[tuple[Spoken, float]] = deque()  # each with when it is too late
        self._saying: Spoken | None = None

    def publish(self, now: float, state: PublicState, events: Sequence[Event]) -> None:
        if events or state is not self._state:
            before, self._state = self._state, state
            self._drop_stale(before, state)
            self._queue(now, spoken_lines(before, state, events))
        while self._waiting and not self._mouth.busy():
            line, too_late = self._waiting.popleft()
            if now <= too_late:
                self._saying = line
                self._mouth.say(_respelt(line.text, state.language), state.language)

    def _drop_stale(self, before: PublicState, state: PublicState) -> None:
        goes_on = isinstance(state.overlay, Guidance) and state.overlay.framed  # picture by picture
        # Whoever turns the page of a menu wants to hear that page, and not the rest of a verdict.
        start_afresh = (
            state.options.voice == "off"
            or state.language != before.language
            or (state.overlay is not None and state.overlay != before.overlay and not goes_on)
        )
        self._drop(lambda line: start_afresh or not line.holds(state))

    def _queue(self, now: float, lines: Sequence[Spoken]) -> None:
        if lines and lines[0].important:
            self._drop(lambda line: not line.important)
        for line in lines:
            wait = IMPORTANT_WAIT if line.important else COMMENTARY_WAIT
            self._waiting.append((line, now + wait))
            # Reported now, so that the events are the same with any speaker and with none.
            self._report({"t": round(now, 3), "event": "say", "text": line.text})

    def _drop(self, unwanted: Callable[[Spoken], bool]) -> None:
        self._waiting = deque(entry for entry in self._waiting if not unwanted(entry[0]))
        if self._saying and unwanted(self._saying):
            self._saying = None
            self._mouth.hush()


def _respelt(text: str, language: str) -> str:
    return re.sub(
        r"\w+", lambda word: str(phrases(language).get(f"sound.{word[0]}", word[0])), text
    )
