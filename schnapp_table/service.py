"""The one loop: devices, referee, store, presenters.

Nothing is shown, sounded or reported before what it stands on is on disk. The loop polls on
meanwhile, and what the referee says queues up behind the sync. If that takes too long, the table
says so and plays on from memory: see `disk_queue.py`.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from schnapp_table.config.model import Config
from schnapp_table.datatypes.commands import Command, PowerOff
from schnapp_table.datatypes.events import Event, Obeyed, RestoreConfirmed, Restored
from schnapp_table.datatypes.guided_test import GuidedTest, Usher
from schnapp_table.datatypes.memory import Change
from schnapp_table.datatypes.presenter import Amender, CommandSource, Presenter
from schnapp_table.datatypes.state import PlainScreen, PublicState
from schnapp_table.devices.ports import Board, Clock, Worker
from schnapp_table.disk_queue import DiskQueue
from schnapp_table.present.failures import FailureLog
from schnapp_table.referee.output import Step
from schnapp_table.referee.referee import Referee
from schnapp_table.store.evenings import Evenings
from schnapp_table.store.recorder import Recorder
from schnapp_table.store.store import Store

LAST_WAIT = 5.0  # for the disk, when the service stops


@dataclass(frozen=True)
class Parts:
    clock: Clock
    board: Board
    store: Store
    disk: Worker
    presenters: Sequence[Presenter]
    sources: Sequence[CommandSource] = ()
    amenders: Sequence[Amender] = ()
    usher: Usher | None = None  # without one, the table asks nothing and has what its config says


@dataclass(frozen=True)
class Hooks:
    """What the loop asks of the program around it."""

    self_test: Callable[[str], GuidedTest]  # makes a new one, in that language
    power_off: Callable[[], None]
    alive: Callable[[], None] = lambda: None  # on every pass, for the watchdog
    restored: Callable[[], None] = lambda: None  # the store holds other games now


class Service:
    def __init__(self, config: Config, parts: Parts, hooks: Hooks) -> None:
        self._config, self._parts, self._hooks = config, parts, hooks
        self._failures = FailureLog()
        self._disk = DiskQueue(parts.store, parts.disk, parts.clock)
        seats = tuple(seat.number for seat in config.seats)
        self.state = PublicState(overlay=PlainScreen.ASLEEP, seats=seats)  # as last published
        self._begin()

    def _begin(self) -> None:
        """With what the store holds."""
        config, parts, hooks = self._config, self._parts, self._hooks
        memory, now = parts.store.load(), parts.clock.now()
        if not parts.usher:
            memory = replace(memory, unchecked=frozenset())
        seats = tuple(seat.number for seat in config.seats)
        readers = tuple(reader.name for reader in config.readers)
        self._referee = Referee(
            seats, readers, config.times, config.options, memory, hooks.self_test, now, parts.usher
        )
        self._kit = memory.kit  # as stored. That of a backup gives way to this table's own.
        self._recorder = Recorder(config, memory, now)
        self._evenings = Evenings(memory.log, now)
        self._unpublished: deque[tuple[int, Step]] = deque()  # each after that many writes

    def step(self) -> None:
        """One pass of the loop. The caller calls it for as long as the table is to run."""
        self._hooks.alive()
        parts, referee = self._parts, self._referee
        sightings = parts.board.scan(referee.focus)
        now, edges, commands = parts.clock.now(), parts.board.edges(), self._commands()
        self._disk.tend()
        referee.disk_problem, referee.unplugged = self._disk.problem, parts.board.unplugged()
        if parts.usher:
            sightings = parts.usher.parts.heed(sightings, edges)
        step = referee.step(now, [*sightings, *edges, *commands])
        if parts.usher and (kit := parts.usher.parts.kit) != self._kit:
            self._kit, step = kit, step._replace(changes=(*step.changes, kit))
        obeyed = [command for command in commands if Obeyed(command) in step.events]
        hold, unfitted = step.state.options.hold, step.state.unfitted
        recorded = self._recorder.record(
            now, sightings, edges, step.changes, obeyed, hold, unfitted
        )
        marks = self._evenings.marks(now, step.changes, step.state.game.stage, step.events)
        if step.changes or marks:
            self._disk.put([*step.changes, *recorded, *marks])
            self._disk.wait()
        self._unpublished.append((self._disk.given, self._amended(now, step, marks)))
        published = self._publish_what_is_stored()
        if Obeyed(PowerOff()) in published:
            self._hooks.power_off()
        elif RestoreConfirmed() in published:
            self._restore()

    def _restore(self) -> None:
        is_done = self._finish_writing() and self._parts.store.restore()
        if is_done:
            self._begin()
            self._hooks.restored()
        self._publish([Restored(is_done)])

    def close(self) -> None:
        """Finishes what is on its way to the disk. The parts are the caller's to close."""
        self._finish_writing()

    def _finish_writing(self) -> bool:
        deadline = self._parts.clock.now() + LAST_WAIT
        self._disk.finish(deadline)
        self._publish_what_is_stored()
        return self._disk.finish(deadline)

    def _commands(self) -> list[Command]:
        commands: list[Command] = []
        for source in self._parts.sources:
            try:
                commands += source.commands()
            except Exception as error:
                self._failures.note(type(source).__name__, error)
        return commands

    def _amended(self, now: float, step: Step, marks: Sequence[Change]) -> Step:
        state, changes = step.state, [*step.changes, *marks]
        for amender in self._parts.amenders:
            try:
                state = amender.amend(now, changes, state, step.events)
            except Exception as error:
                self._failures.note(type(amender).__name__, error)
        return step._replace(state=state)

    def _publish_what_is_stored(self) -> list[Event]:
        events: list[Event] = []
        afterwards: list[Change] = []
        while self._unpublished and self._unpublished[0][0] <= self._disk.settled:
            _, step = self._unpublished.popleft()
            self.state = step.state
            events += step.events
            afterwards += step.afterwards
        self._publish(events)
        if afterwards:
            self._disk.put(afterwards)
        return events

    def _publish(self, events: Sequence[Event]) -> None:
        now = self._parts.clock.now()
        for presenter in self._parts.presenters:
            try:
                presenter.publish(now, self.state, events)
            except Exception as error:
                self._failures.note(type(presenter).__name__, error)
