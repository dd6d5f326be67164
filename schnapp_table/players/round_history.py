"""How the cards lay after each move of a round. It is worked out from the cards alone."""

from collections.abc import Collection
from typing import NamedTuple

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.players.layout import PACKET, Layout
from schnapp_table.rules.cards import Card, Cards


class Arrangement(NamedTuple):
    pile: tuple[Card, ...]  # by slot
    hands: dict[int, Cards]


class Change(NamedTuple):
    seat: int | None  # None: the cards came from the stock
    cards: int  # how many of the pile


_NONE, _NEW_PILE = Change(None, 0), Change(None, 3)


def change_between(old: Arrangement, new: Arrangement) -> Change | None:
    """None unless the pile has traded cards with a single hand, or only with the stock."""
    came, went = set(new.pile) - set(old.pile), set(old.pile) - set(new.pile)
    match [seat for seat, cards in old.hands.items() if cards != new.hands[seat]]:
        case []:
            return Change(None, len(came))
        case [seat] if new.hands[seat] == old.hands[seat] - came | went:
            return Change(seat, len(came))
    return None


class RoundHistory:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.past: list[Arrangement] = []  # from the deal on; empty until that is complete
        self.swapper: int | None = None  # has swapped one card, and may yet make it three
        self.restoring = False  # after an undo, until the cards are back

    def forget(self) -> None:
        self.past, self.swapper, self.restoring = [], None, False

    def follow(self, seats: Collection[int]) -> None:
        """Takes note of the deal, and of each move that the rules allow."""
        if (now := self._now(seats)) is None:
            return
        if not self.past:
            self.past.append(now)
        elif change_between(self.past[-1], now) == _NONE:
            self.restoring = False
        elif not self.restoring:
            self._note_move(now)

    def rewind(self, pile: Cards, by_a_move: bool) -> None:
        """Goes back as the table has: to when this was the pile, if it names one."""
        self.swapper, self.restoring = None, bool(self.past)
        piles = [frozenset(arrangement.pile) for arrangement in self.past]
        if pile in piles:
            del self.past[len(piles) - piles[::-1].index(pile) :]
        elif by_a_move and len(piles) > 1:
            self.past.pop()

    @property
    def as_left(self) -> bool:
        """The cards lie as the last move left them."""
        now = self._now(self.past[-1].hands)
        return now is not None and change_between(self.past[-1], now) == _NONE

    @property
    def two_swapped(self) -> bool:
        now = self._now(self.past[-1].hands)
        if now is None or self.swapper is None:
            return False
        return change_between(self.past[-2], now) == Change(self.swapper, 2)

    def _note_move(self, now: Arrangement) -> None:
        whole = change_between(self.past[-2], now) if self.swapper else None
        goes_on = whole is not None and (whole == _NONE or whole.seat == self.swapper)
        change = whole if goes_on else change_between(self.past[-1], now)
        if change is None:
            return
        if change in (_NONE, _NEW_PILE) or (change.seat and change.cards != 2):
            if goes_on:
                self.past.pop()
            if change != _NONE:
                self.past.append(now)
            self.swapper = change.seat if change.cards == 1 else None

    def _now(self, seats: Collection[int]) -> Arrangement | None:
        layout = self._layout
        seats = self.past[0].hands if self.past else seats
        if layout.places[PACKET] or not layout.in_order(seats):
            return None
        pile = tuple(layout.lying(slot)[0] for slot in CENTRE)
        return Arrangement(pile, {seat: frozenset(layout.held(seat)) for seat in seats})
