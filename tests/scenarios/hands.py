"""The hands of restless people. Each gesture becomes lines of a table script, a little uneven."""

from itertools import permutations

SLOTS = ("centre1", "centre2", "centre3")


class Hands:
    def __init__(self, random, header):
        self.random = random
        self.lines = list(header)
        self.now = 1.0
        self.slot = {}  # of each card in the centre

    def script(self):
        return "\n".join(self.lines) + "\n"

    def chance(self, probability):
        return self.random.random() < probability

    def wait(self, least, most=None):
        self.now += self.random.uniform(least, most or least)

    def do(self, *words):
        self.lines.append(" ".join([f"{self.now:.3f}", *map(str, words)]))

    def note(self, text):
        self.lines.append(f"# {text}")

    # Buttons

    def edge(self, seat, to, away):
        self.do(to, seat)
        for _ in range(self.random.choice((0, 0, 1, 3))):  # the contact bounces
            for word in (away, to):
                self.wait(0.001, 0.002)
                self.do(word, seat)

    def button(self, seat, least, most):
        self.edge(seat, "down", "up")
        self.wait(least, most)
        self.edge(seat, "up", "down")

    def press(self, seat):
        self.button(seat, 0.06, 0.3)

    def knock(self, seat):
        self.press(seat)
        if self.chance(0.4):
            self.wait(0.1, 0.3)
            self.press(seat)

    def hold(self, seat):
        self.button(seat, 0.7, 2.0)

    def menu(self, seat, presses):
        self.button(seat, 3.3, 4.0)
        for _ in range(presses):
            self.wait(0.3, 0.8)
            self.press(seat)
        self.wait(0.5)
        self.hold(seat)

    # Cards

    def lay(self, card, slot):
        self.slot[card] = slot
        self.do("put", card, slot)

    def lift(self, card):
        self.do("lift", card)
        return self.slot.pop(card, None)

    def lay_pile(self, cards):
        for card, slot in zip(cards, SLOTS, strict=True):
            self.wait(0.15, 0.6)
            self.lay(card, slot)

    def clear_centre(self):
        for card in list(self.slot):
            self.wait(0.05, 0.15)
            self.lift(card)

    def show(self, card, seat):
        self.do("put", card, f"seat{seat}")
        self.wait(0.7, 1.4)
        self.lift(card)
        self.wait(0.1, 0.3)

    def exchange(self, give, take):
        if self.chance(0.5):
            slot = self.lift(take)
            self.wait(0.3, 1.0)
            self.lay(give, slot)
        else:
            self.lay(give, self.slot[take])
            self.wait(0.3, 1.0)
            self.lift(take)

    def fidget(self, seat, hand, stacks):
        """Something that must change nothing."""
        card = self.random.choice(list(self.slot))
        slot = self.slot[card]
        match self.random.randrange(6):
            case 0:
                self.lift(card)
                self.wait(0.3, 4.0)
                self.lay(card, slot)
            case 1 if stacks:
                self.do("put", card, slot, self.random.choice([s for s in SLOTS if s != slot]))
                self.wait(1.0, 5.0)
                self.lay(card, slot)
            case 2:
                order = self.random.choice(list(permutations(self.slot)))
                self.clear_centre()
                self.lay_pile(order)
            case 3:
                tag = "tag:08" + self.random.randbytes(3).hex()
                self.do("put", tag, self.random.choice((slot, f"seat{seat}")))
                self.wait(1.0, 4.0)
                self.do("lift", tag)
            case 4:  # waved over the centre while a card is off it
                self.lift(card)
                self.wait(0.3)
                self.do("put", hand[0], slot)
                self.wait(0.03, 0.09)
                self.do("lift", hand[0])
                self.wait(0.3)
                self.lay(card, slot)
            case _:
                for own in hand:
                    self.do("put", own, f"seat{seat}")
                self.wait(1.0, 4.0)
                for own in hand:
                    self.do("lift", own)
        self.wait(0.6, 1.5)
