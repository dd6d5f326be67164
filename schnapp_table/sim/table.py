"""The whole product on a simulated table, through any number of power cuts."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, cast

from PIL.Image import Image

from schnapp_table.assemble import assemble
from schnapp_table.config.model import Config
from schnapp_table.datatypes.commands import Command, GuideRound, SetUp
from schnapp_table.datatypes.memory import Deck, NewDeck
from schnapp_table.datatypes.presenter import CommandSource, Presenter
from schnapp_table.datatypes.state import PlainScreen, PublicState
from schnapp_table.devices.board import open_board
from schnapp_table.present.json_events import JsonEvent
from schnapp_table.remote.remote import Remote
from schnapp_table.service import Service
from schnapp_table.sim.actions import Action, Button, Power, Send
from schnapp_table.sim.fast import FastHubs, FastScanner, UndrawnScreen
from schnapp_table.sim.i2c import dark
from schnapp_table.sim.machine import SYNC, SimMachine
from schnapp_table.sim.scripts.language import Script
from schnapp_table.sim.world import World
from schnapp_table.store.store import Store

AFTERMATH = 15.0  # a script's run ends this long after its last line
HEAD_START = 0.25  # for hubs to shake hands, since a script begins with the table switched on
_DARK_STEP = 0.05
_WITHOUT_POWER = PublicState(overlay=PlainScreen.ASLEEP)


class _PowerCut(BaseException):
    """Ends the program in the middle of whatever it was waiting for."""


class SimTable:
    """People act on it through `world.apply` and `world.clock.at`.

    The world's cards get the UIDs that the store has for them. The other ones are
    enrolled, unless `enrolled` is False. `wiring` is how the table is really wired, if that is
    not as `config` says. `sync` is how long the disk takes. A companion can reach it at `socket`,
    and `on_phone` hears the commands that come that way. With `guided`, it finds its parts and has
    a first start, as a real one does.
    """

    def __init__(
        self,
        config: Config,
        world: World,
        state: Path,
        *,
        fast: bool = False,
        report: Callable[[JsonEvent], None] = lambda event: None,
        on_picture: Callable[[Image], None] | None = None,
        enrolled: bool = True,
        guided: bool = False,
        wiring: Config | None = None,
        sync: float = SYNC,
        presenters: Sequence[Presenter] = (),
        sources: Sequence[CommandSource] = (),
        socket: Path | None = None,
        on_phone: Callable[[Command], None] = lambda command: None,
    ) -> None:
        self.config, self.world = config, world
        self.machine: SimMachine | None = None  # None without power
        self._folder, self._fast, self._wiring, self._sync = state, fast, wiring or config, sync
        self._report, self._on_picture = report, on_picture
        self._presenters, self._sources = presenters, sources
        self._socket, self._on_phone = socket, on_phone
        self.remote: Remote | None = None
        self._commands: list[Command] = []
        self._callers_error: Exception | None = None
        self._service: Service | None = None
        self._store: Store | None = None
        self._hubs: FastHubs | None = None
        self._undrawn: UndrawnScreen | None = None
        self._closing = ExitStack()
        self._running = False
        self._shown = dark().tobytes()
        self._enrolled, self._guided = enrolled, guided
        if enrolled:
            self.world.deck = dict(self._open_store().load().deck)
        world.watchers.append(self._follow)
        if world.powered:
            self.step()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def state(self) -> PublicState:
        """What the table last made public."""
        return self._service.state if self.machine and self._service else _WITHOUT_POWER

    @property
    def enrolled_deck(self) -> Deck:
        return self._open_store().load().deck

    def command(self, command: Command) -> None:
        """As if from a phone. The next pass of the loop takes it; without power it is lost."""
        self.world.apply(Send(command))

    def commands(self) -> list[Command]:
        """For the service, to which this table is a source of commands."""
        commands, self._commands = self._commands, []
        return commands

    @property
    def leds(self) -> frozenset[int]:
        if self.machine is None:
            return frozenset()
        return self.machine.leds | self._hubs.leds if self._hubs else self.machine.leds

    @property
    def buzzing(self) -> bool:
        return self.machine is not None and self.machine.buzzing

    def picture(self) -> Image:
        if self.machine is None or "display" in self.world.failed:
            return dark()
        return self._undrawn.picture() if self._undrawn else self.machine.oled.picture()

    def step(self) -> None:
        """One pass of the service's loop, its boot, or a moment without power."""
        if not self.world.powered:
            self.world.clock.sleep(_DARK_STEP)
            return
        self._running = True
        try:
            if self.machine and self._service:
                self._service.step()
            else:
                self._boot()
        except _PowerCut:
            pass
        finally:
            self._running = False
        if error := self._callers_error:
            self._callers_error = None
            raise error

    def run_until(self, time: float) -> None:
        now = self.world.clock.now
        while now() < time:
            self.step()

    def close(self) -> None:
        """Stops the service as SIGTERM does."""
        with suppress(ValueError):
            self.world.watchers.remove(self._follow)
        self._on_picture, self._hubs = None, None
        try:
            self._closing.close()
        finally:
            self._unplug()

    def _open_store(self) -> Store:
        """The deck is enrolled at every boot if need be: the folder may take no writes."""
        if self._store is None:
            self._store = Store(self._folder)
            own = self._store.load().deck
            if self._enrolled and self.world.deck.keys() - own.keys():
                self._store.write([NewDeck({**self.world.deck, **own})])
        return self._store

    def _boot(self) -> None:
        self._service = None
        store = self._open_store()
        machine = self.machine = SimMachine(self.world, self._wiring, chips=not self._fast)
        machine.sync, machine.on_frame = self._sync, self._look
        board = None
        if self._fast:
            self._hubs = FastHubs(self.world, self.config) if self.config.hubs else None
            scanner = FastScanner(self.world, self.config)
            board = open_board(self.config, machine, scanner, self._hubs)
            self._undrawn = None if self._on_picture else UndrawnScreen()
        if self._socket:
            self.remote = Remote(self._socket, self._folder, self.config, self._on_phone)
        self._service = assemble(
            self.config,
            machine,
            store,
            self._closing,
            report=self._tell,
            board=board,
            screen=self._undrawn,
            presenters=self._presenters,
            sources=(self, *self._sources),
            remote=self.remote,
            guided=self._guided,
        )

    def _tell(self, event: JsonEvent) -> None:
        if self.machine:
            self._call_back(partial(self._report, event))

    def _call_back(self, callback: Callable[[], None]) -> None:
        """The service would take the caller's error for a presenter's, and play on."""
        try:
            callback()
        except Exception as error:
            self._callers_error = self._callers_error or error

    def _follow(self, action: Action) -> None:
        if isinstance(action, Send) and self.world.powered:
            self._commands.append(action.command)
        if action == Power(on=False) and self.machine:
            self._commands.clear()
            self._closing.pop_all()  # nothing gets to tidy up
            self._unplug()
            self._look()
            # Not raised here, so that whoever pulled the plug gets to finish.
            self.world.clock.at(self.world.clock.now(), self._strike)

    def _strike(self) -> None:
        if self._running and self.machine is None:
            raise _PowerCut

    def _unplug(self) -> None:
        if self.machine:
            self.machine.unplug()
        for part in (self._hubs, self.remote, self._store):
            if part:
                part.close()
        self.machine = self._hubs = self.remote = self._store = None

    def _look(self) -> None:
        if self._on_picture:
            picture = self.picture()
            if (shown := picture.tobytes()) != self._shown:
                self._shown = shown
                self._call_back(partial(self._on_picture, picture))


