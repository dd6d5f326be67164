"""The proof by watching. It proves all hands or none, and only if all of this holds:

1. In the deal, exactly three cards were read at every seat, and no card at two.
2. All three slots were watched throughout.
3. Each step from one pile to the next was made with the cards of one seat, or was a new pile.
4. In play, no card was read on a pad but that seat's own, or one that it had lifted from the pile.
5. At the end the pile is all there, with nothing on it but whole hands.
"""

from collections.abc import Collection, Iterable
from math import inf

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.proof.centre import Centre, Step
from schnapp_table.referee.proof.readings import Read
from schnapp_table.rules.cards import Card, Cards

Holders = dict[Card, int]


class Watch:
    def __init__(self, centre: Centre, times: Times) -> None:
        self.seats: Collection[int] = ()  # who plays can change until the pile lies
        self.failed = False
        self.dealt: dict[tuple[Card, int], float] = {}  # what was first laid where, and when
        self.taken_back: list[Cards] = []  # the hands made by swaps that did not stand
        self.last_laid: Cards = frozenset()  # in the latest step, on top of the pile too
        self._centre, self._times = centre, times
        self._holders: Holders | None = None  # from the first change of the pile on
        self._brief: set[tuple[Card, int]] = set()  # of those in the deal
        self._read_at: dict[tuple[Card, int], float] = {}  # the latest time, for the same
        self._played_early: Cards = frozenset()
        self._last_changed: Cards = frozenset()  # came or went in the latest step
        self._lifted: set[tuple[Card, int]] = set()

    def hands(self) -> dict[int, Cards]:
        """As the last pile left them. Empty if the watch has failed, or the deal is not whole."""
        holders = self._holders or self._as_dealt()
        if self.failed or not self._is_whole_deal(holders):
            return {}
        return {s: frozenset(card for card in holders if holders[card] == s) for s in self.seats}

    def proved(self) -> dict[int, Cards]:
        hands = self.hands()
        return hands if hands and self._is_at_rest(hands.values()) else {}

    def lose_sight(self) -> None:
        self.failed = True

    def read(self, read: Read) -> None:
        card, seat = read.card, read.place
        if card in self._centre.pile:
            self._lifted.add((card, seat))
        elif self._holders is None:
            self._deal(read)
        elif seat in self.seats or card in self._holders:
            self.failed |= not self._is_own(card, seat)

    def hear(self, cards: Cards) -> None:
        """Play may begin with a pile of which one card is never heard."""
        if len(cards) > 1 and not self._centre.piles:
            self._played_early |= cards.intersection(card for card, _ in self.dealt)

    def step(self, step: Step) -> None:
        came, went = step.after - step.before, step.before - step.after
        holders = self._holders or self._as_dealt()
        if not step.before:
            self.failed |= not self._played_early <= step.after
        elif not came:  # people may have played with a new pile on top of the old
            self.failed |= len(step.on_top.difference(holders)) > 1
        if not step.before or not step.laid:
            self._lifted.clear()
            return
        movers = {holders.get(card) for card in step.laid}
        movers |= {seat for card, seat in self._lifted if card in went}
        self._lifted.clear()
        self.failed |= step.has_a_hole or not self._is_one_mover(movers, came)
        # A weak card and one that lies on it are heard by turns, and either may seem to stay.
        self.failed |= any(map(self._centre.is_weak, (came | went) & self._last_changed))
        if not self.failed:
            self._note_taken_back(step, frozenset(c for c in holders if holders[c] in movers))
        if came:
            self.failed |= not self._is_whole_deal(holders)
            self._holders = {card: seat for card, seat in holders.items() if card not in came}
            self._holders |= {card: mover for card in went for mover in movers if mover}

    def _note_taken_back(self, step: Step, hand: Cards) -> None:
        """On a weak reader, a swap also seems to be taken back when cards are thrown on it."""
        for gave in step.laid - step.after:
            self.taken_back += [hand - {gave} | {took} for took in step.before]
        changed = step.before ^ step.after
        if len(changed) < 6 and changed & (self._last_changed | self._centre.hasty):
            self.taken_back.append(hand)
        self._last_changed, self.last_laid = changed or self._last_changed, step.laid | step.on_top

    def _deal(self, read: Read) -> None:
        """A card that rests on one pad has only passed over those that heard it briefly."""
        key = read.card, read.place
        if read.is_brief and key not in self.dealt:
            self._brief.add(key)
        self.dealt.setdefault(key, read.laid)
        self._read_at[key] = read.at
        if not read.is_brief:
            heard = {other for other in self._brief if other[0] == read.card}
            self._brief -= heard
            self.dealt = {k: at for k, at in self.dealt.items() if k == key or k not in heard}

    def _as_dealt(self) -> Holders:
        """A card that was read in two places is given to no seat, and so spoils the count.

        So is a card from before the pile, if the rest of that hand was read only in play:
        it may be a stray beside the first two cards of a showing.
        """
        began = self._centre.first_at if self._centre.piles else inf
        first_pile = self._centre.piles[0] if self._centre.piles else frozenset()
        held = {card for card, seat in self.dealt if seat in self.seats} - first_pile
        by = began + self._times.patience
        late = {seat for (card, seat), at in self.dealt.items() if at > by and card in held}
        holders: Holders = {}
        for card, seat in self.dealt:
            if card in held:
                is_stale = seat in late and self._read_at[card, seat] < began
                holders[card] = 0 if card in holders or is_stale else seat
        return holders

    def _is_whole_deal(self, holders: Holders) -> bool:
        return sorted(holders.values()) == sorted(3 * list(self.seats))

    def _is_one_mover(self, movers: set[int | None], came: Cards) -> bool:
        return len(movers) == 1 and (None not in movers or len(came) in (0, 3))

    def _is_own(self, card: Card, seat: int) -> bool:
        return self._holders is not None and self._holders.get(card) == seat

    def _is_at_rest(self, hands: Iterable[Cards]) -> bool:
        """A card that has come or gone since the last pile may be a swap that is under way."""
        centre, hands = self._centre, list(hands)
        on_top = centre.cards - centre.pile
        return (
            centre.is_whole
            and not centre.gap.is_open
            and on_top == frozenset().union(*(hand for hand in hands if hand & on_top))
            and centre.on_top <= frozenset().union(*hands)
            and sum(not hand.isdisjoint(centre.beside_a_gap) for hand in hands) < 2
        )
