"""`schnapp-table virtual`: the simulated table in a browser."""

import os
import signal
import sys
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory
from threading import Thread

import click

from schnapp_table.cli.options import game_option
from schnapp_table.cli.weak_readers import stack_limit_option
from schnapp_table.companion.web import listen
from schnapp_table.rules.people import MAX_SEATS
from schnapp_table.sim.world import StackLimit
from schnapp_table.virtual.real_time import RealTimeLoop
from schnapp_table.virtual.server import serving
from schnapp_table.virtual.table import VirtualTable


@click.command("virtual", context_settings={"show_default": True})
@click.option("--port", type=click.IntRange(0, 65535), default=8344, help="0 takes any free one.")
@click.option("--seats", type=click.IntRange(2, MAX_SEATS), default=4, help="Seats at the table.")
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets in everyone on your network.")
@stack_limit_option
@game_option
def command(port: int, seats: int, host: str, stack_limit: StackLimit | None, game: str) -> None:
    """Play on a simulated table in your browser, against computer players."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        state = stack.enter_context(TemporaryDirectory(prefix="schnapp-table-"))
        virtual = VirtualTable(
            seats, Path(state), SystemRandom(), stack_limit=stack_limit, game=game
        )
        stack.enter_context(virtual.table)
        loop = RealTimeLoop(virtual)
        stack.enter_context(serving(loop, listener, host))
        url = _url(*listener.getsockname()[:2])
        click.echo(f"The virtual table is at {url}\nPress Ctrl-C to stop it.")
        if _at_a_desktop():
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        loop.run()


def _url(address: str, port: int) -> str:
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _at_a_desktop() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.stdout.isatty() and (sys.platform == "darwin" or bool(screen))
