"""From three cards in the centre to the moves that put them there.

Two questions are kept apart. Where are the cards? Whoever laid the new ones took the missing ones,
legally or not. And which moves lead there? The shortest legal route, from the game as it stands or
from before its open swap, with a push filled in for each seat that was passed over. A route's steps
count up to its first filled-in push; the rest waits for that seat's button.

Say seat 1 forgets to push, seat 2 swaps, and seat 3 has just picked a card up. `game` is still as
before all that, `route` is seat 1's push and seat 2's swap, and `end` is the game after both.
`hands` and `pile` agree with `end`, and `seen` is the two cards that are left.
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
# Any other entry of the log starts a new trail.
ON_THE_TRAIL = (log.Seen, log.Swap, log.Push, log.Knock, log.NewPile, log.TakeBack)


@dataclass(frozen=True)
class Trail:
    game: Game
    hands: Hands  # where the cards were when the centre last held three that could be followed
    pile: Cards
    seen: Cards  # what it held when it was last watched, however many
    route: Route = ()
    muddled: bool = False  # since `pile`, it has held three that no one seat can have laid

    @classmethod
    def of(cls, game: Game) -> "Trail":
        return cls(game, game.hands, game.pile, game.pile)

    @cached_property
    def end(self) -> Game:
        """The game once the whole route counts."""
        return replay(self.route, self.game)

    @property
    def explained(self) -> bool:
        """Legal moves lead to where the cards are."""
        return (self.seen, self.hands) == (self.end.pile, self.end.hands)

    @property
    def lost(self) -> bool:
        """The centre is as it should be, but the cards went round and came back to other hands."""
        return self.pile == self.end.pile and self.hands != self.end.hands

    @property
    def owed(self) -> int:
        """How many pushes the route waits for."""
        return _pushes(self.route)

    def layer_of(self, cards: Cards) -> int | None:
        return next((seat for seat, hand in self.hands.items() if cards <= hand), None)

    def goes_on_after(self, entry: log.Entry) -> bool:
        """It is the route's first step, or a press in its place that leaves the rest legal."""
        in_place = isinstance(entry, log.Push | log.Knock) or self.route[:1] == (entry,)
        return in_place and _legal(self.game, (entry, *self.route[1:]))

    def after(self, entry: log.Entry) -> "Trail":
        if isinstance(entry, log.Seen):
            return replace(self, muddled=self.muddled or entry.muddled).follow(entry.centre)
        game = apply(self.game, entry)
        if self.goes_on_after(entry):
            return replace(self, game=game, route=self.route[1:])
        return Trail.of(game)

    def follow(self, centre: Cards) -> "Trail":
        if centre == self.pile:
            return replace(self, seen=centre, muddled=False)
        if len(centre) != 3:
            return replace(self, seen=centre)
        came, went = centre - self.pile, self.pile - centre
        seat = self.layer_of(came)
        hands = {s: hand - came | went if s == seat else hand for s, hand in self.hands.items()}
        routes = filter(self._credible, self._routes(hands, centre))
        if (route := min(routes, key=_effort, default=None)) is not None:
            return Trail(self.game, hands, centre, centre, route)
        if seat is not None and not self.muddled and not self.end.pile_due:
            return Trail(
                self.game, hands, centre, centre, self.route
            )  # a swap that the rules forbid
        for route, game in self._stops():
            if game.pile == centre:  # several people have put their cards back at once
                return Trail(self.game, game.hands, centre, centre, route)
        return replace(self, seen=centre, muddled=True)

    def _credible(self, route: Route) -> bool:
        """In a muddle, a seat that seems to have been passed over may well have swapped."""
        passes_over = _pushes(route) > self.owed and not isinstance(route[-1], log.NewPile)
        return not (self.muddled and passes_over)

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
    lap = [log.Push(seat) for seat in game.lap]
    changed = [seat for seat in hands if hands[seat] != game.hands[seat]]
    if not changed:
        return (*lap[: len(lap) - game.pushes], log.NewPile(pile))
    seat = changed[0]
    swap = log.Swap(seat, gave=game.hands[seat] - hands[seat], took=hands[seat] - game.hands[seat])
    if len(changed) > 1 or game.pile - swap.took | swap.gave != pile:
        return ()
    if game.open_swap and game.open_swap.seat == seat and len(game.players) > 2:
        return ()  # far likelier a second card than a whole lap of forgotten pushes
    return (*lap[: game.lap.index(seat)], swap)


def _legal(game: Game, route: Route) -> bool:
    try:
        replay(route, game)
    except IllegalStep:
        return False
    return True


def _pushes(route: Route) -> int:
    return sum(isinstance(step, log.Push) for step in route)


def _effort(route: Route) -> tuple[int, int]:
    return _pushes(route), len(route)
