"""The piles of a round, and what was heard on the way from each to the next."""

from collections import Counter
from itertools import pairwise
from math import inf
from typing import NamedTuple

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.proof.gap import Gap
from schnapp_table.referee.proof.readings import SLOTS, InCentre
from schnapp_table.rules.cards import Card, Cards

WEAK_AFTER = 3  # returns of a card that has lain here; fewer may well be a player who hesitates
AT_ONCE = 0.3  # seconds in which a reader finds all the tags that it can hear
HOLE = 4.0  # seconds; a card that is away for longer may lie on a slot that is silenced


class Step(NamedTuple):
    """From one pile to the next, which may be the same one again."""

    before: Cards
    after: Cards
    laid: Cards  # the cards that may have been given for one of the pile
    on_top: Cards  # those that have rested beside the whole pile
    has_a_hole: bool  # more may have been swapped on the way than was heard


class Centre:
    """A pile is three cards that were alone here, and have stayed. Cards on top do not matter."""

    def __init__(self, times: Times, pile: Cards = frozenset()) -> None:
        self.piles = [pile] if pile else []
        self.cards = self.seen = pile  # now; and in any pile so far
        self.given = pile  # those, and all that may have been in a pile too briefly to count
        self.watched = True
        self.blind_since = inf  # so few slots have worked since then that a gathering is not seen
        self.first_at = self.laid_at = -inf  # the first pile, and the latest
        self.touched_at = self.lifted_at = -inf
        self.gone_since = inf  # no card of the pile has been heard since
        self.gap = Gap(pile)
        self.left_lying: Cards = frozenset()  # when the round ended, pile or not
        self.strange_at = -inf  # a wholly new pile came after a power cut, or long in the dark
        self.has_lacked_a_card = False  # for so long that a swap could hide in the gap
        self.arrived = dict.fromkeys(pile, -inf)
        self.beside_a_gap: set[Card] = set()  # heard while a card of the pile was away
        self.on_top: set[Card] = set()  # have rested here beside the pile
        self.hasty: Cards = frozenset()  # those that left, if the next pile hardly lay alone
        self.returns: Counter[Card] = Counter()
        self._times, self._dark_since, self._seen_at = times, inf, -inf
        self._left_at: dict[Card, float] = {}  # the cards of the pile that are away
        self._soon_back: Cards = frozenset()  # they seemed taken, and may only have dropped out
        self._lay_instead = False  # of the whole pile, a card which may be the first of a packet
        self._is_calm = False  # the pile has lain alone since the last step
        self._next: tuple[Step, float] | None = None  # three cards that have yet to stay

    @property
    def pile(self) -> Cards:
        return self.piles[-1] if self.piles else frozenset()

    @property
    def is_whole(self) -> bool:
        return self.watched and bool(self.piles) and self.pile <= self.cards

    @property
    def filled_at(self) -> float:
        """When the first of the cards came that lie here now."""
        return min(self.arrived.values(), default=inf)

    @property
    def lacks_since(self) -> float:
        """When the latest of the pile's missing cards went, unless it has only dropped out."""
        long_ago = self._seen_at - self._times.dropout
        left = self._left_at.items()
        return max(
            (at for card, at in left if at < long_ago or not self.is_weak(card)), default=-inf
        )

    @property
    def is_dropping_out(self) -> bool:
        """All that the pile lacks is a weak card, which has not been away for long."""
        return self.watched and bool(self._left_at) and self.lacks_since == -inf

    @property
    def may_be_a_dropout(self) -> bool:
        """A hand that is thrown on the pile while one of its cards is unheard looks like a swap."""
        return not self.hasty.isdisjoint(self.cards)

    def was_uncovered(self, card: Card) -> bool:
        """A weak reader hears all of a heap at once when it gets lower, and the pile with it."""
        came_at = self.arrived.get(card, inf)
        together = {other for other, at in self.arrived.items() if abs(at - came_at) <= AT_ONCE}
        return len(together) > 1 and not together.isdisjoint(self.gap.pile | self.left_lying)

    def note_what_is_left(self) -> None:
        """A heap may hide cards of the pile, and three that it lets through pass for the next."""
        is_heaped = self.watched and bool(self.cards - self.pile)
        self.left_lying = self.cards.union(*self.piles[-2:] if is_heaped else ())

    def see(self, reading: InCentre) -> Step | None:
        """Returns the step that has become certain, if any has."""
        cards, at, slots = reading
        if not self.gap.is_open:
            self.gap.keep_up(self.pile, at - self.laid_at, frozenset(self.on_top))
            if len(self.cards) == slots == 2 and at - self.touched_at >= self._times.passing:
                self.gap.last_alone = self.cards
        elif not self.cards:
            self.gap.empty_for += max(0.0, at - self._seen_at)
        self.watched, self._seen_at = slots == SLOTS, max(self._seen_at, at)
        # With one slot in sight, a lifted card would pass for a gathering.
        self.blind_since = min(self.blind_since, at) if slots < 2 else inf
        self._dark_since = min(self._dark_since, self.blind_since)
        if slots > 1 and not cards:
            self.gap.open(at)
        self.has_lacked_a_card |= at - min(self._left_at.values(), default=inf) > HOLE / 2
        step = self._let_time_pass(at) if self.watched else None
        if cards != self.cards:
            self._note_change(cards, at)
        is_gone = self.pile.isdisjoint(cards) if self.watched and self.pile else not cards
        is_gone &= slots > 1
        self.gone_since = min(self.gone_since, at) if is_gone else inf
        if not self.watched:
            self._next, self._is_calm = None, False
        elif not self._is_calm:
            self._look_for_a_pile(at)
        return step or (self._take_next() if self._next and cards == self.pile else None)

    def is_weak(self, card: Card) -> bool:
        return self.returns[card] >= WEAK_AFTER

    def _look_for_a_pile(self, at: float) -> None:
        cards = self.cards
        if not self.pile <= cards:
            self.beside_a_gap |= cards - self.pile
        if self._next and not self._next[0].after <= cards:
            self._next = None
        # A reader that hears one tag tells a weak card and one on top of it by turns.
        flickers = cards != self.pile and all(map(self.is_weak, cards ^ self.pile))
        if len(cards) == 3 and not self._next and not flickers:
            left = pairwise(sorted(self._left_at.values()))
            has_a_hole = any(other - one > HOLE for one, other in left)
            has_a_hole |= self._lay_instead and not cards.isdisjoint(self.pile)
            heard = frozenset(self.beside_a_gap), frozenset(self.on_top)
            self._next = Step(self.pile, cards, *heard, has_a_hole), at
            if not self.gap.is_open:
                self.gap.last_alone = cards

    def _let_time_pass(self, now: float) -> Step | None:
        if self._next and now - self._next[1] >= self._times.passing:
            return self._take_next()
        if not self._next:
            lying = self.cards - self.pile
            self.on_top |= {
                card for card in lying if now - self.arrived[card] >= self._times.passing
            }
            self._lay_instead |= self.gone_since < inf and not lying.isdisjoint(self.on_top)
        return None

    def _note_change(self, cards: Cards, at: float) -> None:
        self.returns.update(cards & self.on_top.union(*self.piles[-2:]) - self.cards)
        if at - self.laid_at <= self._times.dropout:
            self._soon_back |= (cards - self.pile) & frozenset().union(*self.piles[-2:])
        changed = cards ^ self.cards
        self.lifted_at = at if self.cards - cards else self.lifted_at
        if any(not self.is_weak(card) for card in changed):
            self.touched_at = max(self.touched_at, at)
        if self.pile == self.gap.pile and self.pile and self.pile < cards:
            self.gap.close()  # it has lain under a heap all the while
        self._is_calm = False
        self._left_at = {card: self._left_at.get(card, at) for card in self.pile - cards}
        self.cards, self.arrived = cards, {card: self.arrived.get(card, at) for card in cards}

    def _take_next(self) -> Step:
        assert self._next
        step, at = self._next
        before, after = step.before, step.after
        self._is_calm = self.cards == after
        is_soon_back = after == self.gap.pile and self.gap.empty_for < self._times.gathered
        if is_soon_back:
            self.gap.close()
        if after != before:
            step = step._replace(laid=step.laid | step.on_top | self._soon_back | after - before)
            self._soon_back = frozenset()
            self.hasty = frozenset() if self._is_calm else before - after
            if self._dark_since < inf and len(before - after) > 1:
                self.gap.open(self._dark_since)
                self.gap.was_dark = True
                was_long = at - self._dark_since > self._times.gathered or self.first_at == -inf
                self.strange_at = at if was_long and after.isdisjoint(before) else self.strange_at
            stay = before | after if after in self.piles[-2:] else before & after
            self.returns = Counter({card: self.returns[card] for card in stay})
            self.piles.append(after)
            self._left_at = {}
            self.seen |= after
            self.given |= step.laid
            self.first_at, self.laid_at = self.first_at if before else at, at
            self.touched_at = max(self.touched_at, at)  # even if a weak card has left last
        self._next, self._dark_since, self._lay_instead = None, inf, False
        self.beside_a_gap, self.on_top = set(), set()
        return step
