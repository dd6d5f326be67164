"""Whether the readers, the OLED and the hubs answer on their wires. Nobody is needed for that."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import NamedTuple

from schnapp_table.checks.findings import Finding, Grade, Words
from schnapp_table.config.model import Config, Reader
from schnapp_table.devices.hubs import HubReport, PortReport, check_hubs
from schnapp_table.devices.oled import Oled
from schnapp_table.devices.ports import Machine
from schnapp_table.devices.readers import LocalReaders
from schnapp_table.display.pictures import draw
from schnapp_table.referee.view import PlainScreen, View
from schnapp_table.rfid.chip import T_RELOAD_LOW, Chip

# Each finding comes with the name of the reader, hub or "display" that it is about.
Found = tuple[str, Finding]

_SCRATCH = T_RELOAD_LOW  # all eight bits keep what is written
_PATTERNS = (0x55, 0xAA, 0x0F, 0xF0, 0x01, 0xFE, 0x80, 0x7F) * 8
_CHIP_START = 0.05
_words = Words("en")


class _Probe(NamedTuple):
    versions: set[int]
    wrong: int  # read-backs

    @property
    def silent(self) -> bool:
        """A MISO line that nothing drives reads as anything, and now and then as the pattern."""
        return self.wrong > 0.8 * len(_PATTERNS)


def check_readers(config: Config, machine: Machine) -> Iterator[Found]:
    local = [reader for reader in config.readers if reader.hub is None]
    with closing(LocalReaders(config, machine)) as readers:
        machine.clock.sleep(_CHIP_START)
        chips = readers.chips
        probes = {name: _probe(chip) for name, chip in chips.items()}
        if all(probe.silent for probe in probes.values()):
            advice = (
                "Check what they share: the 3.3 V regulator, ground, SCK, MOSI, MISO, "
                f"and RST on GPIO {config.spi.reset}."
            )
            yield "spi", Finding(Grade.FAULT, "Readers", "None on the Pi answers.", advice)
        else:
            for reader in local:
                yield reader.name, _judge_link(reader, chips, probes[reader.name])


def _probe(chip: Chip) -> _Probe:
    versions = {chip.version() for _ in range(8)}
    return _Probe(versions, sum(not _arrives(pattern, chip, chip) for pattern in _PATTERNS))


def _judge_link(reader: Reader, chips: Mapping[str, Chip], probe: _Probe) -> Finding:
    part, chip = _words.reader(reader.name), chips[reader.name]
    versions, wrong = probe
    read = "/".join(f"0x{version:02X}" for version in sorted(versions)[:3])
    if probe.silent:
        silent = _words.finding(Grade.FAULT, part, "silent", pin=_words.pin(reader.select))
        return Finding(Grade.FAULT, part, f"It does not answer (version {read}).", silent.advice)
    if wrong or len(versions) > 1:
        says = f"Its link is bad: version {read}, {wrong} of {len(_PATTERNS)} read-backs wrong."
        advice = (
            "Check its plug, its 3.3 V, its 74HC125 and the pull-down on MISO. Then "
            "shorten the cable, or lower speed_hz under [spi]."
        )
        return Finding(Grade.FAULT, part, says, advice)
    others = [
        _words.place(name)
        for name, other in chips.items()
        if other is not chip and all(_arrives(pattern, other, chip) for pattern in _PATTERNS[:2])
    ]
    if others:
        says = f"It also takes what is sent to {', '.join(others)}: its select is crossed."
        advice = f"Its select belongs on GPIO {reader.select} alone, with a pull-up."
        return Finding(Grade.FAULT, part, says, advice)
    return Finding(Grade.OK, part, f"Version {read}, reads back.")


def _arrives(value: int, sent_to: Chip, read_from: Chip) -> bool:
    sent_to.port.write(_SCRATCH, value)
    return read_from.port.read(_SCRATCH) == value


def check_oled(config: Config, machine: Machine) -> Iterator[Found]:
    display = config.display
    oled = Oled(display, machine)
    oled.show(partial(draw, View(PlainScreen.TEST_PICTURE)))
    oled.close(keep_picture=True)
    other = display.address ^ 1  # a panel has 0x3C or 0x3D
    if oled.trouble is None:
        says = f"It answers at 0x{display.address:02X}, and was sent the test picture."
        yield "display", Finding(Grade.OK, "OLED", says)
    elif _answers(machine, display.bus, other):
        says = f"It answers at 0x{other:02X}, not at 0x{display.address:02X}."
        advice = f"Set address = 0x{other:02X} under [display] in the config."
        yield "display", Finding(Grade.FAULT, "OLED", says, advice)
    else:
        advice = "Check SDA on GPIO 2, SCL on GPIO 3, 3.3 V and ground. Panels differ in pin order."
        yield "display", Finding(Grade.FAULT, "OLED", "It does not answer.", advice)


def _answers(machine: Machine, bus: int, address: int) -> bool:
    try:
        with closing(machine.i2c(bus)) as i2c:
            i2c.write_i2c_block_data(address, 0, [0xE3])  # the OLED's "no operation"
    except OSError:
        return False
    return True


def check_all_hubs(config: Config, machine: Machine) -> Iterator[Found]:
    reports, strangers = check_hubs(config, machine)
    for report in reports:
        finding = _judge_hub(report)
        yield report.name, finding
        if finding.grade is not Grade.FAULT:
            for reader in config.readers:
                if reader.hub == report.name:
                    yield reader.name, _judge_hub_reader(reader, report)
    if not all(report.found for report in reports):  # else another Pico is none of our business
        for port in strangers:
            yield port.port, _judge_stranger(port)


def _judge_hub(report: HubReport) -> Finding:
    name, found = report.name, report.found
    if found is None:
        advice = "Check its USB cable: some carry only power. A new Pico needs `setup hub` first."
        return Finding(Grade.FAULT, name, "It was not found.", advice)
    where = f"At {found.port}, id {found.id}."
    flash = f"Run `sudo schnapp-table setup hub {found.port}`."
    if not found.usable:
        says = f"{where} Its firmware is outdated or too new, and cannot be used."
        return Finding(Grade.FAULT, name, says, flash)
    if report.refusal:
        says = f"{where} It refuses its pins: {report.refusal}"
        return Finding(Grade.FAULT, name, says, "Correct them in the config.")
    if not found.current:
        return Finding(Grade.WARNING, name, f"{where} Its firmware is outdated.", flash)
    return Finding(Grade.OK, name, f"{where} Its firmware is current.")


def _judge_hub_reader(reader: Reader, report: HubReport) -> Finding:
    part = _words.reader(reader.name)
    if reader.name in report.dead or reader.name not in report.chips:
        pin = _words.pin(reader.select, reader.hub)
        return _words.finding(Grade.FAULT, part, "silent", pin=pin)
    return Finding(Grade.OK, part, f"Version 0x{report.chips[reader.name]:02X}, reads back.")


def _judge_stranger(port: PortReport) -> Finding:
    flash = f"If it is meant to be a hub, run `sudo schnapp-table setup hub {port.port}`."
    if port.error:
        says = f"This Pico cannot be opened: {port.error.strerror or port.error}."
        advice = "Use sudo or join the group dialout, and close any program that has it open."
    elif port.id:
        says = f"This hub has the id {port.id}, which the config does not name."
        advice = f'Set id = "{port.id}" under the hub that it is.'
    elif port.at_prompt:
        says, advice = "This Pico has MicroPython, but not our firmware.", flash
    else:
        says, advice = "This Pico does not shake hands.", flash
    return Finding(Grade.WARNING, port.port, says, advice)
