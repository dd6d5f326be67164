"""MicroPython's `machine` and `time` on a simulated Pico, and the firmware loaded onto them."""

import builtins
from collections.abc import Callable
from functools import cache, partial
from io import StringIO
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from schnapp_table import shipped
from schnapp_table.config.model import Hub
from schnapp_table.sim.clock import SimClock
from schnapp_table.sim.spi import SpiBus

_TICKS = 1 << 30  # where MicroPython's ticks wrap
_WRAP_AFTER = 20  # seconds, so that every game runs across a wrap


class PicoClock:
    """Runs ahead of the world for the length of one poll, so the Pi is not charged for it."""

    def __init__(self, world: SimClock) -> None:
        self.ahead = 0.0
        self._world = world

    def now(self) -> float:
        return self._world.now() + self.ahead

    def sleep(self, seconds: float) -> None:
        self.ahead += seconds


class Board:
    """One power-up of a Pico, with `bus` on the pins that `wiring` names."""

    def __init__(self, wiring: Hub, bus: SpiBus, clock: PicoClock, unique_id: str) -> None:
        self.high: set[int] = set()  # outputs
        self.grounded: set[int] = set()  # inputs
        self.interrupts: dict[int, Callable[[], None]] = {}
        self.watchdog: float | None = None  # when it strikes
        self.wiring, self.bus, self.clock = wiring, bus, clock
        self._started = clock.now()
        pin: Any = partial(_Pin, self)
        pin.IN, pin.OUT, pin.PULL_UP, pin.IRQ_FALLING, pin.IRQ_RISING = 0, 1, 1, 4, 8
        self._modules: dict[str, Any] = {
            "machine": SimpleNamespace(
                Pin=pin,
                SPI=partial(_Spi, self),
                WDT=partial(_Watchdog, self),
                unique_id=lambda: bytes.fromhex(unique_id),
                disable_irq=lambda: 0,  # simulated interrupts come only between calls
                enable_irq=lambda state: None,
            ),
            "time": SimpleNamespace(
                ticks_us=partial(self._ticks, 1_000_000),
                ticks_ms=partial(self._ticks, 1000),
                ticks_diff=lambda new, old: (new - old + _TICKS // 2) % _TICKS - _TICKS // 2,
            ),
        }

    def ground(self, pin: int, grounded: bool) -> None:
        if grounded != (pin in self.grounded):
            self.grounded ^= {pin}
            if pin in self.interrupts:
                self.interrupts[pin]()

    def load(self, name: str, build: str) -> Any:
        """A module of firmware/, whose imports see this board and whose one file holds `build`."""

        def import_(wanted: str, *rest: Any) -> Any:
            if wanted not in self._modules and wanted in _firmware():
                module = self._modules[wanted] = ModuleType(wanted)
                vars(module)["__builtins__"] = on_board
                exec(_firmware()[wanted], vars(module))
            return self._modules.get(wanted) or builtins.__import__(wanted, *rest)

        on_board = vars(builtins) | {"__import__": import_, "open": lambda _: StringIO(build)}
        return import_(name)

    def _ticks(self, per_second: int) -> int:
        return round((self.clock.now() - self._started - _WRAP_AFTER) * per_second) % _TICKS


@cache
def _firmware() -> dict[str, CodeType]:
    paths = shipped.folder("firmware").glob("*.py")
    return {path.stem: compile(path.read_bytes(), path, "exec") for path in paths}


class _Pin:
    def __init__(
        self, board: Board, number: int, mode: int = 0, pull: int = 0, *, value: int | None = None
    ) -> None:
        if not 0 <= number < 30:
            raise ValueError("invalid pin")
        self.number = number
        self._board = board
        self._pulled_up = bool(pull)
        is_reset = number == board.wiring.reset
        self._wire = board.bus.reset if is_reset else partial(board.bus.select, number)
        if mode and value is not None:
            self.value(value)

    def value(self, level: int | None = None) -> int | None:
        if level is None:
            return int(self._pulled_up and self.number not in self._board.grounded)
        (self._board.high.add if level else self._board.high.discard)(self.number)
        self._wire(bool(level))
        return None

    def irq(
        self, handler: "Callable[[_Pin], None] | None", trigger: int = 0, hard: bool = False
    ) -> None:
        self._board.interrupts.pop(self.number, None)
        if handler:
            self._board.interrupts[self.number] = partial(handler, self)


class _Spi:
    def __init__(
        self, board: Board, block: int, baudrate: int, *, sck: _Pin, mosi: _Pin, miso: _Pin
    ) -> None:
        for name, pin, remainder in (("SCK", sck, 2), ("MOSI", mosi, 3), ("MISO", miso, 0)):
            if pin.number % 4 != remainder or pin.number // 8 % 2 != block:
                raise ValueError(f"bad {name} pin")
        wiring, self._bus = board.wiring, board.bus
        wired_to = wiring.sck, wiring.mosi, wiring.miso
        self._wired = (sck.number, mosi.number, miso.number) == wired_to

    def write_readinto(self, data: bytearray, answer: bytearray) -> None:
        answer[:] = self._bus.xfer(list(data)) if self._wired else bytes(len(data))


class _Watchdog:
    def __init__(self, board: Board, *, timeout: int) -> None:
        self._board, self._timeout = board, timeout / 1000
        self.feed()

    def feed(self) -> None:
        self._board.watchdog = self._board.clock.now() + self._timeout
