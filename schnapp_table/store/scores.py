"""Who has won and lost how often. A score belongs to a person, wherever they sat.

Within a game, a person is a number. From game to game they are known by their name, and one
without a name by the seat at which they ended the last game and began the next.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from schnapp_table.rules.people import Seating
from schnapp_table.store.history import PastGame

EVENING_GAMES = 30  # at most


class Seated(NamedTuple):
    seat: int
    number: int
    name: str

    @property
    def label(self) -> str | int:
        return self.name or self.seat


seated = lru_cache(maxsize=256)(Seated)  # years of rounds have the same few people in them


class RoundResult(NamedTuple):
    players: tuple[Seated, ...]
    losers: tuple[Seated, ...]


class GameResult(NamedTuple):
    number: int
    started: int | None  # Unix time, if the clock had been set
    rounds: tuple[RoundResult, ...]
    winner: Seated | None
    players: tuple[Seated, ...]  # at the end
    nameless: tuple[Seated, ...]  # who sat where for the next game, playing or not
    corrections: tuple[tuple[str, str], ...]  # of names that earlier games may have
    before_the_evening: int | None  # as in `PastGame`
    card_game: str


@dataclass(eq=False)
class Score:
    label: str | int  # the name as last spelt, or else the last seat
    games: int = 0
    won: int = 0
    rounds: int = 0
    last_game: int = 0
    lost_in: list[int] = field(default_factory=list)  # which of all the rounds, from 0

    @property
    def lost(self) -> int:
        return len(self.lost_in)


def result_of(game: PastGame) -> GameResult:
    rounds = []
    for played in game.rounds:
        verdict, people = played.verdict, game.people.as_now(played.verdict.people)
        rounds.append(RoundResult(_at(people, verdict.hands), _at(people, verdict.losers)))
    now, names = game.people.seating, game.people.names
    return GameResult(
        game.number,
        game.started if game.is_dated else None,
        tuple(rounds),
        _at(game.at_the_end, [game.winner])[0] if game.winner else None,
        _at(game.at_the_end, game.players),
        _at(now, [seat for seat in now if not now[seat].name]),
        tuple((wrong, names[number]) for number, wrong in game.people.misspelt.items()),
        game.before_the_evening,
        game.card_game,
    )


def _at(people: Seating, seats: Iterable[int]) -> tuple[Seated, ...]:
    return tuple(seated(seat, people[seat].number, people[seat].name) for seat in sorted(seats))


class Scores:
    def __init__(self, games: Iterable[GameResult], card_game: str | None = None) -> None:
        """The games come in the order in which they were played.

        Those of another card game count for nothing, though people may change seats in them.
        """
        self.rounds = 0
        self._all: list[Score] = []
        self._named: dict[str, Score] = {}
        self._nameless: dict[int, Score] = {}  # by number in a game, and by seat between two
        for game in games:
            counts = card_game in (None, game.card_game)
            self._add(game if counts else game._replace(rounds=(), winner=None))

    def of_everyone(self) -> list[Score]:
        return [score for score in self._all if score.games]

    def latest_first(self) -> list[Score]:
        return sorted(self.of_everyone(), key=lambda score: -score.last_game)

    def ranked(self) -> list[Score]:
        """Most games won first, then the smallest share of rounds lost."""
        return sorted(self.of_everyone(), key=lambda s: (-s.won, s.lost / max(1, s.rounds)))

    def of_seat(self, seat: int, name: str) -> Score:
        """Of whoever sits there after the last game."""
        return self._find(Seated(seat, seat, name))

    def _add(self, game: GameResult) -> None:
        for wrong, right in game.corrections:
            self._correct(wrong, right)
        took_part = set()
        for played in game.rounds:
            for score in map(self._find, played.players):
                score.rounds += 1
                took_part.add(score)
            for score in map(self._find, played.losers):
                score.lost_in.append(self.rounds)
            self.rounds += 1
        if game.winner:
            took_part |= set(map(self._find, [game.winner] if game.rounds else game.players))
            self._find(game.winner).won += 1
        for score in took_part:
            score.games, score.last_game = score.games + 1, game.number
        stay = [person for person in game.nameless if person.number in self._nameless]
        self._nameless = {person.seat: self._find(person) for person in stay}

    def _find(self, person: Seated) -> Score:
        new = Score(person.label)
        if person.name:
            score = self._named.setdefault(person.name.casefold(), new)
        else:
            score = self._nameless.setdefault(person.number, new)
        if score is new:
            self._all.append(new)
        score.label = person.label
        return score

    def _correct(self, wrong: str, right: str) -> None:
        if old := self._named.pop(wrong.casefold(), None):
            self._all.remove(old)
            score = self._find(Seated(0, 0, right))
            score.games, score.won = score.games + old.games, score.won + old.won
            score.last_game = max(score.last_game, old.last_game)
            score.rounds, score.lost_in = score.rounds + old.rounds, score.lost_in + old.lost_in


def evening(newest_first: Iterable[GameResult]) -> Sequence[GameResult]:
    """The games of the latest evening, the oldest first."""
    games: list[GameResult] = []
    for game in islice(newest_first, EVENING_GAMES):
        if (earlier := game.before_the_evening) is not None:
            winner = game.winner if earlier <= len(game.rounds) else None
            games.append(game._replace(rounds=game.rounds[earlier:], winner=winner))
            break
        games.append(game)
    return games[::-1]
