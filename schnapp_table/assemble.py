"""Puts the service together on a machine. `run` and the simulator both start it here."""

from collections.abc import Callable
from contextlib import ExitStack

from schnapp_table.config.model import Config
from schnapp_table.devices.board import open_board
from schnapp_table.devices.oled import Oled
from schnapp_table.devices.ports import Board, Machine, Screen
from schnapp_table.referee.output import Event
from schnapp_table.service import Hooks, Parts, Service
from schnapp_table.store.store import Store


def assemble(
    config: Config,
    machine: Machine,
    store: Store,
    closing: ExitStack,
    *,
    report: Callable[[Event], None],
    alive: Callable[[], None] = lambda: None,
    board: Board | None = None,
    screen: Screen | None = None,
) -> Service:
    """Leaving `closing` flushes the disk and then switches everything off."""
    board = board or open_board(config, machine)
    closing.callback(board.close)
    screen = screen or Oled(config.display, machine)
    closing.callback(screen.close)
    disk = machine.worker("disk")
    closing.callback(disk.close)

    def self_test(language: str) -> None:
        from schnapp_table.checks import selftest  # seldom needed, and memory is short

        selftest.self_test(config, board, screen, machine.clock, language, alive)

    parts = Parts(machine.clock, board, screen, store, disk)
    service = Service(config, parts, Hooks(report, self_test, machine.power_off, alive))
    closing.callback(service.close)
    return service
