"""A family that plays at its own pace. They speak their pushes, and press only to knock or when
the table asks. Each routine yields the seconds until its next motion."""

from collections import deque
from itertools import cycle
from random import Random
from typing import NamedTuple

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import PublicState
from schnapp_table.players.strategy import choose, keeps_packet
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Button, Lift, Put

REACT = 1.0  # from what the table shows to what they do about it
SHOW = 1.3  # for each card
THINK = 2.0, 5.0  # over a move
MOTION = 0.4  # from one card to the next, in the deal and in a swap
PUZZLED = 5.0  # by a table that says nothing after the end; they then show singly unasked
GIVE_UP = 60.0
GLANCE = 0.1
QUESTIONS = {
    *(Ask.KNOCK_OUT_OF_TURN, Ask.PUSH_OUT_OF_TURN, Ask.KNOCK_NEEDED, Ask.LAST_PLAYER_PRESS),
    *(Ask.ROUND_OVER, Ask.SCORE_THESE, Ask.SECOND_PRESS, Ask.DEALT_SCHOEPFUNG),
}


class Outcome(NamedTuple):
    is_right: bool
    wait: float  # from the last move to the verdict
    presses: int
    questions: list[Ask]
    last_move: str


class Eyes:
    """One of the table's presenters."""

    def __init__(self):
        self._states, self.events = deque([(0.0, PublicState())]), []

    def publish(self, now, state, events):
        self._states.append((now, state))
        self.events += [(now, event) for event in events]

    def seen_by(self, now):
        while len(self._states) > 1 and self._states[1][0] <= now - REACT:
            self._states.popleft()
        return self._states[0][1]


