"""`schnapp-table companion`: the page for phones, beside a running table."""

import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import click

from schnapp_table.companion import gate, web
from schnapp_table.companion.server import serving
from schnapp_table.remote.wire import SYSTEM_SOCKET, own_socket
from schnapp_table.shipped import COMPANION_PORT


def _default_state() -> Path:
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(":")[0])
    base = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    return Path(base) / "schnapp-table-companion"


@click.command("companion")
@click.option("--host", metavar="ADDRESS", help="Listen on this address only. Default: on all.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=COMPANION_PORT,
    metavar="N",
    help=f"Default: {COMPANION_PORT}. 0 takes any free one.",
)
@click.option(
    "--socket",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=f"The table's socket. Default: that of your own `run`, else {SYSTEM_SOCKET}.",
)
@click.option(
    "--state",
    type=click.Path(path_type=Path, readable=False, file_okay=False),
    default=_default_state,
    metavar="DIR",
    help="Where the pairings are kept. Default: ~/.local/state/schnapp-table-companion.",
)
@click.option(
    "--also-at",
    multiple=True,
    metavar="URL",
    help="A further address of the page, such as your HTTPS proxy's. May be repeated.",
)
def command(
    host: str | None, port: int, socket: Path | None, state: Path, also_at: tuple[str, ...]
) -> None:
    """Serve the page for phones, tablets and televisions, beside a running table."""
    origins = [gate.origin(address) for address in also_at]
    logging.basicConfig(stream=sys.stdout, format="%(message)s")
    logging.getLogger("schnapp_table").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sockets = [socket] if socket else [own_socket(), SYSTEM_SOCKET]
    with suppress(KeyboardInterrupt), web.listen(host, port) as listener:
        click.echo(f"The page for phones is at {web.page_address(listener)}")
        with serving(listener, host, sockets, state, origins):
            while True:
                signal.pause()
