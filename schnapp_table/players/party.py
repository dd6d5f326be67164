"""Everyone round a simulated table. They do one routine at a time, by the table's own clock."""

from collections.abc import Callable
from itertools import count
from math import floor, inf
from random import Random

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.commands import Command, DealAgain, NewGame, ScoreAgain, ScoreNow
from schnapp_table.datatypes.state import PublicState, Stage
from schnapp_table.players.computers import Computers, Pace, Plan
from schnapp_table.players.layout import Layout
from schnapp_table.players.onlooker import Onlooker, in_self_test
from schnapp_table.players.pick_up import PickUp
from schnapp_table.players.routines import REST, Routine, Routines
from schnapp_table.players.seating import Seating, Sitter
from schnapp_table.players.situation import Situation, Step
from schnapp_table.rules.games import GAMES
from schnapp_table.sim.actions import Action, Send
from schnapp_table.sim.clock import SimClock
from schnapp_table.sim.table import SimTable

START_UP = 1.0  # a table takes the cards that it hears this soon to have lain there before
_RESEAT = 0.5  # seconds for the table to answer those who join or leave


def every(clock: SimClock, per_second: int, tick: Callable[[], None]) -> None:
    """Calls `tick` at round times, which a table script can name exactly."""
    numbers = count(floor(clock.now() * per_second) + 1)

    def again() -> None:
        clock.at(next(numbers) / per_second, again)
        tick()

    clock.at(next(numbers) / per_second, again)


class Party:
    """`onlooker` is among the table's presenters. `random` shuffles, and nothing else."""

    def __init__(
        self,
        table: SimTable,
        onlooker: Onlooker,
        sitters: dict[int, Sitter],
        act: Callable[[Action], None],
        random: Random,
        pace: Pace,
    ) -> None:
        self.table, self.onlooker, self.act = table, onlooker, act
        self.layout = layout = Layout(act, random, GAMES[table.config.rules.game].deck)
        self.seating = seating = Seating(layout, sitters)
        self.situation = situation = Situation(table, layout, onlooker, seating)
        self.routines = Routines(situation, act)
        self.computers = Computers(situation, self.routines, pace)
        self.paused = False  # after an undo, until a person goes on
        self._routine: Routine | None = None
        self._next_motion = 0.0
        self._sent_at: dict[Command, float] = {}
        self._quiet_since = table.world.clock.now() + START_UP
        self._seen = self.view
        self._pick_up = PickUp(layout, table.world.clock.now)
        onlooker.listeners += [situation.hear, seating.hear, self._pick_up.hear, self._hear]
        every(table.world.clock, 20, self._tick)

    @property
    def view(self) -> PublicState:
        return self.onlooker.view

    @property
    def busy(self) -> bool:
        return self._routine is not None

    @property
    def anyone(self) -> int:
        """The seat whose button is pressed when any will do: a player's, if one works."""
        seats = [seat for seat in self.seating.sitters if seat not in self.situation.cut_off]
        players, people = self.view.game.playing, self.seating.people
        return min(seats, key=lambda seat: (seat not in players, seat not in people))

    def begin(self, routine: Routine) -> None:
        self._routine, self._next_motion = routine, 0.0

    def interrupt(self) -> None:
        self._routine = None
        self.routines.let_go()

    def jumps_the_turn(self, seat: int) -> bool:
        """A swap by this seat would come after its last move, or get in a computer player's way."""
        game, history = self.view.game, self.situation.history
        if not self.situation.in_play or (game.stage is Stage.PLAY and history.swapper == seat):
            return False
        if not history.as_left:
            return self.busy
        has_finished = game.knocker is not None and seat not in game.to_move
        return game.stage is Stage.SHOWDOWN or has_finished or self.passes_over_a_computer(seat)

    def passes_over_a_computer(self, seat: int) -> bool:
        """The table would take a move by this seat to mean that a computer player has pushed."""
        lap = self.view.game.to_move
        return seat in lap and not set(lap[: lap.index(seat)]) <= set(self.seating.people)

    def hold_back(self, seconds: float) -> None:
        """Has the computer players wait, while a person is handling cards."""
        self._quiet_since = max(self._quiet_since, self.table.world.clock.now() + seconds)

    def _hear(self, event: e.Event) -> None:
        match event:
            case e.TakenBack():
                self.paused = True
                self.interrupt()
            case e.Obeyed(DealAgain() | NewGame() | ScoreNow() | ScoreAgain()):
                self.paused = False
            case e.Swapped() | e.Knocked() | e.Pushed() | e.Started():
                self.paused = False

    def _tick(self) -> None:
        world, now = self.table.world, self.table.world.clock.now()
        self.onlooker.awake &= world.powered
        self.onlooker.pass_on()
        if self.onlooker.awake and (deck := self.view.game.card_game.deck) is not self.layout.deck:
            self.interrupt()
            self.layout.use(deck)
        self.situation.follow()
        view = self.view
        self.seating.grant_wishes(view.game.playing, round_over=self.situation.spent)
        self._turn_hands()
        if in_self_test(view) and not in_self_test(self._seen):
            self.interrupt()
        if view.screen != self._seen.screen or world.down or self.busy:
            self.hold_back(0.0)
        if not self.onlooker.awake:
            self.hold_back(START_UP)
        self._seen = view
        if self.onlooker.awake and view.overlay is None:
            self._reseat(now)
            self._pick_up.tick(self.seating.sitters, view.game.playing)
            plan = None if self.busy else self._plan()
            if plan and now - self._quiet_since >= plan[0]:
                self.begin(plan[1])
        if self._routine and now >= self._next_motion:
            if (pause := next(self._routine, None)) is None:
                self._routine = None
            else:
                self._next_motion = now + pause - 0.001

    def _plan(self) -> Plan:
        if self.situation.history.restoring and self.situation.due().step is Step.PUT_BACK:
            return REST, self.routines.put_back()
        return None if self.paused else self.computers.plan()

    def _reseat(self, now: float) -> None:
        for command in [] if self.paused else self.seating.commands(self.view.game):
            if now - self._sent_at.get(command, -inf) >= _RESEAT:
                self.act(Send(command))
                self._sent_at[command] = now

    def _turn_hands(self) -> None:
        """Face up for the verdict, and face down again if that is taken back."""
        layout, verdict = self.layout, self.view.game.verdict
        for seat in self.seating.sitters:
            cards = frozenset(layout.held(seat))
            if self.situation.spent:
                if verdict and verdict.hands.get(seat) == cards:
                    layout.shown |= cards
            elif seat not in self.seating.people:
                layout.shown -= cards
