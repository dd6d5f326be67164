"""A button that was released on a hub does not wait for the poll of a whole hand."""

from contextlib import closing

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.devices.readers import LocalReaders
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Put
from schnapp_table.sim.machine import SimMachine
from schnapp_table.sim.world import World

HAND = DECK[:3]


def scans_of_a_hand(release_waits):
    """The sightings of its pad once it is known, and the number of SPI transfers in all."""
    world, config = World(), standard_build(8)
    for card in HAND:
        world.apply(Put(card, ("seat1",)))
    machine = SimMachine(world, standard_build(4))
    sightings = []
    with closing(LocalReaders(config, machine, release_waits=release_waits)) as readers:
        while (began := world.clock.now()) < 6:
            seen = [s for s in readers.scan(Focus.CENTRE) if s.reader == "seat1"]
            assert not any(chip.field.on for chip in machine.bus.chips.values())
            if began > 2:
                sightings += seen
    return sightings, machine.bus.transfers


def test_a_poll_that_is_broken_off_tells_nothing_and_the_next_one_is_finished():
    calm, calm_transfers = scans_of_a_hand(lambda: False)
    hurried, hurried_transfers = scans_of_a_hand(lambda: True)
    assert hurried_transfers > calm_transfers, "each poll of the hand was begun twice"
    assert len(hurried) >= len(calm) - 1 >= 3
    assert all(s.sure and s.settled and len(s.tags) == len(HAND) for s in hurried)
