"""A game from its lobby to its winner. The log says which phase it is in, and this follows it."""

from collections.abc import Mapping
from functools import lru_cache
from math import inf

from schnapp_table.referee import last_word
from schnapp_table.referee.journal import Journal
from schnapp_table.referee.narrator import Narrator
from schnapp_table.referee.output import Output
from schnapp_table.referee.phases.deal import Deal
from schnapp_table.referee.phases.lobby import Lobby, Won
from schnapp_table.referee.phases.phase import Context, GamePhase, Looks
from schnapp_table.referee.phases.play import Play
from schnapp_table.referee.phases.round import Tracking
from schnapp_table.referee.phases.showdown import Showdown
from schnapp_table.referee.prompt import Prompt
from schnapp_table.referee.sensing.buttons import Gesture, Touch
from schnapp_table.referee.sensing.sensor import Sensor
from schnapp_table.referee.settings import Settings
from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.steps import IN_ROUND, IllegalStep
from schnapp_table.table import commands as c
from schnapp_table.table import events as e
from schnapp_table.table.hints import Hint
from schnapp_table.table.inputs import Focus, Sighting
from schnapp_table.table.memory import Deck, Memory
from schnapp_table.table.menus import Line, Undone
from schnapp_table.table.state import Action, Player, PublicGame, Stage
from schnapp_table.table.times import Times


