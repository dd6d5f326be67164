"""The Pi's header as a gpiozero pin factory, which debounces as lgpio does."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from gpiozero.pins.pi import PiBoardInfo, PiFactory, PiPin

from schnapp_table.sim.clock import SimClock

_SPI_PINS = range(7, 12)


class Debouncer:
    """Tells a contact's new state once it has held for `seconds`. A shorter one is lost."""

    def __init__(self, clock: SimClock, seconds: float, tell: Callable[[bool], None]) -> None:
        self.seconds = seconds
        self._clock, self._tell = clock, tell
        self._changes = 0

    def change(self, closed: bool) -> None:
        self._changes += 1
        steady = partial(self._steady, self._changes, closed)
        self._clock.at(self._clock.now() + self.seconds, steady)

    def _steady(self, change: int, closed: bool) -> None:
        if change == self._changes:
            self._tell(closed)


@cache
def _zero_2_w() -> Any:
    return PiBoardInfo.from_revision(0x902120)


class SimPins(PiFactory):  # type: ignore[misc]
    def __init__(self, clock: SimClock) -> None:
        super().__init__()
        self.pin_class = _Pin
        self.clock = clock
        self.high: set[int] = set()  # the outputs that are driven high
        self.grounded: set[int] = set()
        self.wires: dict[int, Callable[[bool], None]] = {}  # told each level of their output
        self.inputs: dict[int, Debouncer] = {}

    def ground(self, number: int, closed: bool) -> None:
        """A switch between that pin and ground closes or opens."""
        if closed != (number in self.grounded):
            self.grounded ^= {number}
            if number in self.inputs:
                self.inputs[number].change(closed)

    def ticks(self) -> float:
        return self.clock.now()

    def ticks_diff(self, later: float, earlier: float) -> float:
        return later - earlier

    def _get_board_info(self) -> Any:
        return _zero_2_w()


class _Pin(PiPin):  # type: ignore[misc]
    def __init__(self, factory: SimPins, info: Any) -> None:
        super().__init__(factory, info)
        if self._number in _SPI_PINS:
            raise OSError(f"GPIO {self._number} is busy: the SPI driver has it")
        self._function, self._pull, self._edges = "input", "floating", "both"
        self._debouncer = Debouncer(factory.clock, 0.0, self._steady)

    def close(self) -> None:
        """The pin floats. What hangs on a select or the reset has a pull-up of its own."""
        self.when_changed = None
        self._function, self._pull = "input", "floating"
        self._factory.high.discard(self._number)
        if wire := self._factory.wires.get(self._number):
            wire(True)

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, function: str) -> None:
        self._function = function

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, pull: str) -> None:
        self._pull = pull

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, edges: str) -> None:
        self._edges = edges

    def _get_bounce(self) -> float | None:
        return self._debouncer.seconds or None

    def _set_bounce(self, seconds: float | None) -> None:
        self._debouncer.seconds = seconds or 0.0

    def _get_state(self) -> bool:
        if self._function == "output":
            return self._number in self._factory.high
        return self._pull == "up" and self._number not in self._factory.grounded

    def _set_state(self, level: bool) -> None:
        pins = self._factory
        (pins.high.add if level else pins.high.discard)(self._number)
        if wire := pins.wires.get(self._number):
            wire(bool(level))

    def _enable_event_detect(self) -> None:
        self._factory.inputs[self._number] = self._debouncer

    def _disable_event_detect(self) -> None:
        del self._factory.inputs[self._number]

    def _steady(self, closed: bool) -> None:
        if self.when_changed:
            self._call_when_changed(self._factory.ticks(), self._get_state())
