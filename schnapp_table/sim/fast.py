"""What `--fast` puts in the place of the readers' chips, the hubs and the OLED."""

from collections.abc import Callable
from functools import partial

from PIL.Image import Image

from schnapp_table.config.model import Config
from schnapp_table.datatypes.inputs import Edge, Focus, Sighting
from schnapp_table.devices.readers import SECOND, Microseconds, sighting
from schnapp_table.rfid.inventory import CLEAN, CROWDED, DEAD, GARBLED, MOST_TAGS, Poll, steady
from schnapp_table.rfid.schedule import centre_changed_at, due
from schnapp_table.rfid.watch import Watch
from schnapp_table.sim.actions import Action, Button, Fault
from schnapp_table.sim.i2c import dark
from schnapp_table.sim.pins import Debouncer
from schnapp_table.sim.tags import Mishap, mishap
from schnapp_table.sim.world import World

CALM_STEP = 0.05
BUSY_STEP = 0.015  # about one poll of a chip


class FastScanner:
    """Polls take no time, and the rest is as on the Pi."""

    def __init__(self, world: World, config: Config) -> None:
        self._world = world
        self._clock = Microseconds(world.clock)
        rest = round(config.times.rest * SECOND)
        self._readers = [  # each with the parts that it cannot do without
            (Watch(r.name, rest), r.place, {r.name, r.place, r.hub}) for r in config.readers
        ]
        self._busy = True

    def scan(self, focus: Focus) -> list[Sighting]:
        """Sleeps one step, then polls every reader that is due."""
        self._world.clock.sleep(BUSY_STEP if self._busy else CALM_STEP)
        now = self._clock.now()
        sightings = []
        self._busy = False
        centre_changed = centre_changed_at([watch for watch, _, _ in self._readers])
        for watch, place, parts in self._readers:
            # Rather early than late, so that no reader waits longer than it would on the Pi.
            if due(watch, focus, centre_changed)[0] < now + BUSY_STEP * SECOND * 2:
                watch.note(self._poll(place, parts, now))
                sightings.append(sighting(watch))
            if watch.sure and not watch.settled:
                self._busy = True
        return sightings

    def close(self) -> None:
        """There are no fields to switch off."""

    def _poll(self, place: str, parts: set[str | None], now: int) -> Poll:
        if not parts.isdisjoint(self._world.failed):
            return Poll(DEAD, (), now, now)
        if trouble := mishap(self._world):
            return Poll(CLEAN if trouble is Mishap.MISSED else GARBLED, (), now, now)
        uids = [steady(uid) for uid in self._world.audible(place)]
        return Poll(CROWDED if len(uids) > MOST_TAGS else CLEAN, uids[:MOST_TAGS], now, now)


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
        self._closed = set(world.closed)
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
            case Button(seat, down, push):
                contact = seat, push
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
        self.trouble: str | None = None

    def use(self, driver: str) -> None:
        """No bytes are sent, so any driver will do."""

    def show(self, draw: Callable[[], Image]) -> None:
        self.picture = draw

    def tend(self) -> None:
        """Nothing waits to be sent."""

    def close(self) -> None:
        self.picture = dark
