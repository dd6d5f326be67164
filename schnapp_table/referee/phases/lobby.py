"""Before a game and after it: people join, and the winner is celebrated."""

from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.referee.phases.phase import Context, GamePhase, Looks
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log
from schnapp_table.rules.game import Game


def next_lobby(game: Game, seats: tuple[int, ...]) -> log.Lobby:
    """The same players, as far as the table still has their seats."""
    same = tuple(seat for seat in sorted(game.stakes) if seat in seats)
    return log.Lobby(same, game.names)


class Lobby(GamePhase):
    def tick(self, scene: Scene) -> None:
        for seat in self._game.players:
            if seat not in self._context.seats:  # the config has lost it since it joined
                self._journal.write(log.Leave(seat))

    def action(self, press: Gesture, scene: Scene) -> Action:
        if press.seat not in self._game.players:
            return Action.JOIN
        if not press.held:
            return Action.LEAVE
        return Action.START if len(self._game.players) >= 2 else Action.NOTHING

    def press(self, gesture: Gesture, scene: Scene) -> None:
        seat = gesture.seat
        match self.action(gesture, scene):
            case Action.JOIN:
                self._journal.write(log.Join(seat))
            case Action.LEAVE:
                self._journal.write(log.Leave(seat))
            case Action.START:
                self._journal.write(log.Start(seat, self._context.settings.options.rules))
            case _:
                self._journal.refuse(seat)
                return
        self._journal.accept(seat)

    def looks(self, scene: Scene) -> Looks:
        return Looks(Stage.LOBBY, frozenset(self._game.players))


class Won(GamePhase):
    def __init__(self, context: Context, won_at: float) -> None:
        super().__init__(context)
        self._won_at = won_at

    def action(self, press: Gesture, scene: Scene) -> Action:
        return Action.LOBBY

    def press(self, gesture: Gesture, scene: Scene) -> None:
        if gesture.began < self._won_at + self._times.patience:
            return  # it was meant for the round, and nobody has seen the winner yet
        self._journal.write(next_lobby(self._game, self._context.seats))
        self._journal.accept(gesture.seat)

    def looks(self, scene: Scene) -> Looks:
        return Looks(Stage.WON, frozenset(self._game.still_in))
