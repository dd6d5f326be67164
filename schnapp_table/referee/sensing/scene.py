"""What the readers hear, as cards. The sensor makes a scene, and everyone else only reads."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from schnapp_table.referee.proof.readings import SLOTS, Reading
from schnapp_table.rules.cards import Card, Cards

Layout = Mapping[int, Cards]  # what lies on each centre slot whose reader works


class Visit(NamedTuple):
    """One stay of a card on one reader. It truly lay there a little longer than it was heard."""

    card: Card
    place: int  # the slot, or the seat
    first: float


class Scene(NamedTuple):
    now: float
    layout: Layout  # the same object for as long as nothing in it changes
    centre: Cards
    centre_changed_at: float
    ready: bool  # every reader has had the time to answer since the start
    settled: bool  # no card is on its way into the centre or out of it
    steady: bool  # nor is one about to be read
    on_pads: tuple[Visit, ...]
    pads: frozenset[int]  # the seats that have a working reader
    strangers: tuple[str, ...]  # the readers that hear a tag which is not of the deck
    readings: tuple[Reading, ...]  # since the last scene, for the proof

    @property
    def blind(self) -> bool:
        """A centre reader is away, or the table has none there: swaps can go unseen."""
        return len(self.layout) < SLOTS

    @property
    def tidy(self) -> bool:
        """Each working slot has a card of its own, though it may hear a neighbour's too."""
        slots = self.layout.values()
        if len(self.centre) != len(slots) or not all(slots):
            return False
        return all(len(one | other) > 1 for one, other in combinations(slots, 2))
