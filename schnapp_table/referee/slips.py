"""How the cards lay when the round ended. A swap after that is a slip, and is asked back.

A hand ends the round as it is made, though the table waits to be sure that it stays that hand.
"""

from schnapp_table.referee.proof.hands import Proof
from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Cards


class FinalPosition:
    def __init__(self, proof: Proof, card_game: CardGame) -> None:
        self.pile: Cards | None = None  # None: the round has not ended, or a swap may go on
        self.hands: dict[int, Cards] = {}  # if they were watched
        self.is_fixed = False  # the round is over, and the last swap can go on no more
        self._proof, self._centre, self._ends_round = proof, proof.centre, card_game.ends_round
        self._knockers: tuple[int, Cards] | None = None  # that hand is final from the knock on

    @property
    def has_slipped(self) -> bool:
        return self._proof.is_over and (self.pile_has_changed or self._knocker_has_swapped())

    @property
    def pile_has_changed(self) -> bool:
        return self.pile not in (None, self._centre.pile) and not self._centre.gap.is_open

    def note_knock(self, seat: int | None) -> None:
        hand = self._proof.followed.get(seat or 0)
        self._knockers = (seat, hand) if seat and hand else None

    def accept_slip(self) -> None:
        """The cards are not put back. Hands that were watched count as they were at the end."""
        if self._knocker_has_swapped() and not self.hands:
            self._proof.distrust_watch()  # it may as well have been a card that was thrown in
        self.pile, self._knockers = self.pile and self._centre.pile, None

    def forget(self) -> None:
        self.pile, self.hands, self.is_fixed = None, {}, False

    def follow(self, shown: dict[int, Cards], is_closed: bool) -> None:
        """`is_closed`: the table has waited for the rest of a swap of three."""
        proof = self._proof
        if self.hands and not proof.followed:  # the watch has failed since
            self.pile, self.hands = self.pile if proof.is_over else None, {}
        elif proof.is_over and (self.is_fixed or is_closed or not self.pile):
            is_at_rest = is_closed and self._centre.is_whole
            if not self.pile and is_at_rest and not self._knocker_has_swapped():
                self._fix()
            self.is_fixed = bool(self.pile)
        elif proof.followed:
            self._follow_the_watch()
        elif not any(map(self._ends_round, shown.values())) or not proof.naming.face_up:
            self.forget()
        elif not self.pile and self._centre.is_whole:
            self._fix()

    def _follow_the_watch(self) -> None:
        proof, pile, hands = self._proof, self._centre.pile, self._proof.followed
        changed = {seat for seat in hands if self.hands.get(seat) != hands[seat]}
        is_choosing = changed == {proof.dealer} and not proof.naming.face_up  # between the packets
        if not is_choosing and self._ends_round(pile) and pile in self.hands.values():
            self.pile = pile  # it has been laid open in place of the pile
        elif is_choosing or self.pile not in self.hands.values():
            ending = {seat for seat, hand in hands.items() if self._ends_round(hand)}
            if not ending:
                self.forget()
            elif is_choosing or ending <= changed:
                self._fix()

    def _fix(self) -> None:
        self.pile, self.hands = self._centre.pile, self._proof.followed

    def _knocker_has_swapped(self) -> bool:
        if self._knockers is None:
            return False
        seat, hand = self._knockers
        return self._proof.watched.get(seat, hand) != hand
