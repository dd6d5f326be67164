"""`schnapp-table simulate`: plays a table script in simulated time."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path

import click
from PIL.Image import Image

from schnapp_table.cli.event_words import describe, verdict_lines
from schnapp_table.cli.options import PATH
from schnapp_table.cli.streams import standard_input
from schnapp_table.config.load import load_config
from schnapp_table.errors import InputError
from schnapp_table.present.json_events import JsonEvent
from schnapp_table.sim.scripts.language import MAX_BYTES, parse
from schnapp_table.sim.table import play
from schnapp_table.textfile import read_stream, read_text


@click.command("simulate")
@click.argument("script", type=PATH)
@click.option("--fast", is_flag=True, help="Skip the readers' drivers and chips.")
@click.option("--config", type=PATH, metavar="FILE", help="Settings. Default: the built-in ones.")
@click.option("--state", type=PATH, metavar="DIR", help="Keep the game here, and resume it.")
@click.option("--frames", type=PATH, metavar="DIR", help="Save each new OLED picture as a PNG.")
@click.option("--json", "as_json", is_flag=True, help="Print each event as a line of JSON.")
def command(
    script: Path,
    fast: bool,
    config: Path | None,
    state: Path | None,
    frames: Path | None,
    as_json: bool,
) -> None:
    """Play a table script in simulated time.

    SCRIPT says what happens to the table, one line each: `8.5 put luft-gnom seat2`. With - it is
    read from standard input.
    """
    events = play(
        parse(*_read(script), load_config(config)),
        fast=fast,
        state=state,
        report=_print_json if as_json else _print_words,
        on_picture=_frame_saver(frames) if frames else None,
    )
    if not as_json and not any(event["event"] == "verdict" for event in events):
        click.echo("The script ended without a verdict.")


def _read(script: Path) -> tuple[str, str]:
    """The script's text, and what to call it."""
    if str(script) != "-":
        return read_text(script, MAX_BYTES), str(script)
    with standard_input() as stream:
        return read_stream(stream, "standard input", MAX_BYTES), "standard input"


def _print_json(event: JsonEvent) -> None:
    click.echo(json.dumps(event))


def _print_words(event: JsonEvent) -> None:
    first, *more = verdict_lines(event) if event["event"] == "verdict" else [describe(event)]
    if first:
        click.echo(f"{event['t']:9.2f}  {first}")
    for line in more:
        click.echo(f"{'':13}{line}")


def _frame_saver(folder: Path) -> Callable[[Image], None]:
    def refusal(error: OSError) -> InputError:
        return InputError(f"{folder}: cannot take the frames: {error.strerror}")

    def save(picture: Image) -> None:
        try:
            picture.save(folder / f"oled-{next(numbers):06}.png")
        except OSError as error:
            raise refusal(error) from None

    numbers = count(1)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for earlier in folder.glob(f"oled-{'[0-9]' * 6}.png"):  # they would pass for this run's
            earlier.unlink()
    except OSError as error:
        raise refusal(error) from None
    return save
