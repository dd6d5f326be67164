"""Start-up, from opening the store to the first pass of the loop, as history grows."""

import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from schnapp_table.config.model import Config
from schnapp_table.datatypes.memory import NewDeck
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import World
from schnapp_table.store.recorder import Recording
from schnapp_table.store.store import Store
from tests.store.logs import ROUNDS_A_GAME, START, WHOLE_GAME, deal

NOTES = Recording("123.456 on wasser-schlange centre1\n" * 3)  # as with each write in play


def fill(folder, rounds):
    with closing(Store(folder)) as store:
        store.write([NewDeck(World().deck)])
        for _ in range(0, rounds, ROUNDS_A_GAME):
            store.write([*WHOLE_GAME, *[NOTES] * len(WHOLE_GAME)])
        store.write([*START, *deal()])


def start_up(folder):
    began = time.process_time()
    with SimTable(Config(), World(), folder, fast=True, enrolled=False) as table:
        table.step()
        return time.process_time() - began


@click.command(help=__doc__)
@click.option("--rounds", default=10_000, show_default=True)
def main(rounds):
    print("rounds stored   store   start-up (processor time, median of 21)")
    for count in (0, rounds // 10, rounds):
        with TemporaryDirectory() as name:
            fill(Path(name), count)
            size = (Path(name) / "table.db").stat().st_size
            seconds = median(start_up(Path(name)) for _ in range(21))
            print(f"{count:13,} {size / 1e6:5.1f} MB {seconds * 1000:6.1f} ms")


if __name__ == "__main__":
    main()
