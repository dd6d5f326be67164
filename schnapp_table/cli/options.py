"""The options that several commands share. They reach a command as `config` and `state`."""

import os
from pathlib import Path

import click

from schnapp_table import shipped
from schnapp_table.rules.games import GAMES, PATTERNS

PATH = click.Path(path_type=Path, readable=False)  # our own messages say more than click's
SYSTEM_CONFIG = Path(shipped.CONFIG)
SYSTEM_STATE = Path(shipped.STATE)
STOP_THE_TABLE = (
    "the table is running. Stop it with `sudo systemctl stop schnapp-table`, "
    "try again, and start it with `sudo systemctl start schnapp-table`"
)


def default_config() -> Path | None:
    return SYSTEM_CONFIG if os.path.lexists(SYSTEM_CONFIG) else None


def default_state() -> Path:
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(":")[0])
    if os.path.lexists(SYSTEM_STATE):
        return SYSTEM_STATE
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "schnapp-table"


# The path, not the settings: `run` and `doctor` report a broken config in their own ways.
config_option = click.option(
    "--config",
    type=PATH,
    default=default_config,
    metavar="FILE",
    help=f"The table's settings. Default: {SYSTEM_CONFIG} if it exists.",
)
state_option = click.option(
    "--state",
    type=PATH,
    default=default_state,
    metavar="DIR",
    help=f"Where the deck and the games are kept. Default: {SYSTEM_STATE} if it exists, "
    "else ~/.local/state/schnapp-table.",
)
game_option = click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    default=next(iter(GAMES)),
    show_default=True,
    help="The card game.",
)
suits_option = click.option(
    "--suits",
    type=click.Choice(PATTERNS, case_sensitive=False),
    default=PATTERNS[0],
    show_default=True,
    help="Of a Skat pack.",
)
