"""An SPI bus with a simulated RC522 behind each select, in place of `spidev.SpiDev`."""

from collections.abc import Mapping

from schnapp_table.datatypes.inputs import place_of
from schnapp_table.devices.ports import Clock
from schnapp_table.sim.chip import SimChip
from schnapp_table.sim.tags import Field
from schnapp_table.sim.world import World

TRANSFER = 150e-6  # what a Pi Zero 2 W is estimated to need, with its two select edges
BYTE = 8e-6


class SpiBus:
    """`selects` names the reader on each select pin. A hub brings a `clock` of its own."""

    def __init__(
        self, world: World, selects: Mapping[int, str], clock: Clock | None = None
    ) -> None:
        self.chips = {
            name: SimChip(Field(world, [place_of(name)]), world.chip_quirks)
            for name in selects.values()
        }
        self.floating = 0x00  # what MISO reads while no chip drives it
        self.holds_miso: str | None = None  # a board that keeps it low while it is not selected
        self.transfers = 0
        self._world = world
        self._clock = clock or world.clock
        self._wires = {pin: (name, place_of(name)) for pin, name in selects.items()}
        self._selected: dict[int, bool] = {}  # low pins: has it fallen since the last transfer?
        self._in_reset = False

    def select(self, pin: int, level: bool) -> None:
        if level:
            self._selected.pop(pin, None)
        elif pin in self._wires:
            self._selected.setdefault(pin, True)

    def reset(self, level: bool) -> None:
        """The RST wire, which all chips share."""
        self._in_reset = not level
        if self._in_reset:
            for chip in self.chips.values():
                chip.power_up(self._clock.now())

    def xfer(self, data: list[int], /) -> list[int]:
        self.transfers += 1
        self._clock.sleep(TRANSFER + BYTE * len(data))
        now, failed = self._clock.now(), self._world.failed
        miso = None
        for pin, fresh in self._selected.items():
            self._selected[pin] = False
            name, place = self._wires[pin]
            if name in failed or place in failed:
                self.chips[name].power_up(now)
            elif fresh and not self._in_reset:
                own = self.chips[name].transfer(data, now)
                # Where two chips drive the line, low wins.
                miso = own if miso is None else [a & b for a, b in zip(miso, own, strict=True)]
        if self.holds_miso and self.holds_miso not in (self._wires[p][0] for p in self._selected):
            return [0] * len(data)
        return miso or [self.floating] * len(data)

    def close(self) -> None:
        """The chips do not notice: a field that was on stays on."""
