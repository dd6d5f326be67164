"""Where a round begins: the proof of the next one starts as soon as the centre has been cleared.

It does so whatever the game is waiting for, since people may deal before the table has scored.
"""

from collections.abc import Iterable
from math import inf

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.stays import LYING
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.referee.sensing.sensor import START_UP
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game, Phase


def judged_cards(game: Game) -> dict[Card, int]:
    """Who held each card of the last verdict."""
    hands = game.verdict.hands if game.verdict else {}
    return {card: seat for seat, hand in hands.items() for card in hand}


class NextDeal:
    def __init__(self, times: Times, game: Game, now: float) -> None:
        self.proof: Proof | None = None
        self._began_at = inf  # when a card was dealt that was not in that seat's last hand
        self._times, self._not_before = times, now + START_UP
        self._is_interrupted = self._may_be_under_way = game.phase is Phase.DEAL
        self._last_hands = judged_cards(game)
        self._left_lying = game.pile
        self._slots = 0  # that worked when the proof began
        self._has_lain_in_part = False  # a pile, of which a weak reader has missed a card
        self._held: tuple[int, int] | None = None  # at so many piles and dealt cards

    @property
    def has_begun(self) -> bool:
        return self._began_at < inf

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def is_played_with(self) -> bool:
        return self.proof is not None and len(self.proof.centre.piles) > 1

    def follow_round(self, hands: dict[Card, int], in_centre: Cards) -> None:
        """These cards may lie on from the last round."""
        self._last_hands, self._left_lying = hands, in_centre

    def drop(self) -> None:
        self.proof, self._began_at, self._held, self._has_lain_in_part = None, inf, None, False

    def restart(self, scene: Scene) -> Proof:
        self.drop()
        self.proof = Proof(self._times, max(scene.now, self._not_before))
        self._slots = len(scene.layout)
        if self._is_interrupted or scene.centre:
            self.proof.lose_sight(scene.now)
        self._is_interrupted = False
        return self.proof

    def take(self, scene: Scene) -> Proof:
        proof = self.proof or self.restart(scene)
        # After a power cut, the centre may only have seemed empty: a heap silences weak readers.
        proof.saw_it_all &= not self._may_be_under_way
        may_lie_on = proof.centre.pile <= self._left_lying.union(self._last_hands)
        proof.saw_it_all &= not may_lie_on or (self.has_begun and self.has_reached_everyone())
        self._may_be_under_way = False
        self.drop()
        return proof

    def take_for_replaced(self, scene: Scene) -> None:
        """The dealer says so. The centre may have been cleared unseen, and two cards come again."""
        if not self.proof and scene.tidy and not scene.centre <= self._left_lying:
            self.restart(scene)

    def overtake(self) -> None:
        """Unless a deal was heard, this may after all be the last round's pile, uncovered."""
        filled_at = self.proof.centre.filled_at if self.proof else inf
        self._may_be_under_way |= not self.has_reached_everyone(by=filled_at)

    def hold(self, proof: Proof | None) -> None:
        """After a command, the cards that lie there must not start the round until one moves."""
        self.proof = proof
        self._held = (len(proof.centre.piles), len(proof.watch.dealt)) if proof else None

    def look(self, game: Game, scene: Scene) -> None:
        in_round = game.phase is Phase.PLAY
        if scene.settled and self._starts_afresh(scene, in_round):
            self.restart(scene)
        if not (proof := self.proof):
            return
        proof.seat(game.players, game.dealer)
        for reading in scene.readings:
            proof.take(reading)
        if self._held:
            piles, dealt = self._held
            if len(proof.centre.piles) > piles or (not piles and len(proof.watch.dealt) > dealt):
                self._held = None
        self._has_lain_in_part |= self._lies_in_part(scene)
        if not self.has_begun:
            reads = proof.watch.dealt.items()
            new = [at for (card, seat), at in reads if self._last_hands.get(card) != seat]
            self._began_at = min(new, default=inf)
            if new:
                proof.begin_at(self._run_began(self._began_at, proof.watch.dealt.values()))
        elif proof.since < self._began_at and not scene.pads.issuperset(game.players):
            proof.begin_at(self._began_at)  # or old cards could make up for those that go unread

    def _run_began(self, at: float, laid: Iterable[float]) -> float:
        """By chance, the first cards of a deal may go to the seats that had them before."""
        for earlier in sorted(laid, reverse=True):
            if 0 < at - earlier <= self._times.patience:
                at = earlier
        return at - self._times.patience

    def pile_lies(self, scene: Scene, is_shuffled: bool = False) -> bool:
        """A card on a lone slot may be a late showing, unless the dealer has ended the shuffle."""
        proof, times = self.proof, self._times
        if not proof or self._held:
            return False
        if scene.blind:
            has_rested = scene.now - scene.centre_changed_at >= times.pile_rest
            is_quiet = scene.now - max(scene.centre_changed_at, proof.pad_read_at) >= times.patience
            can_tell = len(scene.layout) > 1 or (is_shuffled and is_quiet)
            is_pile = can_tell and self.may_be_pile(scene)
            return is_pile and has_rested and not self._lies_on(scene.centre, scene)
        centre = proof.centre
        has_rested = scene.now - centre.first_at >= times.pile_rest and centre.is_whole
        return has_rested and not self._lies_on(centre.pile, scene)

    def has_begun_unheard(self, scene: Scene, is_shuffled: bool) -> bool:
        """A weak reader may never hear a whole pile at rest. But what follows it is no deal.

        A dealt card lies in the place of one of the pile, or most of a pile has been gathered.
        """
        if not (proof := self.proof) or proof.centre.is_whole:
            return False
        centre, cleared_at = proof.centre, scene.centre_changed_at
        if scene.centre:
            dealt = {card for card, _ in proof.watch.dealt}
            return self.has_begun and bool(centre.piles and centre.cards & centre.on_top & dealt)
        was_laid = len(centre.on_top) > 1 or bool(centre.piles)
        has_waited = scene.now - cleared_at > self._times.gathered / 2
        with_pads = scene.pads.intersection(proof.watch.seats)
        is_dealt = self.has_begun and self.reached(by=cleared_at) >= with_pads
        # Otherwise the cards were being shuffled, and the deal is only now.
        is_dealt |= (is_shuffled or self._has_lain_in_part) and proof.pad_read_at < cleared_at
        return was_laid and has_waited and is_dealt and not self._held

    def lacks_a_card(self, scene: Scene) -> bool:
        """Two cards have been laid, and a weak reader may never hear the third."""
        if not self.proof or scene.blind or len(scene.centre) != 2:
            return False
        centre = self.proof.centre
        return centre.filled_at > self.proof.since or len(centre.on_top) > 2

    def _lies_in_part(self, scene: Scene) -> bool:
        """Unlike a deck that is cut, the two cards follow a dealt one, and stay in a slot each."""
        if not self.has_begun or not self.lacks_a_card(scene):
            return False
        is_spread = len(set(filter(None, scene.layout.values()))) > 1
        return is_spread and scene.now - scene.centre_changed_at > LYING

    def may_be_pile(self, scene: Scene) -> bool:
        """As far as the slots that work can tell."""
        since = self.proof.since if self.proof else inf
        is_laid_anew = (
            len(scene.layout) < 2 and scene.centre_changed_at > since + self._times.dropout
        )
        is_new = self.has_begun or is_laid_anew or not scene.centre <= self._left_lying
        return scene.tidy and bool(scene.centre) and is_new

    def has_reached_everyone(self, old_pile: Cards = frozenset(), by: float = inf) -> bool:
        return self.proof is not None and self.reached(old_pile, by) >= {*self.proof.watch.seats}

    def reached(self, old_pile: Cards = frozenset(), by: float = inf) -> set[int]:
        dealt = self.proof.watch.dealt if self.proof else {}
        return {seat for (card, seat), at in dealt.items() if card not in old_pile and at < by}

    def _lies_on(self, cards: Cards, scene: Scene) -> bool:
        """A hand is being laid open, or the old pile is heard again from under a heap.

        So it is when a slot comes back to life, with cards that have lain there all the while.
        """
        assert self.proof
        holders = {self._last_hands.get(card) for card in cards - self._left_lying}
        is_soon = scene.centre_changed_at - self.proof.since < self._times.patience
        arrived, since = self.proof.centre.arrived, self.proof.since
        has_stayed = any(arrived.get(card, inf) <= since for card in cards & self._left_lying)
        has_stayed |= len(scene.layout) > self._slots and cards.isdisjoint(self.proof.shared.ever)
        has_stayed &= since > self._not_before  # after a power cut, nobody knows what has stayed
        is_a_hand = None not in holders and (is_soon or len(holders) < 2)
        was_laid = holders or cards <= self.proof.shared.ever
        if was_laid and scene.now - self.proof.centre.filled_at > self._times.gathered:
            is_a_hand = False  # the shuffle has brought these cards together by chance
        still_open = sum(self._last_hands.get(card) == seat for card, seat, _ in scene.on_pads)
        return not self.has_begun and (is_a_hand or has_stayed or still_open > 2)

    def _starts_afresh(self, scene: Scene, in_round: bool) -> bool:
        is_empty = not scene.centre and len(scene.layout) > 1
        if not (proof := self.proof):
            is_replaced = scene.tidy and len(scene.centre - self._left_lying) > 1
            return is_empty or (not in_round and (is_replaced or len(scene.layout) < 2))
        if not is_empty or scene.blind:
            return False
        if proof.centre.piles and self._held:
            return scene.now - scene.centre_changed_at > self._times.question
        if proof.centre.piles:  # they were no pile, or it has been gathered in its turn
            follows_a_deal = self.has_reached_everyone(by=proof.centre.first_at)
            return in_round or not (self.has_begun and follows_a_deal)
        return not self.has_begun and not proof.saw_it_all and proof.centre.gap.is_open
