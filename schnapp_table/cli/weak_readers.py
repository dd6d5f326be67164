"""The option of `demo` and `virtual`. It is not in `options`, so that `run` loads no simulator."""

import click

from schnapp_table.errors import InputError
from schnapp_table.sim.scripts.header import read_stack_limit
from schnapp_table.sim.world import StackLimit


def _read(context: click.Context, option: click.Parameter, text: str | None) -> StackLimit | None:
    try:
        return None if text is None else read_stack_limit(text.lower().split())
    except InputError as error:
        raise click.BadParameter(str(error)) from None


stack_limit_option = click.option(
    "--stack-limit",
    callback=_read,
    metavar='"N [silent|nearest]"',
    help="Weak readers: under more than N cards, one hears none (silent), or the N that were "
    "laid first (nearest). Default: no limit.",
)
