"""All checks in order, each only where the ones before it leave a chance."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from schnapp_table.checks import oled_and_hubs, system
from schnapp_table.checks.bench import Bench
from schnapp_table.checks.chips import CHIP_START, check_chips
from schnapp_table.checks.findings import ENGLISH, Finding, Found, Grade
from schnapp_table.checks.guided_checks import guided_checks
from schnapp_table.checks.kit import as_found, kit_of
from schnapp_table.checks.voice import check_voice
from schnapp_table.config.model import Config, Reader
from schnapp_table.config.pins import console_warning
from schnapp_table.devices.board import open_board
from schnapp_table.devices.oled import Oled
from schnapp_table.devices.ports import Machine
from schnapp_table.devices.readers import LocalReaders, is_there
from schnapp_table.doctor_loop import run_test_alone
from schnapp_table.errors import InputError
from schnapp_table.install.host import SERVICE, Host
from schnapp_table.store.folder import in_use
from schnapp_table.store.history import kept_in

Prompter = Callable[[str], None]


def examine(
    config: Config, state: Path, host: Host, machine: Machine, prompt: Prompter | None
) -> Iterator[Finding]:
    """Without `prompt`, it leaves out what needs a person."""
    if warning := console_warning(config):
        yield Finding(Grade.WARNING, "Pins", *warning)
    yield (computer := system.check_computer(host))
    if computer.grade is Grade.FAULT:
        # A laptop's buses are no place to send bytes to, but a hub can be tried there.
        says = "SPI, I2C and the GPIO pins are only checked on a Pi."
        yield Finding(Grade.SKIPPED, "Parts", says)
        if config.hubs:
            yield from (finding for _, finding in oled_and_hubs.check_all_hubs(config, machine))
        yield from check_voice(config, machine, aloud=False)
        return
    broken = set()
    buses = {"display": system.check_i2c(config, host)}
    if any(reader.hub is None for reader in config.readers):
        buses["spi"] = system.check_spi(config, host, ENGLISH)
    for name, bus in buses.items():
        yield bus
        if bus.grade is Grade.FAULT:
            broken.add(name)
    yield system.check_groups(host)
    yield system.check_disk(host, ENGLISH)
    yield from check_voice(config, machine, aloud=prompt is not None)
    if holder := _held_by_a_table(state, host):
        yield holder
    else:
        if config.unnamed_readers and state.is_dir() and not os.access(state, os.X_OK):
            says = "Which ones the table expects cannot be read."
            yield Finding(Grade.WARNING, "Readers", says, "Use sudo.")
        answering = () if "spi" in broken else _answering(config, machine)
        yield from _parts(
            as_found(config, kit_of(config, kept_in(state)), answering), machine, broken, prompt
        )
    yield system.check_power(host, ENGLISH)  # last, when the readers have drawn their current


def find_readers(
    config: Config, state: Path, host: Host, machine: Machine
) -> tuple[Reader, ...] | Finding:
    """The config's readers that answer well, or what keeps us from knowing them."""
    if (computer := system.check_computer(host)).grade is Grade.FAULT:
        return computer
    if holder := _held_by_a_table(state, host):
        return holder
    found = list(oled_and_hubs.check_all_hubs(config, machine)) if config.hubs else []
    if any(reader.hub is None for reader in config.readers):
        if (bus := system.check_spi(config, host, ENGLISH)).grade is Grade.FAULT:
            return bus
        found += _readers(config, machine)
    findings = dict(found)
    for hub in config.hubs:
        if findings[hub.name].grade is Grade.FAULT:
            return findings[hub.name]
    well = {name for name, finding in found if finding.grade in (Grade.OK, Grade.WARNING)}
    answering = tuple(reader for reader in config.readers if reader.name in well)
    return answering or next(finding for _, finding in found if finding.grade is Grade.FAULT)


def _answering(config: Config, machine: Machine) -> list[str]:
    """Of the readers that the config does not name, those that the table would find."""
    if not config.unnamed_readers:
        return []
    found = oled_and_hubs.check_all_hubs(config, machine) if config.hubs else ()
    names = [name for name, finding in found if finding.grade in (Grade.OK, Grade.WARNING)]
    # The checks that follow say what keeps a driver from starting.
    with suppress(InputError), closing(LocalReaders(config, machine)) as readers:
        machine.clock.sleep(CHIP_START)
        names += [name for name, chip in readers.chips.items() if is_there(chip)]
    return names


def _held_by_a_table(state: Path, host: Host) -> Finding | None:
    if host.service_is_on():
        advice = f"Run `sudo systemctl stop {SERVICE}` first, or use the self-test in the menu."
        return Finding(Grade.SKIPPED, "Parts", "The service holds the hardware.", advice)
    if in_use(state):
        says = f"A `{SERVICE} run` holds the hardware."
        return Finding(Grade.SKIPPED, "Parts", says, "Stop it, or use the self-test in the menu.")
    return None


def _parts(
    config: Config, machine: Machine, broken: set[str], prompt: Prompter | None
) -> Iterator[Finding]:
    checks = []
    if "display" not in broken:
        checks.append(oled_and_hubs.check_oled(config, machine))
    if config.hubs:
        checks.append(oled_and_hubs.check_all_hubs(config, machine))
    if "spi" not in broken and any(reader.hub is None for reader in config.readers):
        checks.append(_readers(config, machine))
    try:
        for check in checks:
            for name, finding in check:
                yield finding
                if finding.grade in (Grade.FAULT, Grade.SKIPPED):
                    broken.add(name)
        yield from _round_the_table(config, machine, broken, prompt)
    except InputError as error:  # a library is missing, or a pin is taken
        says = str(error)
        yield Finding(Grade.FAULT, "Drivers", f"{says[0].upper()}{says[1:]}")


def _readers(config: Config, machine: Machine) -> Iterator[Found]:
    with closing(LocalReaders(config, machine)) as readers:
        yield from check_chips(config, readers.chips, machine.clock, ENGLISH)


def _round_the_table(
    config: Config, machine: Machine, broken: set[str], prompt: Prompter | None
) -> Iterator[Finding]:
    with closing(open_board(config, machine)) as board:
        yield Finding(Grade.OK, "Pins", "All pins of the config are free.")
        if prompt:
            with closing(Oled(config.display, machine)) as oled:
                found: list[Finding] = []
                check = partial(guided_checks, broken=broken)
                bench = Bench(config, "en", check, echo=prompt, tell=found.append)
                for _ in run_test_alone(config, board, oled, machine.clock, bench, "en"):
                    while found:
                        yield found.pop(0)
