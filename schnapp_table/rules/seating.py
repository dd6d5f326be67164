"""The steps that change who plays, where, and with how many stakes."""

from dataclasses import replace
from typing import Any

from schnapp_table.rules import log
from schnapp_table.rules.changes import BETWEEN_ROUNDS, IN_ROUND, end_round, need, step
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.people import MAX_SEATS


def start(game: Game, entry: log.Start) -> Game:
    rules = entry.rules
    need(game.phase is Phase.LOBBY, "the game has started")
    need(entry.dealer in game.players and len(game.players) >= 2, "a game needs two players")
    need(0 <= rules.ante <= rules.stakes, "the ante is more than the stakes")
    stakes = dict.fromkeys(game.players, rules.stakes - rules.ante)
    started = Game(Phase.GATHER, rules, stakes, pot=rules.ante * len(stakes), dealer=entry.dealer)
    return replace(started, people=game.people)


def rename(game: Game, entry: log.Rename) -> Game:
    need(1 <= entry.seat <= MAX_SEATS, "no such seat")
    return replace(game, people=game.people.with_name(entry.seat, entry.name))


def correct_name(game: Game, entry: log.CorrectName) -> Game:
    need(entry.seat in game.names and bool(entry.name), "no name to correct")
    return replace(game, people=game.people.with_correction(entry.seat, entry.name))


def join(game: Game, entry: log.Join) -> Game:
    seat = entry.seat
    need(1 <= seat <= MAX_SEATS, "no seat to join")
    if game.phase is Phase.LOBBY:
        return replace(game, stakes=dict.fromkeys(sorted({*game.stakes, seat}), 0))
    need(game.phase in BETWEEN_ROUNDS and seat not in game.still_in, "no seat to join")
    poorest = min(game.stakes[other] for other in game.still_in)
    stakes = dict(sorted({**game.stakes, seat: poorest}.items()))
    is_another = seat in game.out and seat not in game.names
    people = game.people.with_newcomer(seat) if is_another else game.people
    return _reseated(step(game, entry, stakes=stakes, out=_without(game.out, seat), people=people))


def leave(game: Game, entry: log.Leave) -> Game:
    seat = entry.seat
    need(seat in game.still_in and game.phase is not Phase.WON, "that seat does not play")
    if game.phase is Phase.LOBBY:
        return replace(game, stakes={other: 0 for other in game.stakes if other != seat})
    out, pot = tuple(sorted((*game.out, seat))), game.pot + game.stakes[seat]
    changes: dict[str, Any] = {"stakes": {**game.stakes, seat: 0}, "out": out, "pot": pot}
    changes["went_out"] = game.went_out | {game.people.numbers[seat]}
    if seat in game.sitting_out:  # the others' round is not disturbed
        return step(game, entry, sitting_out=game.sitting_out - {seat}, **changes)
    return end_round(game, entry, **changes)


def sit_out(game: Game, entry: log.SitOut) -> Game:
    seat, sitting_out = entry.seat, game.sitting_out ^ {entry.seat}
    need(seat in game.still_in, "that seat does not play")
    need(len(game.still_in) - len(sitting_out) >= 2, "a round needs two players")
    if game.phase in BETWEEN_ROUNDS:
        return _reseated(step(game, entry, sitting_out=sitting_out))
    need(game.phase in IN_ROUND and seat in game.players, "the round has begun")
    return end_round(game, entry, sitting_out=sitting_out)


def move_seat(game: Game, entry: log.MoveSeat) -> Game:
    seat, to = entry.seat, entry.to
    need(game.phase in (Phase.LOBBY, *BETWEEN_ROUNDS), "seats change between rounds")
    need(seat in game.still_in, "that seat does not play")
    need(1 <= to <= MAX_SEATS and to not in game.still_in, "that seat is not free")

    stakes = dict(sorted((to if s == seat else s, n) for s, n in game.stakes.items() if s != to))
    changes: dict[str, Any] = {"stakes": stakes, "people": game.people.with_move(seat, to)}
    if game.phase is Phase.LOBBY:
        return replace(game, **changes)
    sitting_out = frozenset(to if other == seat else other for other in game.sitting_out)
    dealer, out = to if game.dealer == seat else game.dealer, _without(game.out, to)
    return _reseated(step(game, entry, sitting_out=sitting_out, dealer=dealer, out=out, **changes))


def set_stakes(game: Game, entry: log.SetStakes) -> Game:
    seat = entry.seat
    need(game.phase is not Phase.LOBBY and seat in game.stakes, "that seat does not play")
    need(0 <= entry.stakes <= log.MAX_STAKES, "too many stakes")
    stakes, change = {**game.stakes, seat: entry.stakes}, entry.stakes - game.stakes[seat]
    # What was borrowed goes back first, so a correction that is corrected leaves no trace.
    borrowed = max(0, game.borrowed + (max(0, change - game.pot) if change > 0 else change))
    pot = game.pot - change + borrowed - game.borrowed
    changed = step(game, entry, stakes=stakes, pot=pot, borrowed=borrowed)
    if seat not in game.out:
        return changed
    changed = replace(changed, out=_without(game.out, seat))
    if game.phase is Phase.WON:
        return _reseated(replace(changed, phase=Phase.GATHER))
    if game.phase in BETWEEN_ROUNDS:
        return _reseated(changed)
    return replace(changed, sitting_out=game.sitting_out | {seat})  # it was dealt no cards


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def _reseated(game: Game) -> Game:
    """Gives the deal to somebody who plays."""
    return game if game.dealer in game.players else replace(game, dealer=game.left_of(game.dealer))
