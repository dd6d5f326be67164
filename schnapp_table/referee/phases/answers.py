"""What a press does in a round: it claims cards, answers a question, or makes a move."""

from math import inf

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.state import Action
from schnapp_table.referee.advice.follower import Follower
from schnapp_table.referee.advice.presses import Presses, is_too_early, lit_seat
from schnapp_table.referee.advice.requests import Requests
from schnapp_table.referee.ending import Ending
from schnapp_table.referee.phases.claiming import claimable
from schnapp_table.referee.phases.phase import Context
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.showing import STALE
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log


class Answers:
    def __init__(
        self, context: Context, proof: Proof, ending: Ending, follower: Follower, requests: Requests
    ) -> None:
        self.presses = Presses(context.journal, context.prompt, proof, follower, context.times)
        self._context, self._journal, self._times = context, context.journal, context.times
        self._proof, self._ending = proof, ending
        self._follower, self._requests = follower, requests
        self._movers: set[int] = set()  # by button, while the pile is unnamed

    def action(self, press: Gesture, scene: Scene) -> Action:
        game, seat = self._follower.expected, press.seat
        cards = claimable(self._claimant(seat), press.at, game, scene, self._proof, self._ending)
        # Anybody may have thrown down the hand that the table asks about.
        is_asked_about = self._question(press) and self._proof.shown_at < self._requests.asked_at
        if cards and is_asked_about and self._ending.ends_round(cards):
            return Action.SHOWDOWN
        # A hold passes the LED on after a swap, whose cards still lie there.
        if cards and not (press.held and game.to_move and scene.blind and cards & scene.centre):
            return Action.CLAIM
        if self._question(press):
            return Action.SHOWDOWN
        if game.over or seat not in game.players:
            return Action.NOTHING
        is_first = seat == game.dealer and not self._proof.naming.face_up and not game.knocker
        if is_first and (seat != lit_seat(game, scene.blind) or self._may_be_packets(press)):
            return Action.TURN_UP
        return self.presses.meaning(game, press, scene)

    def announced(self, press: Gesture, scene: Scene) -> Action:
        """What the display may promise while the button is down."""
        action = self.action(press, scene)
        if self._requests.may_have_missed_turns(scene.now):
            return action
        is_refused = is_too_early(press.seat, action, self._follower.expected)
        return Action.NOTHING if is_refused else action

    def carry_out(self, press: Gesture, scene: Scene) -> None:
        self._follower.look_ahead(scene, may_be_a_move=False)
        action = self.action(press, scene)
        if press.seat in self._journal.game.players:
            self._ending.pressed_at = press.at
        if action is Action.CLAIM:
            self._claim(press, scene)
        elif action is Action.SHOWDOWN:
            self._say_so(press, scene)
        elif action is Action.TURN_UP:
            self._turn_up(press, scene)
        else:
            self._miss_a_claim(press.seat, scene)
            self._move(press.seat, action, scene)
            return
        self._journal.accept(press.seat)

    def end_round(self, entry: log.RoundOver, scene: Scene) -> None:
        self._journal.write(entry)
        self._context.prompt.drop()
        self._ending.look(self._journal.game, scene.now)

    def _question(self, press: Gesture) -> Ask | None:
        """The one that this press answers. A knock that is asked for is a knock like any other."""
        question = self._requests.question
        if not question or press.began <= self._requests.asked_at:
            return None
        is_for_one_seat = question.ask in (Ask.LAST_PLAYER_PRESS, Ask.SECOND_PRESS)
        if is_for_one_seat and not self._speaks_for(press.seat, question.seat):
            return None
        is_showing = press.seat in self._requests.called and press.seat != question.seat
        if question.ask is Ask.DEALT_SCHOEPFUNG and is_showing:
            return None  # it claims cards that were not heard
        return None if question.ask is Ask.KNOCK_NEEDED else question.ask

    def _speaks_for(self, seat: int, other: int | None) -> bool:
        return seat == other or other in self._context.dead_buttons

    def _claimant(self, seat: int) -> int:
        """The table names a seat whose button is dead, and any press confirms it."""
        named, question = next(iter(self._requests.called), seat), self._requests.question
        is_asked = question is not None and question.seat == seat
        return named if self._speaks_for(seat, named) and not is_asked else seat

    def _may_be_packets(self, press: Gesture) -> bool:
        """What was taken for a swap of three may have been the dealer's exchange."""
        trade = self._follower.trade
        return trade.is_guess and trade.size == 3 and press.at - trade.at < self._times.question

    def _turn_up(self, press: Gesture, scene: Scene) -> None:
        """Well after the deal, the dealer may also mean to knock or to push."""
        proof, game = self._proof, self._journal.game
        proof.turn_up(scene.centre, press.at)
        if not proof.naming.face_up:
            return
        is_late = press.at - max(scene.centre_changed_at, proof.pad_read_at) > self._times.question
        # A table that has lost a slot since the pile was laid has counted no turns.
        is_late |= scene.blind and self._times.thinking < press.at - proof.centre.first_at < inf
        if self._may_be_packets(press):
            self._follower.take_for_packets()
        elif game.turns_taken or (is_late and not press.held):
            self._move(press.seat, self.action(press, scene), scene)

    def _move(self, seat: int, action: Action, scene: Scene) -> None:
        naming, centre, game = self._proof.naming, self._proof.centre, self._journal.game
        if is_too_early(seat, action, game) and self._requests.may_have_missed_turns(scene.now):
            self._journal.write(log.FirstLapOver())  # only the players can know
        self.presses.carry_out(seat, action, scene)
        if action not in (Action.KNOCK, Action.PUSH):
            return
        self._movers = set() if naming.face_up else self._movers | {seat}
        if len(self._movers) > 1 and centre.is_whole and not centre.gap.is_open:
            naming.turn_up(centre.pile)  # two would not move before a pile that lies face down
        if self._journal.game.lap_over:
            self.end_round(log.RoundOver(by_last_move=True), scene)

    def _claim(self, press: Gesture, scene: Scene) -> None:
        game, seat = self._journal.game, self._claimant(press.seat)
        cards = claimable(seat, press.at, game, scene, self._proof, self._ending)
        assert cards
        if not game.over and (scene.blind or seat == game.last_player):
            self.end_round(log.RoundOver(), scene)
        self._proof.claim(seat, cards, scene.now)
        self._ending.shown.late.vouch(press.seat, scene.now)

    def _miss_a_claim(self, seat: int, scene: Scene) -> None:
        game, shared = self._journal.game, self._proof.shared
        if seat in scene.pads or seat in self._ending.hands or seat not in game.players:
            return
        shared.note_press(seat, scene.now)
        if not game.to_move:
            shared.miss_a_claim(scene.now)
            if scene.now - shared.grown_at <= STALE:
                self._context.prompt.put(Hint(Ask.LAY_SINGLY, seat=seat), scene.now)

    def _say_so(self, press: Gesture, scene: Scene) -> None:
        """The press answers the table's question, or cuts its countdown short."""
        game, ending, ask = self._journal.game, self._ending, self._question(press)
        if ask is Ask.TOO_LATE:
            ending.final.accept_slip()
        elif ask is Ask.DEALT_SCHOEPFUNG:
            ending.was_dealt = not press.held
        elif ask is Ask.SCORE_THESE:
            ending.shown.late.vouch(press.seat, scene.now, ending.is_disputed)
        elif ask is Ask.SECOND_PRESS:
            ending.shown.late.confirm()
        elif game.over:
            return
        elif ask is Ask.ROUND_OVER:
            ending.shown.late.vouch(press.seat, scene.now)
            self.end_round(log.RoundOver(), scene)
            ending.is_requested = True
        elif game.last_player and game.to_move:
            self._move(game.last_player, Action.PUSH, scene)
        elif self._speaks_for(press.seat, game.last_player):
            self.end_round(log.RoundOver(by_last_move=True), scene)
