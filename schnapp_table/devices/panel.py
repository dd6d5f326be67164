"""The buttons, LEDs and buzzer on the Pi's own pins."""

from collections import deque
from contextlib import ExitStack
from math import inf
from typing import Any

from gpiozero import InputDevice, OutputDevice

from schnapp_table.config.model import Config
from schnapp_table.datatypes.inputs import Edge
from schnapp_table.datatypes.times import Times
from schnapp_table.devices.ports import Clock, Machine

_LATEST_DELIVERY = 5.0  # a stamp further from now than this comes from another clock
_BUSY_FOR = 1.0  # after anything on the panel has changed; longer than any step of a signal
_LOOK_EVERY = 0.04  # at the level of a button that is up; one that is down, on every pass
_USUAL_DELIVERY = 0.03  # an edge that has not come so long after its debounce is taken as lost


class _Button:
    """A switch to ground. gpiozero's `Button` would drop the kernel's time of each edge."""

    def __init__(self, seat: int, second: bool, pin: Any, times: Times, clock: Clock) -> None:
        self._second = second
        self._seat, self._times, self._clock, self._pin = seat, times, clock, pin
        self._arrived: deque[tuple[float, bool]] = deque()
        pin.bounce = times.debounce or None
        pin.edges = "both"
        pin.when_changed = self._changed
        self.down = self.closed
        self._look_at = clock.now()
        self._down_from_boot = clock.now() if self.down else None  # no press: only its end is told
        self._differs: tuple[float, float] | None = None  # the first and last look that saw it
        self._mended_at = -inf

    @property
    def closed(self) -> bool:
        return not self._pin.state

    def edges(self, now: float) -> list[Edge]:
        edges: list[Edge] = []
        while self._arrived:
            at, down = self._arrived.popleft()
            if at <= self._mended_at:
                continue  # it was only late
            first, last = self._differs or (at, at)
            if down == self.down and last - first >= self._times.debounce and first < at:
                edges += self._turn(first)  # the edge before this one was lost
            if down != self.down:
                edges += self._turn(at - self._times.debounce)
            self._differs = None
        if self.down or self._differs or now >= self._look_at:
            edges += self._compare_with_level(now)
        since = self._down_from_boot
        if since is not None and now - since > self._times.stuck:  # now it can only be stuck
            self._down_from_boot = None
            edges.append(Edge(self._seat, since, True, self._second))
        return edges

    def _compare_with_level(self, now: float) -> list[Edge]:
        self._look_at = now + _LOOK_EVERY
        if self.closed == self.down:
            self._differs = None
            return []
        first = self._differs[0] if self._differs else now
        self._differs = first, now
        if now - first < self._times.debounce + _USUAL_DELIVERY:
            return []
        self._differs, self._mended_at = None, now
        return self._turn(first)

    def _turn(self, at: float) -> list[Edge]:
        self.down = not self.down
        self._down_from_boot = None
        return [Edge(self._seat, at, self.down, self._second)]

    def _changed(self, ticks: float, level: int) -> None:
        """Runs on lgpio's thread, where an exception would silence every button for good."""
        now = self._clock.now()
        self._arrived.append((ticks if 0 <= now - ticks < _LATEST_DELIVERY else now, not level))


class Panel:
    def __init__(self, config: Config, machine: Machine) -> None:
        factory = machine.pin_factory()
        self._clock = machine.clock
        self._buttons: list[_Button] = []
        self._leds: dict[int, Any] = {}
        self._buzzer: Any = None
        self._lit: frozenset[int] = frozenset()
        self._buzzing = False
        self._changed_at = machine.clock.now()
        with ExitStack() as claim:
            for seat in config.seats:
                if seat.hub is None:
                    led = OutputDevice(seat.led, pin_factory=factory)
                    self._leds[seat.number] = claim.enter_context(led)
                    for second, number in seat.buttons.items():
                        switch = InputDevice(number, pull_up=True, pin_factory=factory)
                        pin = claim.enter_context(switch).pin
                        button = _Button(seat.number, second, pin, config.times, machine.clock)
                        self._buttons.append(button)
            if config.buzzer is not None:
                self._buzzer = claim.enter_context(OutputDevice(config.buzzer, pin_factory=factory))
            self._claimed = claim.pop_all()

    def edges(self) -> list[Edge]:
        now = self._clock.now()
        edges = [edge for button in self._buttons for edge in button.edges(now)]
        if edges:
            self._changed_at = now
        return sorted(edges, key=lambda edge: edge.at)

    def is_busy(self) -> bool:
        """Whether a release or the next step of a signal may be near."""
        lately = self._clock.now() - self._changed_at < _BUSY_FOR
        return lately or any(button.down for button in self._buttons)

    def light(self, seats: frozenset[int]) -> None:
        if seats == self._lit:
            return
        self._changed_at = self._clock.now()
        for seat in sorted((seats ^ self._lit) & self._leds.keys()):
            self._leds[seat].value = seat in seats
        self._lit = seats

    def buzz(self, on: bool) -> None:
        if self._buzzer is not None and on != self._buzzing:
            self._buzzer.value = self._buzzing = on
            self._changed_at = self._clock.now()

    def close(self) -> None:
        self.light(frozenset())
        self.buzz(False)
        self._claimed.close()
