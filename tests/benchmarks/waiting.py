"""Processor time of the real `run` while it waits for a move, with spidev, lgpio and smbus2 faked.

It needs a quiet computer: on a busy one the service gets less time than it asks for.
"""

import time
from pathlib import Path

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.rules.games.schnapp import DECK, Rank
from schnapp_table.sim.actions import Lift, Put
from tests.process.rig import Rig

WATCH = 20.0  # seconds
CARDS = [card for card in DECK if card.rank is not Rank.ELEMENT][::2]
HANDS = {f"seat{seat}": CARDS[seat:13:4][:3] for seat in range(1, 5)}


def start_a_round(rig):
    rig.start()
    rig.wait(1)
    for seat, seconds in ((1, 0.1), (2, 0.1), (3, 0.1), (4, 0.1), (4, 1.0), (4, 0.1)):
        rig.press(seat, seconds)
        rig.wait(1)
    for place, cards in (*HANDS.items(), *zip(CENTRE, zip(CARDS[13:]), strict=False)):
        for card in cards:
            rig.world.apply(Put(card, (place,)))
            rig.wait(0.5)
    rig.wait(1)
    rig.press(4, 0.1)
    rig.until(lambda: "seat 1 to move" in rig.output)


def processor_share(rig, on_pads):
    def seconds():
        threads = Path(f"/proc/{rig.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    for place, cards in HANDS.items():
        for card in cards:
            rig.world.apply(Put(card, (place,)) if on_pads else Lift(card))
    rig.wait(3)
    used, began = seconds(), time.monotonic()
    rig.wait(WATCH)
    return (seconds() - used) / (time.monotonic() - began)


def rows():
    with Rig() as rig:
        start_a_round(rig)
        for on_pads, where in ((False, "held"), (True, "on the pads")):
            figure = f"processor time of `run` waiting for a move, hands {where}"
            yield figure, "", f"{processor_share(rig, on_pads):.1%} of a core", None
