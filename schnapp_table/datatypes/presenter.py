"""How anything gets to tell the players about the table, or to send it commands."""

from collections.abc import Sequence
from typing import Protocol

from schnapp_table.datatypes.commands import Command
from schnapp_table.datatypes.events import Event
from schnapp_table.datatypes.memory import Change
from schnapp_table.datatypes.state import PublicState


class Presenter(Protocol):
    def publish(self, now: float, state: PublicState, events: Sequence[Event]) -> None:
        """Called on every pass of the loop, mostly with the same state and no events.

        It must not block. If it raises, that is logged, and the game and the others go on.
        """


class Amender(Protocol):
    def amend(
        self, now: float, changes: Sequence[Change], state: PublicState, events: Sequence[Event]
    ) -> PublicState:
        """Adds to the referee's state what the referee cannot know, such as a random code.

        Called on every pass, with what is about to be stored and published. It must not block.
        """


class CommandSource(Protocol):
    def commands(self) -> Sequence[Command]:
        """Those that have come since the last pass. It must not block.

        Each is answered by one `Obeyed` or `Refused` event that holds the very same object.
        """
