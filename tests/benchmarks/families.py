"""What a round costs a family in presses and in waiting, on each kind of reader. Modelled times.

The readers are simulated without their chips, as by `simulate --fast`.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.commands import Join, Start
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import StackLimit, World
from tests.benchmarks.__main__ import report
from tests.benchmarks.family import Eyes, Round

GAMES, ROUNDS = 15, 3  # nobody can be out before the third verdict
WEAK = [StackLimit(most, nearest) for most, nearest in product((1, 2), (False, True))]
# Each with its readers' limit, and its targets in presses and seconds.
TABLES = {"ideal readers": (None, 1.5, 4), **{f"stack-limit {w}": (w, 2.0, 7) for w in WEAK}}


def players_in(seed):
    return 3 + seed % 3


def play(seed, stack_limit, starter=False):
    """The first rounds of a game. A round that goes wrong is its last."""
    seats, eyes, outcomes = players_in(seed), Eyes(), []
    config = standard_build(seats)
    config = replace(config, readers=config.readers[:1]) if starter else config
    with (
        TemporaryDirectory() as state,
        SimTable(
            config, World(seed, stack_limit), Path(state), fast=True, presenters=[eyes]
        ) as table,
    ):
        for command in (*map(Join, range(1, seats + 1)), Start(seats)):
            table.command(command)
        table.run_until(5)
        while len(outcomes) < ROUNDS and all(outcome.is_right for outcome in outcomes):
            outcomes.append(Round(table, eyes, Random(f"{seed} {len(outcomes)}")).play())
    return outcomes


def rows(first_seed=0, games=GAMES):
    seeds = range(first_seed, first_seed + games)
    with ProcessPoolExecutor() as pool:

        def played(*table):
            results = pool.map(play, seeds, *([given] * games for given in table))
            return [(s, one) for s, game in zip(seeds, results, strict=True) for one in game]

        for name, (stack_limit, most_presses, longest) in TABLES.items():
            rounds = played(stack_limit)
            yield _verdicts(name, rounds)
            presses = mean(one.presses for _, one in rounds)
            figure = f"presses a round, {name}"
            yield figure, most_presses, f"{presses:.2f}", presses <= most_presses
            wait = median(one.wait for _, one in rounds)
            figure = f"last move to the verdict, median, {name}"
            yield figure, f"{longest} s", f"{wait:.1f} s", wait <= longest

        rounds = played(WEAK[0], True)
        yield _verdicts("one reader", rounds)
        extra = mean(max(0, one.presses - 1 - players_in(seed)) for seed, one in rounds)
        figure = "presses a round beyond the knock and one for each hand, one reader"
        yield figure, 0, f"{extra:.2f}", extra == 0
        questions = mean(len(one.questions) for _, one in rounds)
        yield "questions a round, one reader", 0, f"{questions:.2f}", questions == 0


def _verdicts(name, rounds):
    wrong = [seed for seed, one in rounds if not one.is_right]
    measured = f"{len(rounds) - len(wrong)} of {len(rounds)}" + f"; not in seeds {wrong}" * bool(
        wrong
    )
    return f"right verdicts, {name}", "all", measured, not wrong


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=GAMES, help="for each kind of table")
    sys.exit(report(rows(**vars(parser.parse_args()))))
