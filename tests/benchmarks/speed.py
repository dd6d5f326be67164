"""How much faster than life `simulate` plays a script, in processor time."""

import time

from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import AFTERMATH, play
from tests.scenarios.scripts import GAMES

SCRIPTS = {
    "tidy-game": "3 seats",
    "bad-hardware": "4 seats, noise and faults",
    "eight-seats": "8 seats",
}


def times_real_time(name, fast):
    script = parse((GAMES / f"{name}.txt").read_text(encoding="utf-8"), name)
    began = time.process_time()
    events = play(script, fast=fast)
    spent = time.process_time() - began
    assert any(event["event"] == "verdict" for event in events)
    return (script.lines[-1][0] + AFTERMATH) / spent


def rows():
    for fast, how, target in ((False, "through the chips", 10), (True, "--fast", 200)):
        for name, table in SCRIPTS.items():
            speed = times_real_time(name, fast)
            yield (
                f"simulate {how}, {table}",
                f"{target} times",
                f"{speed:.0f} times",
                speed >= target,
            )
