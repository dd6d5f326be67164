"""The product under test. A rig has `config`, `world`, `state`, `step`, `command` and `close`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.memory import Memory, NewDeck
from schnapp_table.datatypes.state import PublicState
from schnapp_table.present.json_events import verdict_json
from schnapp_table.referee.referee import Referee
from schnapp_table.rules.games import GAMES
from schnapp_table.sim.fast import FastHubs
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import World
from schnapp_table.store.store import Store
from tests.soak.lean_readers import STEP, LeanReaders

_DARK = PublicState()


class WholeRig:
    """The service with its store and presenters, as `simulate` runs it."""

    def __init__(self, script, fast):
        self.config, self.world = script.config, World(script.seed, script.stack_limit, GAMES)
        self._events = []
        self._folder = TemporaryDirectory(prefix="soak-")
        self._table = SimTable(
            self.config,
            self.world,
            Path(self._folder.name),
            fast=fast,
            report=self._events.append,
            presenters=[self],
        )
        self.command = self._table.command

    @property
    def state(self):
        return self._table.state if self._table.machine else _DARK

    def publish(self, now, state, events):
        self._events += [_as_record(event) for event in events if isinstance(event, e.RoundVoid)]

    def step(self):
        self._table.step()
        events = self._events.copy()
        self._events.clear()
        return events

    def close(self):
        self._table.close()
        self._folder.cleanup()


class LeanRig:
    """The referee alone, ten steps a second. The store is used only to get over a power cut."""

    def __init__(self, script):
        self.config, self.world = script.config, World(script.seed, script.stack_limit, GAMES)
        self._changes = [NewDeck(self.world.deck)]
        self._boot(Memory(deck=self.world.deck))

    def command(self, command):
        self._commands.append(command)

    def step(self):
        world = self.world
        if not self._referee:
            world.clock.sleep(STEP)
            if world.powered:
                self._boot(self._stored())
            return []
        inputs = self._readers.scan(self._referee.focus)
        if not world.powered:
            self._buttons.close()
            self._referee, self.state = None, _DARK
            return []
        inputs += self._buttons.edges() + self._commands
        self._commands.clear()
        self._referee.unplugged = self._buttons.unplugged()
        step = self._referee.step(world.clock.now(), inputs)
        self._changes += step.changes + step.afterwards
        self.state = step.state
        return [_as_record(event) for event in step.events if not isinstance(event, _BEEPS)]

    def close(self):
        """Nothing is open."""

    def _boot(self, memory):
        config, now = self.config, self.world.clock.now()
        seats = tuple(seat.number for seat in config.seats)
        readers = tuple(reader.name for reader in config.readers)
        self._referee = Referee(seats, readers, config.times, config.options, memory, None, now)
        self._readers = LeanReaders(self.world, config)
        # The Pi's own buttons are debounced just like a hub's, so they pass for one more hub.
        on_hubs = tuple(replace(seat, hub=seat.hub or "pi") for seat in config.seats)
        self._buttons = FastHubs(self.world, replace(config, seats=on_hubs))
        self._commands, self.state = [], _DARK

    def _stored(self):
        with TemporaryDirectory(prefix="soak-") as folder:
            store = Store(Path(folder))
            store.write(self._changes)
            store.close()
            store = Store(Path(folder))
            memory = store.load()
            store.close()
        return memory


_BEEPS = (e.ButtonAnswered, e.CardRead)


def _as_record(event):
    """Like a JSON event. Every presenter words its lines from these events and the state alone."""
    match event:
        case e.RoundEnded(verdict):
            return verdict_json(verdict)
        case e.ShowAsked(seats):
            return {"event": "show", "seats": list(seats)}
        case e.RoundVoid():
            return {"event": "round-void"}
    return {"event": type(event).__name__, **{key: repr(v) for key, v in vars(event).items()}}


RIGS = {
    "lean": LeanRig,
    "whole": partial(WholeRig, fast=True),
    "chips": partial(WholeRig, fast=False),
}
