"""Fits a move into the turns of a round. Whoever is passed over has pushed aloud."""

from itertools import takewhile

from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.steps import apply, is_legal

Plan = list[log.Entry]


def passed_over(game: Game, seat: int) -> tuple[int, ...]:
    to_move = game.to_move
    return to_move[: to_move.index(seat)] if seat in to_move else ()


def in_turn(game: Game, move: log.Swap | log.Push | log.Knock) -> Plan:
    """Empty if the rules forbid it."""
    return _after_pushes(game, passed_over(game, move.seat), move)


def new_pile(game: Game, pile: Cards) -> Plan:
    return _after_pushes(game, game.to_move[: len(game.players) - game.pushes], log.NewPile(pile))


def back(game: Game, entry: log.TakeBack | log.Undo) -> Plan:
    """The pushes that were inferred from a move go with it."""
    plan: Plan = [entry]
    while is_inferred((game := apply(game, entry)).last):
        plan.append(entry)
    return plan


def is_inferred(entry: log.Entry | None) -> bool:
    return isinstance(entry, log.Push) and entry.inferred


def was_just_passed_over(game: Game, seat: int) -> bool:
    turns = (move for move in game.latest_moves() if not isinstance(move, log.Exchange))
    next(turns, None)
    return log.Push(seat, inferred=True) in takewhile(is_inferred, turns)


def _after_pushes(game: Game, seats: tuple[int, ...], move: log.Move) -> Plan:
    plan: Plan = [*(log.Push(seat, inferred=True) for seat in seats), move]
    return plan if is_legal(plan, game) else []
