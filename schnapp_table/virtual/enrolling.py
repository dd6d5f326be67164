"""The cards' side of an enrolment: the one that the table asks for is found, and laid."""

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import EnrolScreen
from schnapp_table.players.layout import STOCK
from schnapp_table.players.party import Party
from schnapp_table.players.routines import Routine
from schnapp_table.rules.cards import Card

BEFORE_LAYING = 0.3  # the table ignores a card that comes before it has asked


class Enroller:
    def __init__(self, party: Party) -> None:
        self._party, self._layout = party, party.layout
        self.wanted: Card | None = None  # also under the menu
        self.lays_all = False
        self._stickers_used = 0

    def tick(self) -> None:
        party, layout, overlay = self._party, self._layout, self._party.view.overlay
        if not party.onlooker.awake:
            return
        if isinstance(overlay, EnrolScreen):
            if overlay.card != self.wanted:
                self._turn_to(overlay.card)
            if layout.gathered and overlay.card not in layout.shown:
                layout.search_stock(overlay.card)
            if self.lays_all and not party.busy:
                party.begin(self.lay())
        elif self.wanted and overlay is None:
            self._turn_to(None)
            self.lays_all = False
            self._match_stickers()

    def lay(self, new_sticker: bool = False) -> Routine:
        yield BEFORE_LAYING
        if not (card := self.wanted):
            return
        self._layout.gather()
        if new_sticker:
            self._stickers_used += 1
            self._layout.stickers[card] = b"\x04\xff" + self._stickers_used.to_bytes(5)
        working = (slot for slot in CENTRE if slot not in self._party.table.world.failed)
        self._layout.move(card, next(working, CENTRE[0]))
        yield from self._party.routines.until(lambda: self.wanted != card)
        self._layout.move(card, STOCK)

    def lay_all(self) -> Routine:
        self.lays_all = True
        yield 0.0

    def _turn_to(self, card: Card | None) -> None:
        """The round is void for good, so the computer players hand in their cards too."""
        self._party.interrupt()
        self._layout.gather()
        self.wanted = card

    def _match_stickers(self) -> None:
        """Each card gets the sticker that the table has on file for it.

        So a new sticker that was never read, or a card laid at the wrong moment, spoils no round.
        """
        table = self._party.table
        on_file = table.enrolled_deck.items()
        self._layout.stickers = {c: uid for c, uid in on_file if uid != table.world.deck[c]}
