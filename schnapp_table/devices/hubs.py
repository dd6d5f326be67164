"""All hubs of a table. They are found by handshake, whatever their ports are called."""

from collections.abc import Sequence
from contextlib import suppress

from schnapp_table.config.model import Config, Hub
from schnapp_table.datatypes.inputs import Edge, Focus, Sighting
from schnapp_table.devices.hub_link import Greeting, Link
from schnapp_table.devices.hub_remote import RemoteHub
from schnapp_table.devices.ports import Machine
from schnapp_table.protocol import VERSION

SEARCH_EVERY = 0.5
GOODBYE = 0.02  # for the last frame to leave, before closing the port throws it away


class Hubs:
    """Only `close` ever waits."""

    def __init__(self, config: Config, machine: Machine) -> None:
        self.remotes = [RemoteHub(config, hub, machine.clock) for hub in config.hubs]
        self._machine, self._seats = machine, config.seats
        self._unclaimed: dict[str, Link] = {}
        self._next_search = machine.clock.now()

    def scan(self, focus: Focus) -> list[Sighting]:
        """What the hubs' readers have seen since the last call, oldest first."""
        self._search()
        sightings: list[Sighting] = []
        for remote in self.remotes:
            remote.steer(focus)
            remote.tend()
            sightings += remote.sightings
            remote.sightings.clear()
        return sorted(sightings, key=lambda sighting: sighting.at)

    def edges(self) -> list[Edge]:
        """The edges that the calls of `scan` have brought in."""
        edges: list[Edge] = []
        for remote in self.remotes:
            edges += remote.edges
            remote.edges.clear()
        return sorted(edges, key=lambda edge: edge.at)

    def unplugged(self) -> frozenset[int]:
        away = [remote.hub.name for remote in self.remotes if not remote.link]
        return frozenset(seat.number for seat in self._seats if seat.hub in away)

    def release_waits(self) -> bool:
        """Listens to the hubs. Has one told of a released button that `edges` has yet to give?"""
        for remote in self.remotes:
            remote.tend()
        return any(edge.down is False for remote in self.remotes for edge in remote.edges)

    def light(self, seats: frozenset[int]) -> None:
        for remote in self.remotes:
            remote.light(seats)

    def close(self) -> None:
        """Leaves the hubs' LEDs and fields off."""
        links = [remote.link for remote in self.remotes if remote.link]
        for remote in self.remotes:
            remote.say_goodbye()
            remote.link = None
        if links:
            self._machine.clock.sleep(GOODBYE)
        for link in (*links, *self._unclaimed.values()):
            link.close()
        self._unclaimed.clear()

    def _search(self) -> None:
        missing = {remote.hub: remote for remote in self.remotes if not remote.link}
        if missing and self._machine.clock.now() >= self._next_search:
            self._next_search = self._machine.clock.now() + SEARCH_EVERY
            self._greet_every_port()
        for name, link in list(self._unclaimed.items()):
            greeting = link.hear_greeting()
            if link.broken or not missing:
                self._unclaimed.pop(name).close()
            elif greeting and greeting.version == VERSION:
                hub = hub_of(greeting, [remote.hub for remote in self.remotes])
                if hub in missing:
                    missing.pop(hub).attach(self._unclaimed.pop(name))

    def _greet_every_port(self) -> None:
        taken = {remote.link.name for remote in self.remotes if remote.link}
        for name in self._machine.serial_ports():
            if name not in taken and name not in self._unclaimed:
                with suppress(OSError):  # in use, or udev has not given it to us yet
                    self._unclaimed[name] = Link(self._machine, name)
        for link in self._unclaimed.values():
            link.greet()


def hub_of(greeting: Greeting, hubs: Sequence[Hub]) -> Hub | None:
    by_id = {hub.id.lower(): hub for hub in hubs}
    return by_id.get(greeting.id) or by_id.get("")
