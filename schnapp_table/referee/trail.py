"""From three cards in the centre to the moves that put them there.

Two questions are kept apart. Where are the cards? Whoever laid the new ones took the missing ones,
legally or not. And which moves lead there? The shortest legal route, from the game as it stands or
from before its open swap, with a push filled in for each seat that was passed over. A route's steps
count up to its first filled-in push; the rest waits for that seat's button.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.showdown import Hands
from schnapp_table.rules.steps import IllegalStep, apply, replay

Route = tuple[log.Entry, ...]


@dataclass(frozen=True)
class Trail:
    game: Game
    hands: Hands  # where the cards were when the centre last held three that could be followed
    pile: Cards
    route: Route = ()
    muddled: bool = False  # since then, it has held three that could not

    @classmethod
    def of(cls, game: Game) -> "Trail":
        return cls(game, game.hands, game.pile)

    @cached_property
    def end(self) -> Game:
        """The game once the whole route counts."""
        return replay(self.route, self.game)

    @property
    def lost(self) -> bool:
        """The centre is as it should be, but the cards went round and came back to other hands."""
        return self.pile == self.end.pile and self.hands != self.end.hands

    def follow(self, centre: Cards) -> "Trail":
        if centre == self.pile:
            return replace(self, muddled=False) if self.muddled else self
        came, went = centre - self.pile, self.pile - centre
        seat = next((seat for seat, hand in self.hands.items() if came <= hand), None)
        hands = {s: hand - came | went if s == seat else hand for s, hand in self.hands.items()}
        routes = self._routes(hands, centre)
        if self.muddled:
            routes = (route for route in routes if not _pushes(route))
        route = min(routes, key=lambda route: (_pushes(route), len(route)), default=None)
        if route is not None:
            return Trail(self.game, hands, centre, route)
        if seat is not None and not self.muddled:
            return Trail(self.game, hands, centre, self.route)
        for route, game in self._stops():
            if game.pile == centre:  # several people have put their cards back at once
                return Trail(self.game, game.hands, centre, route)
        return self if self.muddled else replace(self, muddled=True)

    def counted(self, step: log.Entry) -> "Trail":
        """After a step has been written down: the route's first, or a button's in its place."""
        game = apply(self.game, step)
        route = self.route[1:]
        while not _legal(game, route):  # a knock in place of a push can cut the route short
            route = route[:-1]
        while route and isinstance(route[-1], log.Push):
            route = route[:-1]
        return replace(self, game=game, route=route)

    def _stops(self) -> Iterator[tuple[Route, Game]]:
        """The states that the players may have gone on from."""
        game = self.game
        if game.open_swap:
            yield (log.TakeBack(),), apply(game, log.TakeBack())
        yield (), game
        for count, step in enumerate(self.route, start=1):
            game = apply(game, step)
            if not isinstance(step, log.Push):
                yield self.route[:count], game

    def _routes(self, hands: Hands, pile: Cards) -> Iterator[Route]:
        for route, game in self._stops():
            if (game.hands, game.pile) == (hands, pile):
                yield route
            elif (more := _one_move(game, hands, pile)) and _legal(game, more):
                yield route + more


def _one_move(game: Game, hands: Hands, pile: Cards) -> Route:
    """The one swap or new pile that gives these hands and this pile, if there is one."""
    changed = [seat for seat in hands if hands[seat] != game.hands[seat]]
    if not changed:
        last_push = () if game.pile_due else (log.Push(game.turn),)
        return (*last_push, log.NewPile(pile))
    seat = changed[0]
    swap = log.Swap(seat, gave=game.hands[seat] - hands[seat], took=hands[seat] - game.hands[seat])
    if len(changed) > 1 or game.pile - swap.took | swap.gave != pile:
        return ()
    if game.open_swap and game.open_swap.seat == seat and len(game.players) > 2:
        return ()  # far likelier a second card than a whole lap of forgotten pushes
    passed_over = []
    turn = game.turn
    while turn != seat:
        passed_over.append(log.Push(turn))
        turn = game.left_of(turn)
    return (*passed_over, swap)


def _legal(game: Game, route: Route) -> bool:
    try:
        replay(route, game)
    except IllegalStep:
        return False
    return True


def _pushes(route: Route) -> int:
    return sum(isinstance(step, log.Push) for step in route)
