"""The latest moves of the running round, for whoever looked away."""

from collections.abc import Sequence

from schnapp_table.datatypes.events import Event, Knocked, PileReplaced, Pushed, Swapped, TakenBack
from schnapp_table.datatypes.state import PublicState, Stage

SHOWN = 3


def moves_after(
    moves: tuple[Event, ...], state: PublicState, events: Sequence[Event]
) -> tuple[Event, ...]:
    if state.game.stage not in (Stage.PLAY, Stage.SHOWDOWN):
        return ()
    for event in events:
        match event, moves:
            case Swapped(seat), (*earlier, Swapped() as last) if last.seat == seat:
                moves = (*earlier, event)  # the mover has amended it
            case Swapped() | Pushed() | Knocked() | PileReplaced(), _:
                moves = (*moves, event)
            case TakenBack(), _:
                moves = ()  # it may have taken several with it
    return moves[-SHOWN:]
