"""Fits a move into the turns of a round: who was passed over, and what it replaces.

Where the cards are is never in question here. A second card from the same seat may be the rest of
a swap of three, a change of mind, or that seat's next turn after a lap of spoken pushes. The hands
come out the same each way, so the choice only moves the LED and the end of the last lap.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from schnapp_table.rules import log
from schnapp_table.rules.cards import Card
from schnapp_table.rules.game import Game
from schnapp_table.rules.steps import is_legal, replay
from schnapp_table.table.times import Times

Plan = list[log.Entry]
Turn = log.Swap | log.Push | log.Knock
_SPOKEN_PUSH = 1.0  # it takes at least this long to say "push"


class Pace(NamedTuple):
    pause: float  # between the last trade and this one
    earlier_pause: float  # between the two before
    presses_since_it_began: int  # moves that were made by button while this one was under way
    just_knocked: bool  # the last move is a knock, and this trade began right after it


def passed_over(game: Game, seat: int) -> tuple[int, ...]:
    return game.to_move[: game.to_move.index(seat)] if seat in game.to_move else ()


def in_turn(game: Game, move: Turn) -> Plan | None:
    """The move, after a push for each seat that is passed over. None if the rules forbid it."""
    plan: Plan = [*(log.Push(seat, inferred=True) for seat in passed_over(game, move.seat)), move]
    return plan if is_legal(plan, game) else None


def new_pile(game: Game, entry: log.NewPile) -> Plan | None:
    silent = game.to_move[: len(game.players) - game.pushes]
    plan: Plan = [*(log.Push(seat, inferred=True) for seat in silent), entry]
    return plan if is_legal(plan, game) else None


def made_moves(game: Game) -> list[log.Move]:
    """The latest moves that somebody made, newest first, as far as they can be taken back."""
    moves: list[log.Move] = []
    while _is_move(game) and game.before and len(moves) < 2 * len(game.players) + 1:
        if not log.is_inferred(game.moves[-1]):
            moves.append(game.moves[-1])
        game = game.before
    return moves


def take_back(game: Game, count: int) -> Plan:
    """That many made moves, with the pushes that were inferred from them."""
    plan: Plan = []
    while _is_move(game) and game.before and (count or log.is_inferred(game.moves[-1])):
        count -= not log.is_inferred(game.moves[-1])
        plan.append(log.TakeBack())
        game = game.before
    return plan


def fit_swap(game: Game, swap: log.Swap, pace: Pace, times: Times) -> Plan | None:
    """None if that seat has no turn left for it."""
    made = made_moves(game)
    own = _own_swaps(made, swap.seat)
    as_next_turn = in_turn(game, swap)
    if own and (depth := _reach(game, swap, own, as_next_turn is not None, pace, times)):
        return _redo(game, swap, made[:depth])
    if pace.presses_since_it_began:
        presses = made[: pace.presses_since_it_began]
        turns = game.moves[len(game.moves) - len(take_back(game, len(presses))) :]
        pressed = [move.seat for move in turns if isinstance(move, log.Push | log.Knock)]
        if len(pressed) == len(turns) and swap.seat in pressed:  # they went past a swap under way
            return _redo(game, swap, presses) or as_next_turn
    changed_mind = made[:1] == [log.Push(swap.seat)] or (
        pace.just_knocked and made[:1] == [log.Knock(swap.seat)]
    )
    return _redo(game, swap, made[:1]) if changed_mind else as_next_turn


def _is_move(game: Game) -> bool:
    """The last step was a move, and nothing has changed the pile since."""
    if game.before is None or len(game.moves) != len(game.before.moves) + 1:
        return False
    return game.last is game.moves[-1]


def _own_swaps(made: Sequence[log.Move], seat: int) -> list[tuple[int, log.Swap]]:
    """This seat's swaps since anyone else touched the pile, and how many moves back each lies."""
    swaps = []
    for depth, move in enumerate(made, start=1):
        if isinstance(move, log.Swap) and move.seat == seat:
            swaps.append((depth, move))
        elif not isinstance(move, log.Push | log.Knock) or move.seat == seat:
            break
    return swaps


def _reach(
    game: Game,
    swap: log.Swap,
    own: Sequence[tuple[int, log.Swap]],
    has_turn: bool,
    pace: Pace,
    times: Times,
) -> int:
    """How many moves back the swap lies that this trade belongs to. 0 if it is a new turn."""
    depth, earlier = own[0]
    size = _size_with([earlier], swap)
    silent = len(passed_over(game, swap.seat))
    too_quick_for_a_lap = pace.pause < times.patience + _SPOKEN_PUSH * (silent - 1)
    soon = pace.pause < times.thinking
    if len(earlier.gave) == 2:
        belongs = soon or not has_turn or bool(silent)
    elif depth == 1:  # nobody has pressed since
        belongs = not has_turn or too_quick_for_a_lap or (soon and size != 2)
    else:
        grows = size > len(earlier.gave)
        belongs = grows and (not has_turn or (bool(silent) and too_quick_for_a_lap))
    if len(own) > 1 and size == 2 and _size_with([own[1][1], earlier], swap) == 3:
        # It completes a swap of three whose second card was taken for a turn of its own.
        unbroken = own[1][0] == 2 and soon
        if pace.earlier_pause < times.thinking and (belongs or unbroken):
            return own[1][0]
    return depth if belongs else 0


def _size_with(earlier: Sequence[log.Swap], swap: log.Swap) -> int:
    """How many cards have changed, once all these swaps are taken as one."""
    changed: set[Card] = set()
    for one in (*earlier, swap):
        changed ^= one.gave | one.took
    return len(changed) // 2


def _redo(game: Game, swap: log.Swap, undone: Sequence[log.Move]) -> Plan | None:
    """Takes these moves back, makes one swap of all that this seat did, and repeats the presses."""
    pile = game.pile - swap.took | swap.gave
    plan = take_back(game, len(undone))
    game = replay(plan, game)
    whole = replace(swap, gave=pile - game.pile, took=game.pile - pile)
    if whole.gave:
        guessed = not whole.gave <= game.hands[swap.seat]
        if (steps := in_turn(game, replace(whole, guessed=guessed))) is None:
            return None
        plan, game = plan + steps, replay(steps, game)
    for move in reversed(undone):
        if isinstance(move, log.Push | log.Knock) and move.seat != swap.seat:
            steps = in_turn(game, move) or []
            plan, game = plan + steps, replay(steps, game)
    return plan
