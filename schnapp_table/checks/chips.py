"""Whether each reader's chip answers on its wires, and only on its own. This needs nobody."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from schnapp_table.checks.findings import Finding, Found, Grade, Words
from schnapp_table.config.model import Config, Reader
from schnapp_table.devices.ports import Clock
from schnapp_table.rfid.chip import T_RELOAD_LOW, Chip

_SCRATCH = T_RELOAD_LOW  # all eight bits keep what is written
_PATTERNS = (0x55, 0xAA, 0x0F, 0xF0, 0x01, 0xFE, 0x80, 0x7F) * 8
_CHIP_START = 0.05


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
    clock.sleep(_CHIP_START)
    probes = {name: _probe(chip) for name, chip in chips.items()}
    if all(probe.silent for probe in probes.values()):
        part, pin = words.say("readers"), words.pin(config.spi.reset)
        yield "spi", words.finding(Grade.FAULT, part, "all_silent", pin=pin)
    else:
        for reader in config.readers:
            if reader.name in chips:
                yield reader.name, _judge(reader, chips, probes[reader.name], words)
    for chip in chips.values():
        chip.reset()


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
    return reads_back(reader.name, min(probe.versions), words)


def _arrives(value: int, sent_to: Chip, read_from: Chip) -> bool:
    sent_to.port.write(_SCRATCH, value)
    return read_from.port.read(_SCRATCH) == value
