"""Edges become gestures. Only the edges' own times count, so a slow loop changes nothing."""

from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from schnapp_table.datatypes.inputs import Edge
from schnapp_table.datatypes.times import Times


class Touch(Enum):
    PRESS = auto()
    REPEAT = auto()  # a press right after a release: people knock twice
    HOLD = auto()
    PUSH_BUTTON = auto()  # the seat's second button, however long it was down
    # These three happen while the button is still down.
    TICK = auto()
    LONG_HOLD = auto()
    STUCK = auto()


class Gesture(NamedTuple):
    seat: int
    touch: Touch
    at: float
    began: float

    @property
    def held(self) -> bool:
        return self.touch in (Touch.HOLD, Touch.PUSH_BUTTON)


_SHORTEST = 0.02  # no finger is this quick, but a worn contact can outlast the debounce
_ROUNDING = 0.001  # in an edge's time


@dataclass
class _Closure:
    since: float
    opened_at: float | None = None  # it may only be a break in a worn contact
    marks: list[Touch] = field(default_factory=list)  # those that it has passed
    cancelled: bool = False


_Button = tuple[int, bool]  # the seat, and whether it is the second button


class Buttons:
    def __init__(self, times: Times) -> None:
        self.hold = times.hold  # people can change this one at the table
        self._times = times
        self._closed: dict[_Button, _Closure] = {}
        self._released_at: dict[_Button, float] = {}

    def edge(self, edge: Edge) -> list[Gesture]:
        button = edge.seat, edge.push_button
        closure = self._closed.get(button)
        if edge.down is None:
            self._closed.pop(button, None)
        elif closure is None:
            # A button that was down unnoticed, as at the start, may only be opening for a moment.
            unnoticed = _Closure(edge.at, opened_at=edge.at, cancelled=True)
            self._closed[button] = _Closure(edge.at) if edge.down else unnoticed
        elif not edge.down:
            closure.opened_at = edge.at
        elif closure.opened_at is not None:
            if edge.at - closure.opened_at > self._times.contact_break + _ROUNDING:
                return self._release(button, closure.opened_at) + self.edge(edge)
            closure.opened_at = None
        return []

    def tick(self, now: float) -> list[Gesture]:
        gestures = []
        # An edge arrives only after the debounce, so the end of a break is known that much later.
        longest_break = self._times.contact_break + self._times.debounce + _ROUNDING
        for button, closure in list(self._closed.items()):
            if closure.opened_at is None:
                gestures += self._marks_passed(button, closure, now)
            elif now - closure.opened_at > longest_break:
                gestures += self._release(button, closure.opened_at)
        return gestures

    def cancel(self) -> None:
        """Letting go of the buttons that are down now will do nothing."""
        for closure in self._closed.values():
            closure.cancelled = True

    def long_held(self, seat: int) -> bool:
        closure = self._closed.get((seat, False))
        return closure is not None and Touch.LONG_HOLD in closure.marks

    def stuck(self) -> list[int]:
        return [seat for (seat, _), closure in self._closed.items() if Touch.STUCK in closure.marks]

    def holding(self) -> tuple[int, Touch] | None:
        """The seat that most recently began a gesture, and what letting go now would make it."""
        for (seat, second), closure in reversed(self._closed.items()):
            if not closure.cancelled and not {Touch.LONG_HOLD, Touch.STUCK} & {*closure.marks}:
                held = Touch.HOLD if Touch.TICK in closure.marks else Touch.PRESS
                return seat, Touch.PUSH_BUTTON if second else held
        return None

    def _release(self, button: _Button, at: float) -> list[Gesture]:
        seat, second = button
        closure = self._closed.pop(button)
        gestures = self._marks_passed(button, closure, at)
        if at - closure.since < _SHORTEST:
            return gestures
        again = closure.since - self._released_at.get(button, -inf) < self._times.double_press
        self._released_at[button] = at
        if closure.cancelled or {Touch.LONG_HOLD, Touch.STUCK} & {*closure.marks}:
            return gestures
        touch = Touch.PUSH_BUTTON if second else Touch.PRESS
        if Touch.TICK in closure.marks:
            touch = Touch.HOLD
        elif again:
            touch = Touch.REPEAT
        return [*gestures, Gesture(seat, touch, at, closure.since)]

    def _marks_passed(self, button: _Button, closure: _Closure, now: float) -> list[Gesture]:
        seat, second = button
        marks = (
            (self.hold, Touch.TICK),
            (self._times.long_hold, Touch.LONG_HOLD),
            (self._times.stuck, Touch.STUCK),
        )
        gestures = []
        for length, mark in marks[2 * second :]:  # the second button has no holds
            if mark not in closure.marks and now - closure.since > length:
                closure.marks.append(mark)
                if mark is Touch.STUCK or not closure.cancelled:
                    gestures.append(Gesture(seat, mark, closure.since + length, closure.since))
        return gestures
