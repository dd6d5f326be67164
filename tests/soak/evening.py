"""One family plays some rounds at one table. A seed and the habits decide everything."""

import traceback
from collections import Counter
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

from schnapp_table.datatypes.commands import SetOption
from tests.soak.between import change_company, dispute_verdict, start_game
from tests.soak.dealing import Deal
from tests.soak.ending import Ending
from tests.soak.family import Family
from tests.soak.habits import LIMITS
from tests.soak.judge import CRASH, HIDDEN_CARD, WRONG_VERDICT, Failure
from tests.soak.play import Play
from tests.soak.rigs import RIGS
from tests.soak.round import Round
from tests.soak.tables import build_table

ROUNDS = 6  # few enough for the script of a failure to be read
# The failures that a limit excuses. For those that are not listed, it is a wrong verdict alone.
_COSTS = {"lingering-card": {HIDDEN_CARD}}


@dataclass
class Report:
    seed: int
    habits: frozenset
    counts: Counter = field(default_factory=Counter)  # of the rounds within the limits
    rounds: list = field(default_factory=list)  # for each, the habits that it showed
    failure: str | None = None  # its kind; it ended the last round, and the evening
    message: str = ""
    script: str = ""

    @property
    def limits(self):
        """Those that excuse the failure."""
        touched = self.rounds[-1] & LIMITS.keys()
        return {limit for limit in touched if self.failure in _COSTS.get(limit, {WRONG_VERDICT})}


def play_evening(seed, habits, rig="lean", rounds=ROUNDS, often=False):
    header, script, seats = build_table(Random(f"table {seed}"), seed, habits)
    report = Report(seed, habits)
    with closing(RIGS[rig](script)) as table:
        evening = _Evening(Family(table, habits, seed, often), seats, report)
        try:
            evening.play(rounds)
        except Failure as failure:
            report.failure, report.message = failure.kind, str(failure)
        except Exception:
            report.failure, report.message = CRASH, traceback.format_exc(limit=-4)
        if report.failure:
            evening.count_round()
            comments = [f"# {row}" for row in report.message.splitlines()]
            report.script = "\n".join([*header, *evening.felt.script(), *comments, ""])
    return report


class _Evening:
    def __init__(self, family, seats, report):
        self.family, self.felt, self.judge = family, family.felt, family.judge
        self._seats, self._report = seats, report
        self._playing = seats

    def play(self, rounds):
        family = self.family
        self.felt.wait(1)
        if not family.has_hold:
            family.command(SetOption("hold", 0.0))
        start_game(family, self._seats)
        for number in range(1, rounds + 1):
            self.judge.shown_before = family.habits.shown
            family.habits.begin_round(number)
            if family.round and not family.round.result:  # it is not over for the table
                family.habits.shown |= self.judge.shown_before
            self._round(number)
            self.count_round()

    def count_round(self):
        shown, counts = self.family.habits.shown, self.judge.counts
        self._report.rounds.append(frozenset(shown))
        if not shown & LIMITS.keys():
            self._report.counts += counts + Counter({"rounds": 1})
        counts.clear()

    def _round(self, number):
        family, judge = self.family, self.judge
        last = family.round
        if last and last.result == "verdict":
            self._next_company()
        elif last and last.result:  # after a void round, the table says who still sits out
            resting = {player.seat for player in self.felt.game.players if player.sitting_out}
            self._playing = [seat for seat in judge.books.still_in if seat not in resting]
        abandoned = last if last and not last.result else None
        truth = family.round = Round(
            self._playing, judge.books.dealer, family.habits, family.config.rules
        )
        self.felt.note(f"---- round {number}: seat {truth.dealer} deals {truth.hands}")
        if last and any({*hand} == {*last.hands.get(s, ())} for s, hand in truth.hands.items()):
            family.habits.show("last-hand-stays")  # dealt again by chance, it looks just the same
        books_before = deepcopy(judge.books)
        family.faults.begin_round()
        if self._deal(Deal(family, last.hands if abandoned else {}), abandoned):
            if not truth.over:
                Play(family).run()
            if not truth.result:
                Ending(family).run()
            if truth.result == "verdict":
                dispute_verdict(family, books_before)
        family.faults.end_round()
        self._clear_table()

    def _deal(self, deal, abandoned):
        """Returns whether the deal stands."""
        family, judge = self.family, self.judge
        if abandoned:  # nobody presses, since that would score the round before
            deal.hand_out()
            if not deal.follow_void_round(abandoned):
                family.round = abandoned
                return False
            judge.round, judge.public = family.round, set(family.round.pile)
        else:
            deal.shuffle()
            judge.round, judge.public = family.round, set()
            deal.hand_out()
        deal.begin_play()
        return True

    def _clear_table(self):
        felt = self.felt
        felt.wait(1)
        felt.note("the table is cleared for the shuffle")
        felt.lift_all(felt.lying_on("centre"))
        if felt.lying_on("seat") and (dice := self.family.habits.now("last-hand-stays")):
            felt.wait(dice.uniform(1, 5))
        felt.lift_all(felt.where)
        felt.wait(2 if self.family.round.result else 12)

    def _next_company(self):
        books = self.judge.books
        if len(books.still_in) > 1:
            self._playing = change_company(self.family)
            return
        if self.felt.game.winner != books.still_in[0]:
            raise Failure(WRONG_VERDICT, f"seat {books.still_in[0]} has won the game")
        self.judge.counts["games won"] += 1
        start_game(self.family, sorted(books.stakes))
        self._playing = self.judge.books.still_in
