"""Processor time of the real `run` while it waits for a move, beside that of release 3bb8b65.

Both run on this computer with spidev, lgpio and smbus2 faked. They run at the same time,
so that whatever else the computer is doing slows both alike.
"""

import subprocess
import sys
import tarfile
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.rules.cards import DECK, Rank
from schnapp_table.sim.actions import Lift, Put
from tests.process.rig import EDGE, Rig

ROOT = Path(__file__).parents[2]
RELEASE = "3bb8b65"
WATCH = 20.0  # seconds
CARDS = [card for card in DECK if card.rank is not Rank.ELEMENT][::2]
HANDS = {f"seat{seat}": CARDS[seat:13:4][:3] for seat in range(1, 5)}


def start_a_round(rig, source):
    """Four players, and only the presses that every release knows. `source` is a checkout."""
    program = [sys.executable, "-P", "-m", "schnapp_table"]
    rig.environment["PYTHONPATH"] = f"{EDGE}:{source}"
    rig.command = [*program, "run", "--state", rig.state]
    rmtree(rig.state)  # each makes its store in its own format
    deck = rig.folder / "deck.csv"
    deck.write_text("".join(f"{card},{uid.hex(':')}\n" for card, uid in rig.world.deck.items()))
    enrol = [*program, "deck", "import", deck, "--state", rig.state]
    subprocess.run(enrol, env=rig.environment, check=True, capture_output=True)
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


def shares(source):
    """With the hands held, and with them on the pads."""
    with Rig() as rig:
        start_a_round(rig, source)
        return [processor_share(rig, on_pads) for on_pads in (False, True)]


def rows():
    with TemporaryDirectory() as release, ProcessPoolExecutor(2) as pool:
        archive = ["git", "-C", ROOT, "archive", RELEASE, "schnapp_table"]
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(archive))) as files:
            files.extractall(release)
        both = list(pool.map(shares, (ROOT, release)))
    for where, ours, theirs in zip(("held", "on the pads"), *both, strict=True):
        yield (
            f"processor time of `run` waiting for a move, hands {where}",
            f"half of {RELEASE}'s",
            f"{ours / theirs:.2f} of it: {ours:.1%} of a core against {theirs:.1%}",
            ours <= theirs / 2,
        )
