"""What `--fast` puts in the place of the hubs and the OLED."""

from collections.abc import Callable
from functools import partial

from PIL.Image import Image

from schnapp_table.config.model import Config
from schnapp_table.datatypes.inputs import Edge, Focus, Sighting
from schnapp_table.sim.actions import Action, Button, Fault, PushButton
from schnapp_table.sim.i2c import dark
from schnapp_table.sim.pins import Debouncer
from schnapp_table.sim.world import World


class FastHubs:
    """The buttons and LEDs of the seats on hubs. Their readers are the fast scanner's."""

    def __init__(self, world: World, config: Config) -> None:
        self._world = world
        self._debounce = config.times.debounce
        self._hubs = {seat.number: seat.hub for seat in config.seats if seat.hub}
        self._contacts = {
            contact: Debouncer(world.clock, self._debounce, partial(self._steady, contact))
            for seat in config.seats
            for contact in ((seat.number, second) for second in seat.buttons)
            if seat.hub
        }
        self._closed = world.closed
        self._levels = {contact: contact in world.closed for contact in self._contacts}
        self._down: set[tuple[int, bool]] = set()
        self._edges: list[Edge] = []
        self._lit: frozenset[int] = frozenset()
        world.watchers.append(self._follow)

    @property
    def leds(self) -> frozenset[int]:
        return frozenset(seat for seat in self._lit & self._hubs.keys() if not self._away(seat))

    def scan(self, focus: Focus) -> list[Sighting]:
        return []

    def edges(self) -> list[Edge]:
        edges, self._edges = self._edges, []
        return edges

    def unplugged(self) -> frozenset[int]:
        return frozenset(filter(self._away, self._hubs)) if self._world.failed else frozenset()

    def light(self, seats: frozenset[int]) -> None:
        self._lit = seats

    def close(self) -> None:
        self._lit = frozenset()
        self._world.watchers.remove(self._follow)

    def _away(self, seat: int) -> bool:
        return self._hubs[seat] in self._world.failed

    def _follow(self, action: Action) -> None:
        match action:
            case Button(seat, down) | PushButton(seat, down):
                contact = seat, isinstance(action, PushButton)
                if contact in self._contacts and down != (contact in self._closed):
                    self._closed ^= {contact}
                    self._contacts[contact].change(down)
            case Fault(part, failed=True):
                for seat, second in sorted(self._down):
                    if self._hubs[seat] == part:
                        self._down.remove((seat, second))
                        self._edges.append(Edge(seat, self._world.clock.now(), None, second))

    def _steady(self, contact: tuple[int, bool], down: bool) -> None:
        seat, second = contact
        is_change, self._levels[contact] = down != self._levels[contact], down
        if is_change and not self._away(seat):
            (self._down.add if down else self._down.discard)(contact)
            self._edges.append(Edge(seat, self._world.clock.now() - self._debounce, down, second))


class UndrawnScreen:
    """Draws a picture only when somebody asks for it."""

    def __init__(self) -> None:
        self.picture: Callable[[], Image] = dark

    def show(self, draw: Callable[[], Image]) -> None:
        self.picture = draw

    def tend(self) -> None:
        """Nothing waits to be sent."""

    def close(self) -> None:
        self.picture = dark
