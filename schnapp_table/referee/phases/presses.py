"""The buttons' part in play. A press waits until the centre has come to rest, and then counts."""

from math import inf

from schnapp_table.referee.phases.meanings import meaning, was_passed_over
from schnapp_table.referee.phases.phase import Context
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.referee.tracking import turns
from schnapp_table.referee.tracking.centre import HEARING_LAG, Status
from schnapp_table.referee.tracking.follower import Follower
from schnapp_table.referee.tracking.trades import Proposal
from schnapp_table.rules import log
from schnapp_table.rules.game import Game
from schnapp_table.rules.steps import replay
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.state import Action

_QUESTIONS = (Ask.KNOCK_OUT_OF_TURN, Ask.PUSH_OUT_OF_TURN)
_MOST_KEPT = 16
_SPOILT_POLL = 0.08  # unsettles the centre for this long, and is no reason to keep a press waiting
_HABIT = 1.6  # any later, a press after a swap is far more often the next seat's knock


class Presses:
    def __init__(self, context: Context, follower: Follower) -> None:
        self.asked_to_press: int | None = None  # this seat needs no second press
        self._journal, self._prompt, self._times = context.journal, context.prompt, context.times
        self._follower, self._timeline = follower, follower.timeline
        self._kept: list[Gesture] = []
        self._settled_at = -inf
        self._idle_hold: tuple[int, int] | None = None  # by whom, and after how many moves

    def keep(self, press: Gesture) -> None:
        self._kept = [*self._kept, press][-_MOST_KEPT:]

    def next_due(self, scene: Scene) -> Gesture | None:
        """The oldest press, once it is clear what it came before and what after."""
        if scene.settled:
            self._settled_at = scene.now
        if not self._kept or self._must_wait(self._kept[0], scene):
            return None
        if self._follower.centre.still_for(scene.now) >= self._times.dropout:
            self._follower.play_on(scene)
        return self._kept.pop(0)

    def action(self, game: Game, seat: int, held: bool, scene: Scene, began: float) -> Action:
        if self._is_habit(game, seat, began):
            may_be_a_knock = seat == game.turn and not held and self._is_hasty(seat, began)
            return Action.ASK if may_be_a_knock else Action.NOTHING
        asked = self._prompt.at(began)
        confirmed = asked is not None and asked.ask in _QUESTIONS and asked.seat == seat
        action = meaning(game, seat, held, scene.blind, confirmed or seat == self.asked_to_press)
        if self._idle_hold == (seat, len(game.moves)) and seat in game.to_move:
            if action is Action.NOTHING and held and was_passed_over(game, seat):
                return Action.PUSH  # the second time, it is no late push
            if action is Action.KNOCK and not confirmed and seat != game.turn:
                return Action.ASK  # it has pushed for this turn too
        is_plain_knock = action is Action.KNOCK and not confirmed
        if is_plain_knock and self._may_have_swapped(game, seat, scene, self._since_swap(began)):
            return Action.ASK  # it may be this seat's habit to press after a swap
        return action

    def carry_out(self, press: Gesture, action: Action, scene: Scene) -> None:
        game, seat = self._journal.game, press.seat
        if action is Action.NOTHING:
            if press.held:
                self._idle_hold = seat, len(game.moves)
            self._journal.refuse(seat)
            return
        knocks = action is Action.KNOCK or (action is Action.ASK and game.knocker is None)
        # Whoever moves twice in a row has changed their mind.
        again = turns.made_moves(game)[:1] in ([log.Knock(seat)], [log.Push(seat)])
        undo = turns.take_back(game, 1) if again else []
        plan = turns.in_turn(replay(undo, game), log.Knock(seat) if knocks else log.Push(seat))
        if plan is None:
            self._journal.refuse(seat)
            self._prompt.put(Hint(Ask.NO_KNOCK_YET), scene.now)
        elif action is Action.ASK:
            self._prompt.put(Hint(_QUESTIONS[not knocks], seat=seat), scene.now)
        else:
            self._journal.write(*undo, *plan)
            self._follower.note_press(press.at)
            self._prompt.drop()

    def _since_swap(self, moment: float) -> float:
        trade = self._timeline.last_trade
        return moment - trade.ended if trade else inf

    def _is_habit(self, game: Game, seat: int, began: float) -> bool:
        """The seat presses after its own swap, as on a chess clock."""
        swap, since_swap, soon = _last_swap(game), self._since_swap(began), self._times.after_swap
        is_latest = swap is not None and swap.seat == seat and since_swap < soon
        # While the press waited for the centre, a later swap may have brought the turn round.
        since_own = began - self._timeline.swapped_at.get(seat, -inf)
        was_latest = since_swap < 0 <= since_own < soon
        could_matter = game.lap_over or (seat == game.dealer and not game.turned_up)
        return (is_latest or was_latest) and not could_matter

    def _is_hasty(self, seat: int, began: float) -> bool:
        """Another seat's swap was under way at the press."""
        trade, early = self._timeline.last_trade, self._times.early_press
        return trade is not None and trade.seat != seat and began > trade.began - early

    def _may_have_swapped(self, game: Game, seat: int, scene: Scene, since_swap: float) -> bool:
        """Just now, though the table has not counted that as this seat's swap."""
        timeline, times, swap = self._timeline, self._times, _last_swap(game)
        if scene.blind:
            touched_at = scene.now - self._follower.centre.still_for(scene.now)
            return touched_at > timeline.moved_at and scene.now - touched_at < times.after_swap
        if not timeline.last_trade or since_swap >= times.after_swap:
            return False
        if timeline.last_trade.seat == seat:
            # With time for a lap of spoken pushes, what seemed put back may have been a turn.
            return timeline.last_pause >= times.patience or seat in game.unsure
        mover_is_unsure = swap is None or swap.seat in game.unsure
        if swap and mover_is_unsure and was_passed_over(game, seat):
            return swap.guessed or seat in game.unsure
        # After a lapse the table may be a whole seat out, so it asks for longer.
        return mover_is_unsure and seat in game.unsure and (since_swap < _HABIT or game.lapsed)

    def _must_wait(self, press: Gesture, scene: Scene) -> bool:
        game, follower, times = self._journal.game, self._follower, self._times
        age, centre = scene.now - press.at, follower.centre
        if scene.now - self._settled_at > _SPOILT_POLL and age < times.passing:
            return True
        if follower.proposal:
            return not self._comes_first(press, follower.proposal) and age < times.kept_press
        if scene.blind or game.lap_over or game.restoring or follower.unexplained:
            return False
        if game.last == log.Knock(press.seat):  # it may turn that knock into a push
            return False
        if self._may_be_swapping(game):
            # The lit seat waits only for a weak card. Others wait for the lit seat's swap.
            for_lit_seat = any(kept.seat == game.turn for kept in self._kept)
            longest = times.dropout + HEARING_LAG if for_lit_seat else times.kept_press
            return age < longest and centre.still_for(scene.now) < times.thinking
        is_next = press.seat == game.left_of(game.turn) and press.seat != game.knocker
        return is_next and game.turned_up and age < times.early_press + HEARING_LAG / 2

    def _comes_first(self, press: Gesture, proposal: Proposal) -> bool:
        """The swap would pass this seat over, and the press is not the next move after it."""
        game, expected = self._journal.game, self._follower.expected
        if log.Push(press.seat, inferred=True) not in expected.moves[len(game.moves) :]:
            return False
        began = min(trade.began for trade in proposal.trades)
        if {press.seat, proposal.trades[0].seat or press.seat} <= set(game.unsure):
            return press.at < began  # the swap may be this seat's own
        return press.seat != expected.turn or press.at < began - self._times.early_press

    def _may_be_swapping(self, game: Game) -> bool:
        centre = self._follower.centre
        if centre.status is not Status.COVERED:
            return centre.status is not Status.CALM
        # The lit seat may have pushed aloud, and then its press follows a later seat's swap.
        seat = self._kept[0].seat
        may_be_first = game.to_move if seat == game.turn else turns.passed_over(game, seat)
        movers = {game.turn, None, game.open_swap and game.open_swap.seat, *may_be_first}
        holders = {game.holder(card) for card in centre.extra}
        return len(holders) == 1 and holders <= movers


def _last_swap(game: Game) -> log.Swap | None:
    """The last change of the pile, unless the turn has come round to its mover again since."""
    for move in reversed(game.moves[-max(1, len(game.players) - 1) :]):
        if not isinstance(move, log.Push | log.Knock):
            return move if isinstance(move, log.Swap) else None
    return None
