"""What a button means in play, and when. It goes by the turn alone, never by a hidden card."""

from math import inf

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Undone
from schnapp_table.datatypes.state import Action
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.advice import turns
from schnapp_table.referee.advice.follower import Follower
from schnapp_table.referee.journal import Journal
from schnapp_table.referee.prompt import Prompt
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log
from schnapp_table.rules.game import Game
from schnapp_table.rules.steps import replay

_QUESTIONS = (Ask.KNOCK_OUT_OF_TURN, Ask.PUSH_OUT_OF_TURN)
_MOST_KEPT = 16
_HEARING_LAG = 0.3  # a card is last heard a poll or two before it leaves
_SPOILT_POLL = 0.08  # unsettles the centre for this long, and is no reason to keep a press waiting
_HABIT = 0.8  # of the time after a swap; any later, a press is far more often the next seat's


def lit_seat(game: Game, blind: bool) -> int | None:
    """A table that cannot see the whole centre assumes that a new pile is laid when it is due."""
    return None if not game.to_move or (game.pile_due and not blind) else game.turn


def is_too_early(seat: int, action: Action, game: Game) -> bool:
    """A knock in the first lap, where the rules allow none."""
    knocks = action in (Action.KNOCK, Action.ASK) and game.knocker is None
    return knocks and not turns.in_turn(game, log.Knock(seat))


class Presses:
    def __init__(
        self, journal: Journal, prompt: Prompt, proof: Proof, follower: Follower, times: Times
    ) -> None:
        self._journal, self._prompt, self._times = journal, prompt, times
        self._proof, self._follower = proof, follower
        self.kept: list[Gesture] = []
        self._settled_at = -inf
        self._knock_came_after = follower.trade

    def keep(self, press: Gesture) -> None:
        self.kept = [*self.kept, press][-_MOST_KEPT:]

    def next_due(self, scene: Scene) -> Gesture | None:
        """The oldest press, once it is clear what it came before and what after."""
        if scene.settled:
            self._settled_at = scene.now
        if self.kept and not self._must_wait(self.kept[0], scene):
            return self.kept.pop(0)
        return None

    def meaning(self, game: Game, press: Gesture, scene: Scene) -> Action:
        seat, held, began = press.seat, press.held, press.began
        if game.lap_over:
            return Action.SHOWDOWN
        if game.last == log.Knock(seat):
            return Action.PUSH if held else Action.NOTHING
        if seat not in game.to_move:
            return Action.NOTHING
        asked = self._prompt.at(began)
        is_confirmed = asked is not None and asked.ask in _QUESTIONS and asked.seat == seat
        # If every hand has to be claimed, no press can bring a verdict about.
        is_confirmed |= scene.blind and scene.pads.isdisjoint(game.players)
        is_lit = seat == lit_seat(game, scene.blind)
        after_swap = began - self._follower.swapped_at.get(seat, -inf) < self._times.after_swap
        if after_swap and not is_lit and not is_confirmed:
            return Action.NOTHING  # as on a chess clock
        if held and game.knocker is None:
            has_pushed = game.last == log.Push(seat) or turns.was_just_passed_over(game, seat)
            return Action.NOTHING if has_pushed and not is_lit else Action.PUSH
        may_be_habit = after_swap or self._may_have_swapped(game, scene, began)
        if is_confirmed or (is_lit and not may_be_habit):
            return Action.KNOCK if game.knocker is None else Action.PUSH
        return Action.ASK

    def carry_out(self, seat: int, action: Action, scene: Scene) -> None:
        journal, game = self._journal, self._journal.game
        if action is Action.NOTHING:
            journal.refuse(seat)
            return
        knocks = action is Action.KNOCK or (action is Action.ASK and game.knocker is None)
        undo: turns.Plan = [log.TakeBack()] if game.last == log.Knock(seat) else []
        plan = turns.in_turn(replay(undo, game), log.Knock(seat) if knocks else log.Push(seat))
        if not plan:
            journal.refuse(seat)
            self._prompt.put(Hint(Ask.NO_KNOCK_YET), scene.now)
        elif action is Action.ASK:
            self._prompt.put(Hint(_QUESTIONS[not knocks], seat=seat), scene.now)
        else:
            if undo:
                journal.tell(e.TakenBack(Undone.KNOCK, seat))
            if knocks:
                self._knock_came_after = self._follower.trade
            self._follower.press(undo + plan, scene.blind)
            self._prompt.drop()

    def _may_have_swapped(self, game: Game, scene: Scene, began: float) -> bool:
        """Just now, though the table has counted that for another seat, or for none."""
        trade, soon = self._follower.trade, self._times.after_swap
        if game.knocker is not None and (scene.blind or trade is not self._knock_came_after):
            return False  # whether it swapped or pushes, it has had its last turn
        if scene.blind:
            return began - scene.centre_changed_at < soon and not isinstance(game.last, log.Push)
        is_unsure = (
            trade.is_guess or not self._proof.saw_it_all or (not trade.seat and trade.size < 3)
        )
        # A card that stays away may lie on a weak reader, and silence it.
        is_hidden = (
            len(scene.centre) < 3 and scene.now - scene.centre_changed_at > self._times.dropout
        )
        return is_hidden or (is_unsure and began - trade.at < soon * _HABIT)

    def _must_wait(self, press: Gesture, scene: Scene) -> bool:
        game, follower, times = self._journal.game, self._follower, self._times
        age, centre = scene.now - press.at, self._proof.centre
        if not scene.ready or (scene.now - self._settled_at > _SPOILT_POLL and age < times.passing):
            return True
        still_for, is_lit = scene.now - scene.centre_changed_at, press.seat == game.turn
        is_fresh = max(age, still_for) < times.pile_rest + times.passing
        if centre.gap.is_open and scene.tidy and is_fresh:
            return True  # it may belong to the next round
        if game.over or scene.blind:
            return not scene.steady and age < times.passing
        if age > times.kept_press or game.lap_over or game.last == log.Knock(press.seat):
            return False
        if follower.expected is not game:
            passes_over = log.Push(press.seat, inferred=True)
            return passes_over not in follower.plan_for(scene.centre, scene.now) or (
                not self._proof.followed and press.at > scene.centre_changed_at
            )
        lacks_a_third = follower.trade.size == 2 and not isinstance(game.last, log.Push | log.Knock)
        if scene.centre != centre.pile or lacks_a_third:
            # The lit seat waits only for a weak card. Others wait for the lit seat's swap.
            is_lifted = not centre.is_whole and not is_lit
            return still_for < (times.thinking if is_lifted else times.dropout + _HEARING_LAG)
        is_next = press.seat == game.left_of(game.turn) and press.seat != game.knocker
        return is_next and age < times.early_press + _HEARING_LAG / 2
