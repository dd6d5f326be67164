"""The table that a family sits down at."""

from dataclasses import replace

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.sim.scripts.language import parse


def build_table(dice, seed, habits):
    """Returns the header of its script, that header as parsed, and the seats that are taken."""
    players = dice.choice((2, 2, 3, 3, 3, 4, 4, 4, 5, 6, 7, 8))
    seats = dice.randint(players, min(8, players + 2))
    taken = sorted(dice.sample(range(1, seats + 1), players))
    places = [*CENTRE, *(f"seat{seat}" for seat in range(1, seats + 1))]
    some = sorted(dice.sample(places, dice.randint(2, len(places) - 1)))
    stack_limit = f"{dice.choice((1, 2))} {dice.choice(('silent', 'nearest'))}"
    stakes = dice.choice((1, 1, 2, 4))
    header = [f"seats {seats}", f"seed {seed}"]
    if "weak-readers" in habits:
        header.append(f"stack-limit {stack_limit}")
    if "push-buttons" in habits:
        header.append("push-buttons yes")
    if "house-rules" in habits:
        header += [f"stakes {stakes}", f"ante {dice.randint(0, 1)}"]
        header.append(f"first-lap-knock {dice.choice(('yes', 'no'))}")
    if "schwimmen" in habits:
        header.append("game schwimmen")
    if "other-scoring" in habits:
        header += ["pairs two-cards", f"ties {dice.choice(('all-pay', 'by-suit', 'by-suit'))}"]
        header.append(f"feuer {dice.choice(('all-pay', 'lowest-pays', 'lowest-pays', 'off'))}")
    script = parse("\n".join(header), "the soak's table")
    if "one-reader" in habits:
        places = ["centre1"]
        header.append("readers one")
    elif "some-readers" in habits:
        places = some
        header.append(f"readers {' '.join(some)}")
    readers = tuple(reader for reader in script.config.readers if reader.name in places)
    return header, replace(script, config=replace(script.config, readers=readers)), taken
