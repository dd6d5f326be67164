"""Whether the OLED and the hubs answer on their wires. Only `doctor` asks, so it is in English."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from schnapp_table.checks.chips import explain_fault, reads_back, spare_the_silenced
from schnapp_table.checks.findings import ENGLISH, Finding, Found, Grade
from schnapp_table.config.model import Config, Reader
from schnapp_table.datatypes.inputs import ReaderFault
from schnapp_table.datatypes.state import PlainScreen, PublicState
from schnapp_table.devices.hub_check import HubReport, PortReport, check_hubs
from schnapp_table.devices.oled import Oled
from schnapp_table.devices.ports import Machine
from schnapp_table.present.oled.pictures import draw


def check_oled(config: Config, machine: Machine) -> Iterator[Found]:
    display = config.display
    oled = Oled(display, machine)
    oled.show(partial(draw, PublicState(overlay=PlainScreen.TEST_PICTURE)))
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
            bus = [reader for reader in config.readers if reader.hub == report.name]
            judged = {reader.name: _judge_hub_reader(reader, report) for reader in bus}
            silent = [name for name in judged if _fault(name, report) is ReaderFault.SILENT]
            yield from spare_the_silenced(bus, judged, silent, ENGLISH)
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


def _fault(reader: str, report: HubReport) -> ReaderFault | None:
    if reader not in report.faults:
        return ReaderFault.SILENT
    return report.faults[reader] or (ReaderFault.SILENT if reader in report.dead else None)


def _judge_hub_reader(reader: Reader, report: HubReport) -> Finding:
    if fault := _fault(reader.name, report):
        return explain_fault(reader, fault, reader.name not in report.dead, ENGLISH)
    return reads_back(reader.name, report.chips[reader.name], ENGLISH)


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
