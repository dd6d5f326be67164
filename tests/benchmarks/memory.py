"""Memory of the real `run` over 200 games, with every line spoken and a companion connected.

The process runs on this computer in real time, with spidev, lgpio, smbus2 and aplay faked.
A round of 3,000 swaps would take too long like that, so `simulate` plays it and `run` resumes it.
"""

import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.memory import NewDeck
from schnapp_table.rules.steps import replay
from schnapp_table.sim.actions import Put
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store.store import Store
from tests.process.evening import Evening, stored
from tests.process.rig import Rig

FIRST, LAST = 20, 200  # games
LEVEL = 1000  # bytes a game
SHORT, LONG = 300, 3000  # swaps in one round
LINEAR = 6000  # bytes a swap, with the script's own two lines


def long_round(swaps):
    """Two players swap one card each, for ever."""
    hands = {1: "feuer-made erde-maus luft-wiesel", 2: "wasser-fee erde-made luft-maus"}
    lines = ["seats 2", "1 join 1", "1 join 2", "2 start 2"]
    lines += [f"4 put {card} seat{seat}" for seat, hand in hands.items() for card in hand.split()]
    lines += [f"6 lift {card}" for hand in hands.values() for card in hand.split()]
    pile = ["luft-fuchs", "erde-pulp", "wasser-habicht"]
    lines += [f"7 put {card} {slot}" for card, slot in zip(pile, CENTRE, strict=True)]
    spare = ["feuer-made", "wasser-fee"]
    for number in range(swaps):
        time, mover, slot = 12 + 4 * number, number % 2, number % 3
        lines += [f"{time} lift {pile[slot]}", f"{time + 0.5} put {spare[mover]} {CENTRE[slot]}"]
        pile[slot], spare[mover] = spare[mover], pile[slot]
    return "\n".join(lines)


def after_swaps(swaps):
    """The peak of `simulate` as it plays the round, and of `run` as it resumes it, in MB."""
    with Rig() as rig:
        (script := rig.folder / "round.txt").write_text(long_round(swaps))
        command = [sys.executable, "-m", "schnapp_table", "simulate", "--fast", "--json"]
        command += ["--state", rig.state, script]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as simulate:
            told = sum(json.loads(line)["event"] == "swap" for line in simulate.stdout)
            playing = os.wait4(simulate.pid, 0)[2].ru_maxrss * 1024 / 1e6
        assert told == swaps, told
        for card, slot in zip(replay(stored(rig.state)).pile, CENTRE, strict=True):
            rig.world.apply(Put(card, (slot,)))
        rig.start()
        rig.until(lambda: "to move" in rig.output)
        return playing, rig.megabytes("VmHWM")


def long_round_rows():
    (short, _), (long, resumed) = after_swaps(SHORT), after_swaps(LONG)
    growth = 1e6 * (long - short) / (LONG - SHORT)
    yield (
        f"`simulate` after a round of {SHORT} swaps, and of {LONG:,}",
        f"linear: under {LINEAR // 1000} kB a swap",
        f"{short:.1f} and {long:.1f} MB: {growth / 1000:.1f} kB a swap",
        growth < LINEAR,
    )
    yield f"`run` as it resumes after {LONG:,} swaps", "", f"{resumed:.1f} MB", None


@contextmanager
def companion(rig):
    command = [sys.executable, "-m", "schnapp_table", "companion", "--host", "127.0.0.1"]
    command += [
        "--port",
        "0",
        "--socket",
        rig.folder / "table.sock",
        "--state",
        rig.folder / "pair",
    ]
    log = rig.folder / "companion.log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output) as process:
        try:
            rig.until(lambda: "Connected to the table" in log.read_text())
            yield
            assert log.read_text().endswith("Connected to the table\n"), log.read_text()
        finally:
            process.terminate()


def rows():
    yield from long_round_rows()
    with Rig() as rig:
        with closing(Store(rig.state)) as store:
            store.write([NewDeck(rig.world.deck | tagged_deck(0, "schwimmen"))])
        couple, resident = Evening(rig, stakes=1, settings='voice = "all"'), {}
        with companion(rig):
            for game in range(1, LAST + 1):
                couple.play_game()
                resident[game] = rig.megabytes("VmRSS")
                if game % FIRST == 0:
                    print(f"game {game}: {resident[game]:.2f} MB", file=sys.stderr)
        peak = rig.megabytes("VmHWM")
        assert "The voice is not as it should be" not in rig.output, "this needs espeak-ng"
    yield "resident memory of `run`, at its peak", "40 MB", f"{peak:.1f} MB", peak <= 40
    growth = 1e6 * (resident[LAST] - resident[FIRST]) / (LAST - FIRST)
    yield (
        f"the same after game {FIRST} and game {LAST}",
        f"level: under {LEVEL // 1000} kB a game",
        f"{resident[FIRST]:.2f} and {resident[LAST]:.2f} MB: {growth / 1000:.1f} kB a game",
        growth < LEVEL,
    )
