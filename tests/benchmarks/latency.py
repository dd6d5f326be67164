"""From a hand to the next seat's LED, through the whole product. Modelled times."""

from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from schnapp_table.config.model import standard_build
from schnapp_table.referee.inputs import CENTRE
from schnapp_table.rules.cards import DECK
from schnapp_table.sim.actions import Button, Lift, Put
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import World

SWAPS = 200  # for each figure, with a push after every other one
GIVE_UP = 3.0


class Round:
    """A round that never ends: nobody knocks, and without elements there is no Schnapp."""

    def __init__(self, table, seats, on_pads):
        self.table, self.world, self.clock = table, table.world, table.world.clock
        self.seats, self.on_pads = seats, on_pads
        self.random = Random(seats)
        cards = [card for card in DECK if "element" not in str(card)]
        self.random.shuffle(cards)
        self.hands = {seat: [cards.pop() for _ in range(3)] for seat in range(1, seats + 1)}
        self.centre = cards[:3]
        self.mover = 1
        self._deal()

    def swap(self):
        """One card, or now and then all three. Returns the time from the last one to the LED."""
        hand, random = self.hands[self.mover], self.random
        slots = range(3) if random.random() < 0.25 else [random.randrange(3)]
        steps = [Lift(cards[slot]) for cards in (hand, self.centre) for slot in slots]
        for slot in slots:
            hand[slot], self.centre[slot] = self.centre[slot], hand[slot]
        if self.on_pads:
            steps += [Put(hand[slot], (f"seat{self.mover}",)) for slot in slots]
        steps += [Put(self.centre[slot], (CENTRE[slot],)) for slot in slots]
        return self._move([(random.uniform(0.1, 0.4), step) for step in steps])

    def push(self):
        return self._move(self._press(self.mover, self.random.uniform(0.7, 1.0)))

    def _deal(self):
        steps = [step for seat in self.hands for step in self._press(seat)]
        steps += self._press(self.seats, 1.0) + self._press(self.seats)
        for seat, hand in self.hands.items():
            steps += [(0.5, Put(card, (f"seat{seat}",))) for card in hand]
        steps += [(0.5, Put(card, (slot,))) for card, slot in zip(self.centre, CENTRE, strict=True)]
        steps += self._press(self.seats)
        if not self.on_pads:
            steps += [(0.1, Lift(card)) for hand in self.hands.values() for card in hand]
        self.table.run_until(self._plan(steps) + 3)

    def _press(self, seat, length=0.1):
        return [(1.0, Button(seat, down=True)), (length, Button(seat, down=False))]

    def _plan(self, steps):
        time = self.clock.now()
        for pause, action in steps:
            time += pause
            self.clock.at(time, partial(self.world.apply, action))
        return time

    def _move(self, steps):
        assert self.table.leds == {self.mover}, f"seat {self.mover} should be to move"
        self.mover = self.mover % self.seats + 1
        done, lit = self._plan(steps), []

        def look():  # every millisecond, also in the middle of a poll
            if self.mover in self.table.leds or self.clock.now() > done + GIVE_UP:
                lit.append(self.clock.now())
            else:
                self.clock.at(self.clock.now() + 0.001, look)

        self.clock.at(done, look)
        while not lit:
            self.table.step()
        self.table.run_until(lit[0] + 0.5)
        return lit[0] - done


def p95(seconds):
    return round(1000 * sorted(seconds)[ceil(0.95 * len(seconds)) - 1])


def measure(seats, on_pads, noise, swaps=SWAPS):
    """The p95 in ms of swaps, and of pushes."""
    with (
        TemporaryDirectory() as state,
        SimTable(standard_build(seats), World(seed=seats), Path(state)) as table,
    ):
        playing = Round(table, seats, on_pads)
        table.world.noise = noise
        laid, released = [], []
        for number in range(swaps):
            laid.append(playing.swap())
            if number % 2:
                released.append(playing.push())
    return p95(laid), p95(released)


def rows():
    for seats in (4, 8):
        pushes = {}
        for noise, target in ((0, 250), (0.1, 300)):
            noisy = ", 10% noise" if noise else ""
            held, lying = (measure(seats, on_pads, noise) for on_pads in (False, True))
            pushes[noisy] = held[1], lying[1]
            yield _row(f"last card laid{{}}, {seats} seats{noisy}", target, held[0], lying[0])
        for noisy, times in pushes.items():
            yield _row(f"button released{{}}, {seats} seats{noisy}", 50, *times)


def _row(figure, target, held, lying):
    measured = f"{held} ms; {lying} ms with hands on the pads"
    return figure.format(" to next LED, p95"), f"{target} ms", measured, max(held, lying) <= target
