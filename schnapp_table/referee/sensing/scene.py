"""What the readers have heard, as cards. The sensor makes a scene, and everyone else only reads."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from schnapp_table.rules.cards import Card, Cards

Layout = Mapping[int, Cards]  # what lies on each centre slot whose reader works
SLOTS = 3


class Visit(NamedTuple):
    """One stay of a card on one reader. It truly lay there a little longer than it was heard."""

    card: Card
    place: int  # the slot, or the seat
    first: float
    last: float
    gone: bool = False
    found: bool = False  # it lay there already when the reader started, or came back

    @property
    def length(self) -> float:
        return self.last - self.first


class Scene(NamedTuple):
    now: float
    layout: Layout  # the same object for as long as nothing in it changes
    centre: Cards
    ready: bool  # every reader has had the time to answer since the start
    settled: bool  # no card is on its way into the centre or out of it
    lapses: int  # how often the centre has been out of sight, the start included
    in_centre: tuple[Visit, ...]
    left_centre: tuple[Visit, ...]  # the latest ones, oldest first
    on_pads: tuple[Visit, ...]
    left_pads: tuple[Visit, ...]
    pads: frozenset[int]  # the seats that have a working reader
    pads_stirred_at: float  # when a card last came to a pad or left one
    strangers: tuple[str, ...]  # the readers that hear a tag which is not of the deck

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

    @property
    def all_heard_at(self) -> float:
        """The last moment at which every card in the centre is known to have lain there."""
        return min((visit.last for visit in self.in_centre), default=self.now)

    def centre_visits(self, since: float) -> list[Visit]:
        return _since(since, self.left_centre, self.in_centre)

    def pad_visits(self, since: float) -> list[Visit]:
        return _since(since, self.left_pads, self.on_pads)


def _since(moment: float, left: tuple[Visit, ...], lying: tuple[Visit, ...]) -> list[Visit]:
    """The visits that lasted beyond that moment, in the order in which they began."""
    visits = [visit for visit in (*left, *lying) if visit.last >= moment]
    return sorted(visits, key=lambda visit: visit.first)
