"""What the machines do to a round."""

from functools import partial

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.sim.actions import Button, Fault, Lift, Noise, Power, Put

_RECOVERY = 2.5  # the table has this long to catch up with a part that is back


class Faults:
    def __init__(self, felt, habits, config):
        self._felt, self._habits = felt, habits
        self._readers = {reader.name: reader.hub for reader in config.readers}
        self._hubs = {seat.number: seat.hub for seat in config.seats}
        self.broken = set()  # parts, "power", and the numbers of seats whose button sticks
        self._taken = set()  # the same, and those that are about to break
        self._for_the_round = set()
        self._troubled_until = self._started_at = 0.0
        self._noisy = False
        self.weak = None  # a card
        self.struck = False  # in this round, by anything that costs the table a reading
        self.struck_the_centre = False

    @property
    def calm(self):
        """Nothing is broken, is about to break, or has only just been mended."""
        return not self._taken and self._felt.now > self._troubled_until

    @property
    def blind(self):
        return not all(map(self.reads, CENTRE))

    def reads(self, place):
        return place in self._readers and not {place, self._readers[place], "power"} & self.broken

    def button_works(self, seat):
        return not {seat, self._hubs[seat], "power"} & self.broken

    def working_readers(self):
        return [place for place in self._readers if self.reads(place)]

    def begin_round(self):
        self.struck = self.struck_the_centre = False
        if dice := self._habits.now("noise"):
            self._noisy = self.struck = True
            self._felt.do(Noise(dice.choice((0.02, 0.05, 0.1, 0.2))))

    def end_round(self):
        self.weak = None
        self._felt.wait_for(lambda: self._taken <= self._for_the_round & self.broken, 60)
        for part in sorted(self._for_the_round):
            self._switch(part, False)
        self._for_the_round.clear()
        if self._noisy:
            self._noisy = False
            self._felt.do(Noise(0))

    def wait_for_power(self):
        """Until the table has started again, which people can see."""
        self._felt.wait_for(lambda: "power" not in self._taken, 60)
        if self._felt.now < self._started_at:
            self._felt.wait(self._started_at - self._felt.now)

    def may_strike(self, within):
        """Any fault of the family's may begin in the next seconds."""
        for habit, parts in (
            ("dead-pad", [place for place in self._readers if place not in CENTRE]),
            ("dead-centre", [place for place in self._readers if place in CENTRE]),
            ("dead-hub", sorted(set(self._hubs.values()) - {None})),
            ("dead-display", ["display", "buzzer"]),
            ("power-cut", ["power"]),
        ):
            free = [part for part in parts if part not in self._taken]
            if free and (dice := self._habits.now(habit)):
                part = dice.choice(free)
                # With a second lasting fault, there might be no reader left to show on.
                may_last = part != "power" and len(self._readers) > 5 and not self._for_the_round
                lasts = may_last and dice.random() < 0.4
                seconds = dice.choice((dice.uniform(0.2, 2), dice.uniform(2, 14)))
                self._break(part, dice.uniform(0, within), None if lasts else seconds)

    def may_strike_in_play(self, pile, buttons_in_use):
        self.may_strike(within=3)
        if self.weak not in pile and (dice := self._habits.now("weak-card")):
            self.weak = dice.choice(pile)
            self._felt.later(dice.uniform(0, 2), partial(self._drop_out, self.weak, dice))
        free = sorted(self._hubs.keys() - self._taken - buttons_in_use)
        if free and (dice := self._habits.now("stuck-button")):
            self._break(dice.choice(free), 0, dice.uniform(12, 18))
            self._felt.wait(0)

    def _break(self, part, delay, seconds):
        self._taken.add(part)
        self.struck = True
        self.struck_the_centre |= part == "power" or part in CENTRE
        self._felt.later(delay, partial(self._switch, part, True))
        if seconds is None:
            self._for_the_round.add(part)
        else:
            self._felt.later(delay + seconds, partial(self._switch, part, False))

    def _switch(self, part, broken):
        if broken:
            self.broken.add(part)
        else:
            self.broken.remove(part)
            self._taken.remove(part)
            self._troubled_until = self._felt.now + _RECOVERY
            self._started_at = self._troubled_until if part == "power" else self._started_at
        if isinstance(part, int):
            self._felt.do(Button(part, broken))
        else:
            self._felt.do(Power(not broken) if part == "power" else Fault(part, broken))

    def _drop_out(self, card, dice):
        """For the people the card lies there all the while, so `felt.where` keeps it."""
        felt = self._felt
        places = felt.where.get(card)
        if card != self.weak or not places or places[0] not in CENTRE:
            return

        def come_back():
            if felt.where.get(card) is places:
                felt.note(f"{card} is heard again")
                on_top = [thing for thing in felt.lying_on(places[0]) if thing != card]
                for thing in (card, *on_top):  # it has lain under them all the while
                    felt.do(Put(thing, felt.where[thing]))
                felt.later(dice.uniform(1, 4), partial(self._drop_out, card, dice))

        felt.note(f"{card} drops out, untouched")
        felt.do(Lift(card))
        felt.later(dice.uniform(0.2, 2.8), come_back)