def stage(script: Script, start: float = 0.0) -> World:
    """A world in which the script's lines happen when they are due, counted from `start`."""
    world = World(script.seed, script.stack_limit, script.games)
    for time, action in script.lines:
        # A resumed game needs its pile.
        from_boot = time == 0 and not isinstance(action, Button | Send)
        world.clock.at(0.0 if from_boot else start + time, partial(world.apply, action))
    return world


def play(
    script: Script,
    *,
    fast: bool = False,
    state: Path | None = None,
    report: Callable[[JsonEvent], None] = lambda event: None,
    on_picture: Callable[[Image], None] | None = None,
) -> list[JsonEvent]:
    """Runs a script to its end, in a temporary state folder unless one is given."""
    events: list[JsonEvent] = []
    start = HEAD_START if script.config.hubs and not fast else 0.0

    def keep(event: JsonEvent) -> None:
        event = {**event, "t": round(max(0.0, cast(float, event["t"]) - start), 3)}
        events.append(event)
        report(event)

    with ExitStack() as stack:
        state = state or Path(stack.enter_context(TemporaryDirectory(prefix="schnapp-table-")))
        world = stage(script, start)
        guided = any(action in (Send(SetUp()), Send(GuideRound())) for _, action in script.lines)
        table = SimTable(
            script.config,
            world,
            state,
            fast=fast,
            report=keep,
            on_picture=on_picture,
            guided=guided,
        )
        stack.enter_context(table)
        table.run_until(start + (script.lines[-1][0] if script.lines else 0.0) + AFTERMATH)
    return events
