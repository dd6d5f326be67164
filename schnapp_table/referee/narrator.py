"""Tells what has happened, by comparing the game with what was told before.

A move that is taken back and made again, to make room for an earlier one, is not told twice.
"""

from collections.abc import Sequence

from schnapp_table.referee.journal import Journal
from schnapp_table.referee.phases.phase import Looks
from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase
from schnapp_table.table import events as e
from schnapp_table.table.menus import Undone


class Narrator:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._turn: tuple[int, int] | None = None
        self._called: tuple[int, ...] = ()
        self.skip()

    def skip(self) -> None:
        """The moves as they stand need no telling: after a start, or when people changed them."""
        game = self._game = self._journal.game
        self._moves, self._named = _public_moves(game), game.turned_up

    def tell_moves(self) -> None:
        game = self._journal.game
        if game is self._game:
            return
        self._game = game
        moves = _public_moves(game)
        if game.phase is Phase.PLAY:
            for event in _differences(self._moves, moves):
                if not (isinstance(event, e.Swapped) and event.took & game.face_down):
                    self._journal.tell(event)
            if game.turned_up and not self._named and (pile := game.pile - game.face_down):
                self._journal.tell(e.PileNamed(pile))
        self._moves, self._named = moves, game.turned_up and game.phase is Phase.PLAY

    def tell(self, looks: Looks) -> None:
        journal, game = self._journal, self._journal.game
        self.tell_moves()
        if not game.announced:
            if game.verdict:
                journal.tell(e.RoundEnded(game.verdict))
            if game.winner is not None:
                journal.tell(e.Won(game.winner, game.pot))
            journal.mark_announced()
        turn = (looks.turn, looks.turns_taken) if looks.turn else None
        if turn and turn != self._turn:
            journal.tell(e.Turn(turn[0]))
        if set(looks.called) - set(self._called):
            journal.tell(e.ShowAsked(looks.called, looks.on_any_reader))
        self._turn, self._called = turn, looks.called


def _public_moves(game: Game) -> tuple[log.Move, ...]:
    """Until the pile is known to lie face up, only those that name no card."""
    moves = tuple(move for move in game.moves if not isinstance(move, log.Exchange))
    if game.turned_up:
        return moves
    told = 0
    for count, move in enumerate(moves, start=1):
        if isinstance(move, log.Swap | log.NewPile):
            break
        told = told if log.is_inferred(move) else count
    return moves[:told]


def _differences(old: Sequence[log.Move], new: Sequence[log.Move]) -> list[e.Event]:
    gone, added = list(old), []
    for move in new:
        if move in gone:
            gone.remove(move)
        else:
            added.append(move)
    amended = any(isinstance(move, log.Swap | log.NewPile) for move in added)
    swaps_gone = [move for move in gone if isinstance(move, log.Swap) and not amended]
    undone: list[e.Event] = [e.TakenBack(Undone.SWAP, swap.seat) for swap in swaps_gone]
    undone += [e.TakenBack(Undone.KNOCK, m.seat) for m in gone if isinstance(m, log.Knock)]
    return undone + [event for move in added if (event := _event(move))]


def _event(move: log.Move) -> e.Event | None:
    match move:
        case log.Swap(seat, gave, took):
            return e.Swapped(seat, gave, took)
        case log.Push(seat, inferred):
            return e.Pushed(seat, inferred)
        case log.Knock(seat):
            return e.Knocked(seat)
        case log.NewPile(pile):
            return e.PileReplaced(pile)
    return None
