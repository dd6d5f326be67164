"""Where each card is, and which way up. The world knows only those on a reader."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.games import GAMES
from schnapp_table.sim.actions import Action, Lift, Put, Thing

STOCK = "stock"
PACKET = "packet"  # the dealer's second three, face down beside the stock
_MOST_CARDS = max(len(game.deck) for game in GAMES.values())


def pad(seat: int) -> str:
    return f"seat{seat}"


def hand(seat: int) -> str:
    return f"hand{seat}"


def on_reader(place: str) -> bool:
    return place in CENTRE or place.startswith("seat")


class Loan(NamedTuple):
    """A card that is shown on a reader still belongs to its hand."""

    seat: int
    position: int


class Layout:
    """The stock is shuffled whenever it is whole again, so no deal can repeat the last one."""

    def __init__(self, act: Callable[[Action], None], random: Random, deck: Sequence[Card]) -> None:
        self._act, self._random, self.deck = act, random, deck
        self.places: defaultdict[str, list[Card]] = defaultdict(list)  # the last card is on top
        self.places[STOCK] = list(deck)
        self.shown: set[Card] = set()  # the faces that whoever watches the table can see
        self.lent: dict[Card, Loan] = {}
        self.open_places: set[str] = set(CENTRE)  # where a card shows its face
        self.numbers: dict[Card, int] = {}  # follow a card without telling which it is
        self.stickers: dict[Card, bytes] = {}  # those that have replaced a card's first one
        self.shuffles = 0
        self.gather()

    @property
    def centre(self) -> Cards:
        return frozenset(card for slot in CENTRE for card in self.lying(slot))

    @property
    def gathered(self) -> bool:
        return len(self.places[STOCK]) == len(self.deck)

    def lying(self, place: str) -> list[Card]:
        """Without the cards that are only being shown there."""
        return [card for card in self.places[place] if card not in self.lent]

    def held(self, seat: int) -> list[Card]:
        lent = [card for card, loan in self.lent.items() if loan.seat == seat]
        return self.places[hand(seat)] + self.lying(pad(seat)) + lent

    def in_order(self, seats: Iterable[int]) -> bool:
        """There is one card in each slot, and three with each of these seats."""
        tidy = all(len(self.lying(slot)) == 1 for slot in CENTRE)
        return tidy and all(len(self.held(seat)) == 3 for seat in seats)

    def place_of(self, card: Card) -> str:
        return next(place for place, cards in self.places.items() if card in cards)

    def on_readers(self) -> list[Card]:
        return [card for place, cards in self.places.items() if on_reader(place) for card in cards]

    def move(
        self, card: Card, place: str, *, shown: bool | None = None, loan: Loan | None = None
    ) -> None:
        """A card for the stock goes under it. Unless `shown` says, the place decides its face."""
        old = self.place_of(card)
        self.lent.pop(card, None)
        if loan:
            self.lent[card] = loan
        self.places[old].remove(card)
        self.places[place].insert(0 if place == STOCK else len(self.places[place]), card)
        shown = place in self.open_places if shown is None else shown
        (self.shown.add if shown else self.shown.discard)(card)
        if on_reader(place):
            self._act(Put(self.tag(card), (place,)))
        elif on_reader(old):
            self._act(Lift(self.tag(card)))
        if self.gathered:
            self._shuffle()

    def lend(self, seat: int, card: Card, reader: str) -> None:
        """Lays a card of this seat's hand on a reader, with the same side up."""
        loan = self.lent.get(card) or Loan(seat, self.held(seat).index(card))
        self.move(card, reader, shown=card in self.shown, loan=loan)

    def give_back(self, card: Card) -> None:
        seat, position = self.lent[card]
        self.move(card, hand(seat), shown=card in self.shown)
        cards = self.places[hand(seat)]
        cards.insert(position, cards.pop())

    def exchange(self, one: Card, other: Card) -> None:
        """Each takes the other's place, so the rest of a hand stays as it was."""
        here, there = self.place_of(one), self.place_of(other)
        index = {here: self.places[here].index(one), there: self.places[there].index(other)}
        for card, place in sorted([(other, here), (one, there)], key=lambda move: move[1] == STOCK):
            self.move(card, place)
            if place != STOCK:
                self.places[place].insert(index[place], self.places[place].pop())

    def draw(self, place: str, *, shown: bool | None = None) -> None:
        if self.places[STOCK]:
            self.move(self.places[STOCK][-1], place, shown=shown)

    def search_stock(self, card: Card) -> None:
        """Lays it face up on top."""
        self.places[STOCK].remove(card)
        self.places[STOCK].append(card)
        self.shown.add(card)

    def gather(self) -> None:
        if self.gathered:
            self._shuffle()
        for card in sorted(set(self.deck) - set(self.places[STOCK])):
            self.move(card, STOCK)

    def use(self, deck: Sequence[Card]) -> None:
        """The old deck is put away."""
        self.gather()
        self.deck, self.places[STOCK] = deck, list(deck)
        self._shuffle()

    def tag(self, card: Card) -> Thing:
        return self.stickers.get(card, card)

    def _shuffle(self) -> None:
        stock = self.places[STOCK]
        stock.sort()  # so that a seed gives the same deals, whatever was played
        self._random.shuffle(stock)
        self.shuffles += 1
        self.shown.clear()
        self.numbers = {card: n for n, card in enumerate(stock, self.shuffles * _MOST_CARDS)}
