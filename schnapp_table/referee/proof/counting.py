"""Which showings count: none that a swap may have outdated, and no late one."""

from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.late import LateHands
from schnapp_table.referee.proof.showing import BRISK, Showing
from schnapp_table.rules.cards import Cards


class ShownHands:
    def __init__(self, proof: Proof) -> None:
        self.hands: dict[int, Cards] = {}
        self.late = LateHands(proof)
        self._proof, self._centre = proof, proof.centre
        self._gathered: dict[int, Cards] = {}  # as they had been shown when the centre was emptied

    def count(self, now: float, knocker: int | None, is_final: bool) -> None:
        """`is_final`: no swap can follow, so it does not matter any more how the centre lies."""
        self.late.go_by_the_clock(now, proved=len(self.hands))
        self.hands, late = {}, {}
        for seat, showing in self._proof.shown(now).items():
            if not is_final and self._spans_a_gap(showing):
                continue
            if self.late.is_late(showing):
                late[seat] = showing
            elif not self._centre.watched or self._holds(seat, showing, knocker, is_final):
                self.hands[seat] = showing.cards
        self._keep_gathered()
        self.late.note({seat: showing for seat, showing in late.items() if seat not in self.hands})
        if self._proof.is_over and self._centre.watched and not self._centre.cards:
            self.drop_uncounted(now)

    def drop_uncounted(self, now: float) -> None:
        """What is laid next, in a deal or by a guest, must not make up for what a showing lacks."""
        for seat in self._proof.shown(now).keys() - self.hands.keys() - self.late.showings.keys():
            del self._proof.showings[seat]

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
        self._gathered = self.hands
