"""As the trays teach: a card lies on a reader until the table ticks, and is then slid aside."""

from collections.abc import Callable, Collection, Iterable

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.players.layout import STOCK, Layout, hand, pad
from schnapp_table.rules.cards import Card

SOONEST = 0.25  # an earlier tick is for the card before
LATEST = 1.5  # no tick comes from a dead reader, or for a card that the table knows already


class PickUp:
    def __init__(self, layout: Layout, now: Callable[[], float]) -> None:
        self._layout, self._now = layout, now
        self._since: dict[tuple[Card, str], float] = {}
        self._read: set[tuple[Card, str]] = set()

    def hear(self, event: e.Event) -> None:
        """A tick does not say which of several cards it is for."""
        if isinstance(event, e.CardRead):
            readers = [pad(event.seat)] if event.seat else CENTRE
            stays = [stay for stay in self._since if stay[1] in readers]
            if len(stays) == 1 and self._now() - self._since[stays[0]] >= SOONEST:
                self._read.add(stays[0])

    def tick(self, seats: Iterable[int], playing: Collection[int]) -> None:
        """A seat that does not play keeps no card."""
        layout, now = self._layout, self._now()
        dealt = {card: seat for seat in seats for card in layout.lying(pad(seat))}
        stays = [(card, layout.place_of(card)) for card in (*dealt, *layout.lent)]
        self._since = {stay: self._since.get(stay, now) for stay in stays}
        for (card, place), since in self._since.items():
            if (card, place) in self._read or now - since >= LATEST:
                if card in dealt:
                    layout.move(card, hand(dealt[card]) if dealt[card] in playing else STOCK)
                else:
                    layout.give_back(card)
        self._since = {
            stay: at for stay, at in self._since.items() if stay[0] in layout.places[stay[1]]
        }
        self._read.clear()
