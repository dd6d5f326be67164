"""`schnapp-table doctor`: checks the config and every part."""

import platform
import sys
import textwrap
from importlib.metadata import version
from pathlib import Path

import click

from schnapp_table.checks.doctor import examine
from schnapp_table.checks.findings import Finding, Grade
from schnapp_table.cli.options import config_option, state_option
from schnapp_table.config.load import load_config
from schnapp_table.devices.pi import Pi
from schnapp_table.install.host import Host

_COLOURS = {Grade.OK: "green", Grade.WARNING: "yellow", Grade.FAULT: "red", Grade.SKIPPED: "yellow"}


@click.command()
@config_option
@state_option
@click.option("--quick", is_flag=True, help="Leave out what needs a person: buttons and cards.")
def command(config: Path | None, state: Path, quick: bool) -> None:
    """Check the config and every part, and say what to look at next.

    The report is safe to paste into a bug report. Exit status: 0 if all is well or there are only
    warnings, 1 for a fault or a part that could not be checked, 2 for a mistake in the config.
    """
    settings = load_config(config)
    python = f"Python {platform.python_version()} ({platform.architecture()[0]})"
    click.echo(f"schnapp-table {version('schnapp-table')}, {python}, kernel {platform.release()}\n")
    build = f"{len(settings.seats)} seats, {len(settings.readers)} readers"
    buses = f"SPI at {settings.spi.speed_hz // 1000} kHz, {settings.display.driver}"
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


def _print(finding: Finding) -> None:
    grade = click.style(f"{finding.grade.value:<5}", fg=_COLOURS[finding.grade])
    lines = textwrap.wrap(finding.says, 74) + textwrap.wrap(
        finding.advice, 74, initial_indent="-> ", subsequent_indent="   ", break_on_hyphens=False
    )
    click.echo(f"{grade} {finding.part:<17} " + f"\n{'':24}".join(lines))


def _prompt(text: str) -> None:
    """Not on standard output, which can go to a file while these are followed."""
    click.secho(f"  >>  {text}", bold=True, err=True)
