"""What can still be known when the centre is out of sight: in a power cut, or on a dead reader."""

from collections.abc import Mapping

from schnapp_table.referee.journal import Journal
from schnapp_table.referee.sensing.scene import Layout, Scene
from schnapp_table.referee.tracking import turns
from schnapp_table.referee.tracking.trades import Trade
from schnapp_table.referee.tracking.turns import Pace, Plan
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card
from schnapp_table.rules.game import Game
from schnapp_table.rules.steps import replay
from schnapp_table.table.times import Times


class LapseWatch:
    """A lapse is open from when the centre goes out of sight until the game has caught up."""

    def __init__(self, journal: Journal, scene: Scene, watched: bool) -> None:
        game = journal.game
        self.is_open = not watched or scene.blind or game.glimpsed
        self._journal, self._counted = journal, scene.lapses
        self._start = None if game.glimpsed else game  # None: a power cut came on top
        self._last_seen = scene.centre
        self._at_the_edges: set[Card] = set()  # in the centre just before the lapse, or just after

    def watch(self, scene: Scene) -> bool:
        """True if the centre has been out of sight since the last call."""
        is_new, self._counted = scene.lapses != self._counted, scene.lapses
        if is_new and not self.is_open:
            self.begin_afresh()
            self._at_the_edges.update(self._last_seen)
        if self.is_open:
            self._at_the_edges.update(visit.card for visit in scene.in_centre if visit.found)
        self._last_seen = scene.centre
        return is_new

    def begin_afresh(self) -> None:
        self.is_open, self._start = True, self._journal.game
        self._at_the_edges = set()

    def close(self, ended_in_sight: bool = False) -> None:
        """Everyone is doubted, unless the game can only have gone the way that the log says."""
        game, start = self._journal.game, self._start
        # A card that lay there and has gone may have been part of a swap.
        gone = self._at_the_edges - self._last_seen - game.pile
        has_strays = start is not None and gone - start.pile - start.seen
        if self.is_open and (has_strays or not is_unambiguous(start, game, ended_in_sight)):
            self._journal.write(log.Doubt(game.players, lapse=True))
        if game.glimpsed:
            self._journal.write(log.Glimpsed(False))
        self.is_open = False


def is_unambiguous(start: Game | None, game: Game, ended_in_sight: bool) -> bool:
    """Nothing has changed since the start, or one move that cannot hide a second."""
    if start is None:
        return False
    if (game.pile, game.hands) == (start.pile, start.hands):
        return True
    old, new = _card_moves(start), _card_moves(game)
    match new[len(old) :] if new[: len(old)] == old else None:
        case []:
            return True
        case [log.Swap(seat, guessed=False)]:
            return seat == start.turn and _is_next(start, game, new[-1])
        case [log.NewPile()]:
            return start.pile_due
        case [log.Exchange(None, gave, took)]:  # the first pile's card on a dead slot turns up
            return not took and not any(map(start.holder, gave)) and not game.turns_taken
    match old[-1:], new[len(old) - 1 :]:
        case [log.Swap() as begun], [log.Swap(guessed=False) as whole]:
            goes_on = begun.gave < whole.gave and (len(whole.gave) == 3 or begun is start.open_swap)
            return whole.seat == begun.seat and (ended_in_sight or goes_on)
    return False


def _card_moves(game: Game) -> list[log.Move]:
    return [move for move in game.moves if not isinstance(move, log.Push | log.Knock)]


def _is_next(start: Game, game: Game, swap: log.Move) -> bool:
    """If buttons went round meanwhile, there was time for more swaps than this one."""
    return game.moves[len(start.moves) :][:1] == (swap,) and len(game.moves) - len(
        start.moves
    ) <= len(game.players)


def glimpses(game: Game, slots: Mapping[Card, int], after: Layout, now: float) -> list[Trade]:
    """The changes on the slots that work. Each card is taken to replace the one in its slot."""
    in_sight = frozenset().union(*after.values())
    unheard = game.pile - in_sight
    trades, room, known = [], 3 - len(game.pile), game.pile
    for slot, cards in after.items():
        if gave := cards - known:
            known |= gave  # a card may lie across two slots
            took = frozenset(card for card in unheard if slots.get(card) == slot)
            seat = game.holder(min(gave)) if took else None
            if not took and room:
                room -= 1
            elif not took:  # the pile was rearranged, and any unheard card may be the one that left
                took = unheard
                room = len(took) - 1
            unheard -= took
            trades.append(Trade(seat, gave, took, now, now))
    return trades


def half_seen(game: Game, trade: Trade, pace: Pace, times: Times) -> Plan:
    """With a centre reader away a swap only moves the LED, and only where that can do no harm."""
    if trade.seat is not None and len(trade.gave) == len(trade.took) and not game.over:
        plan = turns.fit_swap(game, log.Swap(trade.seat, trade.gave, trade.took), pace, times)
        # The card may have changed hands unseen, and then this would end the last lap too soon.
        is_mover = trade.seat in (*game.to_move[:1], game.open_swap and game.open_swap.seat)
        if plan and (is_mover or not replay(plan, game).lap_over):
            return plan
    return [log.Exchange(None, trade.gave, trade.took)]
