"""`schnapp-table restore`: a backup takes the place of the store."""

import sqlite3
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from schnapp_table.cli.options import PATH, STOP_THE_TABLE, state_option
from schnapp_table.errors import InputError
from schnapp_table.store import backup
from schnapp_table.store.folder import Folder, InUse
from schnapp_table.store.history import kept_in


@click.command("restore")
@click.argument("file", type=PATH)
@state_option
def command(file: Path, state: Path) -> None:
    """Put a backup in place of the games, the players, the settings and the deck.

    The file is checked first. The present store is kept beside it, and phones stay paired.
    """
    folder = Folder(state)
    with ExitStack() as stack:
        try:
            contents = stack.enter_context(backup.checked(stack.enter_context(file.open("rb"))))
        except backup.Unusable as error:
            raise InputError(f"{file}: {error}. Nothing was changed") from None
        except OSError as error:
            raise InputError(f"{file}: cannot be unpacked: {error.strerror or error}") from None
        try:
            folder.hold()
            stack.callback(folder.release)
            folder.offer(partial(contents.copy_to, kit=kept_in(state).kit))
            aside = folder.accept_offer()
        except InUse:
            raise InputError(f"{state}: {STOP_THE_TABLE}") from None
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{state}: cannot be written: {cause}") from None
    kept = f" The store that was there is kept as {aside}." if aside else ""
    click.echo(f"Restored {state}. Games: {contents.games}, rounds: {contents.rounds}.{kept}")
