"""Each thing that can be asked for."""

from collections.abc import Sequence
from itertools import accumulate, islice
from pathlib import Path

from schnapp_table.archive import downloads
from schnapp_table.archive.results import Results
from schnapp_table.archive.retelling import retell
from schnapp_table.datatypes.memory import DECK_FILES
from schnapp_table.errors import InputError
from schnapp_table.remote import wire
from schnapp_table.remote.wire import Message
from schnapp_table.rules.house_rules import HouseRules
from schnapp_table.store import scores
from schnapp_table.store.database import Database
from schnapp_table.store.history import PastGame, Round, games_before, opened, past_game
from schnapp_table.store.scores import GameResult, Score, Scores

GAMES_A_PAGE = 10
MAX_PEOPLE = 100  # in the all-time score
MAX_NAMES = 12  # that are offered for a seat
COUNTING_TIME = 1.5  # seconds, after which the scores so far are sent


def answer(folder: Path, results: Results, question: Message) -> bytes:
    """Raises InputError if there is no such thing."""
    with opened(folder) as stored:
        if stored is None:
            raise InputError("nothing has been stored yet")
        match question:
            case {"ask": "scores.json"}:
                card_game = question.get("card_game", HouseRules.game)
                return wire.line(_scores(card_game, *results.read(stored, COUNTING_TIME)))
            case {"ask": "games.json"}:
                return wire.line(_games(stored, question.get("before", 2**62)))
            case {"ask": "round.json", "game": int(number), "round": int(round_)}:
                return wire.line(retell(*_round(stored, number, round_)))
            case {"ask": "round.txt", "game": int(number), "round": int(round_)}:
                return downloads.script(stored, *_round(stored, number, round_))
            case {"ask": str(name)} if name in DECK_FILES:
                return downloads.deck(stored, DECK_FILES[name])
            case {"ask": "rounds.csv"}:
                return downloads.rounds(results.read(stored)[0])
            case {"ask": "backup.zip"}:
                return downloads.backup_zip(stored)
    raise InputError("there is no such record")


def _round(stored: Database, number: int, round_: int) -> tuple[PastGame, Round]:
    game = past_game(stored, number)
    if not 1 <= round_ <= len(game.rounds):
        raise InputError(f"game {number} has no finished round {round_}")
    return game, game.rounds[round_ - 1]


def _scores(card_game: str, games: Sequence[GameResult], is_whole: bool) -> Message:
    evening = Scores(scores.evening(reversed(games)), card_game)

    def course(score: Score) -> list[int]:
        """How many rounds this person had lost after each round of the evening."""
        return list(accumulate(map(score.lost_in.count, range(evening.rounds))))

    named = (score.label for score in Scores(games).latest_first() if isinstance(score.label, str))
    return {
        "evening": [_score(score) | {"course": course(score)} for score in evening.ranked()],
        "all_time": [_score(score) for score in Scores(games, card_game).ranked()[:MAX_PEOPLE]],
        "names": list(named)[:MAX_NAMES],
        "is_counting": not is_whole,
    }


def _score(score: Score) -> Message:
    counts = {key: getattr(score, key) for key in ("games", "won", "rounds", "lost")}
    return _person(score.label) | counts


def _person(label: str | int) -> Message:
    return {"name": label} if isinstance(label, str) else {"seat": label}


def _games(stored: Database, before: int) -> Message:
    played = (game for game in games_before(stored, before) if game.rounds or game.winner)
    games = list(map(scores.result_of, islice(played, GAMES_A_PAGE + 1)))
    listed = [
        {
            "number": game.number,
            "card_game": game.card_game,
            "started": game.started,
            "winner": None if game.winner is None else _person(game.winner.label),
            "rounds": [
                {"round": number, "losers": [_person(loser.label) for loser in played.losers]}
                for number, played in enumerate(game.rounds, 1)
            ],
        }
        for game in games[:GAMES_A_PAGE]
    ]
    return {"games": listed, "before": listed[-1]["number"] if games[GAMES_A_PAGE:] else None}
