"""What the referee has to say after one look at the table."""

from typing import NamedTuple

from schnapp_table.datatypes.events import Event
from schnapp_table.datatypes.memory import Change
from schnapp_table.datatypes.state import PublicState


class Step(NamedTuple):
    changes: tuple[Change, ...]  # on disk before the state and the events are published
    state: PublicState  # the same object for as long as nothing in it changes
    events: tuple[Event, ...]
    afterwards: tuple[Change, ...]  # stored once the events have been published


class Output:
    """The parts of the referee all add to this one, so that things are told in their order."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.events: list[Event] = []
        self.afterwards: list[Change] = []

    def take(self, state: PublicState) -> Step:
        step = Step(tuple(self.changes), state, tuple(self.events), tuple(self.afterwards))
        self.changes, self.events, self.afterwards = [], [], []
        return step
