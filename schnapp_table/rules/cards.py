"""The 44 cards, and their names."""

import unicodedata
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from schnapp_table.errors import InputError, nearest
from schnapp_table.languages import LANGUAGES, texts


class Suit(IntEnum):
    """The suits are equal; the numbers only give lists an order."""

    FEUER = 0
    WASSER = 1
    ERDE = 2
    LUFT = 3


class Rank(IntEnum):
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


def name(part: Suit | Rank, language: str) -> str:
    """A suit's or a rank's name as it is printed on the cards: "Fox" or "Fuchs"."""
    return str(texts(language, "cards")["name"][part.name.lower()])


class Card(NamedTuple):
    suit: Suit
    rank: Rank

    def __str__(self) -> str:
        return f"{self.suit.name}-{self.rank.name}".lower()

    def __repr__(self) -> str:
        return str(self)

    def title(self, language: str) -> str:
        pattern: str = texts(language, "cards")["title"][self.suit.name.lower()]
        return pattern.format(rank=name(self.rank, language))


Cards = frozenset[Card]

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
