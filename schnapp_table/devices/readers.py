"""The readers that are wired to the Pi: one SPI bus, and a GPIO for each select."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from gpiozero import OutputDevice

from schnapp_table.config.model import Config
from schnapp_table.datatypes.inputs import Focus, ReaderFault, Sighting, Tag
from schnapp_table.devices.ports import Clock, Machine, SpiDevice
from schnapp_table.devices.registers import open_port
from schnapp_table.rfid.chip import T_RELOAD_LOW, Chip, Dead, Misset
from schnapp_table.rfid.readers import Readers
from schnapp_table.rfid.schedule import choose
from schnapp_table.rfid.watch import GARBLES, NEVER_HALTS, SETTING, SILENT, Watch

if TYPE_CHECKING:
    from schnapp_table.rfid.port import Transfer

SECOND = 1_000_000  # rfid/ counts microseconds
# How long one scan may take. The rest of the loop waits meanwhile.
PASS = 0.025  # while a button, an LED or the buzzer is busy
PASS_AT_REST = 0.07  # a press that begins in it is still seen before its release counts
PASS_WITH_HUBS = 0.012  # all that a hub has to tell waits too
PASS_ASLEEP_WITH_HUBS = 0.045
_CALM_AFTER = SECOND  # without a tag that comes or goes
_SEARCH_EVERY = SECOND  # for the readers that have been left out
FAULTS = {
    SILENT: ReaderFault.SILENT,
    GARBLES: ReaderFault.GARBLED,
    NEVER_HALTS: ReaderFault.NEVER_HALTS,
    SETTING: ReaderFault.SETTING,
}


class Microseconds:
    """The loop's clock, as rfid/ wants it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def now(self) -> int:
        return round(self._clock.now() * SECOND)

    def sleep(self, microseconds: int) -> None:
        self._clock.sleep(microseconds / SECOND)


def sighting(watch: Watch) -> Sighting:
    tags = [Tag(uid, first / SECOND, last / SECOND) for uid, first, last in watch.tags()]
    fault = FAULTS.get(watch.fault)
    return Sighting(watch.name, watch.at / SECOND, tuple(tags), watch.settled, watch.sure, fault)


def is_there(chip: Chip) -> bool:
    """Two transfers if not. A floating MISO reads as anything, but not as a whole set-up."""
    try:
        chip.port.write(T_RELOAD_LOW, 0x5A)
        if chip.port.read(T_RELOAD_LOW) != 0x5A:
            return False
        chip.set_up()
    except Misset:
        return True  # and its polls will say what is wrong
    except (Dead, OSError):
        return False
    return True


class LocalReaders:
    """A scan ends early, even in the middle of a stack of cards, when `release_waits` says so."""

    def __init__(
        self,
        config: Config,
        machine: Machine,
        is_busy: Callable[[], bool] = lambda: True,
        release_waits: Callable[[], bool] | None = None,
    ) -> None:
        self.chips: dict[str, Chip] = {}
        self._clock = Microseconds(machine.clock)
        self._has_hubs, self._is_busy = bool(config.hubs), is_busy
        self._release_waits = release_waits
        self._broken_off: set[str] = set()  # readers that have not finished a poll since
        self._readers: Readers | None = None
        self._changed_at = self._search_at = 0
        self._left_out: list[Watch] = []
        with ExitStack() as opened:
            if any(reader.hub is None for reader in config.readers):
                self._readers = self._open(config, machine, opened)
            self._opened = opened.pop_all()

    def leave_out(self, name: str) -> None:
        """It is not polled until it answers. A dead reader would have all others reset."""
        watches = self._readers.watches if self._readers else []
        for watch in [watch for watch in watches if watch.name == name]:
            watches.remove(watch)
            self._left_out.append(watch)

    def _search(self, readers: Readers, now: int) -> None:
        self._search_at = now + _SEARCH_EVERY
        for watch in [watch for watch in self._left_out if is_there(self.chips[watch.name])]:
            self._left_out.remove(watch)
            readers.watches.append(watch)

    def scan(self, focus: Focus) -> list[Sighting]:
        """A pass of the loop costs as much as a poll, so polls without news share one."""
        readers, clock = self._readers, self._clock
        now = clock.now()
        end = now + round(self._pass(focus) * SECOND)
        sightings: list[Sighting] = []
        if readers and now >= self._search_at:
            self._search(readers, now)
        if readers is None or not readers.watches:
            clock.sleep(end - now)
            return sightings
        while now < end:
            start, watch = choose(readers.watches, focus, now)
            fits = max(start, now) + watch.at - watch.began <= end
            if start > now:
                clock.sleep(min(start, end) - now)
            if not fits and (sightings or start > now):
                break
            # Never twice in a row, or a chattering button could keep a pad from being read.
            break_off = None if watch.name in self._broken_off else self._release_waits
            if readers.poll(watch, focus, break_off):
                self._broken_off.discard(watch.name)
                sightings.append(sighting(watch))
                self._changed_at = max(self._changed_at, watch.changed_at)
                if not watch.settled or watch.at - self._changed_at < _CALM_AFTER:
                    break
            elif break_off and break_off():
                self._broken_off.add(watch.name)
                break
            now = clock.now()
        return sightings

    def close(self) -> None:
        self._opened.close()

    def _pass(self, focus: Focus) -> float:
        if self._has_hubs:
            return PASS_ASLEEP_WITH_HUBS if focus is Focus.ASLEEP else PASS_WITH_HUBS
        return PASS if self._is_busy() else PASS_AT_REST

    def _open(self, config: Config, machine: Machine, opened: ExitStack) -> Readers:
        def high_pin(number: int) -> Any:
            device = OutputDevice(number, initial_value=True, pin_factory=machine.pin_factory())
            return opened.enter_context(device).pin

        spi = machine.spi(config.spi.bus, config.spi.device, config.spi.speed_hz)
        opened.callback(spi.close)
        clock = self._clock
        for reader in config.readers:  # every select is high before the first transfer
            if reader.hub is None:
                port = open_port(_selecting(spi, high_pin(reader.select)))
                self.chips[reader.name] = Chip(port, clock, reader.gain)
        reset = high_pin(config.spi.reset)
        rest = round(config.times.rest * SECOND)
        readers = Readers(self.chips, lambda level: setattr(reset, "state", level), clock, rest)
        opened.callback(readers.close)
        return readers


def _selecting(spi: SpiDevice, select: Any) -> "Transfer":
    def transfer(data: list[int]) -> list[int]:
        select.state = False
        try:
            return spi.xfer(data)
        finally:
            select.state = True

    return transfer
