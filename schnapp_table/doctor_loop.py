"""Runs a guided test as the service would, but with no game and no store. This is for `doctor`."""

from collections.abc import Iterator

from schnapp_table.config.model import Config
from schnapp_table.datatypes.commands import Command, SelfTest
from schnapp_table.datatypes.guided_test import GuidedTest
from schnapp_table.datatypes.memory import Memory
from schnapp_table.datatypes.options import Options
from schnapp_table.devices.ports import Board, Clock, Screen
from schnapp_table.present.oled.presenter import OledPresenter
from schnapp_table.present.signals import Beeps, Lights
from schnapp_table.referee.referee import Referee


def run_test_alone(
    config: Config, board: Board, screen: Screen, clock: Clock, test: GuidedTest, language: str
) -> Iterator[None]:
    """Yields after each pass, until the test is over."""
    seats = tuple(seat.number for seat in config.seats)
    readers = tuple(reader.name for reader in config.readers)
    options = Options(language, hold=config.times.hold)
    referee = Referee(seats, readers, config.times, options, Memory(), lambda _: test, clock.now())
    presenters = OledPresenter(screen, config.times.page), Lights(board.light), Beeps(board.buzz)
    start: list[Command] = [SelfTest()]
    while True:
        sightings = board.scan(referee.focus)
        step = referee.step(clock.now(), [*sightings, *board.edges(), *start])
        start = []
        yield
        if SelfTest in step.state.offered:  # again, so this one is over
            return
        for presenter in presenters:
            presenter.publish(clock.now(), step.state, step.events)