class Round:
    def __init__(self, table, eyes, random: Random):
        self._table, self._eyes, self._random = table, eyes, random
        self._do, self._now = table.world.apply, table.world.clock.now
        self._seats, self._dealer = table.state.game.playing, table.state.game.dealer
        self._is_starter = len(table.config.readers) == 1  # the cards lie beside its one reader
        self._stock = random.sample(DECK, len(DECK))
        self._hands, self._pile = {seat: [] for seat in self._seats}, []
        self._finished = set()  # the seats that have made their last move
        self._ended_at, self._last_move, self._presses = None, "deal", 0
        self._is_over, self._dealt_schoepfung = False, False
        eyes.events.clear()

    def play(self):
        self._begin(self._play())
        for seat in self._seats:
            self._begin(self._heed_the_table(seat))
        while not (ended := self._told(e.RoundEnded)):
            if self._ended_at and self._now() > self._ended_at + GIVE_UP:
                return Outcome(False, GIVE_UP, self._presses, [], self._last_move)
            self._table.run_until(self._now() + GLANCE)
        ((at, event),) = ended
        is_right = self._ended_at is not None and self._is_right(event.verdict)
        self._table.run_until(at + REACT)  # a press that is under way counts too
        self._is_over = True
        self._table.run_until(self._now() + 4)
        for card in DECK:
            self._do(Lift(card))
        self._table.run_until(self._now() + 6)  # the shuffle
        asked = [told.hint.ask for _, told in self._told(e.Hinted) if told.hint.ask in QUESTIONS]
        return Outcome(is_right, at - (self._ended_at or at), self._presses, asked, self._last_move)

    def _is_right(self, verdict):
        hands = {seat: frozenset(cards) for seat, cards in self._hands.items()}
        losers = {self._dealer} if self._dealt_schoepfung else set(GAMES["schnapp"].losers(hands))
        are_theirs = all(cards <= hands[seat] for seat, cards in verdict.hands.items())
        return are_theirs and set(verdict.losers) == losers

    def _told(self, kind):
        return [(at, event) for at, event in self._eyes.events if isinstance(event, kind)]

    @property
    def _seen(self):
        return self._eyes.seen_by(self._now())

    def _begin(self, routine):
        if not self._is_over and (pause := next(routine, None)) is not None:
            self._table.world.clock.at(self._now() + pause, lambda: self._begin(routine))

    # The cards and the buttons

    def _put(self, card, place):
        if not self._is_starter:
            self._do(Put(card, (place,)))

    def _lift(self, cards):
        for card in cards:
            self._do(Lift(card))

    def _press(self, seat, seconds=0.15):
        self._presses += 1
        self._do(Button(seat, down=True))
        self._table.world.clock.at(self._now() + seconds, lambda: self._do(Button(seat, False)))
        yield seconds

    def _deal_to(self, seats):
        """The cards pile up, and are picked up when all three lie there."""
        for seat in seats * 3:
            self._hands[seat].append(card := self._stock.pop())
            self._put(card, f"seat{seat}")
            yield MOTION
        yield REACT
        self._lift(card for seat in seats for card in self._hands[seat])

    def _lay_pile(self, cards):
        self._lift(self._pile)
        self._stock[:0], self._pile = self._pile, cards
        for card, slot in zip(cards, CENTRE, strict=True):
            yield MOTION
            self._put(card, slot)

    def _swap(self, seat, move):
        self._lift(move.take)
        for give, take in zip(sorted(move.give), sorted(move.take), strict=True):
            yield MOTION
            slot, hand = self._pile.index(take), self._hands[seat]
            self._pile[slot], hand[hand.index(give)] = give, take
            self._put(give, CENTRE[slot])

    def _show(self, seat, reader):
        self._lift(self._hands[seat])
        for card in self._hands[seat]:
            yield 0.3
            self._do(Put(card, (reader,)))
            yield SHOW - 0.3
            self._do(Lift(card))

    # The round

    def _play(self):
        yield from self._deal_to(self._seats)
        yield self._random.uniform(*THINK)
        seen = self._hands[self._dealer]
        if keeps_packet(GAMES["schnapp"], frozenset(seen)):
            yield from self._lay_pile([self._stock.pop() for _ in CENTRE])
        else:
            self._hands[self._dealer] = []
            yield from self._deal_to([self._dealer])
            yield from self._lay_pile(seen)
        packets = self._pile, self._hands[self._dealer]
        self._dealt_schoepfung = any(
            GAMES["schnapp"].wins_alone(frozenset(cards)) for cards in packets
        )
        knocker = yield from self._take_turns()
        self._ended_at, self._finished = self._now(), set(self._seats)
        if self._is_starter:
            yield from self._show_in_turn(knocker)

    def _holder(self):
        """Of a hand that ends the round."""
        return next(
            (s for s in self._seats if GAMES["schnapp"].ends_round(frozenset(self._hands[s]))), None
        )

    def _take_turns(self):
        knocker, pushes = None, 0
        for seat in cycle(self._seats):
            if self._holder() or self._dealt_schoepfung:
                self._last_move = "Schnapp"
                return self._holder() or self._dealer
            if seat == knocker:
                return knocker
            yield self._random.uniform(*THINK)
            hand, pile = frozenset(self._hands[seat]), frozenset(self._pile)
            move = choose(
                GAMES["schnapp"],
                hand,
                pile,
                last_turn=knocker is not None,
                may_knock=knocker is None,
            )
            pushes = 0 if move.give or move.knock else pushes + 1
            self._last_move = "swap" if move.give else "push"
            if move.knock:
                knocker = seat
                yield from self._press(seat)
            elif move.give:
                yield from self._swap(seat, move)
            elif pushes == len(self._seats) and not knocker:
                pushes = 0
                yield REACT
                yield from self._lay_pile([self._stock.pop() for _ in CENTRE])
            if knocker:
                self._finished.add(seat)

    def _show_in_turn(self, first):
        start = self._seats.index(first)
        yield REACT
        seats = self._seats[start:] + self._seats[:start]
        while True:
            for seat in seats:
                yield from self._show(seat, CENTRE[0])
                yield from self._press(seat)
                yield MOTION
            yield REACT
            seats = self._seen.game.called

    def _heed_the_table(self, seat):
        """After their last move, and one thing at a time. When the round is over, whoever has not
        been asked to show lays their hand open."""
        acted_at = None
        while True:
            yield GLANCE
            seen, now, ended_at = self._seen, self._now(), self._ended_at
            ask = seen.hint and seen.hint.ask
            is_silent = not (seen.game.called or ask or seen.game.countdown)
            is_puzzled = ended_at and is_silent and now > max(ended_at, acted_at or 0) + PUZZLED
            if seat not in self._finished:
                continue
            if ask in QUESTIONS and (seen.hint.seat or self._dealer) == seat:
                says_no = ask is Ask.DEALT_SCHOEPFUNG and not self._dealt_schoepfung
                yield from self._press(seat, 0.8 if says_no else 0.15)
                yield REACT + MOTION  # until they have seen the answer
            elif self._is_starter:
                continue
            elif seat in seen.game.called or is_puzzled:
                yield from self._show(seat, f"seat{seat}")
                acted_at = self._now()
                yield MOTION
            elif ended_at and not acted_at and now >= ended_at + REACT:
                for card in self._hands[seat]:
                    self._put(card, f"seat{seat}")
                acted_at = now
