"""What the computer players do next.

They keep no plan from one routine to the next, so a power cut, an undo or a meddling person finds
them ready.
"""

from typing import NamedTuple

from schnapp_table.datatypes.state import Stage
from schnapp_table.players.routines import Routine, Routines
from schnapp_table.players.situation import Situation, Step
from schnapp_table.players.strategy import KNOCK, PUSH, Move, choose, keeps_packet
from schnapp_table.rules.cards import Cards

AT_ONCE = 0.2
DOUBT = 4.0  # before they conclude that the table has missed something
BETWEEN_CARDS = 4.0  # a person who swaps three may pause for this long after the first
LAST_SECONDS = 3  # of a countdown, which no press shortens
GIVE_UP = 20.0  # on a round in which nothing moves


class Pace(NamedTuple):
    think: float  # before a move
    linger: float  # over a verdict


LEISURELY, BRISK = Pace(1.6, 12.0), Pace(AT_ONCE, 0.5)

Plan = tuple[float, Routine] | None  # how long nothing must have happened, and what is done then


class Computers:
    def __init__(self, situation: Situation, routines: Routines, pace: Pace) -> None:
        self._situation, self._routines, self._pace = situation, routines, pace
        self._layout, self._seating = situation.layout, situation.seating
        self.moves: dict[int, Move] = {}  # each one's latest in this round
        self._piles: dict[int, Cards] = {}  # and the pile that it was made on

    def plan(self) -> Plan:
        situation, routines, think = self._situation, self._routines, self._pace.think
        (step, seat), game, people = situation.due(), situation.game, self._seating.people
        ours, alone = seat not in people, not set(people) & set(game.playing)
        if not situation.in_play:
            self.moves.clear()
        match step:
            case Step.START if not people and len(game.still_in) >= 2:
                return think, routines.start_game((), dealer=game.still_in[0])
            case Step.GATHER if game.stage is Stage.LOBBY:
                return 0.0, routines.gather()
            case Step.GATHER if alone:  # people gather the cards when they have read the verdict
                return self._pace.linger, routines.gather()
            case Step.DEAL if ours:
                return think / 2, routines.deal()
            case Step.CHOOSE_PACKET if ours:
                keep = keeps_packet(game.card_game, frozenset(self._layout.held(seat)))
                return think, routines.choose_packet(seat, keep)
            case Step.LAY_PILE if ours:
                return DOUBT, routines.complete_pile(seat)
            case Step.BEGIN_PLAY:
                return DOUBT, routines.press(seat)
            case Step.DEAL_AGAIN if alone:
                return DOUBT, routines.gather()
            case Step.MOVE if ours:
                return think, self._move(seat)
            case Step.END_SWAP:
                return BETWEEN_CARDS, routines.end_swap(seat)
            case Step.PUT_BACK | Step.THIRD_CARD if alone or (seat and ours):
                return DOUBT, routines.put_back()
            case Step.NEW_PILE if ours:
                return think, routines.new_pile()
            case Step.CALL if ours:
                return DOUBT, routines.call(seat)
            case Step.SHOW if ours:
                others = [other for other in situation.invited if other not in (seat, *people)]
                return think / 2, routines.show(seat, *others)
            case Step.CLAIM if ours:
                return think / 2, routines.confirm(seat)
            case Step.END_LAP if ours and not 0 < (game.countdown or 0) <= LAST_SECONDS:
                return AT_ONCE, routines.confirm(seat)
            case Step.WAIT if alone:
                return GIVE_UP, routines.gather()
            case Step.ANSWER:
                return think, routines.answer(game.dealer)
        return None

    def _move(self, seat: int) -> Routine:
        moves = self._pushes_and_a_swap() or {seat: self._choose(seat)}
        self.moves |= moves
        self._piles |= dict.fromkeys(moves, self._layout.centre)
        seat, move = moves.popitem()
        if move.give:
            yield from self._routines.swap(seat, move.give, move.take)
        else:
            yield from self._routines.press(seat) if move.knock else self._routines.push(seat)

    def _pushes_and_a_swap(self) -> dict[int, Move]:
        """Those who push need no button if the next swap tells the table. Empty if none does."""
        game, moves = self._situation.game, {}
        knows_whose = len(game.face_up) == 3 and not any(player.unsure for player in game.players)
        for seat in game.to_move:
            if seat in self._seating.people or not knows_whose:
                break
            moves[seat] = self._choose(seat)
            if moves[seat] != PUSH:
                return moves if moves[seat].give else {}
        return {}

    def _choose(self, seat: int) -> Move:
        game = self._situation.game
        cards, pile = frozenset(self._layout.held(seat)), self._layout.centre
        move = choose(
            game.card_game,
            cards,
            pile,
            last_turn=game.knocker is not None,
            may_knock=game.may_knock,
            must_swap=seat in self._situation.cut_off,
        )
        # A table that cannot see the centre never asks for a new pile, so pushes could go on.
        pushed_before = move == PUSH == self.moves.get(seat) and self._piles[seat] == pile
        return KNOCK if game.may_knock and pushed_before else move
