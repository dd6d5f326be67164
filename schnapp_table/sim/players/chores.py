"""What hands do at a table. A chore yields the seconds that pass before its next motion."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from schnapp_table.referee.inputs import CENTRE
from schnapp_table.referee.view import DealScreen, Item, Line, MenuScreen, PlayScreen, Score, View
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.sim.actions import Action, Button
from schnapp_table.sim.players.layout import PACKET, STOCK, Layout, hand, pad

Chore = Iterator[float]

PRESS, HOLD, LONG_HOLD = 0.15, 0.75, 3.25  # how long a button is down
MOTION = 0.15  # from one card to the next
REST = 0.7  # long enough for a reader to read a card
GLANCE = 0.05
REMEMBERED = 40  # positions that an undo can lead back to


class Position(NamedTuple):
    pile: tuple[Card, ...]
    hands: dict[int, Cards]

    def followed_by(self, pile: tuple[Card, ...]) -> "Position":
        """After the swap or the new pile that leads to this one."""
        gave, took = frozenset(pile) - set(self.pile), frozenset(self.pile) - set(pile)
        return Position(
            pile, {s: h - gave | took if gave <= h else h for s, h in self.hands.items()}
        )


def playing(score: Score) -> list[int]:
    """The seats still in, from the dealer's left round to the dealer."""
    seats = (player.seat for player in score.players if not player.out)
    return sorted(seats, key=lambda seat: (seat <= score.dealer, seat))


