"""From the shuffle to the first seat's LED."""

from schnapp_table.datatypes.commands import DealAgain
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Stage
from tests.soak.books import left_of
from tests.soak.family import pad
from tests.soak.fidgets import foreign_tag
from tests.soak.judge import DEAD_END, Failure

_READ = 0.8  # long enough for a dealt card to be read


class Deal:
    def __init__(self, family, last_hands):
        self.family, self.felt, self.habits = family, family.felt, family.habits
        self.round = family.round
        self._dealt = self.round.dealt
        for seat, card in ((seat, card) for seat, hand in last_hands.items() for card in hand):
            self._dealt.rest(card, seat, _READ, is_heard=False)  # it may have lain on

    def shuffle(self):
        """With no whole centre to tell the deal from play, the dealer's press would start play."""
        family, dealer = self.family, self.round.dealer
        if not family.faults.blind and not self.habits.now("no-first-press"):
            family.press_outside_play(dealer)
            if self.habits.now("presses-too-soon"):
                family.press_outside_play(dealer)

    def hand_out(self):
        truth, habits = self.round, self.habits
        self.family.faults.may_strike(within=3 * len(truth.seats))
        foreign_tag(self.family)
        unseen = []
        if dice := habits.now("deal-into-hands"):
            unseen = dice.sample(truth.seats, dice.randint(1, len(truth.seats)))
        quick, stay = habits.now("quick-deal"), habits.now("cards-stay-on-pads")
        late = truth.dealer not in unseen and habits.now("dealer-shows-late")
        if dice := habits.now("stock-on-a-pad"):
            self._rest_together(truth.stock[: dice.randint(1, 4)], dice.uniform(1, 3))
        order = sorted(truth.seats, key=lambda seat: seat <= truth.dealer)
        for number in range(3):
            for seat in order:
                if seat in unseen or (late and seat == truth.dealer):
                    self.felt.wait(0.3)
                else:
                    rest = quick.uniform(0.3, 0.7) if quick else _READ
                    self._deal_card(truth.hands[seat][number], seat, rest, stay)
        if habits.now("both-packets"):
            self._rest_together(truth.pile, 1.2)
        self._lay_pile()
        truth.over = truth.ends_at_once
        if late:
            for card in truth.hands[truth.dealer]:
                self.felt.rest(card, pad(truth.dealer), _READ)
                self._dealt.rest(card, truth.dealer, _READ, is_heard=not stay)
        self.felt.lift_all(self.felt.lying_on("seat"))
        self.family.note_strays()
        self.felt.wait(1.5)

    def begin_play(self):
        family, felt, truth = self.family, self.felt, self.round
        has_pads = any(family.faults.reads(pad(seat)) for seat in truth.seats)
        needed = family.faults.blind and has_pads and felt.game.turn is None
        if not truth.result and (needed or not self.habits.now("no-turn-up-press")):
            felt.note("the dealer presses: the pile is face up")
            family.press_outside_play(truth.dealer)
        for _ in range(2 if family.faults.struck else 1):  # a press in the dark is lost
            if not any(map(family.faults.reads, CENTRE)) and felt.game.stage is Stage.DEAL:
                felt.wait(3)
                felt.note("no LED lights, so the dealer presses again")
                family.press_outside_play(truth.dealer)
        if truth.over or not family.faults.calm or (family.faults.blind and not has_pads):
            return
        if not felt.wait_for(lambda: felt.game.turn or felt.game.pile_due, 15):
            raise Failure(DEAD_END, f"the pile is laid, and no LED lights: {felt.state.hint}")

    def follow_void_round(self, abandoned):
        """This deal has followed a round that was never scored. Returns whether it stands."""
        family = self.family
        # The table may first make sure that these are no hands, shown late or without a pad.
        self.felt.wait_for(lambda: abandoned.result, 14)
        if not abandoned.result:
            if not family.faults.struck_the_centre:
                raise Failure(DEAD_END, "the next pile is laid, and the last round is not void")
            family.command(DealAgain())
            abandoned.result = abandoned.result or "void"
            return False
        return abandoned.result == "void"

    def _deal_card(self, card, seat, rest, stay):
        felt, neighbour = self.felt, left_of(seat, self.round.seats)
        stops = [(seat, rest)]
        if dice := self.habits.now("misdealt-card"):
            stops.insert(dice.randrange(2), (neighbour, _READ))
        elif dice := self.habits.now("pass-in-the-deal"):
            stops.insert(dice.randrange(2), (neighbour, 0.25))
        for place, seconds in stops:
            felt.put(card, pad(place))
            self._dealt.rest(card, place, seconds, self._is_heard(place))
            felt.wait(seconds)
        if not stay or stops[-1][0] != seat:
            felt.lift(card)

    def _rest_together(self, cards, seconds):
        """On the dealer's pad, though they are not the dealer's hand."""
        for card in cards:
            self.felt.put(card, pad(self.round.dealer))
        for card in cards:
            self._dealt.rest(card, self.round.dealer, seconds, self._is_heard(self.round.dealer))
        self.felt.wait(seconds)
        self.felt.lift_all(cards)

    def _is_heard(self, seat):
        limit = self.family.stack_limit
        return len(self.felt.lying_on(pad(seat))) <= (limit.most if limit else 6)

    def _lay_pile(self):
        felt, truth = self.felt, self.round
        if dice := self.habits.now("face-down-packet"):
            packet = dice.choice((truth.pile, truth.hands[truth.dealer]))
            felt.note(f"face down: {packet}")
            for card, slot in zip(packet, CENTRE, strict=True):
                felt.put(card, slot)
                felt.wait(0.3)
            felt.wait(dice.uniform(1, 6))
            felt.lift_all(packet, gap=0.2)
            if packet is not truth.pile:
                truth.first_pile = packet
        felt.note("the pile is laid face up")
        for slot, card in enumerate(truth.pile):
            self.family.lay_open(card, slot)
            felt.wait(0.3)
