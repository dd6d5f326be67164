"""All readers, buttons and LEDs as one `Board`, whether they hang on the Pi or on a hub."""

from contextlib import ExitStack
from math import inf
from typing import Protocol

from schnapp_table.config.model import Config
from schnapp_table.datatypes.inputs import Edge, Focus, Sighting
from schnapp_table.datatypes.times import Times
from schnapp_table.devices.panel import Panel
from schnapp_table.devices.ports import Clock, Machine, Scanner
from schnapp_table.devices.readers import LocalReaders

_MARGIN = 0.0015  # for the rounding of an edge's time
_LONGEST_POLL = 0.035  # of those that are usual


class HubParts(Scanner, Protocol):
    """What hangs on hubs. None of its calls blocks."""

    def edges(self) -> list[Edge]: ...

    def unplugged(self) -> frozenset[int]: ...

    def light(self, seats: frozenset[int]) -> None: ...


class WiredBoard:
    def __init__(
        self, readers: Scanner, panel: Panel, hubs: HubParts | None, clock: Clock, times: Times
    ) -> None:
        self.readers, self.panel, self.hubs = readers, panel, hubs
        self._clock = clock
        # A release counts only when the contact has not closed again, which takes so long to know.
        self._release_takes = times.contact_break + times.debounce + _MARGIN
        self._release_counts_at = -inf

    def scan(self, focus: Focus) -> list[Sighting]:
        sightings = []
        if 0 < (early := self._release_counts_at - self._clock.now()) < _LONGEST_POLL:
            self._clock.sleep(early)  # a poll that began now would keep the next LED waiting
            self._release_counts_at = -inf
        else:
            sightings = self.readers.scan(focus)
        return sightings + self.hubs.scan(focus) if self.hubs else sightings

    def edges(self) -> list[Edge]:
        edges = self.panel.edges()
        if self.hubs and (remote := self.hubs.edges()):
            edges = sorted(edges + remote, key=lambda edge: edge.at)
        for edge in edges:
            if edge.down is False:
                self._release_counts_at = edge.at + self._release_takes
        return edges

    def unplugged(self) -> frozenset[int]:
        return self.hubs.unplugged() if self.hubs else frozenset()

    def light(self, seats: frozenset[int]) -> None:
        self.panel.light(seats)
        if self.hubs:
            self.hubs.light(seats)

    def buzz(self, on: bool) -> None:
        self.panel.buzz(on)

    def close(self) -> None:
        """Leaves LEDs, buzzer and fields off and the pins free, even if one part fails."""
        with ExitStack() as parts:
            for part in (self.hubs, self.readers, self.panel):
                if part:
                    parts.callback(part.close)


def open_board(
    config: Config, machine: Machine, scanner: Scanner | None = None, hubs: HubParts | None = None
) -> WiredBoard:
    """`scanner` and `hubs` take the place of the drivers for those parts."""
    with ExitStack() as opened:
        panel = Panel(config, machine)  # first, so that no press is lost while the readers start
        opened.callback(panel.close)
        release_waits = None
        if hubs is None and config.hubs:
            from schnapp_table.devices.hubs import Hubs  # most tables have none

            hubs = on_usb = Hubs(config, machine)  # which opens nothing before its first scan
            release_waits = on_usb.release_waits
        scanner = scanner or LocalReaders(config, machine, panel.is_busy, release_waits)
        opened.pop_all()
    return WiredBoard(scanner, panel, hubs, machine.clock, config.times)
