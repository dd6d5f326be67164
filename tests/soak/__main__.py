"""Families with every habit play at faulty tables, and keep their own books.

A failure ends its evening. The first few are cut down to the habits that they need, and printed
with the command that plays them again. An evening that is played alone prints its table script.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import click

from tests.soak.evening import ROUNDS, play_evening
from tests.soak.habits import GROUPS, HABITS, few, mix
from tests.soak.summary import Summary, describe, fewest_habits


def _habit_names(context, option, text):
    if text is None:
        return None
    names = set()
    for word in set(text.split(",")) - {"none"}:
        if word not in GROUPS and word not in HABITS:
            raise click.BadParameter(f"{word!r} is no habit and no group; see --list")
        names.update(GROUPS.get(word, [word]))
    return frozenset(names)


def _evening(seed, only, without, rig, often):
    habits = (few if often else mix)(seed) if only is None else only
    return play_evening(seed, habits - (without or set()), rig, often=often)


@click.command(help=__doc__)
@click.option("--rounds", default=2000, show_default=True, help="Whole evenings, up to so many.")
@click.option("--first-seed", default=0, show_default=True)
@click.option("--only", callback=_habit_names, help="Just these habits or groups: a,b or none.")
@click.option("--without", callback=_habit_names, help="Never these habits or groups.")
@click.option("--often", is_flag=True, help="Few habits, each shown up to three times as often.")
@click.option("--whole", is_flag=True, help="With the service, the store and the presenters.")
@click.option("--chips", is_flag=True, help="With those and the chips, which is far slower.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True)
@click.option("--explain", default=5, show_default=True, help="So many failures are cut down.")
@click.option("--keep", type=Path, help="A folder for the scripts of failures.")
@click.option("--list", "only_list", is_flag=True, help="Print the habits and limits.")
def main(rounds, first_seed, only, without, often, whole, chips, jobs, explain, keep, only_list):
    if only_list:
        for group, habits in GROUPS.items():
            print(group, *(f"  {name:20} {text}" for name, (_, text) in habits.items()), sep="\n")
        return
    rig = "chips" if chips else "whole" if whole else "lean"
    summary, seeds = Summary(), count(first_seed)
    play = partial(_evening, only=only, without=without, rig=rig, often=often)
    with ProcessPoolExecutor(jobs) as pool:
        while summary.played < rounds:
            batch = islice(seeds, -((summary.played - rounds) // ROUNDS))
            for report in (pool.map if jobs > 1 else map)(play, batch):
                summary.add(report)
    if summary.evenings == 1 and report.failure:
        print(report.script)
    for number, report in enumerate(summary.failed):
        if number < explain:
            if summary.evenings > 1:
                report = fewest_habits(report, partial(play_evening, rig=rig, often=often))
            print(describe(report, rig) + " --often" * often, flush=True)
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            (keep / f"seed-{report.seed}.txt").write_text(report.script, encoding="utf-8")
    print(*summary.lines(), sep="\n")
    raise SystemExit(bool(summary.failed))


if __name__ == "__main__":
    main()
