"""The one door of the proof: readings in, certain hands out."""

from math import inf

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.proof.centre import Centre, Step
from schnapp_table.referee.proof.claims import SharedReaders
from schnapp_table.referee.proof.naming import Naming
from schnapp_table.referee.proof.readings import CENTRE, InCentre, Read, Reading
from schnapp_table.referee.proof.showing import BRISK, STALE, Showing, Showings
from schnapp_table.referee.proof.stays import LYING
from schnapp_table.referee.proof.watch import Watch
from schnapp_table.rules.cards import Card, Cards


class Proof:
    """Of one round. Cards that were laid before `since` do not count."""

    def __init__(self, times: Times, since: float, pile: Cards = frozenset()) -> None:
        self.since, self.dealer = since, 0
        self.centre = Centre(times, pile)
        self.watch, self.naming, self.showings = Watch(self.centre, times), Naming(), Showings()
        self.shared = SharedReaders(self.showings, times.dropout, is_resumed=since == -inf)
        self.in_play = False
        self.knocked_at = self.over_at = inf  # from either on, people put their hands down
        self.saw_it_all = True  # the centre, from the deal on
        self.on_pads: dict[Card, Read] = {}  # each card's latest reading
        self.followed: dict[int, Cards] = {}  # the watched hands, as the last pile left them
        self.watched: dict[int, Cards] = {}  # the same, if the centre is at rest
        self._times, self._unseen = times, False
        self._lying: Cards | None = None  # of the pile, once that is no longer followed
        self._have_lain: Cards = frozenset()  # in the centre, in play
        self.taken: Cards = frozenset()  # from the pile, one or two at a time

    def seat(self, seats: tuple[int, ...], dealer: int) -> None:
        if (seats, dealer) != (self.watch.seats, self.dealer):
            self.watch.seats, self.dealer = seats, dealer
            self._sum_up()

    @property
    def is_over(self) -> bool:
        return self.over_at < inf

    @property
    def shown_at(self) -> float:
        """When a card was last shown."""
        return max(showing.latest for showing in (*self.showings.values(), self.shared.centre))

    @property
    def pad_read_at(self) -> float:
        return max((read.at for read in self.on_pads.values()), default=-inf)

    def take(self, reading: Reading) -> None:
        if isinstance(reading, InCentre):
            if not reading.cards or not self.is_over:
                self._lying = None
            slots = reading.slots if self._lying is None else min(2, reading.slots)
            self._see(reading._replace(slots=slots))
        elif reading.laid >= self.since:
            self._read(reading)

    def begin_at(self, moment: float) -> None:
        """What was read before that lay on from the last round."""
        self.since = max(self.since, moment)
        self.watch.dealt = {read: at for read, at in self.watch.dealt.items() if at >= moment}
        self.on_pads = {card: read for card, read in self.on_pads.items() if read.laid >= moment}
        self._sum_up()

    def lose_sight(self, at: float) -> None:
        self._see(InCentre(self.centre.cards, at, slots=0))

    def distrust_watch(self) -> None:
        self.watch.failed, self.followed, self.watched = True, {}, {}

    def stop_following(self, lying: Cards, now: float) -> None:
        """Cards that are shown beside a part of the pile would pass for swaps."""
        self._lying = lying
        if self.shared.centre.cards & lying:
            self.shared.clear()  # the pile was heard again, as the cards on it were taken away
        self.lose_sight(now)

    def start_anew(self, now: float) -> None:
        self.since, self.watch.failed = now, True
        self.showings.clear()
        self.shared.clear()
        self.naming.hide()
        self._sum_up()

    def go_on(self, may_be_dealt_anew: bool = False) -> None:
        """The centre was empty for a while, and the round goes on with the cards that lie there."""
        self.centre.gap.close()
        if may_be_dealt_anew:
            self.watch.failed, self.saw_it_all = True, False
            self.showings.clear()
        self._sum_up()

    def turn_up(self, lying: Cards, said_at: float) -> None:
        """The dealer says that the pile is face up, which cannot be meant of a later one."""
        centre, cards = self.centre, self.centre.pile & lying
        if centre.laid_at < said_at + self._times.pile_rest and (cards or not centre.watched):
            self.naming.turn_up(cards)

    def claim(self, seat: int, cards: Cards, now: float) -> None:
        self.showings.give(seat, cards, now)
        self.naming.face_down |= cards
        self.centre.left_lying -= cards
        self._have_lain -= cards
        self.shared.clear()

    def shown(self, now: float) -> dict[int, Showing]:
        """A hand may be thrown on the pile. A part of one may have been given in a swap."""
        return {
            seat: showing
            for seat, showing in self.showings.items()
            if seat in self.watch.seats and showing.is_whole(now)
            if len(self._laid_in_centre(showing)) in (0, 3)
        }

    def looks_dealt_anew(self) -> bool:
        """Two seats show cards that they were neither dealt nor could have taken."""
        if not self.saw_it_all:
            return False
        counts = map(self._unknown_and_unread, self.showings)
        return sum(unknown > max(1, unread) for unknown, unread in counts) > 1

    def was_played(self) -> bool:
        """Otherwise its pile may have been some cards that were put down in the shuffle."""
        centre = self.centre
        reads = [seat for (_, seat), at in self.watch.dealt.items() if at < centre.gap.since]
        # A weak pad hears one card of a stack, and a few strays make no deal.
        was_dealt = len(set(reads)) > 1 and len(reads) >= max(3, len(self.watch.seats))
        has_moved = self.knocked_at < inf or len(centre.piles) > 1
        return was_dealt or self.naming.face_up or has_moved

    def is_accounted_for(self, seat: int) -> bool:
        """The deal and the swaps explain what that seat shows, but for one unread card."""
        unknown, unread = self._unknown_and_unread(seat)
        return unknown <= unread <= 1

    def shows_old_hands(self) -> bool:
        """Since the centre was emptied, two seats have shown most of what they were dealt."""
        emptied, dealt = self.centre.gap.since, self.watch.dealt
        kept = (
            sum(dealt.get((c, seat), inf) < emptied < at for c, at in showing.read_at.items())
            for seat, showing in self.showings.items()
        )
        return sum(count > 1 for count in kept) > 1 and not self.looks_dealt_anew()

    def _unknown_and_unread(self, seat: int) -> tuple[int, int]:
        """Cards that the seat shows and cannot have had; and cards of its deal that were missed."""
        read = [card for card, place in self.watch.dealt if place == seat]
        # Until the pile changes, a second deal is read as more of the first.
        own = read[:-3] if len(read) > 4 else read
        unknown = self.showings[seat].cards.difference(own, self.centre.seen)
        return len(unknown), max(0, 3 - len(own))

    def _read(self, read: Read) -> None:
        if read.place == CENTRE:
            if not self.centre.was_uncovered(read.card):
                self.shared.read_in_centre(read, self._may_be_the_piles(read.card))
            return
        former = self.on_pads.get(read.card)
        if read.is_brief and self.holder(read.card) not in (None, read.place):
            return
        if not former or former.laid != read.laid:
            self.shared.read_on_pad(read)
        self.on_pads[read.card] = read
        if not self.followed and min(self.knocked_at, self.over_at) < inf:
            self.watch.failed = True  # one seat's showing does not make up for the others' deal
        self.watch.read(read)
        if self.in_play or self.centre.piles:
            self._drop_strays(read.place, read.at)
            self.showings.read(read.card, read.place, read.at)
        self._sum_up()

    def _drop_strays(self, seat: int, now: float) -> None:
        """A card or two that rested on the pad before a pause may be another seat's."""
        showing, centre = self.showings[seat], self.centre
        if showing.was_whole or now - showing.latest <= BRISK:
            return
        dealt = [key for key, at in self.watch.dealt.items() if at < centre.first_at]
        strays = showing.cards - centre.seen - {card for card, to in dealt if to == seat}
        is_old = showing.latest < min(self.knocked_at, self.over_at, now - STALE)
        showing.drop(strays if is_old else strays & {card for card, _ in dealt})

    def _may_be_the_piles(self, card: Card) -> bool:
        centre = self.centre
        if centre.watched:  # any card may, if no pile has been heard since a time in the dark
            return self._unseen or card in centre.pile | centre.gap.pile
        return card in (centre.left_lying | self._have_lain if self._lying is None else self._lying)

    def was_dealt(self, card: Card, seat: int) -> bool:
        return self.watch.dealt.get((card, seat), inf) < self.centre.first_at + self._times.patience

    def holder(self, card: Card) -> int | None:
        """As far as the readers have told."""
        read = self.on_pads.get(card)
        seat = read.place if read and not read.is_brief and card not in self.centre.seen else None
        return next((seat for seat, hand in self.followed.items() if card in hand), seat)

    def _see(self, reading: InCentre) -> None:
        centre = self.centre
        was_watched, former, arrived = centre.watched, centre.cards, centre.arrived
        step, on_top = centre.see(reading), centre.on_top
        self.watch.hear(centre.cards)
        self.shared.see(centre.cards, reading.at, reading.slots)
        lay_for = {card: reading.at - arrived[card] for card in former - centre.cards}
        if lay_for and not self.is_over:
            began = self.since + self._times.pile_rest  # any before that lay on from the last round
            self._have_lain |= {c for c in lay_for if lay_for[c] > LYING and arrived[c] > began}
        if not centre.watched:
            self.watch.lose_sight()
            self.saw_it_all, self._unseen = False, True
        if centre.watched != was_watched and not self.is_over:
            self.showings.clear()
        if step:
            self._step(step)
        if centre.watched and centre.cards != former:
            rested = {c: arrived[c] for c in lay_for if lay_for[c] >= self._times.passing}
            self._may_be_swapped(rested, is_taken_back=centre.is_whole)
            self._may_be_swapped({} if centre.is_whole else centre.arrived)
        if centre.cards == centre.pile and not self.is_over:
            self.naming.rest(reading.at)
        if step or centre.cards != former or centre.watched != was_watched or on_top:
            self._sum_up()

    def _step(self, step: Step) -> None:
        came, centre, times = step.after - step.before, self.centre, self._times
        was_empty = centre.gap.empty_for > times.gathered / 2
        is_after_a_gap = was_empty or self._unseen or self.looks_dealt_anew()
        if not (is_after_a_gap or centre.gap.was_dark) or not (step.before or self.in_play):
            centre.gap.close()  # nobody can shuffle and deal so fast, or this is the deal
        self._may_be_swapped({card: centre.arrived.get(card, inf) for card in step.after})
        if came and (not self.is_over or not centre.gap.is_open):
            self.shared.clear()  # those cards were laid in a swap
        if came and not self.is_over:
            held = frozenset().union(*self.followed.values())
            strangers = came - held if held and len(came) < 3 else frozenset()
            lay_on_top = all(centre.laid_at - centre.arrived.get(c, inf) > LYING for c in came)
            if len(came) == 3 and lay_on_top and self.knocked_at < inf:
                self.naming.face_down |= came
            if is_after_a_gap:
                self.naming.hide()
            elif step.before:
                by_a_player = self._are_a_players(came)
                self.naming.step(step, by_a_player, strangers, centre.laid_at + times.patience)
        went = step.before - step.after
        self.taken = (self.taken if len(went) == 3 else self.taken | went) - step.after
        self._unseen = False
        self.watch.step(step)
        if was_empty and len(came) in (1, 2):
            self.watch.failed = True  # no such swap empties the centre
        if step.has_a_hole and not self.is_over:
            self.showings.clear()

    def _may_be_swapped(self, arrived: dict[Card, float], is_taken_back: bool = False) -> None:
        """They stop counting, unless they were shown by laying them in the centre."""
        for showing in self.showings.values():
            cards = arrived.keys() & showing.cards
            if self.is_over or is_taken_back:
                cards = {card for card in cards if arrived[card] > showing.read_at[card]}
            showing.drop(frozenset(cards))

    def _are_a_players(self, cards: Cards) -> bool:
        places = {self.on_pads[card].place if card in self.on_pads else None for card in cards}
        return len(places) == 1 and places <= set(self.watch.seats) - {self.dealer}

    def _laid_in_centre(self, showing: Showing) -> list[Card]:
        arrived = self.centre.arrived if self.centre.watched else {}
        return [card for card, at in showing.read_at.items() if arrived.get(card, -inf) > at]

    def _sum_up(self) -> None:
        self.followed, self.watched = self.watch.hands(), self.watch.proved()
