"""The one question or remark that stands for a few seconds and then lapses."""

from math import inf

from schnapp_table.datatypes.hints import Hint


class Prompt:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._hint: Hint | None = None
        self._until = -inf

    def put(self, hint: Hint, now: float) -> None:
        self._hint, self._until = hint, now + self._seconds

    def drop(self) -> None:
        self._hint = None

    def at(self, moment: float) -> Hint | None:
        return self._hint if moment <= self._until else None
