"""From the last card that is shown at the showdown to the verdict. Modelled times."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.rules.games.schnapp import DECK, Rank
from schnapp_table.sim.actions import Lift, Put
from tests.benchmarks.latency import p95
from tests.benchmarks.players import about_to_deal, press

ROUNDS = 20  # for each figure; the last seat shows its cards together in half of them
TARGET = 700  # ms
FOUR = standard_build(4)
TABLES = {
    "4 seats": FOUR,
    "8 seats": standard_build(8),
    "one reader": replace(FOUR, readers=FOUR.readers[:1]),
}


def wait_for_the_verdict(config, seed):
    """The deal goes into people's hands, so every seat has to show. Every second pair has noise."""
    with about_to_deal(config, seed) as players:
        table, random, seats = players.table, players.random, players.seats
        cards = random.sample([card for card in DECK if card.rank is not Rank.ELEMENT], 27)
        hands = {seat: cards[3 * seat : 3 * seat + 3] for seat in seats}
        players.do([(0.1, Put(card, (slot,))) for card, slot in zip(cards, CENTRE, strict=False)])
        pushes = [step for seat in seats[1:] for step in press(seat, 0.7)]
        players.do(press(players.dealer) + press(1) + pushes)
        players.world.noise = 0.1 * (seed // 2 % 2)
        if len(config.readers) == 1:
            steps = []
            for seat, hand in hands.items():
                steps += [step for card in hand for step in _show(card, random)] + press(seat)
            del steps[-3:]  # the last card stays, and needs no press
        else:
            puts = [Put(card, (f"seat{seat}",)) for seat, hand in hands.items() for card in hand]
            apart = 3 if seed % 2 else 1
            pauses = [0.05] * len(puts)
            pauses[-3 : len(puts) - 3 + apart] = [random.uniform(0.3, 0.9) for _ in range(apart)]
            steps = list(zip(pauses, puts, strict=True))
        shown = players.plan(steps)
        table.run_until(shown)
        while not table.state.game.verdict:
            assert players.clock.now() < shown + 30, f"no verdict with seed {seed}"
            table.step()
        assert table.state.game.verdict.hands == {seat: set(hand) for seat, hand in hands.items()}
        return players.clock.now() - shown


def _show(card, random):
    return [(random.uniform(0.2, 0.4), Put(card, (CENTRE[0],))), (0.7, Lift(card))]


def rows():
    with ProcessPoolExecutor() as pool:
        for name, config in TABLES.items():
            ms = p95(list(pool.map(wait_for_the_verdict, [config] * ROUNDS, range(ROUNDS))))
            figure = f"last card shown to the verdict, p95, {name}"
            yield figure, f"{TARGET} ms", f"{ms} ms", ms <= TARGET
