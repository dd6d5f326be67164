"""From a verdict to the next round's pile: the cards are gathered, shuffled and dealt."""

from collections import Counter
from math import inf

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.referee.phases.phase import Context, GamePhase, Looks
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log
from schnapp_table.rules.game import Phase


class Deal(GamePhase):
    def __init__(self, context: Context, verdict_at: float) -> None:
        super().__init__(context)
        self._next, self._verdict_at = context.next_deal, verdict_at
        self._shuffled_at = inf  # when the dealer said that the shuffle is over
        self._is_resumed = self._game.phase is Phase.DEAL  # so that may have been said before
        self._ticked_at = -inf
        self._press: Gesture | None = None
        self._counts: Counter[int] = Counter()

    def focus(self, scene: Scene) -> Focus:
        return Focus.PADS

    def tick(self, scene: Scene) -> None:
        deal = self._next
        if deal.has_begun and not deal.is_held:
            self._begin()
        counts = self._count()
        if self._game.phase is Phase.DEAL:
            for seat in sorted(counts - self._counts):
                self._journal.tell(e.CardRead(seat))
            self._counts = counts
        if (proof := self._proof_of_guests(scene)) and proof.shared.grown_at > self._ticked_at:
            self._ticked_at = proof.shared.grown_at
            self._journal.tell(e.CardRead(None))
        is_shuffled = self._shuffled_at < inf
        if self._press:
            self._answer(self._press, scene)
        elif deal.pile_lies(scene, is_shuffled) or deal.has_begun_unheard(scene, is_shuffled):
            self.start_play()

    def start_play(self) -> None:
        proof = self._next.proof
        self._begin()
        self._journal.write(
            log.Dealt(proof.centre.piles[0] if proof and proof.centre.piles else frozenset())
        )

    def _begin(self) -> None:
        if self._game.phase is Phase.GATHER:
            self._journal.write(log.BeginDeal())

    def _proof_of_guests(self, scene: Scene) -> Proof | None:
        """A table that has heard neither the deal nor play may be shown a hand at any time."""
        is_deaf = scene.blind and scene.pads.isdisjoint(self._game.players)
        return self._next.proof if is_deaf else None

    def _count(self) -> Counter[int]:
        """A card counts for the seat where it rested last."""
        proof, players = self._next.proof, self._game.players
        reads = proof.on_pads.values() if proof else ()
        return Counter(read.place for read in reads if read.place in players)

    # Buttons

    def action(self, press: Gesture, scene: Scene) -> Action:
        game, proof, seat = self._game, self._next.proof, press.seat
        if seat not in game.players:
            return Action.NOTHING if seat in game.stakes else Action.JOIN
        # The last hand needs no press, and may get one. After a Schöpfung, several may follow.
        hands = game.verdict.hands.values() if game.verdict else ()
        guests = self._proof_of_guests(scene)
        may_follow = any(hands) and not all(hands) and not scene.pads.issuperset(game.players)
        may_be_late = may_follow or (guests and not guests.shared.ever)
        still_showing = self._times.thinking if may_be_late else self._times.patience
        if not proof or (scene.blind and scene.now - self._verdict_at < still_showing):
            return Action.NOTHING
        # People who press can see the third card.
        has_pile = proof.centre.is_whole or (self._next.lacks_a_card(scene) and scene.steady)
        if seat != game.dealer:
            if not has_pile and not scene.blind:
                return Action.NOTHING
            return Action.PUSH if press.held else Action.KNOCK
        has_waited = self._is_resumed or scene.now - self._shuffled_at >= self._times.patience
        is_deaf = len(scene.layout) < 2 and (self._next.has_begun or has_waited)
        is_unseen = scene.pads.isdisjoint(game.players) or is_deaf or self._next.may_be_pile(scene)
        if has_pile or (scene.blind and is_unseen):
            return Action.TURN_UP
        return Action.BEGIN_DEAL if self._shuffled_at == inf else Action.NOTHING

    def press(self, gesture: Gesture, scene: Scene) -> None:
        seat, prompt = gesture.seat, self._context.prompt
        question = Hint(Ask.JOIN_LATE, seat=seat)
        if seat == self._game.dealer:
            self._next.take_for_replaced(scene)
        if self.action(gesture, scene) is not Action.JOIN:
            self._press = gesture
        elif prompt.at(gesture.began) == question:
            prompt.drop()
            self._journal.write(log.Join(seat))
            self._journal.accept(seat)
        else:
            prompt.put(question, scene.now)

    def _answer(self, press: Gesture, scene: Scene) -> None:
        """What the press means depends on the centre, so that has to come to rest first."""
        proof, times, seat = self._next.proof, self._times, press.seat
        # Three cards may be about to make a pile. Or a dealer has shown them, and lifts them now.
        may_be_open = not scene.blind or seat == self._game.dealer
        is_open = len(scene.centre) == 3 and may_be_open and proof and not proof.centre.is_whole
        is_moving = not scene.ready or (not scene.steady and len(scene.centre) <= 3)
        if (is_open or is_moving) and scene.now - press.at < times.patience:
            return
        self._press, action = None, self.action(press, scene)
        if action is Action.NOTHING or not proof:
            self._journal.refuse(seat)
            if proof:
                proof.shared.clear()
            elif seat == self._game.dealer:
                self._context.prompt.put(Hint(Ask.CLEAR_CENTRE), scene.now)
        elif action is Action.BEGIN_DEAL:
            self._journal.accept(seat)
            self._end_shuffle(scene)
        else:
            self.start_play()
            # A dealer who lays the pile on the one reader and presses has shown no hand.
            shown = proof.shared.in_play(seat, scene.now)
            is_claim = (
                shown
                and scene.blind
                and (self._game.card_game.ends_round(shown) or not scene.centre)
            )
            if action is Action.TURN_UP or scene.blind:
                proof.turn_up(proof.centre.pile, press.at)
            if action is Action.TURN_UP and not is_claim:
                proof.shared.clear()
                self._journal.accept(seat)
            else:
                self.handed_on = [press]

    def _end_shuffle(self, scene: Scene) -> None:
        game, counts = self._game, self._count()
        self._shuffled_at = scene.now
        self._next.follow_round({}, frozenset())  # no card lies on after a shuffle
        is_whole = all(counts[seat] in (3, 3 + 3 * (seat == game.dealer)) for seat in game.players)
        if not (is_whole and self._next.has_begun):
            self._next.restart(scene)  # otherwise the press has come after the deal
        self._begin()

    # What is public

    def hint(self, scene: Scene) -> Hint | None:
        is_dealing, still_for = self._game.phase is Phase.DEAL, scene.now - scene.centre_changed_at
        if isinstance(self._game.last, log.Unscored):
            return Hint(Ask.ROUND_VOID)
        if is_dealing and scene.strangers:
            return Hint(Ask.UNKNOWN_TAG, part=scene.strangers[0])
        is_odd = (is_dealing and len(scene.centre) > 3) or self._next.lacks_a_card(scene)
        return Hint(Ask.LAY_PILE) if is_odd and still_for >= self._times.patience else None

    def looks(self, scene: Scene) -> Looks:
        game, proof = self._game, self._proof_of_guests(scene)
        lit, unclaimed = frozenset([game.dealer]), len(proof.shared.centre.cards) if proof else 0
        if game.phase is Phase.GATHER:
            return Looks(Stage.GATHER, lit, unclaimed=unclaimed)
        counts = tuple((seat, self._counts[seat]) for seat in game.players)
        return Looks(Stage.DEAL, lit, (None,) * min(3, len(scene.centre)), cards_read=counts)
