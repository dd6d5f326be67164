"""What one poll costs. Modelled times."""

from dataclasses import replace
from statistics import mean
from unittest.mock import patch

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.rfid.readers import Readers
from tests.rfid.rig import OneReader, Table


def poll_cost(tags, focus):
    """The mean over ten seconds on a centre slot, so with the upkeep of a silent chip."""
    config = standard_build(2)
    table = Table(config=replace(config, readers=config.readers[:1]))
    table.put("centre1", tags)
    table.run(1)
    polls, transfers = [], table.bus.transfers

    def timed(*arguments):
        began = table.now
        polled = poll(*arguments)
        polls.append(table.now - began)
        return polled

    poll = Readers.poll
    table.focus = focus
    with patch.object(Readers, "poll", timed):
        table.run(10)
    return (table.bus.transfers - transfers) / len(polls), 1000 * mean(polls)


def stock_poll_cost():
    rig = OneReader()
    stock = rig.stock_reader()
    transfers, began = rig.bus.transfers, rig.world.clock.now()
    stock.read_id_no_block()
    return rig.bus.transfers - transfers, 1000 * (rig.world.clock.now() - began)


def rows():
    for tags, figure, transfers, ms in (
        (0, "poll of an empty reader", 12, 7.5),
        (1, "one known 7-byte tag, with the check for a second", 45, 17),
        (3, "three known tags", 110, 35),
    ):
        cost = poll_cost(tags, Focus.PADS if tags else Focus.CENTRE)  # the deal has no glances
        holds = cost[0] <= transfers and cost[1] <= ms
        measured = f"{cost[0]:.3g} transfers, {cost[1]:.1f} ms"
        yield figure, f"{transfers} transfers, {ms} ms", measured, holds
        if tags == 1:
            measured = "{:.3g} transfers, {:.1f} ms".format(*poll_cost(1, Focus.CENTRE))
            yield "the same in play, where most polls are glances", "", measured, None
        if not tags:
            measured = "{:,} transfers, {:.0f} ms".format(*stock_poll_cost())
            yield "the same by the unmodified mfrc522 package", "", measured, None
