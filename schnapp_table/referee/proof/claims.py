"""Showing on a shared reader. Nobody can see who laid the cards, so a seat has to claim them."""

from collections import defaultdict
from collections.abc import Collection
from math import inf

from schnapp_table.referee.proof.readings import CENTRE, Read
from schnapp_table.referee.proof.showing import BRISK, STALE, Showing, Showings
from schnapp_table.referee.proof.stays import Laid, Stays, as_a_showing
from schnapp_table.rules.cards import Card, Cards

_MOST_KEPT = 32
_READ_LATE = 1.0  # seconds; people press before the tick
_HELD_NEAR = 0.6  # seconds; such cards are no showing if there were pauses between them


class SharedReaders:
    def __init__(self, showings: Showings, dropout: float, is_resumed: bool) -> None:
        self.centre = Showing()  # without the cards that a seat has shown already
        self.ever: set[Card] = set()  # laid in the centre
        self._came_singly = not is_resumed  # all of those, and none can have been missed
        self._slots = 0
        self.grown_at = -inf  # by a card that counts, or will when it is lifted
        self._showings, self._stays = showings, Stays(dropout)
        self._laid: list[Laid] = []
        self._pressed_at: dict[int, float] = {}  # by guest, without a claim
        self._on_pads: defaultdict[int, Showing] = defaultdict(Showing)

    def see(self, cards: Cards, at: float, slots: int) -> None:
        self._came_singly &= slots >= self._slots
        self._slots = slots
        if cards != self._stays.lying:
            self._stays.see(cards, at)
            self._sum_up()

    def read_in_centre(self, read: Read, may_be_the_piles: bool) -> None:
        card, stays = read.card, self._stays
        if card not in stays:
            return
        if not may_be_the_piles:
            self.ever.add(card)
            self._came_singly &= stays.lying <= {card}
        is_doubtful = may_be_the_piles or card in stays.weak
        self._laid.append(Laid(stays[card], read.at, is_doubtful, card in self._shown()))
        if not stays[card].returns and not self._laid[-1].was_shown:
            self.grown_at = read.at
        del self._laid[:-_MOST_KEPT]
        self._sum_up()

    def read_on_pad(self, read: Read) -> None:
        if read.at - self._on_pads[read.place].latest > STALE:
            del self._on_pads[read.place]
        self._on_pads[read.place].add(read.card, read.at)
        if stay := self._stays.get(read.card):
            stay.is_outdated |= stay.came < read.laid
            self._sum_up()

    def clear(self) -> None:
        self.centre = Showing()
        self._laid.clear()
        self._on_pads.clear()

    def forget_swaps(self, now: float) -> None:
        """At the end of a round, when somebody may already have begun to show."""
        showing = self.centre
        is_all = showing.cards == self.ever and not self._may_be_a_swap()
        if not is_all or not showing.is_brisk or now - showing.latest > BRISK:
            self._laid.clear()
        elif len(showing.cards) < 3:
            self._laid = [laid._replace(is_doubtful=True) for laid in self._laid]
        self._sum_up()

    def is_plain(self, now: float) -> bool:
        """Three cards have been laid in the centre, and no other that might be among the hand."""
        if not self.centre.is_whole(now):
            return False
        others = [laid for laid in self._laid if laid.is_by_hand or not laid.is_doubtful]
        doubtful = (laid.stay for laid in others if laid.is_doubtful)
        if any(now - stay.left < self._stays.dropout for stay in doubtful):
            return False  # it may yet return
        return {laid.stay.card for laid in others} - self._shown() == self.centre.cards

    def in_play(self, seat: int, now: float) -> Cards | None:
        """Swaps also lay cards here. But they are slow, follow others, and their cards stay."""
        showing, cards, lying = self.centre, self.centre.cards, self._stays.lying
        lay_long = [stay for card in cards - lying if not (stay := self._stays[card]).is_brief]
        just_lifted = showing.is_brisk and all(now - stay.left <= BRISK for stay in lay_long)
        is_all = cards == self.ever and not any(laid.is_doubtful for laid in self._laid)
        may_lie = (0, 1, 3) if is_all and self._came_singly else (0, 3)
        is_no_swap = (just_lifted or not lay_long) and len(cards & lying) in may_lie
        is_no_swap &= not self._stays.was_one_taken_beside(cards) and not self._may_be_a_swap()
        have_rested = (self._stays[c].left - self._stays[c].came > _HELD_NEAR for c in cards)
        is_meant = (showing.is_brisk or all(have_rested)) and now - showing.latest <= STALE
        return self._for(seat, showing, now) if is_no_swap and is_meant else None

    def after_the_end(self, seat: int, now: float, players: Collection[int]) -> Cards | None:
        """The three that were laid last. They may have gone to the wrong seat before."""
        centre = self._in_a_row(self._laid)
        laid = {**self._on_pads, CENTRE: centre if len(centre.cards) == 3 else self.centre}
        lent = {p for p in laid if p not in players or self._showings[p].former is not None}

        def likelihood(place: int) -> tuple[bool, bool, float]:
            """Others may be showing on their own pads meanwhile, but hardly a second hand."""
            age = now - laid[place].latest if place in lent else inf
            return age <= BRISK, age <= STALE and len(laid[place].cards) == 3, laid[place].latest

        place = max(laid, key=likelihood)
        # A pad's first hand is its owner's, unless the press follows at once.
        cards, age = laid[place].cards, now - laid[place].latest
        # Nor is a hand that has waited there theirs, if cards were laid in the centre since.
        is_latest = place == CENTRE or self.grown_at < laid[place].latest
        is_waiting = (place in lent and is_latest) or age <= BRISK
        is_stale = place == CENTRE and age > STALE and not cards <= self._stays.lying
        return self._for(seat, laid[place], now) if is_waiting and not is_stale else None

    def note_press(self, seat: int, now: float) -> None:
        """It has claimed nothing. What was laid so far may still be that seat's."""
        self._pressed_at[seat] = now

    def miss_a_claim(self, now: float) -> None:
        """The guest may have shown on a neighbour's pad, and will now lay the cards again."""
        for showing in self._showings.values():
            showing.is_contested |= now - showing.grown_at <= STALE and not showing.is_vouched_for
        for laid in self._laid:
            stay = laid.stay
            stay.is_outdated |= laid.is_doubtful and stay.left == inf and not stay.returns

    def _for(self, seat: int, showing: Showing, pressed_at: float) -> Cards | None:
        """They must have come after any other guest's press, and before this one."""
        others = [at for other, at in self._pressed_at.items() if other != seat]
        began = min(showing.read_at.values(), default=inf)
        is_theirs = max(others, default=-inf) < began < pressed_at + _READ_LATE
        return showing.cards if len(showing.cards) == 3 and is_theirs else None

    def _may_be_a_swap(self) -> bool:
        """In play, any card that has made room may be the pile's, however briefly it was heard."""
        return self._stays.were_swapped_in(self.centre.cards, self._shown(), lay_for=0)

    def _shown(self) -> Cards:
        return frozenset().union(*(showing.cards for showing in self._showings.values()))

    def _sum_up(self) -> None:
        self.centre = self._in_a_row([laid for laid in self._laid if not laid.was_shown])

    def _in_a_row(self, reads: list[Laid]) -> Showing:
        showing = as_a_showing(reads)
        return Showing() if self._stays.were_swapped_in(showing.cards, self._shown()) else showing
