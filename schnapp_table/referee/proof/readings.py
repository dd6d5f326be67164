"""All that the proof is told, in the order in which it happened."""

from typing import NamedTuple

from schnapp_table.rules.cards import Card, Cards

SLOTS = 3
CENTRE = 0  # the place of all three slots; any other place is a seat's pad


class InCentre(NamedTuple):
    """What the centre holds at that moment. Sent on every change, and as time passes."""

    cards: Cards
    at: float
    slots: int = SLOTS  # that are watched


class Read(NamedTuple):
    """A card has rested on a reader."""

    card: Card
    place: int
    laid: float
    at: float
    is_brief: bool = False  # so far, for all that the reader can tell, it may only be passing


Reading = InCentre | Read
