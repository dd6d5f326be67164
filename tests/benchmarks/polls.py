"""What one poll costs, and whether the schedule reads every card of a deal. Modelled times."""

from dataclasses import replace
from random import Random

from schnapp_table.config.model import standard_build
from schnapp_table.referee.inputs import Focus
from schnapp_table.sim.world import World
from tests.rfid.rig import OneReader, Table

DEALT = 1000  # cards for each figure


def poll_cost(tags):
    """The mean over ten seconds at the centre's pace, so with the upkeep of a silent chip."""
    config = standard_build(2)
    table = Table(config=replace(config, readers=config.readers[:1]))
    table.put("centre1", tags)
    table.run(1)
    polls, busy, transfers, end = 0, 0.0, table.bus.transfers, table.now + 10
    while (began := table.now) < end:
        if table.scanner.scan(Focus.CENTRE):
            polls, busy = polls + 1, busy + table.now - began
    return (table.bus.transfers - transfers) / polls, 1000 * busy / polls


def stock_poll_cost():
    rig = OneReader()
    stock = rig.stock_reader()
    transfers, began = rig.bus.transfers, rig.world.clock.now()
    stock.read_id_no_block()
    return rig.bus.transfers - transfers, 1000 * (rig.world.clock.now() - began)


def dealing(seats, noise):
    """The shares of resting cards that were read, and of passing ones that counted.

    Every reader is busy: the centre is laid, and each pad holds two cards besides the visitor.
    """
    table = Table(
        config=standard_build(seats), focus=Focus.PADS, world=World(seed=seats), whole=True
    )
    places = list(table.seen)
    for place in places:
        table.put(place, 1 if "centre" in place else 2)
    table.run(2)
    table.world.noise, random = noise, Random(seats)
    read = counted = 0
    for _ in range(DEALT):
        began, (here, there) = table.now, random.sample(places, 2)
        resting = table.visit(here, random.uniform(0, 0.2), 0.5)
        passing = table.visit(there, random.uniform(0, 0.5), 0.099)
        table.run(0.9)
        read += resting in table.listed_since(began, here)
        counted += passing in table.listed_since(began, there)
        table.forget()
    table.scanner.close()
    return read, counted


def rows():
    for tags, figure, transfers, ms in (
        (0, "poll of an empty reader", 12, 7.5),
        (1, "one known 7-byte tag, with the check for a second", 45, 17),
        (3, "three known tags", 110, 35),
    ):
        cost = poll_cost(tags)
        holds = cost[0] <= transfers and cost[1] <= ms
        measured = f"{cost[0]:.3g} transfers, {cost[1]:.1f} ms"
        yield figure, f"{transfers} transfers, {ms} ms", measured, holds
        if not tags:
            measured = "{:,} transfers, {:.0f} ms".format(*stock_poll_cost())
            yield "the same by the unmodified mfrc522 package", "", measured, True
    passes = []
    for seats in (4, 8):
        for noise, share, target in ((0, 1, "always"), (0.1, 0.995, "99.5%")):
            read, counted = dealing(seats, noise)
            passes.append(counted)
            figure = f"a card that rests 0.5 s in the deal is read, {seats} seats"
            figure += ", 10% noise" if noise else ""
            yield figure, target, f"{read:,} of {DEALT:,}", read >= share * DEALT
    measured = f"{sum(passes)} of {len(passes) * DEALT:,}"
    yield "a card that passes in 0.099 s counts", "never", measured, not any(passes)
