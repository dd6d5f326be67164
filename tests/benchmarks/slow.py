"""Swaps and whole games under the second cost model, which also charges for our own Python."""

from concurrent.futures import ProcessPoolExecutor

from tests.benchmarks import latency
from tests.benchmarks.slow_model import slow_processors
from tests.scenarios.scripts import SCRIPTS, check_verdicts

ROUNDS = 2  # counting lines makes the simulator several times slower


def play_round(*arguments):
    with slow_processors():
        return latency.play_round(*arguments)


def keeps_its_verdicts(script):
    with slow_processors():
        try:
            check_verdicts(script, fast=False)
        except AssertionError:
            return False
    return True


def rows():
    for table, config in latency.TABLES.items():
        for noise in (0, latency.NOISE):
            laid, _ = latency.measure(config, noise, ROUNDS, play_round)
            yield latency.row("second model: last card laid to next LED", table, noise, 250, laid)
    with ProcessPoolExecutor() as pool:
        kept = pool.map(keeps_its_verdicts, SCRIPTS)
        lost = [script.stem for script, keeps in zip(SCRIPTS, kept, strict=True) if not keeps]
    measured = f"{len(SCRIPTS) - len(lost)} of {len(SCRIPTS)}"
    measured += f"; not {', '.join(lost)}" if lost else ""
    yield "second model: scenario scripts that keep their verdicts", "all", measured, not lost
