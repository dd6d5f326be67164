"""Which showings count: none that a swap may have outdated, or that may be the next deal."""

from math import inf

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.showing import BRISK, Showing
from schnapp_table.rules.cards import Cards

_LAP, _ROUND = 30.0, 60.0  # seconds that a last lap takes at most, and a round at least


class ShownHands:
    def __init__(self, proof: Proof, times: Times) -> None:
        self.hands: dict[int, Cards] = {}
        self.late: dict[int, Showing] = {}  # these count only when people vouch for them
        self.voucher: int | None = None  # has pressed for them, and a second seat has yet to
        self._vouched_at = -inf
        self._proof, self._centre, self._times = proof, proof.centre, times
        self._gathered: dict[int, Cards] = {}  # as they had been shown when the centre was emptied
        self._paused_at = inf  # for long enough to shuffle, where that cannot be seen

    def count(self, now: float, knocker: int | None, is_final: bool) -> None:
        """`is_final`: no swap can follow, so it does not matter any more how the centre lies."""
        self._go_by_the_clock(now)
        self.hands, self.late = {}, {}
        for seat, showing in self._proof.shown(now).items():
            if not is_final and self._spans_a_gap(showing):
                continue
            if self.is_late(showing):
                self.late[seat] = showing
            elif not self._centre.watched or self._holds(seat, showing, knocker, is_final):
                self.hands[seat] = showing.cards
        self._keep_gathered()
        if (
            max((showing.grown_at for showing in self.late.values()), default=inf)
            > self._vouched_at
        ):
            self.voucher = None  # that press was for other cards
        if self._proof.is_over and self._centre.watched and not self._centre.cards:
            self.drop_uncounted(now)

    def drop_uncounted(self, now: float) -> None:
        """What is laid next, in a deal or by a guest, must not make up for what a showing lacks."""
        for seat in self._proof.shown(now).keys() - self.hands.keys() - self.late.keys():
            del self._proof.showings[seat]

    def may_lie_open(self, now: float) -> bool:
        """Hands that lie on the pads at the end are shown, unless a deal may have come unseen."""
        return self._centre.blind_since == inf or now - self._proof.knocked_at < _LAP

    def is_late(self, showing: Showing) -> bool:
        proof, cleared_at = self._proof, self._centre.gap.since
        if showing is not proof.shared.centre:
            # Nobody knows for how long the power was off.
            was_off = proof.over_at == -inf and self._centre.blind_since < inf
            cleared_at = -inf if was_off else min(cleared_at, self._paused_at)
        may_be_dealt = showing.grown_at > cleared_at or proof.looks_dealt_anew()
        return may_be_dealt and not showing.is_vouched_for

    def vouch(self, seat: int, now: float, may_differ: bool = False) -> None:
        """If there is any sign of the next round, this press may be a habit of that round."""
        is_contradicted = not may_differ and self._proof.looks_dealt_anew()
        if is_contradicted or self._next_pile_may_lie_since() < inf:
            self.voucher, self._vouched_at = seat, now
        else:
            self.confirm()

    def confirm(self) -> None:
        for showing in self.late.values():
            showing.is_vouched_for = True

    def vouch_for_the_dealt(self) -> None:
        """A hand needs no press of its own if the deal and the swaps account for its cards."""
        for seat, showing in self.late.items():
            showing.is_vouched_for |= self._proof.is_accounted_for(seat)

    def _go_by_the_clock(self, now: float) -> None:
        """If the next pile could go unnoticed, a pause is the only sign that people play on."""
        proof = self._proof
        if not proof.is_over:
            self._paused_at = inf
            return
        shown_at = (showing.latest for showing in proof.showings.values())
        since = max(proof.over_at, self._next_pile_may_lie_since(), self._vouched_at, *shown_at)
        pause = now - since
        if pause <= self._times.gathered:
            return
        self._paused_at = min(self._paused_at, now)
        if pause > _ROUND:
            proof.showings.clear()
        elif len(self.hands) + len(self.late) == len(proof.watch.seats):
            # The question about late hands must not stand until the next knock answers it.
            for seat in self.late:
                proof.showings.pop(seat, None)

    def _next_pile_may_lie_since(self) -> float:
        """It follows the first card of its deal, and a weak reader may hear only a part of it."""
        centre = self._centre
        if not centre.gap.is_open:
            return centre.blind_since
        shown = (showing.cards for showing in self._proof.showings.values())
        strange = centre.cards.difference(centre.gap.pile, centre.gap.last_alone, *shown)
        reads = (at for showing in self.late.values() for at in showing.read_at.values())
        began = min(reads, default=inf)
        arrivals = (centre.arrived[card] for card in strange)
        return min([centre.blind_since, *(at for at in arrivals if at > began)])

    def _spans_a_gap(self, showing: Showing) -> bool:
        """Its first card may have been given, unheard, for one that the pile still lacks."""
        centre, reads = self._centre, self._proof.on_pads
        first_at = min(showing.read_at.values())
        if self._proof.saw_it_all and not showing.is_vouched_for:
            # A card that lies on the pad is read again with each that joins it.
            first_at = min([first_at, *(reads[c].laid for c in showing.cards if c in reads)])
        return centre.watched and first_at < centre.lacks_since < showing.grown_at

    def _holds(self, seat: int, showing: Showing, knocker: int | None, is_final: bool) -> bool:
        centre, at = self._centre, showing.true_at
        # A card that is away may have been swapped for one that no reader hears.
        may_be_swapped = not is_final and not centre.is_whole
        if may_be_swapped and centre.cards and at < centre.touched_at:
            return False
        if showing.is_vouched_for or at > self._proof.over_at:
            return True
        is_meant = at > self._proof.knocked_at  # before that, it may only have been put down
        may_move = seat != knocker or not is_meant
        if may_move and may_be_swapped and at < centre.touched_at and self._is_alone(seat):
            return False  # the pile may have gone for it, as a packet that silences a slot
        if is_meant:
            return True
        if at > max(centre.laid_at, centre.first_at + BRISK * may_be_swapped):  # not still dealing
            return self._unexplained(seat) < 3
        return not may_be_swapped and not self._unexplained(seat)

    def _is_alone(self, seat: int) -> bool:
        """No other seat had shown a hand on this pile when the centre was emptied."""
        since, until = self._centre.laid_at, self._centre.gap.since
        others = (showing for other, showing in self._proof.showings.items() if other != seat)
        return not any(since < s.true_at <= until and len(s.cards) == 3 for s in others)

    def _unexplained(self, seat: int) -> int:
        """Cards that its pad has heard, or that were taken from the pile, and nobody shows."""
        proof = self._proof
        showings = [proof.showings[other].cards for other in proof.watch.seats]
        heard = {card for card, read in proof.on_pads.items() if read.place == seat}
        taken = proof.taken if all(len(cards) == 3 for cards in showings) else frozenset()
        return len((heard - self._centre.seen | taken).difference(*showings))

    def _keep_gathered(self) -> None:
        """The next deal does not undo a showing. But a seat may have swapped for the whole pile."""
        centre = self._centre
        if not centre.gap.is_open or not centre.watched:
            self._gathered = {}
            return
        reads = (self._proof.on_pads.get(card) for card in centre.gap.pile)
        takers = {read.place for read in reads if read and read.laid > centre.laid_at}
        for seat, hand in self._gathered.items():
            others = (cards for other, cards in self.hands.items() if other != seat)
            if seat not in takers and hand.isdisjoint(centre.cards.union(*others)):
                self.hands.setdefault(seat, hand)
                self.late.pop(seat, None)
        self._gathered = self.hands
