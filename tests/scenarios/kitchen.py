"""A family at a simulated table, for scenarios that read like what happened."""

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.state import MenuScreen, Stage
from schnapp_table.rules.games import parse_card
from schnapp_table.sim.actions import Button, Fault, Lift, Noise, Power, Put, Send
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import World

HANDS = {
    1: "feuer-made feuer-maus luft-wiesel",
    2: "wasser-fee wasser-gnom erde-made",
    3: "erde-habicht erde-schlange luft-maus",
}
PILE = "luft-fuchs wasser-element erde-pulp"
NEXT_HANDS = {
    1: "luft-made erde-maus wasser-wiesel",
    2: "feuer-fee feuer-fuchs feuer-kobold",
    3: "luft-gnom erde-gnom wasser-pulp",
}
NEXT_PILE = "erde-fee luft-kobold wasser-made"
SLOTS = ("centre1", "centre2", "centre3")


def thing(name):
    return bytes.fromhex(name[4:]) if name.startswith("tag:") else parse_card(name)


def cards(text):
    return sorted(text.split())


def in_order(hands):
    return {seat: " ".join(cards(text)) for seat, text in hands.items()}


class Kitchen:
    def __init__(
        self, state, config=None, stack_limit=None, fast=True, games=("schnapp",), **options
    ):
        self.world = World(stack_limit=stack_limit, games=games)
        self.events = []
        self.table = SimTable(
            config or standard_build(4),
            self.world,
            state,
            fast=fast,
            report=self.events.append,
            **options,
        )
        self.wait(0.5)

    # What people do

    def wait(self, seconds):
        self.table.run_until(self.world.clock.now() + seconds)

    def does(self, action, then):
        self.world.apply(action)
        self.wait(then)

    def put(self, name, *places, then=0.5):
        self.does(Put(thing(name), places), then)

    def lift(self, *names, then=0.5):
        for name in names:
            self.world.apply(Lift(thing(name)))
        self.wait(then)

    def passes(self, name, place, seconds):
        """Timed inside the clock, since a wait runs over to the end of a poll."""
        clock = self.world.clock
        clock.at(clock.now() + seconds, lambda: self.world.apply(Lift(thing(name))))
        self.put(name, place, then=seconds + 0.5)

    def button(self, seat, seconds, then=0.7):
        clock = self.world.clock
        clock.at(clock.now() + seconds, lambda: self.world.apply(Button(seat, False)))
        self.does(Button(seat, True), seconds + then)

    def press(self, seat, then=0.7):
        self.button(seat, 0.1, then)

    def hold(self, seat, then=0.7):
        self.button(seat, 0.8, then)

    def show(self, seat, text, seconds=0.5):
        self.show_on(f"seat{seat}", text, seconds)

    def show_on(self, place, text, seconds=0.5):
        for name in text.split():
            self.passes(name, place, seconds)

    def lay_open(self, hands, then=1.0):
        """Each hand at once, on its own pad."""
        for seat, text in hands.items():
            for name in text.split():
                self.put(name, f"seat{seat}", then=0)
        self.wait(then)

    def show_when_called(self, hands, elsewhere="centre1"):
        """Returns the seats in the order in which they showed."""
        shown = []
        while self.called:
            seat = self.called[0]
            assert seat not in shown, f"seat {seat} has shown, and is still called"
            shown.append(seat)
            if self.table.state.game.on_any_reader:
                self.claim(seat, hands[seat], elsewhere)
            else:
                self.show(seat, hands[seat], 0.8)
        return shown

    def claim(self, seat, text, place="centre1"):
        """Shows on a shared reader, and presses."""
        self.show_on(place, text, 0.8)
        self.press(seat)

    def lay(self, text):
        for name, slot in zip(text.split(), SLOTS, strict=False):
            self.put(name, slot, then=0.4)

    def swap(self, give, take, then=1.0):
        uid = self.world.deck[thing(take)]
        slot = next(slot for slot in SLOTS if uid in self.world.lying.get(slot, ()))
        self.lift(take, then=0.3)
        self.put(give, slot, then=then)

    def gather(self):
        lying = set().union(*self.world.lying.values())
        self.lift(*(str(card) for card, uid in self.world.deck.items() if uid in lying))

    def join(self, seats=(1, 2, 3)):
        """The last seat deals, so the first one starts."""
        for seat in seats:
            self.press(seat, then=0.1)
        self.hold(seats[-1])
        return self

    def start(self, seats=(1, 2, 3)):
        """The dealer also says that the shuffle is over."""
        self.join(seats).press(seats[-1])
        return self

    def deal(self, hands=HANDS, pile=PILE):
        self.start(tuple(hands))
        for seat, text in hands.items():
            self.show(seat, text)
        self.lay(pile)
        self.press(max(hands))
        return self

    def sends(self, command, then=0.3):
        """From a phone."""
        self.does(Send(command), then)

    def menu(self, *path, seat=1):
        """Opens the menu and chooses one line after another: each an item, or its seat or value."""
        if not isinstance(self.screen, MenuScreen):
            self.button(seat, 3.2, then=0.2)
        for wanted in path:
            for _ in self.screen.lines:
                line = self.screen.lines[self.screen.selected]
                if any(repr(part) == repr(wanted) for part in (line.item, line.seat, line.value)):
                    break
                self.press(seat, then=0.2)
            else:
                raise AssertionError(f"the menu has no {wanted}")
            self.hold(seat, then=0.3)

    def knock_and_push(self):
        """Whoever is to move knocks, and the others push."""
        for _ in range(12):
            if self.turn:
                self.press(self.turn)
        assert self.turn is None, "the round does not end"

    # What machines do

    def power(self, on):
        self.does(Power(on), then=2.0 if on else 0.2)

    def cut_power_in(self, seconds):
        clock = self.world.clock
        clock.at(clock.now() + seconds, lambda: self.world.apply(Power(False)))

    def fail(self, part):
        self.does(Fault(part, True), then=1.0)

    def mend(self, part):
        self.does(Fault(part, False), then=2.0)

    def noise(self, probability):
        self.world.apply(Noise(probability))

    # What people see

    @property
    def screen(self):
        return self.table.state.screen

    @property
    def hint(self):
        return self.table.state.warning

    @property
    def turn(self):
        return self.screen.turn if self.table.state.showing(Stage.PLAY) else None

    @property
    def pile(self):
        return sorted(map(str, self.screen.pile))

    @property
    def stage(self):
        return self.table.state.game.stage

    @property
    def unsure(self):
        return [player.seat for player in self.table.state.game.players if player.unsure]

    @property
    def called(self):
        """The seats that are asked to show."""
        return list(self.table.state.game.called)

    @property
    def counts(self):
        return self.screen.cards_read

    @property
    def stakes(self):
        return {player.seat: player.stakes for player in self.screen.players}

    @property
    def verdict(self):
        """The one that is on the OLED."""
        showing = self.table.state.showing(Stage.GATHER, Stage.WON) and self.screen.verdict
        return self.told("verdict")[-1] if showing else None

    @property
    def scored(self):
        """The hands of that verdict, in the form of `in_order`."""
        assert self.verdict, f"no verdict, and seats {self.called} are called"
        return {int(seat): " ".join(hand) for seat, hand in self.verdict["hands"].items()}

    def has_named(self, card):
        """In the public state as it is now, or in any event so far."""
        events = str(self.events).lower().replace(thing(card).title("en").lower(), card)
        return repr(thing(card)) in repr(self.table.state) or card in events

    def told(self, event):
        return [told for told in self.events if told["event"] == event]

    @property
    def moves(self):
        """As they were told, such as "swap 1" or "knock 2". An inferred push is in brackets."""
        moves = []
        for told in self.events:
            if told["event"] in ("swap", "push", "knock", "new-pile"):
                move = f"{told['event']} {told.get('seat', '')}".strip()
                moves.append(f"({move})" if told.get("inferred") else move)
        return moves

    def final_hand(self, seat):
        """Plays the round out, since nothing else tells what the referee takes a hand to be."""
        self.knock_and_push()
        if not self.verdict:
            self.wait(3)  # a swap just before the end may be the first of three
        return self.scored[seat].split()
