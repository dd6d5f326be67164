"""What anyone at the table sees and hears of it. It is one of the table's presenters."""

from collections.abc import Callable, Sequence

from schnapp_table.datatypes.events import Event
from schnapp_table.datatypes.state import NoticeScreen, PlainScreen, PublicGame, PublicState


def playing(game: PublicGame) -> list[int]:
    """The seats that play this round, from the dealer's left round to the dealer."""
    seats = (player.seat for player in game.players if not player.out and not player.sitting_out)
    return sorted(seats, key=lambda seat: (seat <= game.dealer, seat))


def to_move(game: PublicGame) -> list[int]:
    """From the lit seat once round the table, or as far as the knocker."""
    seats = playing(game)
    if game.turn not in seats:
        return []
    lap = (seats * 2)[seats.index(game.turn) :][: len(seats)]
    return lap[: lap.index(game.knocker)] if game.knocker in lap else lap


def in_self_test(view: PublicState) -> bool:
    return isinstance(view.overlay, NoticeScreen) or view.overlay is PlainScreen.TEST_PICTURE


class Onlooker:
    def __init__(self) -> None:
        self.view = PublicState()  # the latest, also while the power is off
        self.awake = False  # the table has started since the power came on
        self.listeners: list[Callable[[Event], None]] = []
        self._unheard: list[Event] = []

    def publish(self, now: float, state: PublicState, events: Sequence[Event]) -> None:
        self.view, self.awake = state, True
        self._unheard += events

    def pass_on(self) -> None:
        """Not done in `publish`, where the table would swallow a listener's error."""
        events, self._unheard = self._unheard, []
        for event in events:
            for listener in self.listeners:
                listener(event)
