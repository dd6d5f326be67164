"""What a hand is worth, and which of two is better."""

from enum import IntEnum
from functools import lru_cache

from schnapp_table.rules.cards import SPIRITS, Cards, Rank, highest_first


class Kind(IntEnum):
    NOTHING = 0
    PAIR = 1
    FLUSH = 2
    ARMY = 3
    SCHNAPP = 4
    SCHOEPFUNG = 5

    def __str__(self) -> str:
        return self.name.lower()


@lru_cache(maxsize=32)  # the hands of one round; more would only fill up over an evening
def kind_of(hand: Cards) -> Kind:
    """The kind of a hand of three cards."""
    high, middle, low = (card.rank for card in highest_first(hand))
    suits = len({card.suit for card in hand})
    if high == low:
        return Kind.SCHOEPFUNG if high is Rank.ELEMENT else Kind.ARMY
    if suits == 1:
        schnapp = high is Rank.ELEMENT and {middle, low} <= SPIRITS
        return Kind.SCHNAPP if schnapp else Kind.FLUSH
    return Kind.PAIR if suits == 2 else Kind.NOTHING


def duels(hand: Cards, other: Cards) -> list[tuple[Rank, Rank]]:
    """Highest against highest, middle against middle, lowest against lowest."""
    pairs = zip(highest_first(hand), highest_first(other), strict=True)
    return [(mine.rank, theirs.rank) for mine, theirs in pairs]


def points(hand: Cards, other: Cards) -> tuple[int, int]:
    ranks = duels(hand, other)
    return sum(a > b for a, b in ranks), sum(b > a for a, b in ranks)


def beats(hand: Cards, other: Cards) -> bool:
    """Not the poker order, and not transitive: three hands can beat each other in a circle."""
    if kind_of(hand) != kind_of(other):
        return kind_of(hand) > kind_of(other)
    mine, theirs = points(hand, other)
    return mine > theirs


def ends_round(cards: Cards) -> bool:
    return len(cards) == 3 and kind_of(cards) >= Kind.SCHNAPP


def is_schoepfung(cards: Cards) -> bool:
    return len(cards) == 3 and kind_of(cards) is Kind.SCHOEPFUNG
