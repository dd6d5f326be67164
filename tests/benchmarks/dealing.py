"""Which cards of a brisk deal reach the store. Modelled times."""

from collections import Counter
from itertools import cycle, islice

from schnapp_table.config.model import standard_build
from schnapp_table.rules import log
from schnapp_table.rules.cards import DECK
from schnapp_table.sim.actions import Lift, Put
from schnapp_table.table.inputs import CENTRE
from tests.benchmarks.players import about_to_deal, press
from tests.process.evening import stored

DEALT = 1000  # cards for each figure
RESTS, PASSES = 0.5, 0.099


def deal(config, noise):
    """How many resting cards were read at their seat, and how many passing ones counted.

    The deal never ends, and every reader is busy. Four cards lie in the centre, since three would
    start the round, and two stay on each pad. A third goes to one seat after another, and meanwhile
    one more slides over some pad. Before each lap, everyone holds their button to start afresh.
    """
    cards = iter(DECK)
    with about_to_deal(config) as players:
        random, pads = players.random, [f"seat{seat}" for seat in players.seats]
        places = (CENTRE[0], *CENTRE, *pads, *pads)
        players.do([(0.5, Put(next(cards), (place,))) for place in places])
        players.world.noise = noise
        # 13 is a prime, so that no card comes to the same seat twice in a row.
        resting, passing = list(islice(cards, 13)), list(cards)
        dealt = list(islice(zip(cycle(resting), cycle(players.seats)), DEALT))
        for (card, seat), stray in zip(dealt, cycle(passing)):
            if seat == players.seats[0]:
                players.table.run_until(players.clock.now() + 0.7)
                for holder in players.seats:
                    held_until = players.plan(press(holder, 1.0))
                players.table.run_until(held_until + 0.3)
            players.plan(visit(card, f"seat{seat}", random.uniform(0, 0.1), RESTS))
            players.plan(visit(stray, random.choice(pads), random.uniform(0, 0.4), PASSES))
            players.table.run_until(players.clock.now() + 0.4)
        players.do([])
        reads = [(e.card, e.seat) for e in stored(players.state) if isinstance(e, log.Read)]
    return (Counter(dealt) & Counter(reads)).total(), sum(card in passing for card, _ in reads)


def visit(card, place, after, stay):
    return [(after, Put(card, (place,))), (stay, Lift(card))]


def rows():
    passes = []
    for seats in (4, 8):
        for noise, share, target in ((0, 1, "always"), (0.1, 0.995, "99.5%")):
            read, counted = deal(standard_build(seats), noise)
            passes.append(counted)
            figure = f"a card that rests {RESTS} s in the deal is read, {seats} seats"
            figure += ", 10% noise" if noise else ""
            yield figure, target, f"{read:,} of {DEALT:,}", read >= share * DEALT
    measured = f"{sum(passes)} of {len(passes) * DEALT:,}"
    yield f"a card that passes in {PASSES} s counts", "never", measured, not any(passes)
