"""Showing on a shared reader. Nobody can see who laid the cards, so a seat has to claim them."""

from collections import defaultdict
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from schnapp_table.referee.proof.centre import AT_ONCE
from schnapp_table.referee.proof.readings import CENTRE, Read
from schnapp_table.referee.proof.showing import BRISK, STALE, Showing, Showings
from schnapp_table.referee.proof.stays import Stay, Stays
from schnapp_table.rules.cards import Card, Cards

_MOST_KEPT = 32


class Laid(NamedTuple):
    """A card that was read in the centre."""

    stay: Stay
    at: float
    is_doubtful: bool  # it is weak, or may be one of the pile
    was_shown: bool  # by some seat, before it came


class SharedReaders:
    def __init__(self, showings: Showings, dropout: float) -> None:
        self.centre = Showing()  # without the cards that a seat has shown already
        self.ever: set[Card] = set()  # laid in the centre
        self.grown_at = -inf  # by a card that counts, or will when it is lifted
        self._came_singly = True  # all of those
        self._showings, self._stays = showings, Stays(dropout)
        self._laid: list[Laid] = []
        self._missed: dict[int, float] = {}  # when each seat last pressed in vain
        self._on_pads: defaultdict[int, Showing] = defaultdict(Showing)

    def see(self, cards: Cards, at: float) -> None:
        if cards != self._stays.lying:
            self._stays.see(cards, at)
            self._sum_up()

    def read_in_centre(self, read: Read, pile: Cards) -> None:
        card, stays = read.card, self._stays
        if card not in stays:
            return
        if card not in pile:
            self.ever.add(card)
            self._came_singly &= stays.lying <= {card}
        is_doubtful = card in pile or card in stays.weak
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
        if showing.cards != self.ever or not showing.is_brisk or now - showing.latest > BRISK:
            self._laid.clear()
        elif len(showing.cards) < 3:
            self._laid = [laid._replace(is_doubtful=True) for laid in self._laid]
        self._sum_up()

    def holds_back_a_card(self) -> bool:
        """It would count if it were lifted."""
        lying = (laid for laid in self._laid if laid.stay.left == inf and not laid.stay.returns)
        return any(not self._is_by_hand(laid) for laid in lying)

    def is_plain(self, now: float) -> bool:
        """Three cards have been laid in the centre, and no other that might be among the hand."""
        if not self.centre.is_whole(now):
            return False
        laid = [laid for laid in self._laid if self._is_by_hand(laid) or not laid.is_doubtful]
        may_return = any(
            now - one.stay.left < self._stays.dropout for one in laid if one.is_doubtful
        )
        return (
            not may_return and {one.stay.card for one in laid} - self._shown() == self.centre.cards
        )

    def in_play(self, lying: Cards, now: float) -> Cards | None:
        """Swaps also lay cards here. But they are slow, follow others, and their cards stay."""
        showing, cards = self.centre, self.centre.cards
        is_unlike_swaps = showing.is_brisk or all(self._stays[c].is_brief for c in cards - lying)
        may_lie = (0, 1, 3) if cards == self.ever and self._came_singly else (0, 3)
        is_no_swap = is_unlike_swaps and len(cards & lying) in may_lie
        is_a_hand = len(cards) == 3 and is_no_swap and now - showing.latest <= STALE
        return cards if is_a_hand else None

    def after_the_end(self, seat: int, now: float, players: Collection[int]) -> Cards | None:
        """The three that were laid last. They may have gone to the wrong seat before."""
        centre = self._as_a_showing(self._laid)
        laid = {**self._on_pads, CENTRE: centre if len(centre.cards) == 3 else self.centre}
        lent = {p for p in laid if p not in players or self._showings[p].former is not None}

        def likelihood(place: int) -> tuple[bool, bool, float]:
            """Others may be showing on their own pads meanwhile, but hardly a second hand."""
            age = now - laid[place].latest if place in lent else inf
            return age <= BRISK, age <= STALE and len(laid[place].cards) == 3, laid[place].latest

        place = max(laid, key=likelihood)
        # A pad's first hand is its owner's, unless the press follows at once.
        cards, age = laid[place].cards, now - laid[place].latest
        is_waiting = place in lent or age <= BRISK
        is_stale = place == CENTRE and age > STALE and not cards <= self._stays.lying
        missed_at = max((at for other, at in self._missed.items() if other != seat), default=-inf)
        is_theirs = all(at > missed_at for at in laid[place].read_at.values())
        return cards if len(cards) == 3 and is_waiting and is_theirs and not is_stale else None

    def miss_a_claim(self, seat: int, now: float) -> None:
        """It has pressed in vain. What was laid so far may be its own, on a neighbour's pad too."""
        self._missed[seat] = now
        for showing in self._showings.values():
            showing.is_contested |= now - showing.grown_at <= STALE and not showing.is_vouched_for

    def _shown(self) -> Cards:
        return frozenset().union(*(showing.cards for showing in self._showings.values()))

    def _sum_up(self) -> None:
        self.centre = self._as_a_showing([laid for laid in self._laid if not laid.was_shown])

    def _as_a_showing(self, reads: list[Laid]) -> Showing:
        """The cards that were laid by hand, one after another, with no other card coming between.

        One that lies on while a later one is picked up has only come up from under a heap.
        """
        by_hand = list(filter(self._is_by_hand, reads))
        gone = (laid.stay.came for laid in by_hand if laid.stay.left < inf)
        under_until = max(gone, default=-inf) + AT_ONCE
        showing, came = Showing(), dict[Card, float]()
        for laid in reads:
            stay = laid.stay
            if laid in by_hand and (stay.left < inf or stay.came > under_until):
                showing = showing if laid.at - showing.latest <= STALE else Showing()
                showing.add(stay.card, laid.at)
                came[stay.card] = stay.came
            elif any(came[card] < stay.came for card in showing.cards):
                showing = Showing()
        return showing

    def _is_by_hand(self, laid: Laid) -> bool:
        """A card of the pile stays, or comes back. So one that may be counts when it has left."""
        stay = laid.stay
        if stay.is_outdated or stay.comes_and_goes:
            return False
        if laid.is_doubtful:
            return stay.left < inf and not stay.returns
        return stay.left < inf or self._stays.gave_way_to(stay) <= self._shown()
