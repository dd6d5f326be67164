"""From the last move to the verdict: people do what they always do, and then what is asked."""

from itertools import product

from schnapp_table.table.commands import DealAgain, SayWhoPays, ScoreNow
from schnapp_table.table.hints import Ask
from schnapp_table.table.inputs import CENTRE
from schnapp_table.table.state import Stage
from tests.soak.books import SCHOEPFUNG, ends_round, kind
from tests.soak.family import HOLD, PRESS, pad
from tests.soak.judge import DEAD_END, Failure

_QUESTIONS = (Ask.ROUND_OVER, Ask.SCORE_THESE, Ask.LAST_PLAYER_PRESS, Ask.DEALT_SCHOEPFUNG)
_MOST_ANSWERS = 30


class Ending:
    def __init__(self, family):
        self.family, self.felt, self.habits = family, family.felt, family.habits
        self.round = family.round
        self._tried = set()  # the seats that have shown once already
        self._ignored = set()
        self._answers = 0

    def run(self):
        """Returns when the round has its result, or when people have walked away from it."""
        family, truth = self.family, self.round
        self.felt.note(f"the round is over: {truth.outcome()}, hands {truth.hands}")
        family.faults.may_strike(within=4)
        if truth.outcome()[0] == "dealer-schoepfung" and family.faults.struck_the_centre:
            self.habits.show("unseen-schoepfung")
        if family.faults.weak and family.faults.blind:
            self._note_strangers([family.faults.weak])
        family.close_menu()
        self._as_they_always_do()
        for step in (self._lay_hands_open, self._gather, self._score_now):
            if self.answer(patience=4):
                return
            step()
        if not self.answer(patience=5):
            raise Failure(DEAD_END, f"no verdict and no request after ScoreNow: {self._seen()}")

    def answer(self, patience):
        """Does what the table asks until it falls silent. Returns whether the round is done."""
        family, felt, truth = self.family, self.felt, self.round

        def wanted():
            question = family.asked(*_QUESTIONS)
            return felt.game.called or (question and question.ask not in self._ignored)

        while not truth.result and not truth.may_be_void:
            family.faults.wait_for_power()
            family.close_menu()
            if not felt.wait_for(lambda: truth.result or wanted(), patience):
                counts_down = felt.game.countdown
                if not (counts_down and felt.wait_for(lambda: not felt.game.countdown, 12)):
                    return False
            elif not truth.result:
                self._do_as_asked()
            self._answers += 1
            if self._answers > _MOST_ANSWERS:
                raise Failure(DEAD_END, f"the table is never satisfied: {self._seen()}")
        return True

    def _do_as_asked(self):
        family, felt = self.family, self.felt
        question = family.asked(*_QUESTIONS)
        if question and question.ask not in self._ignored:
            self._answer_question(question)
        elif not self._tried and self.habits.now("refuses-to-show"):
            self._walk_away()
        else:
            family.react()
            for seat in felt.game.called:
                if seat in felt.game.called and not self.round.result:
                    self._show(seat)
            felt.wait(0.5)

    def _answer_question(self, question):
        family = self.family
        if question.ask in (Ask.SCORE_THESE, Ask.DEALT_SCHOEPFUNG):
            family.react()
        elif not family.heeds():
            self._ignored.add(question.ask)
            if question.ask is Ask.ROUND_OVER:
                self._walk_away()
            return
        if family.asked(question.ask):
            self.felt.note(f"a press answers {question.ask}")
            if question.ask is Ask.DEALT_SCHOEPFUNG:
                dealt = self.round.outcome()[0] == "dealer-schoepfung"
                family.press(family.anyone(), PRESS if dealt else HOLD)
            else:
                family.press(question.seat or family.anyone())
            self.felt.wait_for(lambda: not family.asked(question.ask), 1)
            if family.asked(Ask.LAST_PLAYER_PRESS):
                self._ignored.add(question.ask)  # that button may be out of order

    def _show(self, seat):
        felt, hand = self.felt, self.round.hands.get(seat)
        if not hand:
            raise Failure(DEAD_END, f"seat {seat} is called, and has no hand")
        place = pad(seat)
        if felt.game.on_any_reader:
            felt.wait_for(self.family.faults.working_readers, 20)
            place = self.habits.dice("pace").choice(self.family.faults.working_readers())
        felt.note(f"seat {seat} shows on {place}")
        again = seat in self._tried
        self._tried.add(seat)
        if again:  # it did not work, so they clear the place and take more care
            felt.lift_all([*hand, *felt.lying_on(place)[place in CENTRE :]])
            felt.wait(1)
        if place in CENTRE:
            self.family.judge.public.update(hand)
        if again or place != pad(seat) or self.habits.now("shows-one-by-one"):
            for card in hand:
                felt.rest(card, place, 1.6 if again else 0.9)
                felt.wait(0.3)
            if again:  # and they give the table time to take it in
                felt.wait_for(lambda: seat not in felt.game.called, 3)
        else:
            self._lay_on_pad(seat)
            felt.wait(1.2)

    def _as_they_always_do(self):
        family, felt, truth = self.family, self.felt, self.round
        family.pause(1.2, 2)
        if truth.result:
            return
        last = max(truth.seats, key=lambda seat: (seat < (truth.knocker or 0), seat))
        if truth.knocker and felt.game.turn == last and self.habits.now("hand-for-pile"):
            felt.lift_all(truth.pile)
            for slot, card in enumerate(truth.hands[last]):
                family.lay_open(card, slot)
            felt.wait(3)
        elif dice := self.habits.now("hands-on-the-pile"):
            self._throw_on_the_pile(dice)
        elif self.habits.now("shows-unasked"):
            self._lay_hands_open()
        if not truth.result and self.habits.now("gathers-at-once"):
            self._gather()

    def _throw_on_the_pile(self, dice):
        felt, truth = self.felt, self.round
        seats = dice.sample(truth.seats, dice.randint(2, min(4, len(truth.seats))))
        if self.family.faults.struck_the_centre and "stack-limit" in self.habits.names:
            self.habits.show("silent-heap")
        if "stack-limit" in self.habits.names:  # the pile is then heard anew as the heap is lifted
            self._note_strangers(truth.pile)
        self._note_strangers([card for seat in seats for card in truth.hands[seat]])
        for seat in seats:
            for slot, card in enumerate(truth.hands[seat]):
                self.family.lay_open(card, slot)
                felt.wait(0.1)
            felt.wait(dice.uniform(0.2, 1))
        felt.wait(dice.uniform(1, 5))

    def _note_strangers(self, cards):
        """They lie in the centre, and may pass for the cards of a seat that has to show there."""
        for seat, card in product(self.round.seats, cards):
            if not self.family.faults.reads(pad(seat)):
                self.round.mistakable[seat, card] = "shown-for-another"

    def _lay_hands_open(self):
        self.felt.note("the hands are laid open on the pads")
        for seat in sorted(self.round.seats, key=lambda s: not ends_round(self.round.hands[s])):
            self._lay_on_pad(seat)
        self.felt.wait(2)

    def _lay_on_pad(self, seat):
        for card in self.round.hands[seat]:
            if self.felt.where.get(card) != (pad(seat),):
                self.felt.put(card, pad(seat))
                self.felt.wait(0.1)

    def _gather(self):
        """Everyone can still find their own three cards afterwards."""
        felt = self.felt
        if felt.game.sees_swaps:
            felt.note("the cards are gathered")
            felt.lift_all([*felt.lying_on("centre"), *felt.lying_on("seat")])
            felt.wait_for(lambda: self.round.result or self.family.asked(*_QUESTIONS), 11)

    def _score_now(self):
        if self._table_sees_all() and self.family.faults.calm:
            raise Failure(DEAD_END, f"all is gathered, and nothing is asked: {self._seen()}")
        truth = self.round
        if self.felt.game.stage is Stage.GATHER:
            self.felt.note("the table has missed the deal, so the dealer presses again")
            self.family.press(truth.dealer)
        if not truth.moves and kind(truth.pile) == SCHOEPFUNG:  # no hand would tell of it
            if self.felt.game.stage is Stage.DEAL:  # nobody can pay before a round has begun
                self.family.command(ScoreNow())
            truth.agreed = [truth.dealer]
            self.family.command(SayWhoPays((truth.dealer,)))
        else:
            self.family.command(ScoreNow())

    def _walk_away(self):
        """They tell a table that cannot see the next pile, and ask it who is to be dealt in."""
        if self.felt.wait_for(lambda: self.round.result, 0.2):  # the table had seen enough
            return
        self.felt.note("people go on to the next deal")
        self.round.may_be_void = True
        if not self._table_sees_all() or self.round.seats != self.family.judge.books.still_in:
            self.family.command(DealAgain())
            self.round.result = self.round.result or "void"

    def _table_sees_all(self):
        return not self.family.faults.blind and not self.family.faults.struck_the_centre

    def _seen(self):
        game = self.felt.game
        return f"{game.stage}, turn {game.turn}, called {game.called}, {self.felt.state.hint}"
