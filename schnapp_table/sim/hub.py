"""Simulated Picos on USB. They run firmware/ in simulated time, all but main.py's endless loop."""

import errno
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from schnapp_table.config.model import Config, Hub
from schnapp_table.devices.hub_firmware import build
from schnapp_table.sim.actions import Action, Button, Fault
from schnapp_table.sim.hub_board import Board, PicoClock
from schnapp_table.sim.spi import SpiBus
from schnapp_table.sim.world import World

ONE_WAY = 0.001
_CTRL_C, _CTRL_D = b"\x03", b"\x04"
_IDLE = 0.1
_BRIDGED = 0.022  # SHORTEST_RELEASE in firmware/buttons.py


class SimHubs:
    """The hubs of a table that is wired as `config` says, from power-up until `close`."""

    def __init__(self, world: World, config: Config) -> None:
        ports = (f"/dev/ttyACM{number}" for number in count())  # a new name at each plugging in
        self.picos = {hub.name: SimPico(world, config, hub, ports.__next__) for hub in config.hubs}
        self._world = world
        for name, pico in self.picos.items():
            pico.plug(name not in world.failed)
        world.watchers.append(self._follow)

    @property
    def leds(self) -> frozenset[int]:
        return frozenset().union(*(pico.leds for pico in self.picos.values()))

    def ports(self) -> list[str]:
        return [pico.port for pico in self.picos.values() if pico.port]

    def open(self, port: str) -> "UsbPort":
        for pico in self.picos.values():
            if pico.port == port:
                return pico.open()
        raise FileNotFoundError(errno.ENOENT, "No such file or directory", port)

    def close(self) -> None:
        self._world.watchers.remove(self._follow)
        for pico in self.picos.values():
            pico.plug(False)

    def _follow(self, action: Action) -> None:
        match action:
            case Button(seat, down, push):
                for pico in self.picos.values():
                    pico.press(seat, down, push)
            case Fault(part, failed) if part in self.picos:
                self.picos[part].plug(not failed)


class SimPico:
    def __init__(self, world: World, config: Config, hub: Hub, new_port: Callable[[], str]) -> None:
        self.id = hub.id or f"e66{hub.name.encode().hex():0>13}"
        self.build = build()
        self.version: int | None = None  # of the protocol, if not the firmware's own
        self.blank = False  # MicroPython without our firmware
        self.port: str | None = None
        self._world, self._hub, self._new_port = world, hub, new_port
        self._seats = {seat.number: seat for seat in config.seats if seat.hub == hub.name}
        self._pins = {
            (seat.number, second): pin
            for seat in self._seats.values()
            for second, pin in seat.buttons.items()
        }
        self._debounce = config.times.debounce
        self._clock = PicoClock(world.clock)
        selects = {r.select: r.name for r in config.readers if r.hub == hub.name}
        self.bus = SpiBus(world, selects, self._clock)
        self._board: Board | None = None
        self._firmware: Any = None  # None while MicroPython is at its prompt
        self._usb: UsbPort | None = None

    @property
    def leds(self) -> frozenset[int]:
        high = self._board.high if self._board else ()
        return frozenset(number for number, seat in self._seats.items() if seat.led in high)

    def plug(self, plugged_in: bool) -> None:
        if plugged_in == (self.port is not None):
            return
        self.bus.reset(False)  # the readers lose their power too
        self.bus.reset(True)
        self.port = self._new_port() if plugged_in else None
        self._board = self._firmware = None
        if self._usb:
            self._usb.close()
        if plugged_in:
            self._after(0, partial(self._boot, self.port))

    def reset(self) -> None:
        self.plug(False)
        self.plug(True)

    def open(self) -> "UsbPort":
        if self._usb and self._usb.is_open:
            raise OSError(errno.EAGAIN, f"Could not exclusively lock port {self.port}")
        self._usb = UsbPort(self._world, partial(self._receive, self.port))
        return self._usb

    def press(self, seat: int, down: bool, push: bool) -> None:
        if self._board and (pin := self._pins.get((seat, push))) is not None:
            self._board.ground(pin, down)
            # main.py serves in every wait, so it notices at once that an edge has lasted.
            lasted = self._debounce if down else max(self._debounce, _BRIDGED)
            self._after(lasted + 0.001, partial(self._receive, self.port, b""))

    def _boot(self, port: str | None) -> None:
        if port != self.port:
            return
        board = self._board = Board(self._hub, self.bus, self._clock, self.id)
        closed = self._world.closed
        board.grounded = {pin for contact, pin in self._pins.items() if contact in closed}
        self._run_main(board)
        self._loop(board)

    def _run_main(self, board: Board) -> None:
        if not self.blank:
            module = board.load("hub", self.build)
            module.VERSION = module.VERSION if self.version is None else self.version
            self._firmware = module.Hub(self._send, lambda us: self._clock.sleep(us / 1e6))

    def _loop(self, board: Board) -> None:
        """A poll is made in one go, and the next step hands it in when its time is over."""
        if board is not self._board:
            return
        if board.watchdog is not None and self._clock.now() > board.watchdog:
            self.reset()
            return
        if self._firmware:
            self._firmware.step()
        took, self._clock.ahead = self._clock.ahead if self._firmware else _IDLE, 0.0
        self._receive(self.port, b"")
        self._after(took, partial(self._loop, board))

    def _receive(self, port: str | None, data: bytes) -> None:
        """main.py serves the host inside every wait, so it is served here whenever bytes come."""
        if port != self.port or self._board is None:
            return
        if self._firmware and _CTRL_C in data:
            self._firmware = None
            self._send(b"Traceback (most recent call last):\r\nKeyboardInterrupt: \r\n>>> ")
        elif self._firmware:
            self._firmware.serve(data)
        elif _CTRL_D in data:
            self._send(b"\r\nMPY: soft reboot\r\n")
            self._run_main(self._board)
        elif data:
            self._send(data.replace(b"\n", b"\n>>> "))

    def _send(self, data: bytes) -> None:
        if self._usb:
            self._usb.arriving.append((self._clock.now() + ONE_WAY, data))

    def _after(self, seconds: float, happen: Callable[[], None]) -> None:
        self._world.clock.at(self._world.clock.now() + seconds, happen)


class UsbPort:
    """The host's end of the cable, a `SerialPort`."""

    def __init__(self, world: World, deliver: Callable[[bytes], None]) -> None:
        self.arriving: deque[tuple[float, bytes]] = deque()
        self.is_open = True
        self._clock, self._deliver = world.clock, deliver
        self._arrived = b""

    def read(self, size: int, /) -> bytes:
        self._check()
        while self.arriving and self.arriving[0][0] <= self._clock.now():
            self._arrived += self.arriving.popleft()[1]
        data, self._arrived = self._arrived[:size], self._arrived[size:]
        return data

    def write(self, data: bytes, /) -> int:
        self._check()
        self._clock.at(self._clock.now() + ONE_WAY, partial(self._deliver, data))
        return len(data)

    def close(self) -> None:
        self.is_open = False

    def _check(self) -> None:
        if not self.is_open:
            raise OSError(errno.EIO, "Input/output error")