class Chores:
    def __init__(
        self, layout: Layout, act: Callable[[Action], None], look: Callable[[], View]
    ) -> None:
        self._layout, self._act, self._look = layout, act, look
        self._positions: deque[Position] = deque(maxlen=REMEMBERED)
        self._dealt = False

    # Buttons

    def press(self, seat: int, seconds: float = PRESS) -> Chore:
        """Presses, and waits a moment for the table to answer."""
        before = self._look().screen
        self._act(Button(seat, down=True))
        yield seconds
        self._act(Button(seat, down=False))
        yield GLANCE
        yield from self._until(lambda view: view.screen != before, 2.0)

    def work_menu(self, seat: int, *path: Line) -> Chore:
        yield from self.press(seat, LONG_HOLD)
        for line in path:
            while isinstance(menu := self._look().screen, MenuScreen) and line in menu.lines:
                found = menu.lines[menu.selected] == line
                yield from self.press(seat, HOLD if found else PRESS)
                if found:
                    break

    def have_hands_read(self, seat: int) -> Chore:
        if isinstance(screen := self._look().screen, PlayScreen) and screen.turn:
            yield from self.work_menu(
                seat, Line(Item.READ_AGAIN), Line(Item.SEAT, seat=screen.turn)
            )

    def _until(self, happened: Callable[[View], bool], seconds: float) -> Chore:
        for _ in range(round(seconds / GLANCE)):
            if happened(self._look()):
                return
            yield GLANCE

    # The deal

    def gather(self) -> Chore:
        for place, cards in list(self._layout.places.items()):
            if cards and place != STOCK:
                for card in list(cards):
                    self._layout.move(card, STOCK)
                yield GLANCE
        self._layout.shuffle()
        yield REST

    def undealt(self, screen: DealScreen) -> list[str]:
        """The places that the next cards go to: round the table, and then the second packet."""
        layout, seats = self._layout, playing(screen.score)
        pads = [pad(s) for lap in range(3) for s in seats if len(layout.held(s)) <= lap]
        packet = [PACKET] * (3 - len(layout.places[PACKET]) - len(layout.centre))
        return (pads + packet)[: len(layout.places[STOCK])]

    def deal(self) -> Chore:
        while isinstance(screen := self._look().screen, DealScreen):
            if not (places := self.undealt(screen)):
                yield from self._pick_up(playing(screen.score))
                return
            self._layout.draw(places[0])
            yield MOTION

    def turn_up(self, dealer: int, keep: bool) -> Chore:
        """The dealer keeps the packet that they have seen, or lays it out and takes the other."""
        layout = self._layout
        packet = list(layout.places[PACKET])
        yield from self.lay_pile(packet if keep else layout.held(dealer))
        if not keep:
            for card in packet:
                layout.move(card, pad(dealer))
                yield MOTION
            yield from self._pick_up([dealer])
        if isinstance(screen := self._look().screen, DealScreen) and not screen.turned_up:
            yield from self.press(dealer)

    def lay_pile(self, cards: Sequence[Card]) -> Chore:
        """Lays one of these in each slot, and any others under the stock."""
        layout = self._layout
        for card in sorted(layout.centre.union(cards) - set(cards[:3])):
            layout.move(card, STOCK)
        for slot, card in zip(CENTRE, cards, strict=False):
            yield MOTION
            layout.move(card, slot)

    def show(self, seat: int, forget: bool) -> Chore:
        """Has a seat's cards read, one by one."""
        layout = self._layout
        for number, card in enumerate(layout.held(seat)):
            layout.move(card, hand(seat) if number < 3 else STOCK)
        if forget:
            yield from self.press(seat, HOLD)
        for card in layout.held(seat):
            layout.move(card, pad(seat))
            yield REST
            layout.move(card, hand(seat))

    def _pick_up(self, seats: list[int]) -> Chore:
        def all_read(view: View) -> bool:
            counts = dict(view.screen.counts) if isinstance(view.screen, DealScreen) else {}
            return all(counts.get(seat) == 3 for seat in seats)

        yield REST
        yield from self._until(all_read, 2.0)
        for seat in seats:
            for card in list(self._layout.places[pad(seat)]):
                self._layout.move(card, hand(seat))

    # Play

    def swap(self, seat: int, give: Cards, take: Cards) -> Chore:
        layout = self._layout
        slots = [layout.place_of(card) for card in sorted(take)]
        for card in sorted(take):
            layout.move(card, hand(seat))
        for card, slot in zip(sorted(give), slots, strict=True):
            yield 2 * MOTION
            layout.move(card, slot)

    def new_pile(self) -> Chore:
        return self.lay_pile(self._layout.places[STOCK][:-4:-1])

    def remember(self) -> None:
        """Notes how the cards lie after each move, so as to put them back after a muddle."""
        layout, screen = self._layout, self._look().screen
        self._dealt |= isinstance(screen, DealScreen)
        if not isinstance(screen, PlayScreen):
            return
        pile, known = set(screen.pile), [set(position.pile) for position in self._positions]
        if not self._dealt and known[-1:] == [pile]:
            return
        if layout.centre == pile and layout.in_order(playing(screen.score)):
            self._positions.append(Position(screen.pile, self._hands(screen)))
            self._dealt = False
        elif known and pile not in known and not self._dealt:
            self._positions.append(self._positions[-1].followed_by(screen.pile))

    def as_left(self, screen: PlayScreen) -> bool:
        """The cards lie as the last move left them."""
        position = self.expected()
        if position is None or self._layout.centre != set(screen.pile):
            return False
        return position.hands == self._hands(screen)

    def _hands(self, screen: PlayScreen) -> dict[int, Cards]:
        return {seat: frozenset(self._layout.held(seat)) for seat in playing(screen.score)}

    def expected(self) -> Position | None:
        """The latest position with the pile that the table shows; failing that, the latest."""
        self.remember()
        screen = self._look().screen
        pile = set(screen.pile) if isinstance(screen, PlayScreen) else None
        fitting = [position for position in self._positions if set(position.pile) == pile]
        return next(reversed(fitting or self._positions), None)

    def put_back(self, position: Position) -> Chore:
        while position in self._positions and self._positions[-1] is not position:
            self._positions.pop()
        layout = self._layout
        homes = {card: hand(seat) for seat, cards in position.hands.items() for card in cards}
        for card in layout.numbers:
            if layout.place_of(card) != (home := homes.get(card, STOCK)):
                layout.move(card, home)
        yield from self.lay_pile(position.pile)
        yield REST
