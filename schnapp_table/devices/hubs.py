"""All hubs of a table. They are found by handshake, whatever their ports are called."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field

from schnapp_table.config.model import Config, Hub
from schnapp_table.devices.hub_firmware import build
from schnapp_table.devices.hub_link import Greeting, Link
from schnapp_table.devices.hub_remote import RemoteHub
from schnapp_table.devices.ports import Machine
from schnapp_table.protocol import VERSION
from schnapp_table.referee.inputs import Edge, Focus, Sighting

SEARCH_EVERY = 0.5
GOODBYE = 0.02  # for the last frame to leave, before closing the port throws it away
CHECK_FOR = 3.0  # a Pico that has just been reset must compile its firmware first


class Hubs:
    """Only `close` ever waits."""

    def __init__(self, config: Config, machine: Machine) -> None:
        self.remotes = [RemoteHub(config, hub, machine.clock) for hub in config.hubs]
        self._machine = machine
        self._unclaimed: dict[str, Link] = {}
        self._next_search = machine.clock.now()

    def scan(self, focus: Focus) -> list[Sighting]:
        """What the hubs' readers have seen since the last call, oldest first."""
        self._search()
        sightings: list[Sighting] = []
        for remote in self.remotes:
            remote.steer(focus)
            remote.tend()
            sightings += remote.sightings
            remote.sightings.clear()
        return sorted(sightings, key=lambda sighting: sighting.at)

    def edges(self) -> list[Edge]:
        """The edges that the calls of `scan` have brought in."""
        edges: list[Edge] = []
        for remote in self.remotes:
            edges += remote.edges
            remote.edges.clear()
        return sorted(edges, key=lambda edge: edge.at)

    def light(self, seats: frozenset[int]) -> None:
        for remote in self.remotes:
            remote.light(seats)

    def close(self) -> None:
        """Leaves the hubs' LEDs and fields off."""
        links = [remote.link for remote in self.remotes if remote.link]
        for remote in self.remotes:
            remote.say_goodbye()
            remote.link = None
        if links:
            self._machine.clock.sleep(GOODBYE)
        for link in (*links, *self._unclaimed.values()):
            link.close()
        self._unclaimed.clear()

    def _search(self) -> None:
        missing = {remote.hub: remote for remote in self.remotes if not remote.link}
        if missing and self._machine.clock.now() >= self._next_search:
            self._next_search = self._machine.clock.now() + SEARCH_EVERY
            self._greet_every_port()
        for name, link in list(self._unclaimed.items()):
            greeting = link.hear_greeting()
            if link.broken or not missing:
                self._unclaimed.pop(name).close()
            elif greeting and greeting.version == VERSION:
                hub = _hub_of(greeting, [remote.hub for remote in self.remotes])
                if hub in missing:
                    missing.pop(hub).attach(self._unclaimed.pop(name))

    def _greet_every_port(self) -> None:
        taken = {remote.link.name for remote in self.remotes if remote.link}
        for name in self._machine.serial_ports():
            if name not in taken and name not in self._unclaimed:
                with suppress(OSError):  # in use, or udev has not given it to us yet
                    self._unclaimed[name] = Link(self._machine, name)
        for link in self._unclaimed.values():
            link.greet()


def _hub_of(greeting: Greeting, hubs: Sequence[Hub]) -> Hub | None:
    by_id = {hub.id.lower(): hub for hub in hubs}
    return by_id.get(greeting.id) or by_id.get("")


@dataclass
class PortReport:
    """What is at one serial port."""

    port: str
    error: OSError | None = None  # it could not be opened
    at_prompt: bool = False  # MicroPython is there, but runs no firmware
    id: str | None = None  # None: it did not shake hands
    usable: bool = False  # it speaks our version of the protocol
    current: bool = False  # and its firmware is the one that `setup hub` would put there


@dataclass
class HubReport:
    name: str
    found: PortReport | None = None
    refusal: str = ""  # why it would not take the config's pins
    chips: dict[str, int] = field(default_factory=dict)  # VersionReg, by reader
    dead: list[str] = field(default_factory=list)  # the readers that give no clean poll


def check_hubs(config: Config, machine: Machine) -> tuple[list[HubReport], list[PortReport]]:
    """A report on each hub of the config, and one on each port that holds none of them."""
    reports = {hub: HubReport(hub.name) for hub in config.hubs}
    others = []
    for name in machine.serial_ports():
        found, greeting = _check_port(machine, name)
        hub = _hub_of(greeting, config.hubs) if greeting else None
        if hub and not reports[hub].found:
            reports[hub].found = found
        else:
            others.append(found)
    if any(report.found and report.found.usable for report in reports.values()):
        _check_readers(config, machine, reports)
    return list(reports.values()), others


def _check_port(machine: Machine, name: str) -> tuple[PortReport, Greeting | None]:
    try:
        link = Link(machine, name)
    except OSError as error:
        return PortReport(name, error=error), None
    with closing(link):
        for tick in range(round(CHECK_FOR / 0.01)):
            if tick % round(SEARCH_EVERY / 0.01) == 0:
                link.greet()
            machine.clock.sleep(0.01)
            if greeting := link.hear_greeting():
                usable = greeting.version == VERSION
                current = usable and greeting.build == build()
                return PortReport(name, id=greeting.id, usable=usable, current=current), greeting
    return PortReport(name, at_prompt=link.at_prompt), None


def _check_readers(config: Config, machine: Machine, reports: dict[Hub, HubReport]) -> None:
    dead = {reader.name: reader.hub for reader in config.readers if reader.hub}
    end = machine.clock.now() + CHECK_FOR
    with closing(Hubs(config, machine)) as hubs:
        while machine.clock.now() < end and (dead or not all(r.answers for r in hubs.remotes)):
            for sighting in hubs.scan(Focus.PADS):
                if sighting.sure and sighting.settled:
                    dead.pop(sighting.reader, None)
            machine.clock.sleep(0.01)
    for remote in hubs.remotes:
        report = reports[remote.hub]
        report.refusal, report.chips = remote.refusal, remote.chips
        if report.found and report.found.usable and not report.refusal:
            report.dead = [reader for reader, hub in dead.items() if hub == report.name]
