"""A round, from its first pile to its verdict. This joins the proof, the ending and the advice."""

from math import ceil, inf

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.referee.advice.follower import Follower
from schnapp_table.referee.advice.presses import lit_seat
from schnapp_table.referee.advice.repairs import Repairs
from schnapp_table.referee.advice.requests import Requests
from schnapp_table.referee.ending import Ending
from schnapp_table.referee.phases import gaps
from schnapp_table.referee.phases.answers import Answers
from schnapp_table.referee.phases.claiming import last_hand
from schnapp_table.referee.phases.phase import Context, GamePhase, Looks
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.readings import SLOTS
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Cards

_SWAP_OF_THREE = 2.0  # empties the centre for about this long, which is no sign of an end


class Round(GamePhase):
    def __init__(self, context: Context, proof: Proof, now: float) -> None:
        super().__init__(context)
        journal, times, game = context.journal, context.times, context.journal.game
        proof.seat(game.players, game.dealer)
        proof.in_play = True
        proof.go_on()
        self.proof, self.ending = proof, Ending(proof, times, game.card_game)
        self.follower = Follower(journal, proof, times)
        self._requests = Requests(proof, self.ending, self.follower, times)
        self._answers = Answers(context, proof, self.ending, self.follower, self._requests)
        self._presses = self._answers.presses
        self._repairs = Repairs(proof, self.follower, times)
        if game.last_round:  # people have to hear that it has no verdict, before this one gets its
            self.wait_afresh(now + times.patience)
        self.is_overtaken = False  # by the next deal
        # When each seat's showing last grew, and that of the centre
        self._ticked: dict[int | None, float] = {None: proof.shared.grown_at}

    def focus(self, scene: Scene) -> Focus:
        is_gone = scene.now - self.proof.centre.gone_since > _SWAP_OF_THREE
        may_show = self._game.over or not self.proof.followed or is_gone
        return Focus.PADS if may_show and scene.pads else Focus.CENTRE

    def wait_afresh(self, now: float) -> None:
        self.ending.waits_from = now

    def obeyed(self, command: c.GameCommand, scene: Scene) -> None:
        if isinstance(command, c.Undo | c.SetTurn):
            self.follower.undone()
            self.ending.undone_at = self.ending.waits_from = scene.now
        elif isinstance(command, c.ScoreNow | c.ScoreAgain):
            self.ending.start_anew(scene.now)
        else:
            return
        self._context.prompt.drop()
        self.is_overtaken = False

    def tick(self, scene: Scene) -> None:
        proof, ending, follower = self.proof, self.ending, self.follower
        if self._is_next_round(scene):
            self._give_up()
            return
        trade = follower.trade
        self._catch_up(scene)
        if follower.trade is not trade:
            self._context.prompt.drop()
        while press := self._presses.next_due(scene):
            self._answers.carry_out(press, scene)
            self._catch_up(scene)
        if not self._game.over and scene.steady and (over := ending.round_over()):
            self._answers.end_round(over, scene)
        if self._requests.on_any_reader:
            ending.make_room()
        if hand := last_hand(self._game, scene, proof, ending):
            proof.claim(*hand, scene.now)
            ending.look(self._game, scene.now)
        self._acknowledge(scene)
        if self._game.over and scene.steady and (verdict := ending.verdict()):
            self._journal.write(log.Settle(verdict))
        else:
            self._requests.look(self._game, scene, self._context.dead_buttons)

    def _catch_up(self, scene: Scene) -> None:
        gap = self.proof.centre.gap
        if not gap.is_open:
            self.follower.follow(scene)
        self.follower.look_ahead(scene, may_be_a_move=gap.empty_for < self._times.gathered / 2)
        self.ending.look(self._game, scene.now)

    def _acknowledge(self, scene: Scene) -> None:
        """Each card that is shown gets a tick. After the end it is stored before that."""
        game, proof = self._game, self.proof
        if proof.followed and not game.over and not self._requests.called:
            return
        showings = {seat: proof.showings[seat] for seat in game.players}
        for seat, showing in showings.items() if game.over else ():
            cards = frozenset() if self.ending.shown.late.is_late(showing) else showing.cards
            if cards != game.shown.get(seat, frozenset()):
                self._journal.write(log.Shown(seat, cards))
        grown: dict[int | None, float] = {seat: showings[seat].grown_at for seat in showings}
        grown[None] = -inf if self._has_no_guests(scene) else proof.shared.grown_at
        for place, grown_at in grown.items():
            if grown_at > self._ticked.get(place, -inf):
                self._ticked[place] = grown_at
                self._journal.tell(e.CardRead(place))

    def _has_no_guests(self, scene: Scene) -> bool:
        game = self._game
        return scene.pads.issuperset(game.players) or (bool(game.to_move) and not scene.blind)

    def _is_next_round(self, scene: Scene) -> bool:
        game, next_deal, times = self._game, self._context.next_deal, self._times
        if not gaps.is_filled_again(self.proof, scene):
            return gaps.is_next_round_on_one_slot(scene, self.proof, self.ending, times)
        if gaps.let_go_on(game, scene, self.proof, next_deal, times, self._requests.seems_over):
            return False
        return gaps.is_next_round(game, scene, self.proof, self.ending, next_deal, times)

    def _is_false_start(self) -> bool:
        """Three cards that lay there briefly, or only during the shuffle, were no pile."""
        game, centre, times = self._game, self.proof.centre, self._times
        was_dealt = min(self.proof.watch.dealt.values(), default=inf) < centre.gap.since
        if was_dealt or game.face_up or game.last is not self.deal:
            return False
        has_lain = centre.gap.since - centre.first_at > times.patience
        may_be_buried = centre.gap.was_heaped or centre.gap.empty_for > 2 * times.gathered
        is_shuffled = centre.gap.since < self.ending.pressed_at < centre.filled_at
        return is_shuffled or not (has_lain or may_be_buried)

    def _give_up(self) -> None:
        if self._is_false_start() and self._context.next_deal.has_begun:
            self._journal.write(log.Undo())
        else:
            self._journal.write(log.Unscored())
            self._journal.tell(e.RoundVoid())
        self._context.next_deal.overtake()
        self._context.prompt.drop()
        self.handed_on, self._presses.kept, self.is_overtaken = self._presses.kept, [], True

    def action(self, press: Gesture, scene: Scene) -> Action:
        return self._answers.announced(press, scene)

    def press(self, gesture: Gesture, scene: Scene) -> None:
        self._presses.keep(gesture)

    # What is public

    def hint(self, scene: Scene) -> Hint | None:
        game = self._game
        if hint := self._requests.hint(game, scene):
            return hint
        if game.last_round:
            return Hint(Ask.ROUND_VOID)
        is_ending = (
            game.over
            or (not scene.centre and len(self.ending.hands) > 1)
            or self.ending.is_gathered()
            or self._requests.on_any_reader
        )
        return None if is_ending else self._repairs.hint(game, scene)

    def looks(self, scene: Scene) -> Looks:
        game, expected, proof = self._game, self.follower.expected, self.proof
        requests, centre = self._requests, proof.centre
        turn = lit_seat(expected, scene.blind)
        left = inf if game.over else self.ending.countdown()
        gone_for = scene.now - centre.gone_since
        counts_down = left < inf and not 0 <= gone_for < _SWAP_OF_THREE
        is_watched = proof.followed and not requests.called
        unsure = () if is_watched else [s for s in game.players if s not in self.ending.hands]
        asked = requests.question.seat if requests.question and game.over else None
        return Looks(
            Stage.SHOWDOWN if game.over else Stage.PLAY,
            lit=frozenset(filter(None, [turn, asked, *requests.called])),
            pile=_by_slot(self._named(scene), self._repairs.slots(scene)),
            turn=turn,
            turns_taken=expected.turns_taken,
            pile_due=expected.pile_due and not scene.blind and not game.over,
            countdown=max(1, ceil(left)) if counts_down else None,
            unsure=tuple(unsure),
            cards_read=tuple((seat, len(proof.showings[seat].cards)) for seat in unsure),
            called=requests.called,
            on_any_reader=requests.on_any_reader,
            unclaimed=0 if self._has_no_guests(scene) else len(proof.shared.centre.cards),
            packing_up=gone_for > 0 or requests.question is not None or len(scene.centre) > 4,
        )

    def _named(self, scene: Scene) -> Cards:
        """A card that is out of sight may have been swapped since, so it is left out."""
        cards = self._game.pile & self.proof.naming.cards
        return cards & scene.centre if scene.blind else cards


def _by_slot(cards: Cards, slots: dict[Card, int]) -> tuple[Card | None, ...]:
    ordered = sorted(cards, key=lambda card: (slots.get(card, 0), card))
    if len(ordered) == SLOTS:
        return tuple(ordered)
    lying = {slots.get(card): card for card in ordered}
    return tuple(lying.get(slot) for slot in range(1, SLOTS + 1))
