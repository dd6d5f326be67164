"""What people do with cards and buttons: deal, swap, show, press.

Each is a routine: a generator that yields the seconds that pass before its next motion.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from schnapp_table.datatypes.commands import Command, DealAgain, Join, ScoreNow, SetTurn, Start
from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import IN_ROUND, Stage
from schnapp_table.players.layout import PACKET, STOCK, hand, pad
from schnapp_table.players.situation import Situation
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.sim.actions import Action, Button, Send

Routine = Iterator[float]

PRESS, LONG_HOLD = 0.15, 3.25  # how long a button is down
MOTION = 0.15  # from one card to the next
REST = 1.2  # long enough for any table to take in how the cards lie
GLANCE = 0.05
PATIENCE = 2.0  # with a table that does not answer


class Routines:
    def __init__(self, situation: Situation, act: Callable[[Action], None]) -> None:
        self._situation, self._layout, self._act = situation, situation.layout, act
        self._pressing: int | None = None

    # Buttons and commands

    def press(self, seat: int, seconds: float = PRESS) -> Routine:
        """Presses, and waits a moment for the table to answer."""
        before = self._situation.view.screen
        self._act(Button(seat, down=True))
        self._pressing = seat
        yield seconds
        self.let_go()
        yield GLANCE
        yield from self.until(lambda: self._situation.view.screen != before)

    def let_go(self) -> None:
        if self._pressing:
            self._act(Button(self._pressing, down=False))
        self._pressing = None

    def hold(self, seat: int) -> Routine:
        return self.press(seat, max(self._situation.view.options.hold, 0.5) + 0.25)

    def push(self, seat: int) -> Routine:
        """Without a button, or with the hold switched off, the table is told as from a phone."""
        view = self._situation.view
        if seat not in self._situation.cut_off and (view.options.hold or view.game.knocker):
            return self.hold(seat)
        following = view.game.to_move[1:]
        return self.send(SetTurn(following[0]) if following else ScoreNow())

    def confirm(self, seat: int) -> Routine:
        """For a seat without a button, any press will do."""
        cut_off = self._situation.cut_off
        working = (other for other in self._situation.game.playing if other not in cut_off)
        return self.press(next(working, seat) if seat in cut_off else seat)

    def send(self, command: Command) -> Routine:
        """As a phone does, which needs no button."""
        before = self._situation.view.version
        self._act(Send(command))
        yield from self.until(lambda: self._situation.view.version != before)

    def until(self, happened: Callable[[], bool]) -> Routine:
        for _ in range(round(PATIENCE / GLANCE)):
            if happened():
                return
            yield GLANCE

    def start_game(self, seats: Sequence[int], dealer: int) -> Routine:
        for seat in seats:
            if seat not in self._situation.game.still_in:
                yield from self.send(Join(seat))
        yield from self.send(Start(dealer))

    # The deal

    def gather(self) -> Routine:
        """A round that the table takes to be under way is void."""
        if self._situation.game.stage in IN_ROUND:
            yield from self.send(DealAgain())
        self._layout.gather()
        yield REST

    def deal(self) -> Routine:
        if self._situation.spent:
            yield from self.gather()
        while places := self._situation.undealt():
            if self._situation.game.stage in (Stage.LOBBY, Stage.WON) or self._situation.spent:
                return
            if places[0] != PACKET and self._layout.places[places[0]]:
                yield from self._picked_up(places[0])
                if self._layout.places[places[0]]:
                    return  # the power is off, or the menu is open
            else:
                self._layout.draw(places[0])
                yield MOTION
        yield from self._picked_up()

    def choose_packet(self, dealer: int, keep: bool) -> Routine:
        """The dealer keeps the packet that they have seen, or takes the other and lays it out."""
        layout = self._layout
        seen, other = layout.held(dealer), list(layout.places[PACKET])
        yield from self._take_singly(dealer, [] if keep else other)
        yield from self._lay_pile(other if keep else seen)

    def complete_pile(self, dealer: int) -> Routine:
        layout = self._layout
        spare = sorted(layout.centre) + layout.held(dealer)[3:] + layout.places[PACKET]
        yield from self._take_singly(dealer, spare[3:])
        yield from self._lay_pile(spare[:3])

    def _take_singly(self, seat: int, cards: Sequence[Card]) -> Routine:
        for card in cards:
            yield from self._picked_up()
            self._layout.move(card, pad(seat))
        yield from self._picked_up()

    def _lay_pile(self, cards: Sequence[Card]) -> Routine:
        """Lays one of these in each slot, and what else lies there under the stock."""
        layout = self._layout
        for card in sorted(layout.centre - set(cards)):
            layout.move(card, STOCK)
        for slot, card in zip(CENTRE, cards, strict=False):
            if layout.place_of(card) != slot:
                yield MOTION
                layout.move(card, slot)

    def _picked_up(self, reader: str | None = None) -> Routine:
        """Waits until this reader is free, or until only the pile lies on any."""
        layout = self._layout
        if reader:
            return self.until(lambda: not layout.places[reader])
        return self.until(lambda: set(layout.on_readers()) <= layout.centre)

    # Play

    def swap(self, seat: int, give: Cards, take: Cards) -> Routine:
        layout = self._layout
        slots = [layout.place_of(card) for card in sorted(take)]
        for card in sorted(take):
            layout.move(card, hand(seat))
        for card, slot in zip(sorted(give), slots, strict=True):
            yield 2 * MOTION
            layout.move(card, slot)
        yield GLANCE
        yield from self.end_swap(seat)

    def swap_the_rest(self, seat: int) -> Routine:
        """Makes a swap of three of the one that is under way."""
        before, layout = self._situation.history.past[-2], self._layout
        give, take = before.hands[seat] - layout.centre, layout.centre.intersection(before.pile)
        yield from self.swap(seat, give, take)

    def end_swap(self, seat: int) -> Routine:
        """A table that has missed the swap, or given it to another seat, is told with a push."""
        situation = self._situation
        situation.history.swapper = None
        yield REST
        if situation.game.turn == seat:
            yield from self.push(seat)

    def new_pile(self) -> Routine:
        yield from self._lay_pile(self._layout.places[STOCK][:-4:-1])
        yield REST

    def put_back(self) -> Routine:
        layout, arrangement = self._layout, self._situation.history.past[-1]
        homes = {card: hand(seat) for seat, cards in arrangement.hands.items() for card in cards}
        homes |= zip(arrangement.pile, CENTRE, strict=True)
        # The stock comes last: it is shuffled if it is whole for a moment.
        for card in sorted(layout.deck, key=lambda card: card not in homes):
            if layout.place_of(card) != (home := homes.get(card, STOCK)):
                layout.move(card, home)
        yield REST

    # The end of a round

    def call(self, seat: int) -> Routine:
        """The hand is laid down. Where that does not end the round, the table is told."""
        yield from self.show(seat)
        yield from self.until(lambda: self._situation.game.stage is not Stage.PLAY)
        if self._situation.game.stage is Stage.PLAY:
            yield from self.send(ScoreNow())

    def show(self, *seats: int) -> Routine:
        """Side by side, and one card at a time, since a weak reader does not hear a stack."""
        situation = self._situation
        if situation.game.on_any_reader or situation.guest:
            yield from self._show_as_guest(seats[0])
            return
        for cards in zip(*map(self._layout.held, seats), strict=False):
            yield from self._lend(dict(zip(seats, cards, strict=True)))

    def _show_as_guest(self, seat: int) -> Routine:
        """On the pile, or on another pad if a weak reader hears nothing there."""
        view, cards = self._situation.view, self._layout.held(seat)
        dead = {trouble.part for trouble in view.troubles}
        dead |= set(map(pad, [seat, *self._situation.cut_off]))
        slot = next((slot for slot in CENTRE if slot not in dead), CENTRE[0])
        other = next((pad(s) for s in view.game.playing if pad(s) not in dead), slot)
        yield from self._lend({seat: cards[0]}, slot)
        is_heard = self._situation.game.unclaimed or not self._situation.guest
        for card in cards[1:] if is_heard else cards:
            yield from self._lend({seat: card}, slot if is_heard else other)

    def _lend(self, cards: Mapping[int, Card], reader: str | None = None) -> Routine:
        for seat, card in cards.items():
            if self._situation.in_play and card in self._layout.held(seat):
                self._layout.lend(seat, card, reader or pad(seat))
        yield from self._picked_up()
        yield MOTION

    def answer(self, seat: int) -> Routine:
        """Yes is a press. The one question that can have no for an answer is about the deal."""
        hint, dealt = self._situation.view.hint, self._situation.history.past[0]
        dealer = hint.seat if hint and hint.ask is Ask.DEALT_SCHOEPFUNG else None
        if dealer and not self._situation.game.card_game.costs_the_dealer(dealt.hands[dealer]):
            return self.hold(seat)
        return self.confirm(hint.seat if hint and hint.seat else seat)
