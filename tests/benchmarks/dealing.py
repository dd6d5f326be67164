"""Which cards of a brisk deal reach the proof. Modelled times."""

from collections import Counter
from itertools import cycle, islice, product
from unittest.mock import patch

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.readings import Read
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Lift, Put
from tests.benchmarks.players import about_to_deal

DEALT = 1000  # cards for each figure
RESTS, PASSES = 0.5, 0.099


def deal(config, noise, is_busy):
    """How many resting cards were read at their seat, and how many passing ones counted.

    The deal never ends. A card goes to one seat after another, and meanwhile one more slides over
    some pad. If the readers are busy, two cards stay on each pad, and four lie in the centre, since
    three would start the round.
    """
    cards = iter(DECK)
    spy = patch.object(Proof, "take", autospec=True, side_effect=Proof.take)
    with about_to_deal(config) as players, spy as take:
        random, pads = players.random, [f"seat{seat}" for seat in players.seats]
        places = (CENTRE[0], *CENTRE, *pads, *pads) if is_busy else ()
        players.do([(0.5, Put(next(cards), (place,))) for place in places])
        players.world.noise = noise
        # 13 is a prime, so that no card comes to the same seat twice in a row.
        resting, passing = list(islice(cards, 13)), list(cards)
        dealt = list(islice(zip(cycle(resting), cycle(players.seats)), DEALT))
        for (card, seat), stray in zip(dealt, cycle(passing)):
            players.plan(visit(card, f"seat{seat}", random.uniform(0, 0.1), RESTS))
            players.plan(visit(stray, random.choice(pads), random.uniform(0, 0.4), PASSES))
            players.table.run_until(players.clock.now() + 0.4)
        players.do([])
    readings = {call.args[1] for call in take.call_args_list if isinstance(call.args[1], Read)}
    reads = [(read.card, read.place) for read in readings]
    return (Counter(dealt) & Counter(reads)).total(), sum(card in passing for card, _ in reads)


def visit(card, place, after, stay):
    return [(after, Put(card, (place,))), (stay, Lift(card))]


def rows():
    passes = []
    for is_busy, seats in product((False, True), (4, 8)):
        for noise, share, target in ((0, 1, "always"), (0.1, 0.995, "99.5%")):
            read, counted = deal(standard_build(seats), noise, is_busy)
            passes.append(counted)
            figure = f"a card that rests {RESTS} s in the deal is read, {seats} seats"
            figure += ", on two others" * is_busy + ", 10% noise" * bool(noise)
            yield figure, target, f"{read:,} of {DEALT:,}", read >= share * DEALT
    measured = f"{sum(passes)} of {len(passes) * DEALT:,}"
    yield f"a card that passes in {PASSES} s counts", "never", measured, not any(passes)
