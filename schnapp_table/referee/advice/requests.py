"""What the table still needs for a verdict, and whom it asks. It asks early: that costs nothing."""

from collections import Counter
from math import inf

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.advice.follower import Follower
from schnapp_table.referee.ending import Ending
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules.game import Game

_MOST_HEARD = 6  # cards on one reader


class Requests:
    def __init__(self, proof: Proof, ending: Ending, follower: Follower, times: Times) -> None:
        self.called: tuple[int, ...] = ()
        self.on_any_reader = False
        self.question: Hint | None = None  # a press answers it
        self.asked_at = inf
        self.seems_over = False  # by what has happened since the last move, though nobody knocked
        self._proof, self._ending, self._follower, self._times = proof, ending, follower, times
        self._turns_taken, self._moved_at, self._knocked_at = -1, -inf, inf
        self._progress_at = -inf  # in the showing
        self._everyone_is_called = False
        self._named: int | None = None

    def look(self, game: Game, scene: Scene, dead_buttons: frozenset[int]) -> None:
        if game.turns_taken != self._turns_taken:
            self._turns_taken, self.seems_over = game.turns_taken, False
            if not (game.knocker and self.question == Hint(Ask.KNOCK_NEEDED, game.knocker)):
                self._moved_at = scene.now  # a knock that was asked for comes after the last move
        if game.knocker is None:
            self._knocked_at, self._everyone_is_called = inf, False
        else:
            self._knocked_at = min(self._knocked_at, scene.now)
        if self._proof.centre.is_dropping_out and not game.over and scene.centre:
            return  # or each dropout would call everyone again, and take the question away
        question = self._question_at_the_end(game) if game.over else self._question(game, scene)
        if question != self.question:
            self.question, self.asked_at = question, scene.now if question else inf
            # Where a new pile is slow to come, the centre is empty.
            self.seems_over |= question == Hint(Ask.ROUND_OVER) and bool(scene.centre)
        if question and question.ask is Ask.ROUND_OVER:
            self.seems_over |= any(map(self._ending.ends_round, self._proof.followed.values()))
        self.seems_over |= question is not None and question.ask is Ask.KNOCK_NEEDED
        owing = self._owing(game, scene)
        with_pad = tuple(seat for seat in owing if seat in scene.pads)
        guests = tuple(seat for seat in owing if seat not in dead_buttons)
        if not guests and not with_pad and self._named not in owing:
            self._named = min(owing, default=None)  # any press speaks for it, so it must not change
        guests = guests or tuple(seat for seat in owing if seat == self._named)
        called = with_pad or (guests if scene.ready and not game.to_move else ())
        if set(called) - set(self.called):
            self._progress_at = scene.now
        self.called, self.on_any_reader = called, bool(called) and not with_pad
        self.on_any_reader |= scene.blind and scene.ready and scene.pads.isdisjoint(game.players)

    def may_have_missed_turns(self, now: float) -> bool:
        """Spoken pushes are not heard. But a whole lap of them would have brought a new pile."""
        centre = self._proof.centre
        silence = now - max(self._moved_at, centre.laid_at)
        # The dealer's swap of three ends the first lap, and looks like an exchange of the packets.
        may_have_passed = silence > self._times.thinking or not self._turns_taken
        is_lap_over = len(centre.piles) > 1 and may_have_passed
        return is_lap_over or self.seems_over or not self._proof.saw_it_all

    def hint(self, game: Game, scene: Scene) -> Hint | None:
        if self.question or not self.called:
            return self.question
        stalled_for = scene.now - max(self._progress_at, self._proof.shown_at)
        if stalled_for < self._times.patience:
            return None
        lying = Counter({CENTRE[slot - 1]: len(cards) for slot, cards in scene.layout.items()})
        lying.update(f"seat{visit.place}" for visit in scene.on_pads)
        if full := [reader for reader, count in lying.items() if count >= _MOST_HEARD]:
            return Hint(Ask.CROWDED, part=full[0])
        is_stuck = not self.on_any_reader and (not game.to_move or self._everyone_is_called)
        return Hint(Ask.LAY_SINGLY, seat=self.called[0]) if is_stuck else None

    def _question_at_the_end(self, game: Game) -> Hint | None:
        if self._ending.final.has_slipped:
            return Hint(Ask.TOO_LATE)
        if self._ending.dealt_schoepfung() is None and self._ending.nobody_shows():
            return Hint(Ask.DEALT_SCHOEPFUNG, seat=game.dealer)
        if not self._ending.are_late_hands_all():
            return None
        # If that was a dealer's habit, the seat on their right moves last of the others.
        voucher = self._ending.shown.late.voucher
        return Hint(Ask.SECOND_PRESS, game.right_of(voucher)) if voucher else Hint(Ask.SCORE_THESE)

    def _question(self, game: Game, scene: Scene) -> Hint | None:
        ending, follower, times = self._ending, self._follower, self._times
        is_restoring = follower.restoring and self._proof.centre.gone_since == inf
        if is_restoring or ending.countdown() < inf or ending.is_declared():
            return None
        laid = self._hands_laid_down(scene, self._moved_at)
        stands = self.question == Hint(Ask.ROUND_OVER)  # while more cards are cleared away
        stands &= self._proof.centre.gone_since < inf
        if stands or ending.is_gathered() or self._is_thrown_down(scene):
            return Hint(Ask.ROUND_OVER)
        if follower.expected is not game or self._proof.centre.gone_since < inf:
            return None
        if game.knocker is None:
            quiet = scene.now - max(laid.values(), default=inf) > times.pile_rest + times.read
            # After one swap, the rest of the first lap may have been pushed aloud.
            may_knock = game.may_knock or len(self._proof.centre.piles) > 1
            is_open = len(laid) > 1 and quiet and may_knock
            return Hint(Ask.KNOCK_NEEDED, seat=game.turn) if is_open else None
        last = game.last_player
        if game.lap_over:  # by the LED, but the last player's hand does not show it
            is_due = ending.has_shown(last) and scene.now - self._moved_at > times.pile_rest
        else:
            are_down = laid.keys() >= scene.pads.intersection(game.to_move)
            is_due = are_down and (len(laid) > 1 or (last in laid and last == game.turn))
            # A weak reader may not hear the hands go down at all.
            lap_takes = times.thinking + times.patience * len(game.to_move)
            is_silent = scene.now - max(self._moved_at, scene.centre_changed_at) > lap_takes
            is_due = is_due or (is_silent and self._proof.centre.is_whole)
        return Hint(Ask.LAST_PLAYER_PRESS, seat=last) if is_due else None

    def _hands_laid_down(self, scene: Scene, since: float) -> dict[int, float]:
        """Who has laid cards on their pad or on the pile, and when."""
        centre = self._proof.centre
        laid: dict[int, float] = {}
        for card, seat, at, *_ in self._proof.on_pads.values():
            is_kept = card not in centre.pile and seat in self._proof.watch.seats
            if at > since - self._times.passing and is_kept:
                laid[seat] = max(at, laid.get(seat, at))
        for card in centre.on_top & scene.centre:
            if centre.is_whole and (holder := self._follower.holder(card)):
                laid[holder] = max(centre.arrived.get(card, since), laid.get(holder, since))
        return laid

    def _is_thrown_down(self, scene: Scene) -> bool:
        """What makes no sense in the centre may be a hand that has ended the round."""
        centre, proof = self._proof.centre, self._proof
        if (
            scene.centre == centre.pile
            or scene.now - scene.centre_changed_at < self._times.patience
        ):
            return False
        ending = [hand for hand in proof.followed.values() if self._ending.ends_round(hand)]
        is_silenced = any(hand & scene.centre or not centre.is_whole for hand in ending)
        thrown = scene.centre - centre.pile
        is_a_hand = not scene.blind and (is_silenced or self._ending.ends_round(thrown))
        is_a_heap = len(scene.layout) > 1 and len(scene.centre) > len(scene.layout) + 3
        is_a_heap &= not proof.on_pads or any(map(self._follower.holder, thrown))  # not the stock's
        return not proof.watched and (is_a_hand or is_a_heap)

    def _owing(self, game: Game, scene: Scene) -> tuple[int, ...]:
        """Those who are to show, and have made their last move."""
        proof, ending, times = self._proof, self._ending, self._times
        is_ending = game.knocker or (self.question and self.question.ask is Ask.KNOCK_NEEDED)
        if proof.watched or not (game.over or (is_ending and not scene.blind)):
            return ()
        laid = self._hands_laid_down(scene, min(self._knocked_at, self._moved_at))
        still_for = scene.now - proof.centre.touched_at
        if proof.followed:  # it only waits for the centre to come to rest
            are_waiting = len(laid) > 1 and still_for > times.pile_rest + times.read
            if not are_waiting and (game.to_move or still_for < times.dropout + times.read):
                return ()
        seats = [seat for seat in game.players if not ending.has_shown(seat)]
        if not game.knocker and not game.over:  # only the knock is missing for these
            shown = proof.shown(scene.now)
            seats = [seat for seat in seats if seat not in shown]
        done = [seat for seat in seats if seat not in game.to_move or seat in laid]
        # A spoken push is not heard, and neither is a stack on a weak reader.
        waited = min(still_for, scene.now - self._moved_at) > times.patience
        self._everyone_is_called |= (waited and not done and bool(game.knocker)) or len(laid) > 2
        return tuple(seats if self._everyone_is_called else done)