class Rounds:
    """All that the rest of the referee knows of the game.

    On each pass it gets `see` for each sighting, `look`, then any `press` or `obey`, and `tick`.
    It adds its log entries and its events to `output`.
    """

    def __init__(
        self,
        output: Output,
        memory: Memory,
        settings: Settings,
        times: Times,
        seats: tuple[int, ...],
        now: float,
    ) -> None:
        self._journal = journal = Journal(memory.log, output)
        if journal.game.phase is Phase.REREAD:  # format 1 stopped play to read all hands again
            journal.write(log.Undo(), log.PutBack(), log.Doubt(journal.game.players, lapse=True))
        self._context = Context(journal, Prompt(times.question), settings, times, seats)
        self._narrator = Narrator(journal)
        self._sensor = Sensor(memory.deck, now)
        self._scene = self._sensor.look(now)
        self._tracking: Tracking | None = None
        self._phase = self._make_phase(watched=False)
        self._looks = self._phase.looks(self._scene)

    @property
    def game(self) -> Game:
        """With the hidden cards in it, so only for tests."""
        return self._journal.game

    @property
    def names(self) -> Mapping[int, str]:
        return self.game.names

    @property
    def focus(self) -> Focus:
        return self._phase.focus(self._scene)

    @property
    def active_at(self) -> float:
        """When a card was last laid. The table goes to sleep by this."""
        return self._sensor.active_at

    @property
    def packing_up(self) -> bool:
        return self._looks.packing_up

    @property
    def offered(self) -> frozenset[type]:
        return last_word.offered(self.game)

    @property
    def undo_line(self) -> Line | None:
        return last_word.undo_line(self.game)

    # What happens

    def use_deck(self, deck: Deck) -> None:
        self._sensor.use(deck)

    def see(self, sighting: Sighting) -> None:
        self._sensor.see(sighting)

    def look(self, now: float) -> None:
        # Once everything has been gathered, a card of an old pile may well be dealt again.
        gathered = self._tracking and self._tracking.follower.centre.gathered
        self._sensor.bury(frozenset() if gathered else self.game.buried)
        self._scene = self._sensor.look(now)

    def press(self, gesture: Gesture, now: float) -> None:
        phase = self._phase
        phase.press(gesture._replace(touch=self._heeded(gesture.touch)), self._scene)
        self._follow_the_log()
        if isinstance(phase, Play) and phase.dealers_press:
            self._phase.press(gesture, self._scene)

    def obey(self, command: c.GameCommand, now: float) -> bool:
        """False if the command makes no sense now. Then nothing has changed."""
        before, undone = self.game, self.undo_line
        try:
            if (entries := last_word.entries_for(command, self._context, self._scene)) is None:
                return False
            self._journal.write(*entries)
        except IllegalStep:
            return False
        if isinstance(command, c.Undo) and undone and isinstance(undone.value, Undone):
            self._journal.tell(e.TakenBack(undone.value, undone.seat))
        elif before.phase in IN_ROUND and self.game.phase not in IN_ROUND and not self.game.scored:
            self._journal.tell(e.RoundVoid())
        self._narrator.skip()
        if isinstance(command, c.Undo | c.ScoreNow | c.ScoreAgain | c.SetTurn):
            self._context.prompt.drop()
            self._start_phase(command)
        self._follow_the_log()
        return True

    def void_for_good(self, now: float) -> None:
        """A round under way is void, and so is every undo, since cards are about to be named."""
        if self.game.phase in IN_ROUND:
            self._journal.tell(e.RoundVoid())
        if self.game.phase in IN_ROUND or self.game.before:
            self._journal.write(log.DealAgain(for_good=True))
        self._follow_the_log()

    def wait_afresh(self, now: float) -> None:
        self._phase.wait_afresh(now)

    def tick(self, now: float) -> None:
        self._phase.tick(self._scene)
        while self._follow_the_log():
            self._phase.tick(self._scene)
        self._looks = self._phase.looks(self._scene)
        self._narrator.tell(self._looks)

    # What is public

    def action(self, seat: int, touch: Touch) -> Action:
        return self._phase.action(seat, self._heeded(touch) is not Touch.PRESS, self._scene)

    def hint(self, now: float) -> Hint | None:
        return self._context.prompt.at(now) or self._phase.hint(self._scene)

    def lit(self) -> frozenset[int]:
        return self._looks.lit

    def public_game(self, now: float) -> PublicGame:
        return _public(self.game, self._looks, self._scene.blind and self._scene.ready)

    def _heeded(self, touch: Touch) -> Touch:
        """A house may switch the hold off in play, so that every press is a knock."""
        is_off = isinstance(self._phase, Play) and not self._context.settings.options.hold
        return Touch.PRESS if is_off and touch is Touch.HOLD else touch

    # The phases

    def _follow_the_log(self) -> bool:
        """True if the phase has changed."""
        self._narrator.tell_moves()
        if type(self._phase) is _kind_of_phase(self.game):
            return False
        self._start_phase()
        return True

    def _start_phase(self, command: c.GameCommand | None = None) -> None:
        self._phase = self._make_phase(True, self._phase.next_deal_since, command)
        self._looks = self._phase.looks(self._scene)

    def _make_phase(
        self, watched: bool, gone_since: float = inf, command: c.GameCommand | None = None
    ) -> GamePhase:
        context, scene, kind = self._context, self._scene, _kind_of_phase(self.game)
        undone = isinstance(command, c.Undo)
        if kind not in (Play, Showdown):
            self._tracking = None
            if kind is Deal:
                return Deal(context, scene, inf if undone else gone_since, undone)
            return Lobby(context) if kind is Lobby else Won(context, scene.now if watched else -inf)
        if self._tracking is None or undone:
            self._tracking = Tracking(context, scene, watched)
        if kind is Play:
            return Play(context, self._tracking, scene.now)
        requested = isinstance(command, c.ScoreNow | c.ScoreAgain)
        return Showdown(context, self._tracking, scene.now, requested)


def _kind_of_phase(game: Game) -> type[GamePhase]:
    if game.phase is Phase.PLAY:
        return Showdown if game.over else Play
    return Lobby if game.phase is Phase.LOBBY else Won if game.phase is Phase.WON else Deal


@lru_cache(maxsize=1)
def _public(game: Game, looks: Looks, blind: bool) -> PublicGame:
    read = dict(looks.cards_read)
    players = (
        Player(seat, left, seat in game.out, seat in game.sitting_out, seat in looks.unsure, count)
        for seat, left in game.stakes.items()
        for count in [read.get(seat, 0)]
    )
    return PublicGame(
        looks.stage,
        tuple(players),
        game.pot,
        game.round,
        game.dealer,
        looks.pile,
        turn=looks.turn,
        knocker=game.knocker,
        pile_due=looks.pile_due,
        sees_swaps=not blind,
        countdown=looks.countdown,
        called=looks.called,
        on_any_reader=looks.on_any_reader,
        verdict=game.verdict if looks.stage in (Stage.GATHER, Stage.WON) else None,
        winner=game.winner,
    )
