"""What `doctor` can find out about the hubs."""

from contextlib import closing
from dataclasses import dataclass, field

from schnapp_table.config.model import Config, Hub
from schnapp_table.datatypes.inputs import Focus, ReaderFault
from schnapp_table.devices.hub_firmware import build
from schnapp_table.devices.hub_link import Greeting, Link
from schnapp_table.devices.hubs import SEARCH_EVERY, Hubs, hub_of
from schnapp_table.devices.ports import Machine
from schnapp_table.protocol import VERSION

CHECK_FOR = 3.0  # a Pico that has just been reset must compile its firmware first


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
    faults: dict[str, ReaderFault | None] = field(default_factory=dict)  # by reader


def check_hubs(config: Config, machine: Machine) -> tuple[list[HubReport], list[PortReport]]:
    """A report on each hub of the config, and one on each port that holds none of them."""
    reports = {hub: HubReport(hub.name) for hub in config.hubs}
    others = []
    for name in machine.serial_ports():
        found, greeting = _check_port(machine, name)
        hub = hub_of(greeting, config.hubs) if greeting else None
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
    faults: dict[str, ReaderFault | None] = {}
    end = machine.clock.now() + CHECK_FOR
    with closing(Hubs(config, machine)) as hubs:
        while machine.clock.now() < end and (dead or not all(r.answers for r in hubs.remotes)):
            for sighting in hubs.scan(Focus.PADS):
                faults[sighting.reader] = sighting.fault
                if sighting.sure and sighting.settled:
                    dead.pop(sighting.reader, None)
            machine.clock.sleep(0.01)
    for remote in hubs.remotes:
        report = reports[remote.hub]
        report.refusal, report.chips = remote.refusal, remote.chips
        report.faults = {reader: faults[reader] for reader in remote.chips}
        if report.found and report.found.usable and not report.refusal:
            report.dead = [reader for reader, hub in dead.items() if hub == report.name]
