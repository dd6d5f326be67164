"""`schnapp-table doctor`: checks the config and every part."""

import os
import platform
import sys
import textwrap
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import click

from schnapp_table.checks.doctor import examine, find_readers
from schnapp_table.checks.findings import Finding, Grade
from schnapp_table.checks.kit import display_of
from schnapp_table.cli.options import PATH, config_option, state_option
from schnapp_table.config.load import SIZE_LIMIT, load_config, parse_config
from schnapp_table.devices.pi import Pi
from schnapp_table.install.host import Host
from schnapp_table.store.history import kept_in
from schnapp_table.textfile import read_text, save

_COLOURS = {Grade.OK: "green", Grade.WARNING: "yellow", Grade.FAULT: "red", Grade.SKIPPED: "yellow"}


@click.command()
@config_option
@state_option
@click.option("--quick", is_flag=True, help="Leave out what needs a person: buttons and cards.")
@click.option(
    "--write-config",
    type=PATH,
    metavar="FILE",
    help="Only look for readers, and name those that answer in FILE. Its other settings are kept; "
    "a new FILE gets those of the present config.",
)
def command(config: Path | None, state: Path, quick: bool, write_config: Path | None) -> None:
    """Check the config and every part, and say what to look at next.

    The report is safe to paste into a bug report. Exit status: 0 if all is well or there are only
    warnings, 1 for a fault or a part that could not be checked, 2 for a mistake in the config.
    """
    if write_config:
        _write_config(write_config if os.path.exists(write_config) else config, write_config, state)
        return
    settings = load_config(config)
    python = f"Python {platform.python_version()} ({platform.architecture()[0]})"
    click.echo(f"schnapp-table {version('schnapp-table')}, {python}, kernel {platform.release()}\n")
    readers = "1 reader" if len(settings.readers) == 1 else f"{len(settings.readers)} readers"
    build = f"{len(settings.seats)} seats, {'up to ' if settings.unnamed_readers else ''}{readers}"
    display = display_of(settings.display, kept_in(state).kit)
    buses = f"SPI at {settings.spi.speed_hz // 1000} kHz, {display.driver}"
    _print(Finding(Grade.OK, "Config", f"{config or 'The defaults'}: {build}, {buses}."))
    grades = []
    for finding in examine(settings, state, Host(), Pi(), None if quick else _prompt):
        _print(finding)
        grades.append(finding.grade)
    faults, warnings, skipped = map(grades.count, (Grade.FAULT, Grade.WARNING, Grade.SKIPPED))
    click.echo(f"\nFaults: {faults}. Warnings: {warnings}. Not checked: {skipped}.")
    if quick:
        click.echo("Buttons, LEDs, buzzer and cards are only checked without --quick.")
    sys.exit(1 if faults or skipped else 0)


def _write_config(source: Path | None, target: Path, state: Path) -> None:
    from schnapp_table.config import rewrite  # only writing needs tomlkit

    text = read_text(source, SIZE_LIMIT) if source else ""
    before = parse_config(text, str(source))
    tried = rewrite.with_every_possible_reader(text, before)
    found = find_readers(tried, state, Host(), Pi())
    if isinstance(found, Finding):
        _print(found)
        click.echo(f"\nNothing was written to {click.format_filename(target)}.")
        sys.exit(1)
    answering = replace(tried, readers=found).fitted
    if answering != before.fitted:
        text = rewrite.with_readers(text, before, answering)
        parse_config(text, f"{target} was not written, since it would be wrong")
    save(target, text.encode())
    click.echo(f"Readers that answer: {', '.join(answering)}.")
    if lost := [place for place in before.fitted if place not in answering]:
        click.echo(f"Left out, since they do not answer well: {', '.join(lost)}.")
    click.echo(f"Written to {click.format_filename(target)}. A table reads it when it starts.")


def _print(finding: Finding) -> None:
    grade = click.style(f"{finding.grade.value:<5}", fg=_COLOURS[finding.grade])
    lines = textwrap.wrap(finding.says, 74) + textwrap.wrap(
        finding.advice, 74, initial_indent="-> ", subsequent_indent="   ", break_on_hyphens=False
    )
    click.echo(f"{grade} {finding.part:<17} " + f"\n{'':24}".join(lines))


def _prompt(text: str) -> None:
    """Not on standard output, which can go to a file while these are followed."""
    click.secho(f"  >>  {text}", bold=True, err=True)
