"""Puts the service together on a machine. `run` and the simulator both start it here."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from schnapp_table.checks.kit import KitKeeper
from schnapp_table.checks.usher import TableUsher
from schnapp_table.config.model import Config
from schnapp_table.datatypes.guided_test import GuidedTest
from schnapp_table.datatypes.presenter import CommandSource, Presenter
from schnapp_table.devices.board import open_board
from schnapp_table.devices.oled import Oled
from schnapp_table.devices.ports import Board, Machine, Screen
from schnapp_table.present.json_events import JsonEvent, JsonPresenter
from schnapp_table.present.oled.presenter import OledPresenter
from schnapp_table.present.signals import Beeps, Lights
from schnapp_table.present.voice.presenter import Voice
from schnapp_table.remote.remote import Remote
from schnapp_table.service import Hooks, Parts, Service
from schnapp_table.store.store import Store
from schnapp_table.store.tally import EveningTally


def assemble(
    config: Config,
    machine: Machine,
    store: Store,
    closing: ExitStack,
    *,
    report: Callable[[JsonEvent], None],
    alive: Callable[[], None] = lambda: None,
    board: Board | None = None,
    screen: Screen | None = None,
    presenters: Sequence[Presenter] = (),
    sources: Sequence[CommandSource] = (),
    remote: Remote | None = None,
    guided: bool = True,
) -> Service:
    """Leaving `closing` flushes the disk and then switches everything off.

    `presenters` come after the table's own, and `sources` send commands beside the menu.
    `remote` is the way in for phones. Unless `guided`, the table neither looks for its parts nor
    asks newcomers anything.
    """
    board = board or open_board(config, machine)
    closing.callback(board.close)
    screen = screen or Oled(config.display, machine)
    closing.callback(screen.close)
    speaker = machine.speaker(config.speaker)
    closing.callback(speaker.close)
    disk = machine.worker("disk")
    closing.callback(disk.close)

    keeper = KitKeeper(config, store, board, screen) if guided else None
    usher = TableUsher(keeper, has_deck=bool(store.load().deck)) if keeper else None

    def self_test(language: str) -> GuidedTest:
        from schnapp_table.checks import selftest  # seldom needed, and memory is short

        return selftest.self_test(
            keeper.config if keeper else config, board, machine.clock, language
        )

    own = JsonPresenter(report), OledPresenter(screen, config.times.page)
    signals = Lights(board.light), Beeps(board.buzz), Voice(speaker, report)
    phones = (remote,) if remote else ()
    told: Sequence[Presenter] = (*own, *signals, *presenters, *phones)
    tally, counter = EveningTally(), machine.worker("tally")
    closing.callback(counter.close)

    def count_anew() -> None:
        tally.begin(store.game_number, store.load().log)
        counter.submit(partial(tally.recall, store.folder))

    count_anew()
    amenders = (tally, *phones)
    sources = (*sources, *phones, *([usher] if usher else []))
    parts = Parts(machine.clock, board, store, disk, told, sources, amenders, usher)
    service = Service(config, parts, Hooks(self_test, machine.power_off, alive, count_anew))
    closing.callback(service.close)
    return service
