"""What the computer players do next. They go by what the table shows and how the cards lie.

They keep no plan from one chore to the next, so a power cut, an undo or a meddling person finds
them ready.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from schnapp_table.referee.view import (
    Ask,
    DealScreen,
    GatherScreen,
    Hint,
    Item,
    Line,
    LobbyScreen,
    PlayScreen,
    View,
    WinnerScreen,
)
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.sim.players.chores import HOLD, PRESS, Chore, Chores, Position, playing
from schnapp_table.sim.players.layout import PACKET, Layout
from schnapp_table.sim.strategy import choose, keeps_packet

AT_ONCE = 0.2
DOUBT = 3.0  # before they conclude that the table has missed something


class Sitter(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    EMPTY = "empty"


class Pace(NamedTuple):
    think: float  # before a move
    linger: float  # over a verdict


LEISURELY, BRISK = Pace(1.6, 12.0), Pace(AT_ONCE, 0.5)

Plan = tuple[float, Chore] | None  # how long nothing must have happened, and what is done then


def ends_round(layout: Layout, seat: int) -> bool:
    """Whoever has Schnapp or a Schöpfung says so at once."""
    cards = frozenset(layout.held(seat))
    return len(cards) == 3 and kind_of(cards) >= Kind.SCHNAPP


class Computers:
    def __init__(
        self, layout: Layout, chores: Chores, sitters: Mapping[int, Sitter], pace: Pace
    ) -> None:
        self._layout, self._chores, self._sitters, self._pace = layout, chores, sitters, pace
        self._put_back_to: Position | None = None

    def plan(self, view: View) -> Plan:
        match view.screen:
            case LobbyScreen() as screen:
                return self._lobby(screen)
            case GatherScreen() as screen:
                return self._gather(screen)
            case DealScreen() as screen:
                return self._read_again(screen) if screen.again else self._deal(screen)
            case PlayScreen() as screen:
                return self._play(screen, view.hint)
            case WinnerScreen(winner=winner) if Sitter.PERSON not in self._sitters.values():
                return 2 * self._pace.linger, self._chores.press(winner)
        return None

    def _ours(self, seat: int) -> bool:
        return self._sitters[seat] is not Sitter.PERSON

    def _lobby(self, screen: LobbyScreen) -> Plan:
        for seat, sitter in self._sitters.items():
            if self._ours(seat) and (seat in screen.joined) != (sitter is Sitter.COMPUTER):
                return AT_ONCE, self._chores.press(seat)
        if len(screen.joined) >= 2 and all(map(self._ours, self._sitters)):
            return self._pace.think, self._chores.press(screen.joined[0], HOLD)
        return None

    def _gather(self, screen: GatherScreen) -> Plan:
        seats = playing(screen.score)
        for seat in seats:
            if self._sitters[seat] is Sitter.EMPTY:
                leave = Line(Item.LEAVE), Line(Item.SEAT, seat=seat), Line(Item.YES)
                return AT_ONCE, self._chores.work_menu(seat, *leave)
        if not self._layout.gathered:
            # People gather the cards themselves, when they have read the verdict.
            nobody_reads = all(map(self._ours, seats))
            return (self._pace.linger, self._chores.gather()) if nobody_reads else None
        dealer = screen.score.dealer
        return (AT_ONCE, self._chores.press(dealer)) if self._ours(dealer) else None

    def _deal(self, screen: DealScreen) -> Plan:
        layout, chores, dealer = self._layout, self._chores, screen.score.dealer
        if chores.undealt(screen):
            return (AT_ONCE, chores.deal()) if self._ours(dealer) else None
        if self._ours(dealer):
            if len(layout.places[PACKET]) == 3 == len(layout.held(dealer)):
                keep = keeps_packet(frozenset(layout.held(dealer)))
                return self._pace.think, chores.turn_up(dealer, keep)
            if len(layout.centre) != 3:
                return DOUBT, chores.lay_pile(sorted(layout.centre) + layout.places[PACKET])
            if not screen.turned_up:
                return DOUBT, chores.press(dealer)
        return self._show(screen, DOUBT)

    def _read_again(self, screen: DealScreen) -> Plan:
        seats = playing(screen.score)
        if self._layout.in_order(seats):
            return self._show(screen, AT_ONCE)
        return self._tidy_up(seats)

    def _show(self, screen: DealScreen, wait: float) -> Plan:
        for seat, count in screen.counts:
            if self._ours(seat) and not count == 3 == len(self._layout.held(seat)):
                return wait, self._chores.show(seat, forget=count >= 3)
        return None

    def _play(self, screen: PlayScreen, hint: Hint | None) -> Plan:
        layout, chores, think = self._layout, self._chores, self._pace.think
        seats, ask = playing(screen.score), hint and hint.ask
        if ask is Ask.PUSH_FIRST and screen.turn and self._ours(screen.turn):
            return DOUBT, chores.press(screen.turn, HOLD)
        if not chores.as_left(screen):
            # Without such a hint, the table may just be slow or blind.
            return self._tidy_up(seats) if ask and ask is not Ask.READER_AWAY else None
        callers = [seat for seat in seats if ends_round(layout, seat)]
        if screen.countdown and screen.knocker:
            callers.append(seats[seats.index(screen.knocker) - 1])
        if callers:  # the table waits in case that swap was the first of three
            return (think / 2, chores.press(callers[0])) if self._ours(callers[0]) else None
        if screen.pile_due and self._ours(screen.score.dealer):
            return think, chores.new_pile()
        if screen.turn and self._ours(screen.turn):
            return think, self._move(screen.turn, screen, may_knock=ask is not Ask.NO_KNOCK_YET)
        return None

    def _tidy_up(self, seats: list[int]) -> Plan:
        """People put their own muddles right, but cannot reach a computer player's cards."""
        if (position := self._chores.expected()) is None:
            return None
        ours = {seat: cards for seat, cards in position.hands.items() if self._ours(seat)}
        lost = any(not cards <= set(self._layout.held(seat)) for seat, cards in ours.items())
        if lost or all(map(self._ours, seats)):
            return DOUBT, self._put_back(position, seats[0])
        return None

    def _put_back(self, position: Position, seat: int) -> Chore:
        """If the same move goes wrong twice, the table has a hand wrong, and must read it again."""
        twice, self._put_back_to = position is self._put_back_to, position
        yield from self._chores.put_back(position)
        if twice:
            yield from self._chores.have_hands_read(seat)

    def _move(self, seat: int, screen: PlayScreen, may_knock: bool) -> Chore:
        cards, pile = frozenset(self._layout.held(seat)), frozenset(screen.pile)
        move = choose(cards, pile, last_turn=screen.knocker is not None, may_knock=may_knock)
        if move.give:
            yield from self._chores.swap(seat, move.give, move.take)
        else:
            yield from self._chores.press(seat, PRESS if move.knock else HOLD)
