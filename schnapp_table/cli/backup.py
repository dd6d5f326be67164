"""`schnapp-table backup`: the same ZIP file that the page for phones gives."""

import io
import os
import sqlite3
from pathlib import Path

import click

from schnapp_table.cli.options import PATH, state_option
from schnapp_table.errors import InputError
from schnapp_table.store import backup
from schnapp_table.store.history import opened
from schnapp_table.textfile import save


@click.command("backup")
@click.argument("file", type=PATH)
@state_option
def command(file: Path, state: Path) -> None:
    """Write the games, the players, the settings and the deck to a ZIP file.

    It works while the table runs, and holds no card of a round without a verdict.
    """
    # A slip of the shell's completion must not overwrite the config or the store.
    if file.suffix.lower() != ".zip" and os.path.isfile(file):
        raise InputError(f"{file}: is there already, and only a .zip file is overwritten")
    packed = io.BytesIO()
    with opened(state) as stored:
        if stored is None:
            raise InputError(f"{state}: nothing has been stored yet")
        try:
            backup.write(stored, packed, lambda loss: click.echo(f"{state}: {loss}.", err=True))
        except (OSError, sqlite3.Error):
            raise InputError("the temporary folder is full; choose another with TMPDIR") from None
    save(file, packed.getvalue())
    click.echo(f"Wrote a backup of {state} to {file}.")
