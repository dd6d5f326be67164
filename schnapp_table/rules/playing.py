"""The steps inside a round: the deal and the moves."""

from dataclasses import replace
from typing import Any

from schnapp_table.rules import log
from schnapp_table.rules.changes import need, step
from schnapp_table.rules.game import Game, Phase, Played


def begin_deal(game: Game, entry: log.BeginDeal) -> Game:
    need(game.phase is Phase.GATHER, "no deal is due")
    return step(game, entry, phase=Phase.DEAL, pile=frozenset(), last_round=game.last_round)


def dealt(game: Game, entry: log.Dealt) -> Game:
    need(game.phase is Phase.DEAL, "no deal is under way")
    laid = {"pile": entry.pile, "deal": entry, "turn": game.left_of(game.dealer)}
    unscored = None if game.verdict else game.last_round
    return step(game, entry, phase=Phase.PLAY, verdict=None, last_round=unscored, **laid)


def swap(game: Game, entry: log.Swap) -> Game:
    return _turn(game, entry, pushes=0, pile=game.pile - entry.took | entry.gave)


def push(game: Game, entry: log.Push) -> Game:
    # If a new pile was due and play goes on without one, the count starts again.
    return _turn(game, entry, pushes=game.pushes % len(game.players) + 1)


def knock(game: Game, entry: log.Knock) -> Game:
    need(game.may_knock, "no knock now")
    return _turn(game, entry, knocker=entry.seat, pushes=0)


def new_pile(game: Game, entry: log.NewPile) -> Game:
    need(bool(game.to_move) and game.pile_due, "not everyone has pushed")
    return step(game, entry, pushes=0, pile=entry.pile, played=Played(entry, game.played))


def exchange(game: Game, entry: log.Exchange) -> Game:
    need(game.phase is Phase.PLAY, "no round is played")
    pile = game.pile - entry.took | entry.gave
    return replace(game, pile=pile, played=Played(entry, game.played))


def set_turn(game: Game, entry: log.SetTurn) -> Game:
    need(game.phase is Phase.PLAY and entry.seat in game.players, "that seat does not play")
    need(entry.seat != game.knocker, "the knocker has no further turn")
    if entry.seat == game.turn and not game.over:
        return game
    skipped = game.lap.index(entry.seat)
    moved = {"turn": entry.seat, "turns_taken": game.turns_taken + skipped}
    return step(game, entry, pushes=0, over=False, shown={}, **moved)


def _turn(game: Game, move: log.Swap | log.Push | log.Knock, **changes: Any) -> Game:
    need(game.to_move[:1] == (move.seat,), "out of turn")
    turn, played = game.left_of(move.seat), Played(move, game.played)
    return step(game, move, turn=turn, turns_taken=game.turns_taken + 1, played=played, **changes)
