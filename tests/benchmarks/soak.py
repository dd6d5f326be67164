"""Restless computer players on faulty tables play whole games; every verdict must be theirs."""

from itertools import count
from pathlib import Path

import click

from tests.scenarios.evening import Evening
from tests.scenarios.results import results


@click.command(help=__doc__)
@click.option("--rounds", default=2000, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--chips", is_flag=True, help="Through the chips and hubs, which is far slower.")
@click.option("--keep", type=Path, help="A folder for the scripts of games that went wrong.")
def main(rounds, first_seed, chips, keep):
    played = games = failed = 0
    for seed in count(first_seed):
        evening = Evening(seed)
        script, wanted = evening.table.script(), evening.events
        given = results(script, fast=not chips)
        games += 1
        played += len(wanted) - 1
        if given != wanted:
            failed += 1
            right = next(n for n in count() if given[n : n + 1] != wanted[n : n + 1])
            print(f"seed {seed}: a stall or a wrong verdict in round {right + 1}", flush=True)
            if keep:
                (keep / f"seed-{seed}.txt").write_text(script)
        if played >= rounds:
            break
    print(f"{played} rounds in {games} games; {failed} games with a stall or a wrong verdict")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
