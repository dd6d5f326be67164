"""Memory and processor time of the real `run`.

The process runs on this computer with spidev, lgpio and smbus2 faked, and plays one-round games
in real time. Memory is VmHWM and VmRSS; processor time is that of all threads over five seconds.
Each call of a fake is a message on a socket, which stands in for its system call. lgpio's own
library and its polling thread are not counted.
"""

import time
from pathlib import Path

from schnapp_table.rules.game import Phase
from schnapp_table.sim.i2c import dark
from tests.process.evening import Evening
from tests.process.rig import Rig

WARM_UP = 2  # games, in which every screen has been drawn
GAMES = 3
WATCH = 5.0  # seconds
SPIN = 0.3  # of a core: a loop that takes more is not sleeping


def processor_share(rig):
    def seconds():
        threads = Path(f"/proc/{rig.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    used, began = seconds(), time.monotonic()
    rig.wait(WATCH)
    return (seconds() - used) / (time.monotonic() - began)


def rows():
    with Rig() as rig:
        evening = Evening(rig, stakes=1)
        for _ in range(WARM_UP):
            evening.play_game()
        warm = rig.megabytes("VmRSS")
        for _ in range(GAMES):
            evening.play_game()
        growth, peak = (rig.megabytes("VmRSS") - warm) / GAMES, rig.megabytes("VmHWM")
        while evening.game.phase is not Phase.PLAY:
            evening.move()
        waiting = processor_share(rig)
    with Rig() as rig:
        config = rig.folder / "config.toml"
        config.write_text("[times]\nmenu = 5\nsleep = 10\n")
        rig.start("--config", config)
        rig.wait(1)
        rig.until(lambda: rig.machine.oled.picture() == dark())
        asleep = processor_share(rig)
    return [
        ("resident memory of `run`, at its peak", "40 MB", f"{peak:.1f} MB", peak <= 40),
        (f"its growth per game, over {GAMES} games", "under 1 MB", f"{growth:.3f} MB", growth < 1),
        *(
            (f"processor time of `run` {when}", "no spin", f"{share:.1%} of a core", share < SPIN)
            for when, share in (("waiting for a move", waiting), ("asleep", asleep))
        ),
    ]
