"""Kills the real process at random moments of play: `python -m tests.benchmarks.kills [COUNT]`.

It ends with a failed assertion if a restart lost something acknowledged, or paid a stake twice.
"""

import sys

from tests.process.evening import Evening
from tests.process.rig import Rig


def main(count=200):
    with Rig() as rig:
        evening = Evening(rig, kills=count)
        while evening.kills_left:
            evening.move()
        evening.move()
    print(f"{count} kills, {evening.verdicts} verdicts, {evening.games} whole games; nothing lost")
    for moment, kills in evening.kills.most_common():
        print(f"{kills:5} {moment}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
