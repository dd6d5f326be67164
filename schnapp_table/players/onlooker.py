"""What anyone at the table sees and hears of it. It is one of the table's presenters."""

from collections.abc import Callable, Sequence

from schnapp_table.datatypes.events import Event
from schnapp_table.datatypes.state import NoticeScreen, PlainScreen, PublicState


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
