"""`make bench`: prints the figures of docs/testing.md, and fails if a row misses its target.

`python -m tests.benchmarks latency speed` prints only those parts.
"""

import sys
from importlib import import_module

PARTS = (
    "polls",
    "latency",
    "showdown",
    "families",
    "slow",
    "dealing",
    "waiting",
    "speed",
    "memory",
)
HOLDS = {True: "yes", False: "NO", None: ""}  # None: the row is only for comparison


def main(parts):
    if unknown := set(parts) - set(PARTS):
        print(f"No benchmark {min(unknown)!r}: choose from {', '.join(PARTS)}.", file=sys.stderr)
        return 2
    return report(row for part in parts for row in import_module(f"tests.benchmarks.{part}").rows())


def report(rows):
    """Prints the table, and gives the exit status."""
    print("| figure | target | measured | holds |\n| --- | --- | --- | --- |")
    missed = False
    for figure, target, measured, holds in rows:
        print(f"| {figure} | {target} | {measured} | {HOLDS[holds]} |", flush=True)
        missed |= holds is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or PARTS))
