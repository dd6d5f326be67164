"""The `schnapp-table` command. Each subcommand is the `command` of the module with its name."""

import errno
from importlib import import_module
from typing import Any

import click

from schnapp_table.cli.streams import Mistake, guarded_output
from schnapp_table.errors import InputError

COMMANDS = (
    "run",
    "companion",
    "demo",
    "virtual",
    "simulate",
    "judge",
    "doctor",
    "deck",
    "history",
    "backup",
    "restore",
    "setup",
)


class _Commands(click.Group):
    """Imports a subcommand only when it is called, which keeps `run` small."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        with guarded_output():
            return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Mistake(str(error)) from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise Mistake(f"{error.filename or 'a file'}: the disk is full") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="schnapp-table")
def main() -> None:
    """A card table that referees Schnapp and Schwimmen. No table yet? Try `demo` or `virtual`."""
