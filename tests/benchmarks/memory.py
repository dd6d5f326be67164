"""Memory of the real `run` over a long evening: `python -m tests.benchmarks.memory [GAMES]`."""

import sys

from tests.process.evening import Evening
from tests.process.rig import Rig


def main(games=100):
    print("games  resident      peak")
    with Rig() as rig:
        evening = Evening(rig, stakes=1)
        for game in range(1, games + 1):
            evening.play_game()
            if game == 1 or game % 10 == 0 or game == games:
                now, peak = rig.megabytes("VmRSS"), rig.megabytes("VmHWM")
                print(f"{game:5} {now:6.2f} MB {peak:6.2f} MB", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
