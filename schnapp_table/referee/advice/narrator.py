"""Turns what happens in a game into events. None of them names a card that must stay secret."""

from collections.abc import Iterable

from schnapp_table.datatypes import events as e
from schnapp_table.referee.journal import Journal
from schnapp_table.referee.proof.naming import Naming
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards


class MoveTeller:
    """A move that only the cards tell of waits until the pile is known to lie face up."""

    def __init__(self, journal: Journal, naming: Naming) -> None:
        self._journal, self._naming = journal, naming
        self._untold: list[tuple[e.Event, Cards]] = []  # each with the cards that it names
        self._has_press = False

    def add(self, entries: Iterable[log.Entry]) -> None:
        for entry in entries:
            match entry:
                case log.Swap(seat, gave, took):
                    self._untold.append((e.Swapped(seat, gave, took), gave | took))
                case log.NewPile(pile):
                    self._untold.append((e.PileReplaced(pile), pile))
                case log.Push(seat, inferred):
                    self._untold.append((e.Pushed(seat, inferred), frozenset()))
                    self._has_press |= not inferred
                case log.Knock(seat):
                    self._untold.append((e.Knocked(seat), frozenset()))
                    self._has_press = True
                case log.TakeBack():
                    self.forget()

    def forget(self) -> None:
        self._untold = []

    def forget_swap(self) -> None:
        """It is about to be told again, whole."""
        if self._untold and isinstance(self._untold[-1][0], e.Swapped):
            self._untold.pop()

    def tell(self) -> None:
        game, naming = self._journal.game, self._naming
        face_up = game.pile & naming.cards
        if self._untold and (naming.face_up or self._has_press):
            for event, cards in self._untold:
                if cards <= naming.cards:
                    self._journal.tell(event)
            self._untold, self._has_press = [], False
        if face_up != game.face_up:
            self._journal.write(log.TurnUp(face_up))
            if face_up and not game.face_up and not isinstance(game.last, log.NewPile):
                self._journal.tell(e.PileNamed(face_up))


class Announcer:
    """Tells of a verdict, a turn or a request to show, once each."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._turn: tuple[int, int] | None = None
        self._called: tuple[tuple[int, ...], bool] = (), False

    def tell_verdict(self) -> None:
        journal, game = self._journal, self._journal.game
        if not game.announced:
            if game.verdict:
                journal.tell(e.RoundEnded(game.verdict))
            if game.winner is not None:
                journal.tell(e.Won(game.winner, game.pot))
            journal.mark_announced()

    def tell_turn(self, seat: int | None, turns_taken: int) -> None:
        turn = (seat, turns_taken) if seat else None
        if turn and turn != self._turn:
            self._journal.tell(e.Turn(turn[0]))
        self._turn = turn

    def tell_called(self, seats: tuple[int, ...], on_any_reader: bool) -> None:
        told, told_anywhere = self._called
        if set(seats) - set(told) or (seats and on_any_reader != told_anywhere):
            self._journal.tell(e.ShowAsked(seats, on_any_reader))
        self._called = seats, on_any_reader
