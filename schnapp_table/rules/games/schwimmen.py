"""Schwimmen, with a Skat pack: a hand is worth its best sum in one suit, and the lowest pays."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import ClassVar

from schnapp_table.rules.card_game import CardGame, Taste, Teller
from schnapp_table.rules.cards import Card, Cards, Hands, Part, name
from schnapp_table.rules.house_rules import HouseRules

THREE_OF_A_KIND, SCHNAUZ, FEUER = 30.5, 31, 32
_KINDS = {THREE_OF_A_KIND: "three-of-a-kind", SCHNAUZ: "schnauz", FEUER: "feuer"}


class Suit(Part):
    """From the top, where a house lets them break a tie."""

    KREUZ = 4
    PIK = 5
    HERZ = 6
    KARO = 7


class Rank(Part):
    _7 = 7
    _8 = 8
    _9 = 9
    _10 = 10
    BUBE = 11
    DAME = 12
    KOENIG = 13
    ASS = 14


@lru_cache(maxsize=32)  # the hands of one round
def _count(hand: Cards) -> tuple[float, Part]:
    """The points without Feuer, and what makes them: a suit, or the rank of all three."""
    if len(ranks := {card.rank for card in hand}) == 1:
        return THREE_OF_A_KIND, ranks.pop()
    sums = dict.fromkeys(sorted(card.suit for card in hand), 0)
    for suit, rank in hand:
        sums[suit] += 11 if rank is Rank.ASS else min(rank.value, 10)
    best = max(sums, key=sums.__getitem__)  # of equal sums, the higher suit's
    return sums[best], best


class Schwimmen(CardGame):
    usual = HouseRules(ante=0, first_lap_knock=False, game="schwimmen")
    own_rules: ClassVar = {
        "feuer": ("all-pay", "lowest-pays", "off"),
        "ties": ("all-pay", "by-suit"),
    }
    deck = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
    patterns = ("french", "german")
    examples: ClassVar[Mapping[str, str]] = {
        "feuer": "kreuz-ass herz-ass karo-ass",
        "schnauz": "herz-ass herz-koenig herz-10",
        "three-of-a-kind": "kreuz-8 pik-8 karo-8",
        "points": "pik-dame pik-9 karo-ass",
    }
    ending = ("feuer", "schnauz")
    taste = Taste(alike=2, keep=17.5, knock=24, gain=2)

    def points(self, hand: Cards) -> float:
        points, made_by = _count(hand)
        return FEUER if made_by is Rank.ASS and self.rules.feuer != "off" else points

    worth = points

    def kind(self, hand: Cards) -> str:
        return _KINDS.get(self.points(hand), "points")

    def wins_alone(self, cards: Cards) -> bool:
        return self.rules.feuer == "all-pay" and len(cards) == 3 and self.points(cards) == FEUER

    def worst(self, hands: Hands) -> tuple[int, ...]:
        """Those who have ended the round are safe, though Feuer stands above Schnauz."""
        ended_by = self.ended_by(hands)
        places = {s: self._place(hand) for s, hand in hands.items() if self.kind(hand) != ended_by}
        return tuple(seat for seat in sorted(places) if places[seat] == min(places.values()))

    def _place(self, hand: Cards) -> tuple[float, int]:
        made_by = _count(hand)[1]
        height = -made_by if isinstance(made_by, Suit) else made_by
        return self.points(hand), height if self.rules.ties == "by-suit" else 0

    def explain(self, hands: Hands, tell: Teller, all_pay: bool) -> Iterator[str]:
        if not (losers := self.worst(hands)):
            yield tell.say("why.all_schnauz")
            return
        for kind, key in ("feuer", "why.three_aces"), ("schnauz", "why.schnauz"):
            if seats := self.holders(hands, kind):
                yield tell.say(key, *seats)
        points, lowest = {seat: self.points(hands[seat]) for seat in hands}, hands[losers[0]]
        level = [hands[seat] for seat in hands if points[seat] == points[losers[0]]]
        tie = tell.number(points[losers[0]])
        if above := [hand for hand in level if self._place(hand) > self._place(lowest)]:
            low, high = (_count(hand)[1] for hand in (lowest, min(above, key=self._place)))
            low_name, high_name = name(low, tell.language), name(high, tell.language)
            yield tell.say("why.tie_broken", points=tie, low=low_name, high=high_name)
        elif len(level) > 1:
            yield tell.say("why.level", points=tie)
        elif (following := min(p for p in points.values() if p > points[losers[0]])) < SCHNAUZ:
            seats = [seat for seat in sorted(hands) if points[seat] == following]
            yield tell.say("why.next", *seats, points=tell.number(following))
