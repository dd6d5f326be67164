"""From the last move to the verdict: people do what they always do, and then what is asked."""

from schnapp_table.datatypes.commands import DealAgain, SayWhoPays, ScoreNow
from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Stage
from tests.soak.family import HOLD, PRESS, pad
from tests.soak.judge import DEAD_END, Failure

_QUESTIONS = (Ask.ROUND_OVER, Ask.SCORE_THESE, Ask.LAST_PLAYER_PRESS, Ask.DEALT_SCHOEPFUNG)
_QUESTIONS += (Ask.KNOCK_NEEDED, Ask.TOO_LATE, Ask.SECOND_PRESS)
_MOST_ANSWERS = 30


class Ending:
    def __init__(self, family):
        self.family, self.felt, self.habits = family, family.felt, family.habits
        self.round = family.round
        self._tried = set()  # the seats that have shown once already
        self._ignored = set()
        self._unheard = set()  # the questions whose answer did not get through, for now
        self._answers = 0

    def run(self):
        """Returns when the round has its result, or when people have walked away from it."""
        family, truth = self.family, self.round
        self.felt.note(f"the round is over: {truth.outcome()}, hands {truth.hands}")
        family.faults.may_strike(within=4)
        family.close_menu()
        self._as_they_always_do()
        self._tell_of_an_unseen_pile()
        for step in (self._lay_hands_open, self._follow_the_display, self._gather, self._score_now):
            if self.answer(patience=4):
                return
            self._ignored -= self._unheard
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
        if question.ask in (Ask.SCORE_THESE, Ask.SECOND_PRESS, Ask.DEALT_SCHOEPFUNG, Ask.TOO_LATE):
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
                family.press(self._button_for(question.seat), PRESS if dealt else HOLD)
            else:
                family.press(self._button_for(question.seat))
            self.felt.wait_for(lambda: not family.asked(question.ask), 1)
            if family.asked(Ask.KNOCK_OUT_OF_TURN):
                family.press(self._button_for(question.seat))
            if question.seat and family.asked(question.ask):
                self._ignored.add(question.ask)  # that button may be out of order
                if self.felt.game.stage is Stage.SHOWDOWN:  # then no other question will follow
                    self._unheard.add(question.ask)

    def _button_for(self, seat):
        return seat if seat and self.family.faults.button_works(seat) else self.family.anyone()

    def _show(self, seat):
        felt, hand = self.felt, self.round.hands.get(seat)
        if not hand:
            raise Failure(DEAD_END, f"seat {seat} is called, and has no hand")
        again, is_guest = seat in self._tried, felt.game.on_any_reader
        place = self._any_reader(again) if is_guest else pad(seat)
        felt.note(f"seat {seat} shows on {place}")
        self._tried.add(seat)
        if again:  # it did not work, so they clear the place and take more care
            felt.lift_all([*hand, *(thing for thing, at in felt.where.items() if place in at)])
            felt.wait(1)
        if is_guest and place in CENTRE and self.family.faults.weak in felt.lying_on("centre"):
            self.habits.show(
                "strays-for-a-hand"
            )  # it comes and goes among the cards that are shown
        if place in CENTRE:
            self.family.judge.public.update(hand)
        if again or is_guest or self.habits.now("shows-one-by-one"):
            for card in hand:
                felt.rest(card, place, 1.6 if again else 0.9)
                felt.wait(0.3)
            if is_guest and not self.round.result:
                self.family.press(self._button_for(seat))
            if again:  # and they give the table time to take it in
                felt.wait_for(lambda: seat not in felt.game.called, 3)
        else:
            self._lay_on_pad(seat)
            felt.wait(1.2)

    def _any_reader(self, again):
        """The second time, they look for one that is free."""
        self.felt.wait_for(self.family.faults.working_readers, 20)
        readers = self.family.faults.working_readers()
        covered = {place for places in self.felt.where.values() for place in places}
        free = [reader for reader in readers if reader not in covered]
        return self.habits.dice("pace").choice(free if again and free else readers)

    def _tell_of_an_unseen_pile(self):
        """A table that has not seen the pile is told that it is a Schöpfung: no hand would."""
        family, truth = self.family, self.round
        if truth.moves or not truth.rules.costs_the_dealer(truth.pile) or self._table_sees_all():
            return
        family.faults.wait_for_power()
        if not truth.result and not family.asked(Ask.DEALT_SCHOEPFUNG):
            if self.felt.game.stage in (Stage.GATHER, Stage.DEAL):  # no round has begun for it
                family.command(ScoreNow())
            truth.agreed = [truth.dealer]
            family.command(SayWhoPays((truth.dealer,)))

    def _as_they_always_do(self):
        family, felt, truth = self.family, self.felt, self.round
        holders = [seat for seat in truth.seats if truth.ends_round(truth.hands[seat])]
        if holders and (dice := self.habits.now("schnapp-thrown")):
            felt.wait(dice.uniform(0.3, 1))
            self._throw(holders[0])
        family.pause(1.2, 2)
        if truth.result:
            return
        last = max(truth.seats, key=lambda seat: (seat < (truth.knocker or 0), seat))
        has_pushed = truth.knocker and truth.pushes and truth.turn == truth.knocker and not holders
        if has_pushed and felt.game.turn == last and self.habits.now("hand-for-pile"):
            felt.lift_all(truth.pile)
            self._throw(last)
            truth.pile, truth.hands[last] = truth.hands[last], truth.pile  # it is a swap of three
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
        for seat in seats:
            self._throw(seat)
            felt.wait(dice.uniform(0.2, 1))
        felt.wait(dice.uniform(1, 5))

    def _throw(self, seat):
        for slot, card in enumerate(self.round.hands[seat]):
            self.family.lay_open(card, slot)
            self.felt.wait(0.1)

    def _lay_hands_open(self):
        self.felt.note("the hands are laid open on the pads")
        for seat in sorted(
            self.round.seats, key=lambda s: not self.round.ends_round(self.round.hands[s])
        ):
            self._lay_on_pad(seat, 1 if self.habits.now("one-card-over-the-reader") else 3)
        self.felt.wait(2)

    def _lay_on_pad(self, seat, cards=3):
        for card in self.round.hands[seat][:cards]:
            if self.felt.where.get(card) != (pad(seat),):
                self.felt.put(card, pad(seat))
                self.felt.wait(0.1)

    def _follow_the_display(self):
        """No reader hears the open hands, so nothing is asked. But an LED waits for a press."""
        family, game = self.family, self.felt.game
        pads = [len(self.felt.lying_on(pad(seat))) for seat in self.round.seats]
        limit = family.stack_limit
        if limit and not limit.nearest and max(pads) > limit.most:
            if not game.knocker and game.stage is Stage.PLAY:
                self._press_until_heard(game.turn or family.anyone())
            if (knocker := self.felt.game.knocker) and self.felt.game.stage is Stage.PLAY:
                self._press_until_heard(max(self.round.seats, key=lambda s: (s < knocker, s)))

    def _press_until_heard(self, seat):
        self.family.press(seat)
        self.felt.wait(0.5)
        if self.family.asked(Ask.KNOCK_OUT_OF_TURN, Ask.PUSH_OUT_OF_TURN):
            self.family.press(seat)
            self.felt.wait(0.5)

    def _gather(self):
        """Everyone can still find their own three cards afterwards."""
        felt = self.felt
        if felt.game.sees_swaps:
            to_answer = {*_QUESTIONS} - self._ignored
            felt.note("the cards are gathered")
            felt.lift_all([*felt.lying_on("centre"), *felt.lying_on("seat")])
            felt.wait_for(lambda: self.round.result or self.family.asked(*to_answer), 11)

    def _score_now(self):
        if self._table_sees_all() and self.family.faults.calm:
            raise Failure(DEAD_END, f"all is gathered, and nothing is asked: {self._seen()}")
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
