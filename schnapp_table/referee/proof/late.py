"""Late hands: those that may as well be the next deal. They count when people vouch for them."""

from math import inf

from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.showing import Showing
from schnapp_table.rules.cards import Card

# These are no settings, since a family that asked for more time would have its next deal scored.
_SHUFFLE, _ROUND = 10.0, 60.0  # seconds that these take at least
_LAP = 30.0  # from a knock to the end; any later, the next round may have been dealt


class LateHands:
    def __init__(self, proof: Proof) -> None:
        self.showings: dict[int, Showing] = {}
        self.voucher: int | None = None  # has pressed for them, and a second seat has yet to
        self._proof, self._centre = proof, proof.centre
        self._vouched_at = -inf
        self._paused_at = inf  # for long enough to shuffle, where that cannot be seen
        self._laid_since: dict[Card, float] = {}  # in the centre, after the first late card

    def is_late(self, showing: Showing) -> bool:
        proof, cleared_at = self._proof, self._centre.gap.since
        if showing is not proof.shared.centre:
            # Nobody knows for how long the power was off.
            was_off = proof.over_at == -inf and self._centre.blind_since < inf
            cleared_at = -inf if was_off else min(cleared_at, self._paused_at)
        may_be_dealt = showing.grown_at > cleared_at or proof.looks_dealt_anew()
        return may_be_dealt and not showing.is_vouched_for

    def may_lie_open(self, now: float) -> bool:
        """Hands that lie on the pads at the end are shown, unless a deal may have come unseen."""
        return self._centre.blind_since == inf or now - self._proof.knocked_at < _LAP

    def note(self, showings: dict[int, Showing]) -> None:
        self.showings, centre = showings, self._centre
        if not showings or any(late.grown_at > self._vouched_at for late in showings.values()):
            self.voucher = None  # that press was for other cards
        # A pile follows the first card of its deal, and a weak reader may miss a card of it.
        if not showings or not centre.gap.is_open:
            self._laid_since.clear()
        elif len(centre.cards) > 1 or not centre.watched:
            began = min(at for late in showings.values() for at in late.read_at.values())
            new = centre.cards - centre.gap.pile - centre.gap.last_alone
            self._laid_since |= {c: centre.arrived[c] for c in new if centre.arrived[c] > began}

    def vouch(self, seat: int, now: float, is_disputed: bool = False) -> None:
        """If there is any sign of the next round, this press may be a habit of that round."""
        looks_new = self._proof.looks_dealt_anew() or not self._proof.was_played()
        if (looks_new and not is_disputed) or self._next_pile_may_lie_since() < inf:
            self.voucher, self._vouched_at = seat, now
        else:
            self.confirm()

    def confirm(self) -> None:
        for showing in self.showings.values():
            showing.is_vouched_for = True

    def vouch_for_the_dealt(self) -> None:
        """A hand needs no press of its own if the deal and the swaps account for its cards."""
        for seat, showing in self.showings.items():
            showing.is_vouched_for |= self._proof.is_accounted_for(seat)

    def go_by_the_clock(self, now: float, proved: int) -> None:
        """If the next pile could go unnoticed, a pause is the only sign that people play on."""
        proof = self._proof
        if not proof.is_over:
            self._paused_at = inf
            return
        shown_at = (showing.latest for showing in proof.showings.values())
        since = max(proof.over_at, self._next_pile_may_lie_since(), self._vouched_at, *shown_at)
        if now - since <= _SHUFFLE:
            return
        self._paused_at = min(self._paused_at, now)
        if now - since > _ROUND:
            proof.showings.clear()
        elif proved + len(self.showings) == len(proof.watch.seats):
            # The question about late hands must not stand until the next knock answers it.
            for seat in self.showings:
                proof.showings.pop(seat, None)

    def _next_pile_may_lie_since(self) -> float:
        shown = (showing.cards for showing in self._proof.showings.values())
        strange = set(self._laid_since).difference(*shown)
        return min([self._centre.blind_since, *(self._laid_since[card] for card in strange)])
