"""The physical table: where the tags lie, which buttons are down, and what is broken."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.house_rules import HouseRules
from schnapp_table.sim.actions import Action, Button, Fault, Lift, Noise, Power, Put
from schnapp_table.sim.clock import SimClock
from schnapp_table.sim.quirks import ChipQuirks, TagQuirks


def tagged_deck(seed: int, game: str = HouseRules.game) -> dict[Card, bytes]:
    """7-byte UIDs of one batch, which share most of their bytes."""
    random, deck = Random(f"{'deck' if game == HouseRules.game else game} {seed}"), GAMES[game].deck
    batch = random.randbytes(4)
    serials = random.sample(range(1 << 16), len(deck))
    return {card: b"\x04" + n.to_bytes(2) + batch for card, n in zip(deck, serials, strict=True)}


@dataclass(frozen=True)
class StackLimit:
    """A weak reader. Stacked tags detune each other, so that it cannot power them all."""

    most: int
    nearest: bool = False  # under more tags, it hears the lowest ones instead of none

    def __str__(self) -> str:
        """As a table script has it."""
        return f"{self.most} {'nearest' if self.nearest else 'silent'}"

    def audible(self, stack: tuple[bytes, ...]) -> tuple[bytes, ...]:
        return stack[: self.most] if self.nearest or len(stack) <= self.most else ()


class World:
    def __init__(
        self,
        seed: int = 0,
        stack_limit: StackLimit | None = None,
        games: Iterable[str] = (HouseRules.game,),
    ) -> None:
        """The cards of these games have stickers."""
        self.clock = SimClock()
        self.random = Random(f"noise {seed}")
        self.deck = {card: uid for game in games for card, uid in tagged_deck(seed, game).items()}
        self.stack_limit = stack_limit
        self.lying: dict[str, tuple[bytes, ...]] = {}  # by place, in the order of laying
        self.closed: set[tuple[int, bool]] = set()  # buttons, by seat and `Button.push`
        self.noise = 0.0
        self.chip_quirks = ChipQuirks()  # of every chip that is fitted from now on
        self.tag_quirks: defaultdict[bytes, TagQuirks] = defaultdict(TagQuirks)  # by UID
        self.failed: set[str] = set()
        self.powered = True
        self.watchers: list[Callable[[Action], None]] = []  # told after each action

    @property
    def down(self) -> set[int]:
        """The seats whose first button is down."""
        return {seat for seat, push in self.closed if not push}

    def audible(self, place: str) -> tuple[bytes, ...]:
        """The tags that a reader there can power."""
        tags = self.lying.get(place, ())
        return self.stack_limit.audible(tags) if self.stack_limit else tags

    def apply(self, action: Action) -> None:
        match action:
            case Put(thing) | Lift(thing):
                uid = thing if isinstance(thing, bytes) else self.deck[thing]
                self._move(uid, action.places if isinstance(action, Put) else ())
            case Button(seat, down, push):
                (self.closed.add if down else self.closed.discard)((seat, push))
            case Noise(probability):
                self.noise = probability
            case Fault(part, failed):
                (self.failed.add if failed else self.failed.discard)(part)
            case Power(on):
                self.powered = on
        for watcher in list(self.watchers):
            watcher(action)

    def _move(self, uid: bytes, places: tuple[str, ...]) -> None:
        for place in {*self.lying, *places}:
            others = tuple(tag for tag in self.lying.get(place, ()) if tag != uid)
            self.lying[place] = (*others, uid) if place in places else others
