"""The evening's score, kept up as the game goes on, for `PublicState.tally`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from schnapp_table.datatypes.events import Event
from schnapp_table.datatypes.memory import Change
from schnapp_table.datatypes.state import PublicState, Tally
from schnapp_table.errors import InputError
from schnapp_table.rules.log import Entry, Lobby
from schnapp_table.store import scores
from schnapp_table.store.history import Book, games_before, opened
from schnapp_table.store.scores import GameResult, Scores


class EveningTally:
    """An amender. It follows the log as it is written, and only `recall` reads the store."""

    def __init__(self) -> None:
        self.begin(1, ())

    def begin(self, number: int, log: Iterable[Entry]) -> None:
        """`log` is that of the latest game, which has this number."""
        self._book = Book(number)
        self._recalled: Sequence[GameResult] = ()  # from before the table was switched on
        self._finished: Sequence[GameResult] = ()
        self._first = number
        self._tally: tuple[Tally, ...] = ()
        self._counted_from: object = None
        self._plain = self._amended = PublicState()
        self._follow(log)

    def recall(self, folder: Path) -> None:
        """Reads the evening's games so far. That takes a while, so it is a job for a worker."""
        with suppress(InputError, OSError), opened(folder) as stored:
            games = games_before(stored, self._first) if stored else ()
            self._recalled = scores.evening(map(scores.result_of, games))

    def amend(
        self, now: float, changes: Sequence[Change], state: PublicState, events: Sequence[Event]
    ) -> PublicState:
        """Gives the same object for as long as nothing changes, which spares the presenters."""
        self._follow(changes)
        book, game = self._book, self._book.game
        decided = game.verdict, game.phase, book.before_the_evening
        basis = book, decided, game.stakes, game.people, self._recalled, state.game.rules.game
        if basis != self._counted_from:
            self._counted_from, self._tally = basis, self._count(state.game.rules.game)
        if state is not self._plain or self._tally != self._amended.tally:
            self._plain, self._amended = state, replace(state, tally=self._tally)
        return self._amended

    def _follow(self, changes: Iterable[Change]) -> None:
        for entry in changes:
            if isinstance(entry, Lobby) and self._book.entries:
                self._finished = [*self._finished, self._result()][-scores.EVENING_GAMES :]
                self._book = Book(self._book.number + 1)
            if isinstance(entry, Entry):
                self._book.follow(entry, at=0)

    def _result(self) -> GameResult:
        return scores.result_of(self._book.so_far())

    def _count(self, card_game: str) -> tuple[Tally, ...]:
        games, game = [*self._recalled, *self._finished, self._result()], self._book.game
        found = Scores(scores.evening(reversed(games)), card_game)
        seated = {seat: found.of_seat(seat, game.names.get(seat, "")) for seat in game.in_sight}
        return tuple(Tally(seat, score.won, score.lost) for seat, score in seated.items())
