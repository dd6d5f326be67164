"""A new pile that was laid on top of the old one, which people may never take away."""

from typing import NamedTuple

from schnapp_table.referee.sensing.scene import SLOTS, Scene
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game
from schnapp_table.table.times import Times


class TopPile(NamedTuple):
    """Three cards of no known hand, one in each slot, with cards of the pile still under them."""

    cards: Cards
    slots: dict[Card, int]
    under: Cards
    heard_at: float
    is_certain: bool  # else they may be a hand that is laid open, or a packet that lies face down


def top_pile(game: Game, scene: Scene, rest: float) -> TopPile | None:
    top = [visit for visit in scene.in_centre if visit.card not in game.pile]
    slots = {v.card: v.place for v in top if v.length >= rest and not game.holder(v.card)}
    is_pile = len(top) == len(set(slots.values())) == SLOTS and game.pile & scene.centre
    if not is_pile or game.knocker is not None:
        return None
    is_certain = game.turned_up and (game.pile_due or not game.unsure)
    return TopPile(frozenset(slots), slots, game.pile, min(v.last for v in top), is_certain)


class TopPileWatch:
    """Remembers such a pile, since it can no longer be recognised once a card of it is swapped."""

    def __init__(self, times: Times) -> None:
        self._times = times
        self._top: TopPile | None = None

    def watch(self, game: Game, scene: Scene) -> TopPile | None:
        """Returns the pile, once, when somebody has swapped with it."""
        top = self._top
        if top is None or top.under != game.pile:
            self._top = top_pile(game, scene, self._times.passing)
            return None
        came = scene.centre - top.cards - top.under
        # Once everyone has pushed, nobody swaps with the old pile, so one card of a hand will do.
        is_for_top = came in game.hands.values() or (game.pile_due and any(map(game.holder, came)))
        if top.cards <= scene.centre:
            if not top.is_certain:
                top = top_pile(game, scene, self._times.passing) or top
            self._top = top._replace(heard_at=scene.all_heard_at)
        elif came and (top.cards & scene.centre or is_for_top):
            self._top = None
            return top
        elif not top.cards & scene.centre:  # it was taken off, or is being swapped for a hand
            is_soon = scene.now - top.heard_at < self._times.thinking
            self._top = top_pile(game, scene, self._times.passing) or (top if is_soon else None)
        return None

    def take_untouched(self, scene: Scene) -> TopPile | None:
        """Returns the pile, once, if all of it still lies there."""
        top = self._top
        if top is None or not top.is_certain or not top.cards <= scene.centre:
            return None
        self._top = None
        return top
