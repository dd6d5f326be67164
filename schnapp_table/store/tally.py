"""The evening's score, kept up as the game goes on, for `PublicState.tally`."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from schnapp_table.errors import InputError
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.log import Entry, Lobby
from schnapp_table.rules.steps import apply
from schnapp_table.rules.verdict import Verdict
from schnapp_table.store import scores
from schnapp_table.store.history import games_before, opened
from schnapp_table.store.naming import Names, Naming
from schnapp_table.store.scores import GameResult, Score
from schnapp_table.table.events import Event
from schnapp_table.table.memory import Change
from schnapp_table.table.state import PublicState, Tally


class EveningTally:
    """An amender. It follows the log as it is written, and only `recall` reads the store."""

    def __init__(
        self, number: int, log: Iterable[Entry], clock: Callable[[], float] = time.time
    ) -> None:
        """`log` is that of the latest game, which has this number."""
        self._clock, self._number = clock, number
        self._recalled: dict[int, GameResult] = {}  # from before the table was switched on
        self._finished: dict[int, GameResult] = {}
        self._game, self._started = Game(), int(clock())
        self._verdicts: dict[int, tuple[Verdict, Names]] = {}
        self._naming = Naming()
        self._tally: tuple[Tally, ...] = ()
        self._counted_from: object = None
        self._plain = self._amended = PublicState()
        self._has_log = False
        self._follow(log)

    def recall(self, folder: Path) -> None:
        """Reads the evening's games so far. That takes a while, so it is a job for a worker."""
        with suppress(InputError, OSError), opened(folder) as stored:
            games = games_before(stored, self._number + 1) if stored else ()
            self._recalled = {g.number: g for g in scores.evening(map(scores.result_of, games))}

    def amend(
        self, now: float, changes: Sequence[Change], state: PublicState, events: Sequence[Event]
    ) -> PublicState:
        """Gives the same object for as long as nothing changes, which spares the presenters."""
        self._follow(changes)
        game = self._game
        basis = self._number, game.verdict, game.phase, game.stakes, game.names, self._recalled
        if basis != self._counted_from:
            self._counted_from, self._tally = basis, self._count()
        if state is not self._plain or self._tally != self._amended.tally:
            self._plain, self._amended = state, replace(state, tally=self._tally)
        return self._amended

    def _follow(self, changes: Iterable[Change]) -> None:
        for entry in changes:
            if not isinstance(entry, Entry):
                continue
            if isinstance(entry, Lobby) and self._has_log:
                self._finish_game()
            before, self._game, self._has_log = self._game, apply(self._game, entry), True
            self._naming.follow(before, entry, self._game)
            if Phase.LOBBY in (before.phase, self._game.phase):
                self._started = int(self._clock())
            if (verdict := self._game.verdict) and verdict is not before.verdict:
                self._verdicts[verdict.round] = verdict, self._naming.note(self._game)

    def _finish_game(self) -> None:
        if self._game.phase is not Phase.LOBBY:
            self._finished[self._number] = self._result()
        if len(self._finished) > scores.EVENING_GAMES:
            del self._finished[min(self._finished)]
        self._number, self._verdicts, self._naming = self._number + 1, {}, Naming()

    def _result(self) -> GameResult:
        game, resumed = self._game, self._recalled.get(self._number)
        # An undone verdict has set the count of rounds back.
        standing = (found for number, found in self._verdicts.items() if number < game.round)
        rounds = tuple(scores.round_result(*found) for found in standing)
        names = self._naming.at_the_end
        winner = None if game.winner is None else names.get(game.winner, game.winner)
        started = resumed.started if resumed else self._started
        return GameResult(self._number, started, (), winner, rounds)

    def _count(self) -> tuple[Tally, ...]:
        games = self._recalled | self._finished | {self._number: self._result()}
        found = scores.scores(scores.evening(games[n] for n in sorted(games, reverse=True)))
        tally = []
        for seat in sorted(self._game.stakes):
            person = self._game.names.get(seat, seat)
            score = found.get(scores.identity(person), Score(person))
            tally.append(Tally(seat, score.won, score.lost))
        return tuple(tally)
