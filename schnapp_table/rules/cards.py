"""A card of any deck, and its names."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from schnapp_table.languages import texts


class Part(IntEnum):
    """A suit or a rank. Each game lists its own, and numbers its suits apart from all others."""

    @property
    def key(self) -> str:
        """In JSON, scripts and languages/."""
        return self.name.lower().lstrip("_")


def name(part: Part, language: str) -> str:
    """As it is printed on the cards. The language may add their pattern, as "de-german" does."""
    return str(_words(language, "name")[part.key])


def index(rank: Part, language: str) -> str:
    """What stands in a card's corner: a letter, or else the rank's number."""
    return str(_words(language, "index").get(rank.key, rank.value))


@cache
def _words(language: str, table: str) -> dict[str, str]:
    words = texts(language, "cards")
    return {**words[table], **words.get(language.partition("-")[2], words)[table]}


class Card(NamedTuple):
    suit: Part
    rank: Part

    def __str__(self) -> str:
        return f"{self.suit.key}-{self.rank.key}"

    def __repr__(self) -> str:
        return str(self)

    def title(self, language: str) -> str:
        pattern: str = texts(language, "cards")["title"][self.suit.key]
        return pattern.format(suit=name(self.suit, language), rank=name(self.rank, language))


Cards = frozenset[Card]
Hands = Mapping[int, Cards]  # by seat


def highest_first(cards: Cards) -> list[Card]:
    return sorted(cards, key=lambda card: (-card.rank, card.suit))
