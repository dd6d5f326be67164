"""Marks in the log where an evening ends. A Pi has no clock, so this never looks at one."""

from collections.abc import Sequence

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.events import Event, Obeyed, RoundEnded, Won
from schnapp_table.datatypes.memory import Change
from schnapp_table.datatypes.state import Stage
from schnapp_table.rules import log

PAUSE = 6 * 3600  # seconds of running time without an entry


class Evenings:
    def __init__(self, entries: Sequence[log.Entry], now: float) -> None:
        self._has_begun = bool(entries) and entries[-1] != log.NewEvening()
        self._written_at = now
        # Nobody knows how long the table was off. It was only a power cut if the game goes on.
        self._has_restarted = True

    def marks(
        self, now: float, changes: Sequence[Change], stage: Stage, events: Sequence[Event]
    ) -> list[log.NewEvening]:
        """Called on every pass. What it gives is to be stored after `changes`."""
        is_over = not changes and now - self._written_at > PAUSE
        for event in events:
            match event:
                case RoundEnded() | Won():
                    self._has_restarted = False
                case Obeyed(c.NewEvening() | c.PowerOff()):
                    is_over = True
        if self._has_restarted and stage in (Stage.LOBBY, Stage.WON):
            self._has_restarted, is_over = False, self._has_begun
        if any(isinstance(change, log.Entry) for change in changes):
            self._has_begun, self._written_at = True, now
        if not (is_over and self._has_begun):
            return []
        self._has_begun = False
        return [log.NewEvening()]
