"""Who has won and lost how often. A score belongs to a person, wherever they sat."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from schnapp_table.rules.verdict import Verdict
from schnapp_table.store.history import PastGame
from schnapp_table.store.naming import Names

EVENING_GAP = 6 * 3600  # seconds between the starts of two games that end an evening
EVENING_GAMES = 30  # at most

Person = str | int  # a name, or the number of a seat that has none


class RoundResult(NamedTuple):
    players: tuple[Person, ...]
    losers: tuple[Person, ...]


class GameResult(NamedTuple):
    number: int
    started: int  # Unix time
    players: tuple[Person, ...]
    winner: Person | None
    rounds: tuple[RoundResult, ...]


@dataclass
class Score:
    person: Person  # as last spelt
    games: int = 0
    won: int = 0
    rounds: int = 0
    lost: int = 0


def identity(person: Person) -> Person:
    """Anna is one person, also if somebody types ANNA."""
    return person.casefold() if isinstance(person, str) else person


def round_result(verdict: Verdict, names: Names) -> RoundResult:
    players, losers = (
        tuple(names.get(seat, seat) for seat in seats)
        for seats in (sorted(verdict.hands), verdict.losers)
    )
    return RoundResult(players, losers)


def result_of(game: PastGame) -> GameResult:
    names = game.names
    rounds = tuple(round_result(played.verdict, played.names) for played in game.rounds)
    seated = [names.get(seat, seat) for seat in game.players]
    players = {identity(p): p for p in [p for r in rounds for p in r.players] or seated}
    winner = None if game.winner is None else names.get(game.winner, game.winner)
    return GameResult(game.number, game.started, tuple(players.values()), winner, rounds)


def scores(games: Iterable[GameResult]) -> dict[Person, Score]:
    """By identity. The games come in the order in which they were played."""
    found: dict[Person, Score] = {}

    def score(person: Person) -> Score:
        known = found.setdefault(identity(person), Score(person))
        known.person = person
        return known

    for game in games:
        for person in game.players:
            score(person).games += 1
        if game.winner is not None:
            score(game.winner).won += 1
        for played in game.rounds:
            for person in played.players:
                score(person).rounds += 1
            for person in played.losers:
                score(person).lost += 1
    return found


def ranked(games: Iterable[GameResult]) -> list[Score]:
    """Most games won first, then the smallest share of rounds lost."""
    played = [score for score in scores(games).values() if score.rounds or score.won]
    return sorted(played, key=lambda score: (-score.won, score.lost / max(1, score.rounds)))


def evening(newest_first: Iterable[GameResult]) -> Sequence[GameResult]:
    """The games of the latest evening, the oldest first."""
    games: list[GameResult] = []
    for game in islice(newest_first, EVENING_GAMES):
        if games and abs(games[-1].started - game.started) > EVENING_GAP:
            break
        games.append(game)
    return games[::-1]
