"""`schnapp-table history`: past games, and the script of a finished round."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

import click

from schnapp_table.cli.options import state_option
from schnapp_table.datatypes.names import may_be_in_a_name
from schnapp_table.errors import InputError
from schnapp_table.present.json_events import verdict_json
from schnapp_table.rules.cards import highest_first
from schnapp_table.rules.house_rules import HouseRules
from schnapp_table.rules.people import names_of
from schnapp_table.rules.verdict import Reason, Verdict
from schnapp_table.store.database import Database
from schnapp_table.store.folder import Folder
from schnapp_table.store.history import PastGame, latest_games, opened, past_game
from schnapp_table.store.opening import progress_of
from schnapp_table.store.scores import Score, Scores, result_of
from schnapp_table.store.secrets import public_recording

_NUMBER = click.IntRange(min=1)
_REASONS = {
    Reason.KNOCK: "a knock",
    Reason.SCHNAPP: "Schnapp",
    Reason.SCHOEPFUNG: "Schöpfung",
    Reason.DEALER_SCHOEPFUNG: "the dealer's Schöpfung",
    Reason.SCHNAUZ: "Schnauz",
    Reason.FEUER: "Feuer",
    Reason.AGREED: "agreement",
}
_COLUMNS = ("games", "won", "rounds", "lost")


@click.command("history")
@state_option
@click.option("--last", type=_NUMBER, default=5, metavar="N", help="How many games. Default: 5.")
@click.option("--game", "number", type=_NUMBER, metavar="N", help="This game only.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--script", is_flag=True, help="Print the last finished round as a table script.")
@click.option("--round", "round_", type=_NUMBER, metavar="N", help="With --script: this round.")
def command(
    state: Path, last: int, number: int | None, as_json: bool, script: bool, round_: int | None
) -> None:
    """Show past games, or write a round out as a table script.

    The round that is being played is never shown. For a bug report:

        schnapp-table history --script --game 3 --round 2 > round.txt
    """
    if round_ and not script:
        raise click.UsageError("--round goes with --script")
    if script and as_json:
        raise click.UsageError("choose --script or --json")
    reached = progress_of(Folder(state)).reached  # read first, since a table may be playing on
    with opened(state) as stored:
        games = _chosen(stored, number, state, reached.game if reached.step else 0)
        if script:
            click.echo(_script(stored, games, round_, state), nl=False)
            return
        counted = list(_with_their_lobbies(games, last))[::-1]
    listed = [game for game in counted if game.has_begun]
    card_games = sorted({game.card_game for game in listed})
    if as_json:
        told = {"games": [_json(game) for game in listed], **_scores_json(counted, None)}
        if set(card_games) - {HouseRules.game}:
            told["by_card_game"] = {each: _scores_json(counted, each) for each in card_games}
        click.echo(json.dumps(told))
    elif listed:
        scored = [each for each in card_games if _score_by_person(counted, each)] or card_games
        scores = ("\n".join(_score_text(counted, each)) for each in scored)
        click.echo("\n".join([*_text(listed), "\n\n".join(scores)]))
    else:
        click.echo(f"No game has been played yet in {state}.")


def _chosen(
    stored: Database | None, number: int | None, state: Path, newest: int
) -> Iterable[PastGame]:
    def tell(loss: str) -> None:
        click.echo(f"{state}: {loss}.", err=True)

    if number is None:
        return latest_games(stored, newest, tell) if stored else ()
    can_exist = number < 2**63  # SQLite's largest
    if stored and can_exist and (game := past_game(stored, number)).has_begun:
        return (game,)
    raise InputError(f"{state}: there is no game {number}")


def _script(
    stored: Database | None, games: Iterable[PastGame], number: int | None, state: Path
) -> str:
    # Imported late: this loads the whole simulator, which listing games does not need.
    from schnapp_table.sim.scripts.export import export_script

    game = next((game for game in games if game.rounds), None)
    if stored is None or game is None:
        raise InputError(f"{state}: there is no finished round to write out")
    if number and number > len(game.rounds):
        raise InputError(f"game {game.number} has no finished round after round {len(game.rounds)}")
    chosen = game.rounds[number - 1 if number else -1]
    return export_script(game.number, chosen, public_recording(stored, game.number, chosen))


def _with_their_lobbies(games: Iterable[PastGame], count: int) -> Iterator[PastGame]:
    """A lobby is not listed, but people may have changed seats or corrected a name in it."""
    for game in games:
        yield game
        if (count := count - game.has_begun) == 0:
            return


def _of(games: list[PastGame], card_game: str | None) -> list[PastGame]:
    return [game for game in games if game.has_begun and card_game in (None, game.card_game)]


def _scores_json(games: list[PastGame], card_game: str | None) -> dict[str, object]:
    people = _score_by_person(games, card_game)
    named = {score.label: _counts(score) for score in people if isinstance(score.label, str)}
    return {"score": _score_by_seat(_of(games, card_game)), **({"people": named} if named else {})}


def _score_by_person(games: list[PastGame], card_game: str | None) -> list[Score]:
    """The names in their alphabet's order, and then the seats that had none."""

    def order(score: Score) -> tuple[bool, str]:
        return isinstance(score.label, int), str(score.label).casefold()

    return sorted(Scores(map(result_of, games), card_game).of_everyone(), key=order)


