"""Memory and processor time of the real `run`: `python -m tests.benchmarks.process [GAMES]`.

The games are played in real time, about ten seconds each. The fakes' calls to the rig stand in
for the system calls of spidev and lgpio; lgpio's own library and threads are not counted.
"""

import re
import sys
import time
from pathlib import Path

from schnapp_table.rules.game import Phase
from schnapp_table.sim.i2c import dark
from tests.process.evening import Evening
from tests.process.rig import Rig

WARM_UP = 2  # games, in which every screen has been drawn
WATCH = 5.0  # seconds


def megabytes(rig, field="VmRSS"):
    status = Path(f"/proc/{rig.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def processor_share(rig):
    def seconds():
        threads = Path(f"/proc/{rig.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    used, began = seconds(), time.monotonic()
    rig.wait(WATCH)
    return (seconds() - used) / (time.monotonic() - began)


def rows(games=3):
    with Rig() as rig:
        evening = Evening(rig, stakes=1)
        for _ in range(WARM_UP):
            evening.play_game()
        warm = megabytes(rig)
        for _ in range(games):
            evening.play_game()
        growth, peak = (megabytes(rig) - warm) / games, megabytes(rig, "VmHWM")
        while evening.game.phase is not Phase.PLAY:
            evening.move()
        waiting = processor_share(rig)
    with Rig() as rig:
        config = rig.folder / "config.toml"
        config.write_text("[times]\nsleep = 30\n")
        rig.start("--config", config)
        rig.wait(1)
        rig.until(lambda: rig.machine.oled.picture() == dark())
        asleep = processor_share(rig)
    return [
        ("resident memory of `run`, at its peak", "40 MB", f"{peak:.1f} MB"),
        (f"its growth per game, over {games} games", "under 1 MB", f"{growth:.3f} MB"),
        ("processor time of `run`, waiting for a move", "no spinning", f"{waiting:.1%} of a core"),
        ("processor time of `run`, asleep", "no spinning", f"{asleep:.1%} of a core"),
    ]


if __name__ == "__main__":
    for row in rows(*map(int, sys.argv[1:])):
        print(*row, sep=" | ")
