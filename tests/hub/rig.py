"""The host side and a simulated hub, with a cable that a test can meddle with."""

from dataclasses import replace
from functools import partial

from schnapp_table.config.model import Config, Hub, Reader, Seat, standard_build
from schnapp_table.datatypes.inputs import CENTRE, Focus
from schnapp_table.devices.hubs import Hubs
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Button
from schnapp_table.sim.hub import SimHubs
from schnapp_table.sim.world import World

EIGHT = standard_build(8)
ALL_ON_A_HUB = Config(
    readers=(
        *(Reader(f"seat{1 + n}", 6 + n, hub="hub1") for n in range(4)),
        *(Reader(slot, 14 + n, hub="hub1") for n, slot in enumerate(CENTRE)),
    ),
    seats=tuple(Seat(1 + n, 10 + n, 18 + n, hub="hub1") for n in range(4)),
    hubs=(Hub("hub1"),),
)
CARD = DECK[0]


def two_hubs():
    """Seats 1 to 4 and the centre on hub1, seats 5 to 8 on hub2."""
    moved = partial(replace, hub="hub2")
    return Config(
        readers=(*ALL_ON_A_HUB.readers, *map(moved, EIGHT.readers[7:])),
        seats=(*ALL_ON_A_HUB.seats, *map(moved, EIGHT.seats[4:])),
        hubs=(Hub("hub1", id="e661aaaaaaaaaaaa"), Hub("hub2", id="e661bbbbbbbbbbbb")),
    )


class Rig:
    """Also the `Machine` of its own `Hubs`."""

    def __init__(self, config=EIGHT, wiring=None):
        self.config = config
        self.world = World()
        self.clock = self.world.clock
        self.usb = SimHubs(self.world, wiring or config)
        self.pico = self.usb.picos["hub1"]
        self.to_hub = self.to_host = lambda data: data
        self.sightings, self.edges = [], []
        self.hubs = Hubs(config, self)

    def serial_ports(self):
        return self.usb.ports()

    def serial(self, port):
        self.port = self.usb.open(port)
        return _Cable(self, self.port)

    def run(self, seconds, focus=Focus.CENTRE):
        """Returns the sightings of this stretch."""
        end, before = self.clock.now() + seconds, len(self.sightings)
        while self.clock.now() < end:
            self.clock.sleep(0.007)
            asked = self.clock.now()
            self.sightings += self.hubs.scan(focus)
            self.edges += self.hubs.edges()
            assert self.clock.now() == asked, "the loop was kept waiting"
        return self.sightings[before:]

    def later(self, seconds, action):
        self.clock.at(self.clock.now() + seconds, partial(self.world.apply, action))

    def press(self, seat, after=0.0, length=0.1):
        self.later(after, Button(seat, True))
        self.later(after + length, Button(seat, False))

    def last(self, reader):
        return next(s for s in reversed(self.sightings) if s.reader == reader)

    def gestures(self):
        return [(edge.seat, edge.down) for edge in self.edges]


class _Cable:
    def __init__(self, rig, port):
        self._rig, self._port = rig, port
        self.close = port.close

    def read(self, size):
        return self._rig.to_host(self._port.read(size))

    def write(self, data):
        return self._port.write(self._rig.to_hub(data))


def running(config=EIGHT):
    rig = Rig(config)
    rig.run(1)
    return rig


def uids(sighting):
    return [tag.uid for tag in sighting.tags]