def _counts(score: Score) -> dict[str, int]:
    return {key: getattr(score, key) for key in _COLUMNS}


def _seats(game: PastGame) -> list[int]:
    return sorted(set(game.players).union(*(played.verdict.hands for played in game.rounds)))


def _score_by_seat(games: list[PastGame]) -> dict[int, dict[str, int]]:
    score = {seat: dict.fromkeys(_COLUMNS, 0) for game in games for seat in _seats(game)}
    for game in games:
        for seat in _seats(game):
            score[seat]["games"] += bool(game.rounds or game.winner)
            score[seat]["won"] += seat == game.winner
            score[seat]["rounds"] += sum(seat in r.verdict.hands for r in game.rounds)
            score[seat]["lost"] += sum(seat in r.verdict.losers for r in game.rounds)
    return dict(sorted(score.items()))


def _json(game: PastGame) -> dict[str, object]:
    rounds = [verdict_json(played.verdict) for played in game.rounds]
    for verdict in rounds:
        del verdict["event"]
    return {
        "game": game.number,
        **({} if game.card_game == HouseRules.game else {"card_game": game.card_game}),
        "started": _started(game).isoformat(),
        **({} if game.is_dated else {"clock_was_set": False}),
        "players": _seats(game),
        "names": names_of(game.at_the_end),
        "rounds": rounds,
        "winner": game.winner,
        "pot": game.pot,
    }


def _text(games: list[PastGame]) -> Iterator[str]:
    for game in games:
        end = "not finished"
        if game.winner:
            winner = game.at_the_end[game.winner].name or game.winner
            end = f"{_label(winner)} won the pot of {game.pot}"
        date = f", {_started(game):%Y-%m-%d %H:%M}" if game.is_dated else ""
        yield click.style(f"Game {game.number}{_named(game.card_game)}{date}: {end}", bold=True)
        for played in game.rounds:
            yield from _round_text(played.verdict, game.names(played))
        yield ""


def _named(card_game: str, is_mixed: bool = False) -> str:
    return f" of {card_game.title()}" if is_mixed or card_game != HouseRules.game else ""


def _score_text(games: list[PastGame], card_game: str) -> Iterator[str]:
    count, people = len(_of(games, card_game)), _score_by_person(games, card_game)
    span = f"these {count} games" if count > 1 else "this game"
    is_mixed = count < len(_of(games, None))
    yield click.style(f"Score over {span}{_named(card_game, is_mixed)}", bold=True)
    rows = [(_label(score.label), _counts(score).values()) for score in people]
    width = max((len(label) for label, _ in rows), default=0)
    for label, cells in [("", _COLUMNS), *rows]:
        yield f"  {label:{width}}" + "".join(f"{cell:>8}" for cell in cells)


def _label(person: str | int) -> str:
    """A name cannot send the terminal a control code."""
    if isinstance(person, int):
        return f"seat {person}"
    return "".join(filter(may_be_in_a_name, person))


def _round_text(verdict: Verdict, names: Mapping[int, str]) -> Iterator[str]:
    spared = "; all would have gone out, so nobody loses" if verdict.spared else ""
    yield f"  Round {verdict.round}, ended by {_REASONS[verdict.reason]}{spared}"
    labels = {seat: _label(names.get(seat, seat)) for seat in verdict.hands}
    width = max(map(len, labels.values()), default=0)
    for seat, hand in sorted(verdict.hands.items()):
        card_game = verdict.card_game
        kind = (card_game.points(hand) or card_game.kind(hand)) if len(hand) == 3 else ""
        left = verdict.stakes[seat]
        stands = "out" if seat in verdict.out else f"{left} left" if left else "swims"
        loses = "loses" if seat in verdict.losers else ""
        cards = " ".join(map(str, highest_first(hand)))
        yield f"    {labels[seat]:{width}}  {loses:5}  {stands:6}  {kind!s:10}  {cards}".rstrip()


def _started(game: PastGame) -> datetime:
    return datetime.fromtimestamp(game.started).astimezone()
