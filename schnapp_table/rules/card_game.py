"""All that sets one game apart. The deal, the turns, the knock and the stakes are the engine's."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple, Protocol

from schnapp_table.rules.cards import Card, Cards, Hands, Part
from schnapp_table.rules.house_rules import HouseRules


class Teller(Protocol):
    """Puts a game's reasons into words. The keys are those of [table] in languages/."""

    language: str
    names: Mapping[int, str]
    spoken: bool

    def say(self, key: str, /, *seats: int, **fields: object) -> str: ...

    def seats(self, *seats: int) -> str: ...

    def number(self, points: float) -> str: ...


class Taste(NamedTuple):
    """How a computer player goes by `CardGame.worth`."""

    alike: float  # what two cards of one rank add, while there are turns to come
    keep: float  # a dealer keeps a better packet
    knock: float  # it knocks with this much,
    gain: float  # unless a swap would add this much


class CardGame(ABC):
    """A game under its house rules. A hand has three cards, unless it is called `cards`."""

    usual: ClassVar[HouseRules]
    own_rules: ClassVar[Mapping[str, tuple[str, ...]]]  # the values of each
    deck: ClassVar[tuple[Card, ...]]  # in the order of enrolment
    patterns: ClassVar[tuple[str, ...]] = ()  # in which the same deck is sold
    examples: ClassVar[Mapping[str, str]]  # a hand of each kind, the best first
    ending: ClassVar[tuple[str, ...]]  # the kinds that end a round, the best first
    taste: ClassVar[Taste]

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules

    @abstractmethod
    def kind(self, hand: Cards) -> str: ...

    @abstractmethod
    def worth(self, hand: Cards) -> float:
        """Puts all hands in a line, which the rules need not quite do."""

    @abstractmethod
    def wins_alone(self, cards: Cards) -> bool:
        """Everyone else loses, so no other hand has to be shown."""

    @abstractmethod
    def worst(self, hands: Hands) -> tuple[int, ...]:
        """The losers, where no hand wins alone."""

    @abstractmethod
    def explain(self, hands: Hands, tell: Teller, all_pay: bool) -> Iterator[str]:
        """Why they are. `all_pay`: none of them goes out, or is spared."""

    def points(self, hand: Cards) -> float | None:
        """In a game that counts them."""
        return None

    def duels(self, hand: Cards, other: Cards) -> list[tuple[Part, Part]]:
        """The ranks that meet, in a game that compares two such hands card by card."""
        return []

    def costs_the_dealer(self, cards: Cards) -> bool:
        """A dealer who finds these in either packet loses alone."""
        return False

    def ends_round(self, cards: Cards) -> bool:
        return len(cards) == 3 and self.kind(cards) in self.ending

    def holders(self, hands: Hands, kind: str) -> list[int]:
        return sorted(seat for seat, hand in hands.items() if self.kind(hand) == kind)

    def ended_by(self, hands: Hands) -> str | None:
        return next((kind for kind in self.ending if self.holders(hands, kind)), None)

    def losers(self, hands: Hands) -> tuple[int, ...]:
        """Of a showdown, whatever stakes they have."""
        others = tuple(seat for seat in sorted(hands) if not self.wins_alone(hands[seat]))
        return others if len(others) < len(hands) else self.worst(hands)
