"""What every phase of a game can do, and what it is given to do it with."""

from dataclasses import dataclass
from typing import NamedTuple

from schnapp_table.datatypes.hints import Hint
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.datatypes.state import Action, Stage
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.journal import Journal
from schnapp_table.referee.phases.next_deal import NextDeal
from schnapp_table.referee.prompt import Prompt
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.referee.settings import Settings
from schnapp_table.rules.cards import Card
from schnapp_table.rules.game import Game


@dataclass
class Context:
    journal: Journal
    prompt: Prompt
    settings: Settings
    times: Times
    seats: tuple[int, ...]
    next_deal: NextDeal
    dead_buttons: frozenset[int] = frozenset()  # the seats whose button is stuck, or has no hub


class Looks(NamedTuple):
    """What a phase adds to the stakes and the seats, to make the public game."""

    stage: Stage
    lit: frozenset[int] = frozenset()
    pile: tuple[Card | None, ...] = ()
    turn: int | None = None
    turns_taken: int = 0
    pile_due: bool = False
    countdown: int | None = None
    unsure: tuple[int, ...] = ()
    cards_read: tuple[tuple[int, int], ...] = ()  # seat, count
    called: tuple[int, ...] = ()
    on_any_reader: bool = False
    unclaimed: int = 0
    packing_up: bool = False  # people are laying their hands open, or gathering the pile


class GamePhase:
    """A phase only writes to the journal. When that ends it, `Rounds` makes the next one."""

    def __init__(self, context: Context) -> None:
        self._context, self._journal, self._times = context, context.journal, context.times
        self.deal = self._game.deal  # which round this is, in play
        self.handed_on: list[Gesture] = []  # presses that count in the phase after this one

    @property
    def _game(self) -> Game:
        return self._journal.game

    def tick(self, scene: Scene) -> None:
        """Called on every pass of the loop."""

    def wait_afresh(self, now: float) -> None:
        """The menu is open, and people may be about to undo what would show all hands."""

    def focus(self, scene: Scene) -> Focus:
        return Focus.CENTRE

    def hint(self, scene: Scene) -> Hint | None:
        return None

    def action(self, press: Gesture, scene: Scene) -> Action:
        """What it would do now."""
        raise NotImplementedError

    def press(self, gesture: Gesture, scene: Scene) -> None:
        raise NotImplementedError

    def looks(self, scene: Scene) -> Looks:
        raise NotImplementedError
