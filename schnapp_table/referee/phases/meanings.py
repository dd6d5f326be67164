"""What a button means in play. It goes by the turn alone, never by a hidden card."""

from schnapp_table.referee.tracking.turns import made_moves
from schnapp_table.rules import log
from schnapp_table.rules.game import Game
from schnapp_table.table.state import Action


def lit_seat(game: Game, blind: bool) -> int | None:
    """A table that cannot see the whole centre assumes that a new pile is laid when it is due."""
    if game.restoring or not game.to_move or (game.pile_due and not blind):
        return None
    return game.turn


def was_passed_over(game: Game, seat: int) -> bool:
    own = (move for move in reversed(game.moves) if log.mover(move) == seat)
    return next(own, None) == log.Push(seat, inferred=True)


def _has_made_up_a_push(game: Game, seat: int) -> bool:
    """Its push may only have made up for the one before, and then the turn is still its own."""
    if game.moves[-1:] != (log.Push(seat),) or game.lapsed:
        return False
    for move in reversed(game.moves[:-1]):
        if log.mover(move) == seat or isinstance(move, log.NewPile):
            return move == log.Push(seat, inferred=True)
    return False


def meaning(game: Game, seat: int, held: bool, blind: bool, confirmed: bool) -> Action:
    """`confirmed`: the table has asked this seat for a press."""
    if seat not in game.players or game.restoring:
        return Action.NOTHING
    if game.lap_over:
        return Action.SHOWDOWN
    if held and not game.turns_taken and len(game.hands[seat]) > 3:
        return Action.FORGET
    last = next(iter(made_moves(game)), None)
    if last == log.Knock(seat):
        return Action.PUSH if held else Action.NOTHING
    is_lit = seat == lit_seat(game, blind)
    if seat == game.dealer and not (game.turned_up or is_lit or confirmed):
        return Action.TURN_UP
    if seat not in game.to_move:
        return Action.NOTHING
    if game.knocker is not None:
        return Action.PUSH if is_lit or confirmed else Action.ASK
    if held:
        moved_last = last == log.Push(seat) or (blind and log.mover(last) == seat)
        is_late = not is_lit and was_passed_over(game, seat)
        return Action.NOTHING if moved_last or is_late else Action.PUSH
    return Action.KNOCK if is_lit or confirmed or _has_made_up_a_push(game, seat) else Action.ASK
