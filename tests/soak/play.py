"""The turns of a round, and the presses that go with them."""

from functools import partial
from itertools import product

from schnapp_table.datatypes.commands import DealAgain, ScoreNow, SetTurn, Undo
from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.state import Stage
from schnapp_table.sim.actions import Button
from tests.soak.books import left_of
from tests.soak.family import HOLD, LONG_HOLD, PRESS, pad
from tests.soak.fidgets import fidget
from tests.soak.judge import DEAD_END, FALSE_KNOCK, Failure
from tests.soak.swaps import new_pile, swap, swap_and_put_back


class Play:
    def __init__(self, family):
        self.family, self.felt, self.habits = family, family.felt, family.habits
        self.round = family.round
        self._dice = family.habits.dice("moves")
        self._passed_over = None  # the seat that has just spoken its push
        self._early = None  # the move that the next player has already pressed for

    def run(self):
        family, truth = self.family, self.round
        while not truth.over:
            if truth.pushes == len(truth.seats):
                new_pile(family)
            quick = truth.moves and self.habits.now("quick-play")
            family.pause(*((0.8, 1) if quick else (1.3, 2.4)))
            if self.felt.game.knocker and not truth.knocker and family.faults.calm:
                self._undo_false_knock()
            if self._stop_early():
                break
            family.faults.may_strike_in_play(truth.pile, family.buttons_in_use())
            fidget(family)
            self._mistakes()
            seat = truth.turn
            self._move()
            if truth.knocker and not truth.over:
                self._show_if_invited(seat)

    def _undo_false_knock(self):
        """The table has announced it, so everyone knows."""
        self.family.judge.counts[FALSE_KNOCK] += 1
        for _ in self.round.seats:
            if self.felt.game.knocker:
                self.family.command(Undo())

    def _show_if_invited(self, seat):
        """Beside whatever the next player does."""
        felt = self.felt
        if seat in felt.game.called and self.habits.now("shows-when-invited"):
            for number, card in enumerate(self.round.hands[seat]):
                felt.later(0.5 + 1.2 * number, partial(felt.put, card, pad(seat)))
                felt.later(1.4 + 1.2 * number, partial(self._pick_up, card, seat))

    def _pick_up(self, card, seat):
        if self.felt.where.get(card) == (pad(seat),):
            self.felt.lift(card)

    def _stop_early(self):
        truth = self.round
        if truth.moves and self.habits.now("score-now"):
            truth.over = True
            self.family.command(ScoreNow())
        elif self.habits.now("deal-again"):
            truth.may_be_void = True
            self.family.faults.wait_for_power()
            self.felt.wait(0.5)
            self.felt.wait_for(lambda: DealAgain in self.felt.state.offered, 5)
            is_unseen = self.family.faults.struck or self.family.faults.blind
            if self.felt.game.stage is Stage.GATHER and is_unseen:
                truth.result = "void"  # the table has missed the deal, and is waiting for one
                return True
            self.family.command(DealAgain())
            if not self.felt.wait_for(lambda: truth.result, 3):
                raise Failure(DEAD_END, "the table will not deal again")
        return truth.over or truth.result

    def _may_knock(self, moves):
        lap_done = moves >= len(self.round.seats)
        return not self.round.knocker and (self.family.config.rules.first_lap_knock or lap_done)

    def _move(self):
        truth, dice = self.round, self._dice
        hand = truth.hands[truth.turn]
        singles = [[pair] for pair in product(hand, truth.pile)]
        three = list(zip(dice.sample(hand, 3), dice.sample(truth.pile, 3), strict=True))
        winning = [pairs for pairs in (*singles, three) if truth.ends_round(truth.after(pairs))]
        knock, what, single = dice.random(), dice.random(), dice.choice(singles)
        if winning and len(winning[0]) == 1 and self.habits.now("three-instead"):
            ((give, take),) = winning[0]
            rest = ([c for c in hand if c != give], [c for c in truth.pile if c != take])
            self._swap([(give, take), *zip(*rest, strict=True)])
        elif winning:
            self._swap(winning[0])
        elif self._may_knock(truth.moves) and knock < 0.08 + 0.04 * truth.moves:
            self._knock()
        elif what < (0.7 if truth.pushes > 1 and not truth.knocker else 0.4):
            self._push()
        else:
            self._swap(three if what > 0.82 else single)

    def _knock(self):
        seat = self.round.turn
        self.felt.note(f"seat {seat} knocks")
        self.round.knock()
        self._passed_over = None
        if self.habits.now("knock-on-wood"):
            return
        self.family.press(seat)
        if self.habits.now("double-knock"):
            self.family.start_press(seat, PRESS)
            self.felt.wait(0.4)
        self._confirm(seat)

    def _push(self):
        family, truth, seat = self.family, self.round, self.round.turn
        self.felt.note(f"seat {seat} pushes")
        # A press is a push only once the table has heard the knock.
        may_press = truth.knocker and self.felt.game.knocker
        by_press = truth.knocker and self._dice.random() < 0.5
        may_slip = family.in_step and family.has_hold and self._may_knock(truth.moves)
        truth.push()
        self._passed_over = None
        spoken = self.habits.now("spoken-last-push" if truth.knocker else "spoken-push")
        if not spoken and (dice := self.habits.now("push-buttons")):
            family.press(seat, dice.choice((PRESS, HOLD)), partial(Button, push=True))
            self._confirm(seat)
        elif spoken or not (family.has_hold or may_press):
            self._passed_over = seat
        elif may_slip and self.habits.now("knock-then-push"):
            family.press(seat)
            family.press(seat, HOLD)
        elif self.habits.now("long-push"):
            family.press(seat, LONG_HOLD)
        else:
            family.press(seat, PRESS if by_press or not family.has_hold else HOLD)
            self._confirm(seat)

    def _confirm(self, seat):
        """Answers "Press again". Whoever is too late for the question starts over."""
        family = self.family

        def asked():
            hint = family.asked(Ask.KNOCK_OUT_OF_TURN, Ask.PUSH_OUT_OF_TURN)
            return hint and hint.seat == seat

        self.felt.wait_for(lambda: asked() or family.in_step, 0.4)
        if asked() and not self.round.result and family.heeds():
            self.felt.note(f"seat {seat} answers the question")
            family.press(seat)
            if asked():
                family.press(seat)

    def _swap(self, pairs):
        family, felt, truth, seat = self.family, self.felt, self.round, self.round.turn
        goes_on = not truth.is_last_turn and not truth.ends_round(truth.after(pairs))
        passed_over, self._passed_over, self._early = self._passed_over, None, None
        swap(family, pairs, self._press_early if goes_on else lambda: None)
        if self._early:
            early_seat = truth.turn
            self._early()
            felt.wait(1.2)
            self._confirm(early_seat)
        elif not felt.game.sees_swaps:
            felt.wait(0.8)
            if felt.game.turn == seat and (family.has_hold or felt.game.knocker):
                felt.note(f"the table does not see swaps, so seat {seat} passes the turn on")
                family.press(seat, HOLD)
        elif family.faults.calm and (dice := self.habits.now("chess-clock")):
            felt.wait(dice.uniform(0.1, 1.5))
            family.start_press(seat, PRESS)
            felt.wait(0.5)
        elif passed_over not in (None, truth.turn) and family.has_hold and goes_on:
            felt.wait(1)
            if family.in_step and self.habits.now("late-push"):
                family.press(passed_over, HOLD)

    def _press_early(self):
        family, truth = self.family, self.round
        seat = left_of(truth.turn, truth.seats)
        if self.felt.state.overlay or seat in family.buttons_in_use():
            return
        pushes = truth.knocker or family.has_hold
        knocks = self._may_knock(truth.moves + 1)
        if (pushes or knocks) and (dice := self.habits.now("early-press")):
            knocks = knocks and (not pushes or dice.random() < 0.4)
            self.felt.note(f"seat {seat} {'knocks' if knocks else 'pushes'} already")
            self._early = truth.knock if knocks else truth.push
            family.start_press(seat, PRESS if knocks or truth.knocker else HOLD)

    def _mistakes(self):
        """Presses and swaps that the player whose turn it is, or another, did not mean."""
        family, felt, truth, seat = self.family, self.felt, self.round, self.round.turn
        habits = self.habits
        pair = truth.hands[seat][0], truth.pile[0]
        if dice := habits.now("take-back"):
            swap_and_put_back(family, pair, lambda: felt.wait(dice.uniform(0.8, 2.2)))
            felt.wait(2.2)  # a press any sooner would pass for the chess-clock habit
        if truth.knocker == felt.game.knocker and family.faults.calm:
            lags = felt.game.turn not in (seat, None)
            if lags and habits.now("set-turn"):
                family.command(SetTurn(seat))
        if not family.in_step:
            return
        if truth.knocker and habits.now("knocker-presses-on"):
            family.press(truth.knocker)
        elif dice := habits.now("press-out-of-turn"):
            family.press(dice.choice([s for s in truth.seats if s != seat]))
            felt.wait(5.5)
        elif truth.moves and not truth.is_last_turn and (dice := habits.now("undo")):
            self._undo(dice, pair)

    def _undo(self, dice, pair):
        family, truth = self.family, self.round

        def undo():
            self.felt.wait(1.5)
            family.command(Undo())

        if dice.random() < 0.4 and not truth.ends_round(truth.after([pair])):
            swap_and_put_back(family, pair, undo)
        elif self._may_knock(truth.moves) or truth.knocker:
            self.felt.wait(1.5)
            family.press(truth.turn, dice.choice((PRESS, HOLD)))
            undo()
        self.felt.wait(2.2)
