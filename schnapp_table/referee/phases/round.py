"""A round, from its first pile to its verdict. This joins the proof, the ending and the advice."""

from math import ceil, inf

from schnapp_table.referee.advice.follower import Follower
from schnapp_table.referee.advice.presses import Presses, lit_seat
from schnapp_table.referee.advice.repairs import Repairs
from schnapp_table.referee.advice.requests import Requests
from schnapp_table.referee.ending import Ending
from schnapp_table.referee.phases.claiming import claimable, last_hand
from schnapp_table.referee.phases.phase import Context, GamePhase, Looks
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.readings import SLOTS, InCentre
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.table import commands as c
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import Focus
from schnapp_table.table.state import Action, Stage

_SWAP_OF_THREE = 2.0  # empties the centre for about this long, which is no sign of an end


class Round(GamePhase):
    def __init__(self, context: Context, proof: Proof) -> None:
        super().__init__(context)
        journal, times, game = context.journal, context.times, context.journal.game
        proof.seat(game.players, game.dealer)
        proof.in_play = True
        proof.go_on()
        self.proof, self.ending = proof, Ending(proof, times)
        self.follower = Follower(journal, proof, times)
        self._presses = Presses(journal, context.prompt, proof, self.follower, times)
        self._requests = Requests(proof, self.ending, self.follower, times)
        self._repairs = Repairs(proof, self.follower, times)
        self.is_overtaken = False  # by the next deal
        self._movers: set[int] = set()  # by button, while the pile is unnamed
        self._ticked: dict[int | None, float] = {}  # when each seat's showing last grew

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
            self.proof.start_anew(scene.now)
            self.ending.start_anew(scene.now)
        else:
            return
        self._context.prompt.drop()
        self.is_overtaken = False

    def tick(self, scene: Scene) -> None:
        proof, ending, follower = self.proof, self.ending, self.follower
        if proof.centre.emptied_at < inf and self._is_next_round(scene):
            self._give_up()
            return
        trade = follower.trade
        self._catch_up(scene)
        if follower.trade is not trade:
            self._context.prompt.drop()
        while press := self._presses.next_due(scene):
            self._answer(press, scene)
            self._catch_up(scene)
        if not self._game.over and scene.steady and (over := ending.round_over()):
            self._end(over, scene)
        if hand := last_hand(self._game, scene, proof, ending):
            proof.claim(*hand, scene.now)
            ending.look(self._game, scene.now)
        if ending.late_hands_count_in() <= 0:
            ending.vouch_for_late_hands()
        self._acknowledge(scene)
        if self._game.over and scene.steady and (verdict := ending.verdict()):
            self._journal.write(log.Settle(verdict))
        else:
            self._requests.look(self._game, scene, self._context.dead_buttons)

    def _catch_up(self, scene: Scene) -> None:
        emptied_for = scene.now - self.proof.centre.emptied_at
        if emptied_for < 0:
            self.follower.follow(scene)
        self.follower.look_ahead(scene, may_be_a_move=emptied_for < self._times.gathered / 2)
        self.ending.look(self._game, scene.now)

    def _end(self, entry: log.RoundOver, scene: Scene) -> None:
        self._journal.write(entry)
        self._context.prompt.drop()
        self._catch_up(scene)

    def _acknowledge(self, scene: Scene) -> None:
        """Each card that is shown gets a tick. After the end it is stored before that."""
        game, proof = self._game, self.proof
        if proof.followed and not game.over and not self._requests.called:
            return
        showings = {seat: proof.showings[seat] for seat in game.players}
        for seat, showing in showings.items() if game.over else ():
            cards = frozenset() if self.ending.is_late(showing) else showing.cards
            if cards != game.shown.get(seat, frozenset()):
                self._journal.write(log.Shown(seat, cards))
        shared = {} if self._has_no_guests(scene) else {None: proof.shared.centre}
        for place, showing in (*showings.items(), *shared.items()):
            if showing.grown_at > self._ticked.get(place, -inf):
                self._ticked[place] = showing.grown_at
                self._journal.tell(e.CardRead(place))

    def _has_no_guests(self, scene: Scene) -> bool:
        game = self._game
        return scene.pads.issuperset(game.players) or (bool(game.to_move) and not scene.blind)

    # After the centre has been empty

    def _is_next_round(self, scene: Scene) -> bool:
        """Decides whether the cards that lie there now go on with this round. Until then, no hand
        is watched, and a showing may be the next deal."""
        game, times, proof, next_deal = self._game, self._times, self.proof, self._context.next_deal
        centre = proof.centre
        laid_at = scene.centre_changed_at if scene.blind else centre.laid_at
        if laid_at <= centre.emptied_at or not scene.centre or scene.centre != centre.cards:
            return False
        gap, old_pile = laid_at - centre.emptied_at, self.follower.pile
        is_swap = any(hand == old_pile for hand in proof.followed.values())
        is_in_time = gap < times.gathered or game.pile_due or is_swap
        # Everyone may have pushed aloud, and the new pile have taken its time.
        is_slow = gap < 2 * times.gathered and not (
            game.knocker or game.over or next_deal.has_begun
        )
        if centre.was_dark:
            goes_on = not game.over
        elif scene.centre <= old_pile and (scene.blind or scene.centre == old_pile):
            goes_on = True
        else:
            is_dealt = next_deal.has_reached_everyone(old_pile)
            goes_on = gap < times.gathered / 2 or is_slow or (is_in_time and not is_dealt)
        if goes_on and not next_deal.is_held:
            proof.go_on(may_be_dealt_anew=not is_in_time)
            next_deal.drop()
            if game.pile_due and game.face_up and not centre.was_dark:
                proof.naming.turn_up(centre.pile)
            return False
        if not next_deal.proof:
            next_deal.restart(scene).take(InCentre(scene.centre, scene.now - times.passing))
        if scene.centre in self.ending.hands.values() or not scene.tidy:
            return False
        # They may be a hand that is shown there, or an unseen pile from under a heap.
        is_doubtful = not proof.saw_it_all or (self._requests.on_any_reader and not game.to_move)
        busy_until = max([laid_at, *(read.at for read in proof.on_pads.values())])
        has_waited = next_deal.is_played_with or scene.now - busy_until >= times.gathered
        return next_deal.pile_lies(scene) and (has_waited or not is_doubtful)

    def _give_up(self) -> None:
        """Three cards that lay there before anything was dealt or played were no pile."""
        was_dealt = min(self.proof.watch.dealt.values(), default=inf) < self.proof.centre.emptied_at
        is_false_start = self._game.last is self.deal and not was_dealt and not self._game.face_up
        if is_false_start and self._context.next_deal.has_begun:
            self._journal.write(log.Undo())
        else:
            self._journal.write(log.Unscored())
            self._journal.tell(e.RoundVoid())
        self._context.prompt.drop()
        self.handed_on, self._presses.kept, self.is_overtaken = self._presses.kept, [], True

    # Buttons

    def press(self, gesture: Gesture, scene: Scene) -> None:
        self._presses.keep(gesture)

    def action(self, press: Gesture, scene: Scene) -> Action:
        game, seat, question = self.follower.expected, press.seat, self._requests.question
        if claimable(self._claimant(seat), game, scene, self.proof, self.ending):
            return Action.CLAIM
        if question and press.began > self._requests.asked_at:
            is_theirs = question.seat == seat or question.seat in self._context.dead_buttons
            if question.ask is not Ask.KNOCK_NEEDED and (
                question.ask is not Ask.LAST_PLAYER_PRESS or is_theirs
            ):
                return Action.SHOWDOWN
        if game.over or seat not in game.players:
            return Action.NOTHING
        is_first = seat == game.dealer and not self.proof.naming.face_up and not game.knocker
        if is_first and (seat != lit_seat(game, scene.blind) or self._may_be_packets(press)):
            return Action.TURN_UP
        return self._presses.meaning(game, seat, press.held, scene, press.began)

    def _may_be_packets(self, press: Gesture) -> bool:
        """What was taken for a swap of three may have been the dealer's exchange."""
        trade = self.follower.trade
        return trade.is_guess and trade.size == 3 and press.at - trade.at < self._times.question

    def _claimant(self, seat: int) -> int:
        """For a seat whose button is dead, any press will do."""
        called = self._requests.called
        return called[0] if called and called[0] in self._context.dead_buttons else seat

    def _answer(self, press: Gesture, scene: Scene) -> None:
        game, seat, proof = self._game, press.seat, self.proof
        self.follower.look_ahead(scene, may_be_a_move=False)
        action = self.action(press, scene)
        if seat in game.players:
            self.ending.pressed_at = press.at
        if action is Action.CLAIM:
            self._claim(self._claimant(seat), scene)
        elif action is Action.SHOWDOWN:
            self._say_so(press, scene)
        elif action is Action.TURN_UP:
            proof.naming.turn_up(proof.centre.pile & scene.centre)
            busy_until = max(
                proof.centre.touched_at, *(read.at for read in proof.on_pads.values()), -inf
            )
            if (game.turns_taken and not self._may_be_packets(press)) or (
                not press.held and press.at - busy_until > self._times.question
            ):
                self._move(press, self.action(press, scene), scene)
        else:
            self._move(press, action, scene)
            return
        self._journal.accept(seat)

    def _move(self, press: Gesture, action: Action, scene: Scene) -> None:
        self._presses.carry_out(press.seat, action, scene)
        if action in (Action.KNOCK, Action.PUSH):
            self._movers.add(press.seat)
            naming, centre = self.proof.naming, self.proof.centre
            if naming.face_up or not centre.is_whole:
                self._movers.clear()
            elif len(self._movers) > 1:  # two would not move before a pile that lies face down
                naming.turn_up(centre.pile)
            if self._game.lap_over:
                self._end(log.RoundOver(by_last_move=True), scene)

    def _claim(self, seat: int, scene: Scene) -> None:
        cards = claimable(seat, self._game, scene, self.proof, self.ending)
        assert cards
        if not self._game.over and (scene.blind or seat == self._game.last_player):
            self._end(log.RoundOver(), scene)
        self.proof.claim(seat, cards, scene.now)
        if not self.proof.looks_dealt_anew():
            self.ending.vouch_for_late_hands()

    def _say_so(self, press: Gesture, scene: Scene) -> None:
        """The press answers the table's question, or cuts its countdown short."""
        game, ending, question = self._game, self.ending, self._requests.question
        match question and press.began > self._requests.asked_at and question.ask:
            case Ask.TOO_LATE:
                ending.accept_slip()
            case Ask.DEALT_SCHOEPFUNG:
                ending.was_dealt = not press.held
            case Ask.SCORE_THESE:
                ending.vouch_for_late_hands()
            case Ask.ROUND_OVER if not game.over:
                if not self.proof.looks_dealt_anew():
                    ending.vouch_for_late_hands()
                self._end(log.RoundOver(), scene)
                ending.is_requested = True
            case _ if game.over or not game.last_player:
                pass
            case _ if game.to_move:
                self._move(press._replace(seat=game.last_player), Action.PUSH, scene)
            case _ if (
                press.seat == game.last_player or game.last_player in self._context.dead_buttons
            ):
                self._end(log.RoundOver(by_last_move=True), scene)

    # What is public

    def hint(self, scene: Scene) -> Hint | None:
        game = self._game
        if hint := self._requests.hint(game, scene):
            return hint
        if game.last_round:
            return Hint(Ask.ROUND_VOID)
        is_ending = game.over or self.ending.is_gathered() or self._requests.on_any_reader
        return None if is_ending else self._repairs.hint(game, scene)

    def looks(self, scene: Scene) -> Looks:
        game, expected, proof = self._game, self.follower.expected, self.proof
        requests, centre = self._requests, proof.centre
        turn = lit_seat(expected, scene.blind)
        left = self.ending.late_hands_count_in() if game.over else self.ending.countdown()
        gone_for = scene.now - centre.gone_since
        counts_down = left < inf and not 0 <= gone_for < _SWAP_OF_THREE
        is_watched = proof.followed and not requests.called
        unsure = () if is_watched else [s for s in game.players if s not in self.ending.hands]
        return Looks(
            Stage.SHOWDOWN if game.over else Stage.PLAY,
            lit=frozenset([turn, *requests.called] if turn else requests.called),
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
