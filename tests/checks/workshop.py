"""A simulated table on a healthy Pi, and a builder who does what each prompt says."""

import re
from dataclasses import replace
from functools import partial
from itertools import count

from schnapp_table.checks.doctor import examine
from schnapp_table.checks.findings import Grade
from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import PlainScreen, PublicState
from schnapp_table.present.oled.pictures import draw
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Button, Lift, Put
from schnapp_table.sim.machine import SimMachine
from schnapp_table.sim.world import World
from tests.install.scratch import ScratchPi

TWO = standard_build(2)
CARDS = DECK[:3]


def rewired(config, kind, pin, **changes):
    """`rewired(TWO, "seats", "led", seat1=23)`: seat 1's LED is really on GPIO 23."""
    parts = []
    for part in getattr(config, kind):
        name = part.name if kind == "readers" else f"seat{part.number}"
        parts.append(replace(part, **{pin: changes.get(name, getattr(part, pin))}))
    return replace(config, **{kind: tuple(parts)})


class Builder:
    """Knows only the prompts, and what can be seen and heard at the table."""

    def __init__(self, world, machine, language="en"):
        self.world, self.machine = world, machine
        self.picture = draw(
            PublicState(overlay=PlainScreen.TEST_PICTURE, options=Options(language))
        ).tobytes()
        self.prompts = []
        self.hand = 1  # the button for answers
        self.place = None

    def follow(self, prompt):
        self.prompts.append(prompt)
        if seat := re.search(r"LED (?:at seat|an Platz) (\d)", prompt):
            self.answer(lambda: self.machine.leds == {int(seat[1])}, seat=int(seat[1]))
        elif re.search("beep|Piept", prompt):
            self.answer(lambda: self.machine.buzzing, after=0.7)
        elif re.search("picture|Bild", prompt):
            self.answer(lambda: self.machine.oled.picture().tobytes() == self.picture, after=6.5)
        elif place := re.search(r"(?:one on|eine auf) (\w+) (\d)", prompt):
            self.place = ("seat" if place[1] in ("seat", "Platz") else "centre") + place[2]
            for card in CARDS:
                self.later(0.1, Lift(card))
            self.later(0.9, Put(CARDS[0], (self.place,)))
        elif re.search("second|zweite", prompt):
            self.later(0.1, Put(CARDS[1], (self.place,)))
        elif re.search("third|dritte", prompt):
            self.later(0.1, Put(CARDS[2], (self.place,)))
        else:
            self.answer(lambda: True)
        if re.search("Nothing happens|Nichts passiert", prompt):
            self.at(2.5, partial(self.press_if_nothing_happened, len(self.prompts)))

    def press_if_nothing_happened(self, prompts):
        if len(self.prompts) == prompts:
            self.press(self.hand, 0.1)

    def answer(self, yes, seat=None, after=0.3):
        self.at(after, lambda: self.press(seat or self.hand, 0.1 if yes() else 0.8))

    def press(self, seat, seconds):
        if seat not in self.world.down:  # a stuck one stays stuck
            self.world.apply(Button(seat, down=True))
            self.later(seconds, Button(seat, down=False))

    def later(self, seconds, action):
        self.at(seconds, partial(self.world.apply, action))

    def at(self, seconds, happen):
        self.world.clock.at(self.world.clock.now() + seconds, happen)


def healthy_pi(root):
    pi = ScratchPi.fresh(root)
    pi.put("/dev/spidev0.0")
    pi.put("/dev/i2c-1")
    pi.put("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
    pi.answers = {
        "id --groups --name schnapp-table": "schnapp-table dialout spi i2c gpio",
        "vcgencmd get_throttled": "throttled=0x0",
    }
    return pi


class Workshop:
    def __init__(self, root, config=TWO, wiring=None, world=None):
        self.config, self.world = config, world or World()
        self.machine = SimMachine(self.world, wiring or config)
        self.pi = healthy_pi(root)
        self.state = root / "state"
        self.builder = Builder(self.world, self.machine)

    def flip_bits(self, reader):
        """Now and then, as a long cable does."""
        chip, received = self.machine.bus.chips[reader], count()
        clean = chip.transfer
        chip.transfer = lambda *sent: [b ^ (next(received) % 23 == 0) for b in clean(*sent)]

    def guided_checks(self):
        return self.doctor(self.builder.follow)

    def doctor(self, prompt=None):
        self.findings = list(examine(self.config, self.state, self.pi, self.machine, prompt))
        return trouble(self.findings)


def trouble(findings):
    return [
        f"{f.grade.value} {f.part}: {f.says} {f.advice}" for f in findings if f.grade != Grade.OK
    ]


def expect(found, *patterns):
    assert len(found) == len(patterns), found
    for line, pattern in zip(found, patterns, strict=True):
        assert re.search(pattern, line), line
