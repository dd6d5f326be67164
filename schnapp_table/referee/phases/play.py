"""A round in play: the centre and the buttons make moves, until the round is over."""

from math import ceil, inf

from schnapp_table.referee import verdict
from schnapp_table.referee.phases.ending import declared_cards, end_of_round
from schnapp_table.referee.phases.meanings import lit_seat
from schnapp_table.referee.phases.phase import Context, Looks
from schnapp_table.referee.phases.presses import Presses
from schnapp_table.referee.phases.round import RoundPhase, Tracking
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.referee.tracking.centre import Status
from schnapp_table.referee.tracking.dealing import BRIEF
from schnapp_table.referee.tracking.repairs import repair
from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import Focus
from schnapp_table.table.state import Action, Stage

_WATCH_PADS = 2.0  # once the pile has been gone for this long, the next deal may begin


class Play(RoundPhase):
    def __init__(self, context: Context, tracking: Tracking, now: float) -> None:
        super().__init__(context, tracking)
        self._presses = Presses(context, self._follower)
        self._began_at = now
        self._pressed_at = -inf  # by anyone who plays
        self._facts_now = verdict.Centre()
        self._asked_after = self._game.moves
        self.dealers_press: Gesture | None = None  # it was meant for a deal that is not over

    def focus(self, scene: Scene) -> Focus:
        may_show = scene.blind or not scene.pads.isdisjoint(self._game.unsure)
        watch_pads = may_show or self._gone_for(scene) > _WATCH_PADS
        return Focus.PADS if watch_pads and scene.pads else Focus.CENTRE

    def tick(self, scene: Scene) -> None:
        follower, trade = self._follower, self._timeline.last_trade
        gathered = self._is_gathered(scene) and not self._all_have_pushed()
        may_be_packets = not (self._game.turned_up or self._game.turns_taken)
        self._follow(scene, gathered, takes_new_pile=may_be_packets or not self._game.ending)
        if self._timeline.last_trade is not trade:
            self._context.prompt.drop()
        if self._is_false_start(scene) and self._deal_goes_on(scene):
            self._journal.write(log.Undo())
            return
        while self._game.phase is Phase.PLAY and (press := self._presses.next_due(scene)):
            self._answer(press, scene)
        if self._game.phase is not Phase.PLAY:
            return
        if self._centre.status is not Status.GONE and not follower.proposal:
            self._pads.read_in_play(scene)
        if not self._game.turned_up and self._lies_face_up(scene):
            self._turn_up(scene)
        self._presses.asked_to_press = self._last_player_to_ask(scene)
        self._end_if_over(scene)

    # Buttons

    def action(self, seat: int, held: bool, scene: Scene) -> Action:
        return self._meaning(self._follower.expected, seat, held, scene, scene.now)

    def press(self, gesture: Gesture, scene: Scene) -> None:
        self._tracking.not_dealt_before = gesture.at
        if gesture.seat == self._game.dealer and self._is_false_start(scene):
            self._journal.write(log.Undo())
            self.dealers_press = gesture
        elif gesture.seat in self._game.players or self._is_gathered(scene):
            self._presses.keep(gesture)
        else:
            self._journal.refuse(gesture.seat)

    def _meaning(self, game: Game, seat: int, held: bool, scene: Scene, began: float) -> Action:
        if self._is_gathered(scene):
            return Action.SHOWDOWN
        return self._presses.action(game, seat, held, scene, began)

    def _answer(self, press: Gesture, scene: Scene) -> None:
        game, seat = self._game, press.seat
        action = self._meaning(game, seat, press.held, scene, press.began)
        if action is Action.SHOWDOWN or self._centre.status is not Status.GONE:
            self._pressed_at = press.at
        if action is Action.FORGET:
            self._journal.write(log.Forget(seat))
            self._pads.forget(seat, scene.now)
        elif action is Action.TURN_UP:
            if self._has_taken_back_a_packet(scene):
                self._journal.write(log.Doubt((seat,)))
            self._turn_up(scene)
            busy_until = max(scene.pads_stirred_at, scene.now - self._centre.still_for(scene.now))
            may_be_a_move = game.turns_taken or press.at - busy_until > self._times.patience + 1
            if may_be_a_move and not (game.open_swap and game.open_swap.seat == seat):
                if not press.held or game.knocker is not None:
                    self._presses.carry_out(press, Action.ASK, scene)
                elif game.turns_taken:
                    self._presses.carry_out(press, Action.PUSH, scene)
        elif action is not Action.SHOWDOWN:
            self._presses.carry_out(press, action, scene)
            return
        self._journal.accept(seat)

    # The pile

    def _gone_for(self, scene: Scene) -> float:
        return scene.now - self.pile_gone_since

    def _is_gathered(self, scene: Scene) -> bool:
        return self._gone_for(scene) >= self._times.gathered and not self._game.restoring

    def _all_have_pushed(self) -> bool:
        """And all by button. Then the new pile may take its time."""
        game = self._game
        pushes = game.moves[-len(game.players) :]
        return game.pile_due and all(map(log.is_by_button, pushes))

    def _is_false_start(self, scene: Scene) -> bool:
        """The three cards were no pile: they were lifted again while the deal is unfinished."""
        game = self._game
        unfinished = game.unsure and not (game.turned_up and any(game.hands.values()))
        lifted = bool(game.pile) and self._centre.missing == game.pile and not scene.tidy
        just_dealt = isinstance(game.last, log.Dealt) and not self._is_gathered(scene)
        return bool(unfinished) and lifted and just_dealt and bool(scene.pads)

    def _deal_goes_on(self, scene: Scene) -> bool:
        since = scene.now - self._centre.still_for(scene.now) - self._times.passing
        since = min(since, self.pile_gone_since)
        dealt = (v for v in scene.on_pads if v.first > since and v.card not in self._game.pile)
        return any(v.length >= self._times.read * BRIEF for v in dealt)

    def _has_taken_back_a_packet(self, scene: Scene) -> bool:
        """The first pile came from the dealer's pad, and seems to have made way for a new one."""
        game = self._game
        read = {visit.card for visit in scene.left_pads if visit.place == game.dealer}
        made = [move for move in game.moves if not log.is_inferred(move)]
        return game.first_pile <= read and [*map(type, made)] == [log.NewPile]

    def _turn_up(self, scene: Scene) -> None:
        """What left the centre before this may be the packet that the dealer has taken back."""
        game = self._game
        swaps = [move for move in game.moves if isinstance(move, log.Swap)]
        may_be_dealers = not swaps or any(s.guessed or s.seat == game.dealer for s in swaps)
        in_sight = game.pile & scene.centre if scene.blind else game.pile
        packets = [game.first_pile] if may_be_dealers else []
        packets += [m.gave for m in game.moves if isinstance(m, log.Exchange) and m.may_be_a_packet]
        taken = (move.took for move in game.moves if isinstance(move, log.Swap | log.Exchange))
        stayed = in_sight.difference(*taken)  # a card of a packet may have come back by a swap
        gone = (packet - in_sight for packet in packets if not packet & stayed)
        out_of_sight = game.pile - scene.centre if scene.blind or game.glimpsed else frozenset()
        self._journal.write(log.TurnUp(out_of_sight.union(*gone)))

    def _lies_face_up(self, scene: Scene) -> bool:
        """Nobody would swap with a pile that lies face down, and two would not move before one."""
        game = self._game
        movers: set[int | None] = set()
        waited = self._centre.still_for(scene.now) >= self._times.patience
        for move in reversed(game.moves):
            if isinstance(move, log.Exchange) and len(move.gave) == 3:
                break
            if isinstance(move, log.Swap):
                # The dealer may be exchanging the packets, one card at a time.
                dealers = move.seat == game.dealer or (move.guessed and game.dealer in game.unsure)
                if not dealers or (waited and self._centre.status is Status.CALM):
                    return True
                movers.add(game.dealer)
            elif log.is_by_button(move):
                movers.add(log.mover(move))
        return len(movers) > 1

    # The end

    def _end_if_over(self, scene: Scene) -> None:
        game, trade = self._game, self._timeline.last_trade
        pressed = self._pressed_at >= (trade.began if trade else self._began_at)
        if not game.lap_over and self._centre.status is Status.GONE and game.knocker is None:
            pressed = self._pressed_at >= self.pile_gone_since
        facts = self._facts_now = self._facts(scene, pressed)
        shown = {s for s, show in self._pads.shows.items() if show.cards == game.hands[s]}
        hands_count = not scene.blind or not game.turns_taken or self._ends_by(shown)
        declared = declared_cards(game, scene, self._began_at, self._times) if scene.blind else None
        if declared or verdict.is_over(game, facts, self._times, hands_count):
            ending = end_of_round(game, scene, self._follower, self._pads, declared, self._times)
            self._journal.write(*ending)
            self._context.prompt.drop()
        elif (
            game.knocker is None
            and not game.ending
            and not game.restoring
            and not self._follower.proposal
            and self._next_pile_lies(scene, self._times.pile_rest)
            and self._centre.gathered
            and self._had_time_to_deal(scene)
            and not self._is_unshuffled(scene.centre)
        ):
            self._void(scene)

    def _ends_by(self, seats: set[int]) -> bool:
        return bool(seats & verdict.seats_that_end_it(self._game))

    def _last_player_to_ask(self, scene: Scene) -> int | None:
        """Hands are being laid open on the pads, and the last lap is not over."""
        game, moved_at = self._game, self._timeline.moved_at
        if game.knocker is None or not game.to_move:
            return None
        if self._presses.asked_to_press and self._asked_after == game.moves:
            return game.to_move[-1]
        self._asked_after = game.moves
        own = (v for v in scene.on_pads if game.holder(v.card) in (v.place, None))
        laid = {v.place for v in own if v.first > moved_at and v.length >= 1}
        waited = scene.now - moved_at >= self._times.patience
        return game.to_move[-1] if len(laid) > 1 and waited else None

    # What is public

    def hint(self, scene: Scene) -> Hint | None:
        game = self._game
        if self._is_gathered(scene):
            return Hint(Ask.ROUND_OVER) if game.knocker is None else None
        if hint := repair(game, scene, self._centre, self._times):
            return hint
        if seat := self._presses.asked_to_press:
            return Hint(Ask.LAST_PLAYER_PRESS, seat=seat)
        seat = self._pads.stray_at(scene)
        return Hint(Ask.STRAY_CARD, seat=seat) if seat else None

    def looks(self, scene: Scene) -> Looks:
        game, expected = self._game, self._follower.expected
        turn = lit_seat(expected, scene.blind)
        left = verdict.open_end_in(game, self._facts_now, self._times)
        # A swap of three empties the centre too, and that needs no countdown.
        counts_down = left < inf and (game.lap_over or not 0 < self._gone_for(scene) < 2)
        is_ending = self._facts_now.laid_open or bool(self._presses.asked_to_press)
        return Looks(
            Stage.PLAY,
            lit=frozenset([turn] if turn else []),
            pile=self._public_pile(scene),
            turn=turn,
            turns_taken=expected.turns_taken,
            pile_due=expected.pile_due and not scene.blind,
            countdown=max(1, ceil(left)) if counts_down else None,
            unsure=game.players if scene.blind and scene.ready else game.unsure,
            packing_up=is_ending or self._centre.status is Status.GONE,
        )
