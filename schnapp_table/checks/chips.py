"""Whether each reader's chip answers on its wires, and only on its own. This needs nobody."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from schnapp_table.checks.findings import Finding, Found, Grade, Words
from schnapp_table.config.model import Config, Reader
from schnapp_table.datatypes.inputs import ReaderFault
from schnapp_table.devices.ports import Clock
from schnapp_table.rfid.chip import T_RELOAD_LOW, Chip, Dead, Misset

_SCRATCH = T_RELOAD_LOW  # all eight bits keep what is written
_PATTERNS = (0x55, 0xAA, 0x0F, 0xF0, 0x01, 0xFE, 0x80, 0x7F) * 8
CHIP_START = 0.15
_EXPLANATIONS = {  # while it still gives clean polls, and once it does not
    ReaderFault.SILENT: ("silent", "silent"),
    ReaderFault.GARBLED: ("garbled", "garbled"),
    ReaderFault.NEVER_HALTS: ("never_halts", "never_halts"),
    ReaderFault.SETTING: ("gain_lost", "setting_lost"),
}


class _Probe(NamedTuple):
    versions: set[int]
    wrong: int  # read-backs

    @property
    def silent(self) -> bool:
        """A MISO line that nothing drives reads as anything, and now and then as the pattern."""
        return self.wrong > 0.8 * len(_PATTERNS)


def check_chips(
    config: Config, chips: Mapping[str, Chip], clock: Clock, words: Words
) -> Iterator[Found]:
    """`chips` are those on the Pi. They may be in use: each is set up anew at its next poll."""
    clock.sleep(CHIP_START)
    probes = {name: _probe(chip) for name, chip in chips.items()}
    if all(probe.silent for probe in probes.values()):
        part, pin = words.say("readers"), words.pin(config.spi.reset)
        yield "spi", words.finding(Grade.FAULT, part, "all_silent", pin=pin)
    else:
        readers = [reader for reader in config.readers if reader.name in chips]
        judged = {r.name: _judge(r, chips, probes[r.name], words) for r in readers}
        failing = [name for name, probe in probes.items() if probe.wrong]
        yield from spare_the_silenced(readers, judged, failing, words)
    for chip in chips.values():
        chip.reset()


def spare_the_silenced(
    bus: Sequence[Reader], judged: Mapping[str, Finding], failing: Collection[str], words: Words
) -> Iterator[Found]:
    """The findings of one bus. A board that holds MISO answers well, and silences all others."""
    answering = [reader for reader in bus if reader.name not in failing]
    if len(answering) != 1 or len(failing) < 2:
        yield from judged.items()
        return
    (lone,) = answering
    yield lone.name, judged[lone.name]
    place, pin = words.place(lone.name), words.pin(lone.select, lone.hub)
    yield "miso", words.finding(Grade.FAULT, words.say("readers"), "lone", place=place, pin=pin)
    for reader in bus:
        if reader is not lone:
            part, pin = words.reader(reader.name), words.pin(reader.select, reader.hub)
            yield reader.name, words.finding(Grade.SKIPPED, part, "silenced", pin=pin)


def explain_fault(reader: Reader, fault: ReaderFault, sure: bool, words: Words) -> Finding:
    """What the driver has made of a reader's polls. One that is `sure` plays on."""
    key = _EXPLANATIONS[fault][not sure]
    part, pin = words.reader(reader.name), words.pin(reader.select, reader.hub)
    grade = Grade.WARNING if sure else Grade.FAULT
    return words.finding(grade, part, key, pin=pin, gain=reader.gain)


def reads_back(reader: str, version: int, words: Words) -> Finding:
    named = f"0x{version:02X}"
    finding = words.finding(Grade.OK, words.reader(reader), "reads_back", version=named)
    return replace(finding, version=named)


def _probe(chip: Chip) -> _Probe:
    versions = {chip.version() for _ in range(8)}
    return _Probe(versions, sum(not _arrives(pattern, chip, chip) for pattern in _PATTERNS))


def _judge(reader: Reader, chips: Mapping[str, Chip], probe: _Probe, words: Words) -> Finding:
    def fault(key: str, **fields: object) -> Finding:
        version = "/".join(f"0x{version:02X}" for version in sorted(probe.versions)[:3])
        part, pin = words.reader(reader.name), words.pin(reader.select)
        return words.finding(Grade.FAULT, part, key, version=version, pin=pin, **fields)

    if probe.silent:
        return fault("no_chip")
    if probe.wrong or len(probe.versions) > 1:
        return fault("bad_link", wrong=probe.wrong, tries=len(_PATTERNS))
    chip = chips[reader.name]
    others = [
        words.place(name)
        for name, other in chips.items()
        if other is not chip and all(_arrives(pattern, other, chip) for pattern in _PATTERNS[:2])
    ]
    if others:
        return fault("crossed", other=", ".join(others))
    try:
        chip.set_up()
    except (Dead, Misset):  # the link has just been proven, so it is the chip
        return explain_fault(reader, ReaderFault.SETTING, False, words)
    if not chip.gain_holds:
        return explain_fault(reader, ReaderFault.SETTING, True, words)
    return reads_back(reader.name, min(probe.versions), words)


def _arrives(value: int, sent_to: Chip, read_from: Chip) -> bool:
    sent_to.port.write(_SCRATCH, value)
    return read_from.port.read(_SCRATCH) == value
