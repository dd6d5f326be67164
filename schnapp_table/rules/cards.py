"""A card of any deck, and its names."""

import unicodedata
from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from schnapp_table.errors import InputError, nearest
from schnapp_table.languages import LANGUAGES, texts


class Part(IntEnum):
    """A suit or a rank. Each game lists its own, and numbers its suits apart from all others."""

    @property
    def key(self) -> str:
        """In JSON, scripts and languages/."""
        return self.name.lower().lstrip("_")


class Suit(Part):
    """The suits are equal; the numbers only give lists an order."""

    FEUER = 0
    WASSER = 1
    ERDE = 2
    LUFT = 3


class Rank(Part):
    MADE = 1
    MAUS = 2
    SCHLANGE = 3
    WIESEL = 4
    HABICHT = 5
    FUCHS = 6
    KOBOLD = 7
    FEE = 8
    GNOM = 9
    PULP = 10
    ELEMENT = 11


SPIRITS = frozenset({Rank.KOBOLD, Rank.FEE, Rank.GNOM, Rank.PULP})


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

DECK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)


@cache
def _by_name() -> dict[str, Card]:
    return {
        spelling.lower().replace(" ", "-"): card
        for card in DECK
        for first in LANGUAGES
        for second in LANGUAGES
        for spelling in (f"{name(card.suit, first)}-{name(card.rank, second)}", card.title(first))
    }


def parse_card(text: str) -> Card:
    """Reads `feuer-kobold`, in any letter case and in any language."""
    key = unicodedata.normalize("NFKC", text).strip().lower()
    if key in _by_name():
        return _by_name()[key]
    near = nearest(key, _by_name())
    advice = f"did you mean {near}?" if near else "write SUIT-RANK, such as feuer-kobold"
    raise InputError(f"{text[:40]!r} is not a card; {advice}")


def highest_first(cards: Cards) -> list[Card]:
    return sorted(cards, key=lambda card: (-card.rank, card.suit))
