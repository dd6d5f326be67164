"""The readers without their chips: polls take no time, and the rest is as on the Pi."""

from schnapp_table.config.model import Config
from schnapp_table.datatypes.inputs import Focus, Sighting
from schnapp_table.devices.readers import SECOND, Microseconds, sighting
from schnapp_table.rfid.inventory import CLEAN, CROWDED, DEAD, GARBLED, MOST_TAGS, Poll, steady
from schnapp_table.rfid.schedule import centre_changed_at, due
from schnapp_table.rfid.watch import Watch
from schnapp_table.sim.tags import Mishap, mishap
from schnapp_table.sim.world import World

CALM_STEP = 0.05
BUSY_STEP = 0.015  # about one poll of a chip


class FastScanner:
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
