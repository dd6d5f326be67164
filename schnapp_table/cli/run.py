"""`schnapp-table run`: the service, on real hardware."""

import gc
import logging
import signal
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import click

from schnapp_table.assemble import assemble
from schnapp_table.checks.kit import display_of
from schnapp_table.cli.event_words import describe
from schnapp_table.cli.options import PATH, config_option, state_option
from schnapp_table.config.load import load_config, salvage_display
from schnapp_table.config.model import Config, Display
from schnapp_table.config.pins import console_warning
from schnapp_table.datatypes.state import NoticeScreen, PublicState
from schnapp_table.devices import wall_clock
from schnapp_table.devices.notify import Notifier
from schnapp_table.devices.oled import Oled
from schnapp_table.devices.pi import MissingError, Pi
from schnapp_table.errors import InputError
from schnapp_table.present.json_events import JsonEvent
from schnapp_table.present.oled.pictures import draw
from schnapp_table.present.texts import say
from schnapp_table.remote.remote import Remote
from schnapp_table.remote.wire import own_socket
from schnapp_table.store.history import kept_in
from schnapp_table.store.store import Store

log = logging.getLogger(__name__)

TIDY_EVERY = 10.0  # seconds


class _Stopped(BaseException):
    """Leaves the loop, or the self-test inside it."""


@click.command("run")
@config_option
@state_option
@click.option(
    "--socket",
    type=PATH,
    default=own_socket,
    metavar="FILE",
    help="Where `companion` can reach this table. Default: where it looks first.",
)
def command(config: Path | None, state: Path, socket: Path) -> None:
    """Referee at the real table, on a Raspberry Pi."""
    logging.basicConfig(stream=sys.stdout, format="%(message)s")
    logging.getLogger("schnapp_table").setLevel(logging.INFO)
    pi = Pi()
    notifier = Notifier(pi.clock)
    try:
        settings = load_config(config)
    except InputError as error:
        if config:
            cause = str(error).removeprefix(str(config)).lstrip(":, ")
            _leave_notice(pi, state, salvage_display(config), NoticeScreen(config.name, cause))
        raise
    try:
        pi.pin_factory()  # off a Pi, stop before a state folder is made
        _serve(settings, pi, notifier, state, socket)
    except InputError as error:
        if notifier.under_systemd:  # started by hand, the OLED may be the running service's
            _leave_notice(pi, state, settings.display, NoticeScreen("Cannot start", str(error)))
        if isinstance(error, MissingError):
            raise InputError(f"{error}; without a table, try `schnapp-table demo`") from None
        raise
    except Exception as error:
        if notifier.under_systemd:
            # Only its kind: the error's own words might name a hidden card.
            text = say(settings.language, "screen.restarting", kind=type(error).__name__)
            notice = NoticeScreen(say(settings.language, "screen.crashed"), text)
            with suppress(Exception):  # the drawing itself may be what is broken
                _leave_notice(pi, state, settings.display, notice)
        raise


def _serve(config: Config, pi: Pi, notifier: Notifier, state: Path, socket: Path) -> None:
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, frame: signals.append(number))

    def alive() -> None:
        if signals:
            raise _Stopped
        notifier.alive()

    with ExitStack() as closing, suppress(_Stopped):
        # Before the pins, so that a second service disturbs nothing.
        store = Store(state, wall_clock.is_set)
        closing.callback(store.close)
        remote = Remote(socket, state, config)
        closing.callback(remote.close)
        service = assemble(
            config, pi, store, closing, report=_log_event, alive=alive, remote=remote
        )
        closing.callback(notifier.stopping)
        if warning := console_warning(config):
            log.warning(" ".join(warning))
        log.info("The table is ready: %d seats, state in %s", len(config.seats), state)
        notifier.ready()
        # Python keeps up to 2,000 freed tuples of each length until a full collection, and the
        # loop never provokes one. With all that exists by now frozen, a collection is quick.
        gc.collect()
        gc.freeze()
        while True:
            tidy_at = pi.clock.now() + TIDY_EVERY
            while pi.clock.now() < tidy_at:
                service.step()
            gc.collect()


def _log_event(event: JsonEvent) -> None:
    if line := describe(event):
        log.info(line)


def _leave_notice(pi: Pi, state: Path, display: Display, notice: NoticeScreen) -> None:
    """Nobody at the table sees the log. The picture stays up after we have ended."""
    logging.getLogger(Oled.__module__).setLevel(logging.WARNING)  # one message is enough
    oled = Oled(display_of(display, kept_in(state).kit), pi)
    oled.show(partial(draw, PublicState(overlay=notice), 0))
    oled.close(keep_picture=True)
