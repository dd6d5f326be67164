"""From a hand to the next seat's LED. Modelled times."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from math import ceil

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.rules.games.schnapp import DECK, Rank
from schnapp_table.sim.actions import Button, Lift, Put
from tests.benchmarks.players import about_to_deal, press
from tests.hub.rig import two_hubs

ROUNDS = 5  # for each figure, with 20 swaps and 10 pushes in each
GIVE_UP = 3.0
NOISE = 0.1
TABLES = {"4 seats": standard_build(4), "8 seats": standard_build(8)}
ON_HUBS = "8 seats, the centre on a hub too"


class Round:
    """A round that never ends: nobody knocks, and without elements there is no Schnapp."""

    def __init__(self, players, on_pads):
        self._players, self._on_pads = players, on_pads
        cards = [card for card in DECK if card.rank is not Rank.ELEMENT]
        players.random.shuffle(cards)
        self._hands = {seat: [cards.pop() for _ in range(3)] for seat in players.seats}
        self._centre = cards[:3]
        self._mover = 1
        dealt = [(card, f"seat{seat}") for seat, hand in self._hands.items() for card in hand]
        laid = [*dealt, *zip(self._centre, CENTRE, strict=True)]
        players.do([(0.15, Put(card, (place,))) for card, place in laid] + press(players.dealer))
        if not on_pads:
            players.do([(0, Lift(card)) for card, _ in dealt])

    def swap(self):
        """One card, or now and then all three."""
        hand, centre, random = self._hands[self._mover], self._centre, self._players.random
        slots = range(3) if random.random() < 0.25 else [random.randrange(3)]
        actions = [Lift(cards[slot]) for cards in (hand, centre) for slot in slots]
        for slot in slots:
            hand[slot], centre[slot] = centre[slot], hand[slot]
        if self._on_pads:
            actions += [Put(hand[slot], (f"seat{self._mover}",)) for slot in slots]
        actions += [Put(centre[slot], (CENTRE[slot],)) for slot in slots]
        return self._move([(random.uniform(0.1, 0.4), action) for action in actions])

    def push(self):
        """With a worn contact, which opens for 20 ms in the middle of the hold."""
        down, up = Button(self._mover, down=True), Button(self._mover, down=False)
        first, second = (self._players.random.uniform(0.3, 0.45) for _ in range(2))
        return self._move([(0.5, down), (first, up), (0.02, down), (second, up)])

    def _move(self, steps):
        """The seconds from the last step to the next seat's LED."""
        table, clock = self._players.table, self._players.clock
        assert table.state.lit == {self._mover}, f"seat {self._mover} should be to move"
        self._mover = self._mover % len(self._hands) + 1
        done, lit = self._players.plan(steps), []

        def look():  # every millisecond, also in the middle of a poll
            if self._mover in table.leds or clock.now() > done + GIVE_UP:
                lit.append(clock.now())
            else:
                clock.at(clock.now() + 0.001, look)

        clock.at(done, look)
        while not lit:
            table.step()
        table.run_until(lit[0] + 0.5)
        return lit[0] - done


def p95(seconds):
    return round(1000 * sorted(seconds)[ceil(0.95 * len(seconds)) - 1])


def play_round(config, on_pads, noise, seed):
    """The times of its swaps, and of its pushes."""
    with about_to_deal(config, seed) as players:
        playing = Round(players, on_pads)
        players.world.noise = noise
        laid, released = [], []
        for _ in range(10):  # three turns, so that every seat comes to make both moves
            laid += [playing.swap(), playing.swap()]
            released.append(playing.push())
    return laid, released


def measure(config, noise, rounds=ROUNDS, play=play_round):
    """The p95 of swaps and of pushes, each as a pair: with hands held, and lying on the pads."""
    figures = []
    with ProcessPoolExecutor() as pool:
        for on_pads in (False, True):
            played = pool.map(partial(play, config, on_pads, noise), range(rounds))
            figures.append([p95([*chain(*times)]) for times in zip(*played, strict=True)])
    return zip(*figures, strict=True)


def row(figure, table, noise, target, times):
    figure += f", p95, {table}" + (f", {noise:.0%} noise" if noise else "")
    measured = "{} ms; {} ms with hands on the pads".format(*times)
    return figure, f"{target} ms", measured, max(times) <= target


def rows():
    for table, config in (*TABLES.items(), (ON_HUBS, two_hubs())):
        targets = (250, 300) if table == ON_HUBS else (170, 220)
        for noise, target in zip((0, NOISE), targets, strict=True):
            laid, released = measure(config, noise, ROUNDS // 2 if table == ON_HUBS else ROUNDS)
            yield row("last card laid to next LED", table, noise, target, laid)
            yield row("button released to next LED", table, noise, 50, released)
