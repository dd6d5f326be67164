"""Readers on the simulated table, without a referee."""

from functools import partial
from types import SimpleNamespace

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.devices.readers import LocalReaders, Microseconds
from schnapp_table.devices.registers import import_package
from schnapp_table.rfid.chip import RX_MODE, Chip
from schnapp_table.rfid.inventory import inventory
from schnapp_table.rfid.port import Port
from schnapp_table.rfid.warm_up import STEPS
from schnapp_table.sim.actions import Lift, Put
from schnapp_table.sim.fast import FastScanner
from schnapp_table.sim.machine import SimMachine
from schnapp_table.sim.quirks import ChipQuirks, CollPos, StartSend, TagQuirks
from schnapp_table.sim.spi import SpiBus
from schnapp_table.sim.world import World

# Chips and tags as they may be on a real board. The driver must work with every one.
VARIANTS = {
    "usual": (ChipQuirks(), TagQuirks()),
    "CollPos from the UID": (ChipQuirks(coll_pos=CollPos.UID), TagQuirks()),
    "CollPos from the answer": (ChipQuirks(coll_pos=CollPos.ANSWER), TagQuirks()),
    "StartSend latches": (ChipQuirks(start_send=StartSend.LATCHES), TagQuirks()),
    "StartSend needs an edge": (ChipQuirks(start_send=StartSend.NEEDS_AN_EDGE), TagQuirks()),
    "collisions keep parity": (ChipQuirks(collision_breaks_parity=False), TagQuirks()),
    "blips": (ChipQuirks(blips=True), TagQuirks()),
    "blips and no RxNoErr": (ChipQuirks(blips=True, stuck={RX_MODE: 0}), TagQuirks()),
    "slow start": (ChipQuirks(start_up=0.05), TagQuirks()),
    "slow halt": (ChipQuirks(), TagQuirks(halt_takes=0.0011)),
    "tags need 5.5 ms": (ChipQuirks(), TagQuirks(power_up=0.0055)),
    "all at once": (
        ChipQuirks(CollPos.ANSWER, StartSend.LATCHES, False, blips=True, start_up=0.05),
        TagQuirks(power_up=0.0085, halt_takes=0.0011),
    ),
}


def world_of(variant):
    world = World()
    world.chip_quirks, tags = VARIANTS[variant or "usual"]
    world.tag_quirks.default_factory = lambda: tags
    return world


class OneReader:
    """`chip` is the driver, and `silicon` the simulated chip that it talks to."""

    def __init__(self, *uids, port=Port, gain=33, variant=None):
        self.world = world_of(variant)
        self.bus = SpiBus(self.world, {4: "centre1"})
        self.silicon = self.bus.chips["centre1"]
        self.chip = Chip(port(self.transfer), Microseconds(self.world.clock), gain)
        self.lay(*uids)
        self.world.clock.sleep(self.world.chip_quirks.start_up)

    def lay(self, *uids):
        self.world.lying["centre1"] = uids

    def transfer(self, data):
        self.bus.select(4, False)
        answer = self.bus.xfer(data)
        self.bus.select(4, True)
        return answer

    def poll(self, known=()):
        return inventory(self.chip, known, STEPS)

    def stock_reader(self):
        """The `mfrc522` package as it comes, with only spidev and RPi.GPIO replaced."""
        package = import_package()
        module = package.MFRC522.__init__.__globals__
        spi = SimpleNamespace(open=lambda bus, device: None, xfer2=self.transfer)
        module["spidev"] = SimpleNamespace(SpiDev=lambda: spi)
        module["GPIO"] = SimpleNamespace(
            OUT=0, getmode=lambda: 10, setup=lambda *_: None, output=lambda *_: None
        )
        return package.SimpleMFRC522()


class Table:
    """Scans the readers on the Pi, and keeps each reader's sightings."""

    def __init__(self, *, fast=False, focus=Focus.CENTRE, world=None, config=None, warm_up=1.0):
        self.world = world or World()
        config = config or standard_build(4)
        self.focus = focus
        self.cards = list(self.world.deck.values())
        self.seen = {reader.name: [] for reader in config.readers}
        if fast:
            self.scanner = FastScanner(self.world, config)
        else:
            machine = SimMachine(self.world, config)
            self.bus = machine.bus
            self.scanner = LocalReaders(config, machine)
        self.run(warm_up)

    @property
    def now(self):
        return self.world.clock.now()

    def run(self, seconds):
        end = self.now + seconds
        while self.now < end:
            for sighting in self.scanner.scan(self.focus):
                self.seen[sighting.reader].append(sighting)

    def put(self, place, count):
        """Lays that many fresh cards, and returns their UIDs."""
        uids = [self.cards.pop() for _ in range(count)]
        for uid in uids:
            self.world.apply(Put(uid, (place,)))
        return uids

    def fill(self):
        """A card in each centre slot and a hand on each pad, as by place."""
        return {place: self.put(place, 1 if "centre" in place else 3) for place in self.seen}

    def visit(self, place, after, stay):
        """A card will lie there for a while. Returns its UID."""
        uid = self.cards.pop()
        self.cards.insert(0, uid)
        for delay, action in ((after, Put(uid, (place,))), (after + stay, Lift(uid))):
            self.world.clock.at(self.now + delay, partial(self.world.apply, action))
        return uid

    def last(self, reader):
        return self.seen[reader][-1]

    def since(self, time, reader):
        return [sighting for sighting in self.seen[reader] if sighting.at > time]

    def listed_since(self, time, reader):
        return {tag.uid for sighting in self.since(time, reader) for tag in sighting.tags}


def uids(sighting):
    return {tag.uid for tag in sighting.tags}
