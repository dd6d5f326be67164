"""A Pi in the simulated world, from one power-up to the next power cut."""

from collections.abc import Callable
from functools import partial

from schnapp_table.config.model import Config, Speech
from schnapp_table.devices.ports import SerialPort
from schnapp_table.sim.actions import Action, Button, Fault, Power
from schnapp_table.sim.hub import SimHubs
from schnapp_table.sim.i2c import I2cBus
from schnapp_table.sim.pins import SimPins
from schnapp_table.sim.speaker import SimSpeaker
from schnapp_table.sim.spi import SpiBus
from schnapp_table.sim.worker import SimWorker
from schnapp_table.sim.world import World

SYNC = 0.005
FRAME = 0.025
OLED_CHECK = 0.0001


class SimMachine:
    """`wiring` says how the table is really wired, which the drivers' config may get wrong."""

    def __init__(self, world: World, wiring: Config, *, chips: bool = True) -> None:
        self.clock = world.clock
        self.pins = SimPins(world.clock)
        self.oled = I2cBus(wiring.display)
        self.bus: SpiBus | None = None
        self.hubs: SimHubs | None = None
        self.sync = SYNC
        self.on_frame: Callable[[], None] = lambda: None
        self._world, self._wiring = world, wiring
        self._seats = {seat.number: seat for seat in wiring.seats if seat.hub is None}
        self._workers: list[SimWorker] = []
        self._drawn = 0
        if chips:
            self._fit_chips()
        for seat, push in world.closed:
            self._follow(Button(seat, True, push))
        self.oled.plug("display" not in world.failed)
        world.watchers.append(self._follow)

    @property
    def leds(self) -> frozenset[int]:
        local = frozenset(n for n, seat in self._seats.items() if seat.led in self.pins.high)
        return local | self.hubs.leds if self.hubs else local

    @property
    def buzzing(self) -> bool:
        return self._wiring.buzzer in self.pins.high and "buzzer" not in self._world.failed

    def spi(self, bus: int, device: int, speed_hz: int) -> SpiBus:
        if self.bus is None or bus != self._wiring.spi.bus:
            raise FileNotFoundError(f"/dev/spidev{bus}.{device}")
        return self.bus

    def pin_factory(self) -> SimPins:
        return self.pins

    def i2c(self, bus: int) -> I2cBus:
        if bus != self._wiring.display.bus:
            raise FileNotFoundError(f"/dev/i2c-{bus}")
        return self.oled

    def serial_ports(self) -> list[str]:
        return self.hubs.ports() if self.hubs else []

    def serial(self, port: str) -> SerialPort:
        if self.hubs is None:
            raise FileNotFoundError(port)
        return self.hubs.open(port)

    def worker(self, name: str) -> SimWorker:
        worker = SimWorker(self.clock, self._frame_time if name == "display" else lambda: self.sync)
        self._workers.append(worker)
        return worker

    def speaker(self, settings: Speech) -> SimSpeaker:
        return SimSpeaker(self.clock)

    def power_off(self) -> None:
        self._world.apply(Power(on=False))

    def unplug(self) -> None:
        """Whatever the program still holds of this machine leads nowhere from now on."""
        self._world.watchers.remove(self._follow)
        for worker in self._workers:
            worker.stop()
        self.pins.wires.clear()
        self.oled.plug(False)
        for part in (self.bus, self.hubs):
            if part:
                part.close()

    def _fit_chips(self) -> None:
        selects = {r.select: r.name for r in self._wiring.readers if r.hub is None}
        self.bus = SpiBus(self._world, selects)
        self.pins.wires = {pin: partial(self.bus.select, pin) for pin in selects}
        self.pins.wires[self._wiring.spi.reset] = self.bus.reset
        if self._wiring.hubs:
            self.hubs = SimHubs(self._world, self._wiring)

    def _follow(self, action: Action) -> None:
        match action:
            case Button(seat, down, push) if seat in self._seats:
                if (pin := self._seats[seat].buttons.get(push)) is not None:
                    self.pins.ground(pin, down)
            case Fault("display", failed):
                self.oled.plug(not failed)
                self.on_frame()

    def _frame_time(self) -> float:
        if self._drawn == self.oled.data_bytes:
            return OLED_CHECK
        self._drawn = self.oled.data_bytes
        self.clock.at(self.clock.now() + FRAME, self.on_frame)
        return FRAME
