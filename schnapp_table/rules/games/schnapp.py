"""Schnapp: a better kind of hand wins, and hands of one kind are compared card by card."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import ClassVar

from schnapp_table.rules.card_game import CardGame, Taste, Teller
from schnapp_table.rules.cards import Card, Cards, Hands, Part, highest_first, name
from schnapp_table.rules.house_rules import HouseRules

Beaten = dict[int, list[int]]  # the seats that each seat beats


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
DECK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)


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
    high, middle, low = (card.rank for card in highest_first(hand))
    suits = len({card.suit for card in hand})
    if high == low:
        return Kind.SCHOEPFUNG if high is Rank.ELEMENT else Kind.ARMY
    if suits == 1:
        schnapp = high is Rank.ELEMENT and {middle, low} <= SPIRITS
        return Kind.SCHNAPP if schnapp else Kind.FLUSH
    return Kind.PAIR if suits == 2 else Kind.NOTHING


class Schnapp(CardGame):
    usual = HouseRules()
    own_rules: ClassVar = {"pairs": ("three-cards", "two-cards")}
    deck = DECK
    examples: ClassVar[Mapping[str, str]] = {
        "schoepfung": "feuer-element wasser-element luft-element",
        "schnapp": "erde-element erde-gnom erde-fee",
        "army": "feuer-maus erde-maus luft-maus",
        "flush": "wasser-pulp wasser-habicht wasser-made",
        "pair": "feuer-kobold feuer-fuchs luft-wiesel",
        "nothing": "feuer-fee wasser-schlange erde-made",
    }
    ending = ("schoepfung", "schnapp")
    # An unseen packet is about as good as a low pair. A flush that can gain three ranks waits.
    taste = Taste(alike=0.15, keep=Kind.PAIR + 0.3, knock=Kind.FLUSH, gain=0.06)

    def kind(self, hand: Cards) -> str:
        return str(kind_of(hand))

    def worth(self, hand: Cards) -> float:
        return kind_of(hand) + sum(card.rank for card in self._compared(hand)) / 34

    def wins_alone(self, cards: Cards) -> bool:
        return len(cards) == 3 and kind_of(cards) is Kind.SCHOEPFUNG

    costs_the_dealer = wins_alone

    def duels(self, hand: Cards, other: Cards) -> list[tuple[Part, Part]]:
        """Highest against highest, and so on down."""
        if kind_of(hand) != kind_of(other) or self.ends_round(hand):
            return []
        pairs = zip(self._compared(hand), self._compared(other), strict=True)
        return [(mine.rank, theirs.rank) for mine, theirs in pairs]

    def _compared(self, hand: Cards) -> list[Card]:
        cards, suits = highest_first(hand), [card.suit for card in hand]
        if kind_of(hand) is Kind.PAIR and self.rules.pairs == "two-cards":
            return [card for card in cards if suits.count(card.suit) == 2]
        return cards

    def score(self, hand: Cards, other: Cards) -> tuple[int, int]:
        ranks = self.duels(hand, other)
        return sum(a > b for a, b in ranks), sum(b > a for a, b in ranks)

    def beats(self, hand: Cards, other: Cards) -> bool:
        """Not the poker order, and not transitive: three hands can beat each other in a circle."""
        mine, theirs = self.score(hand, other)
        return (kind_of(hand), mine) > (kind_of(other), theirs)

    def worst(self, hands: Hands) -> tuple[int, ...]:
        seats = sorted(hands.keys() - self.holders(hands, "schnapp"))
        below = {a: {b for b in seats if self.beats(hands[a], hands[b])} for a in seats}
        for via in seats:
            for seat in seats:
                if via in below[seat]:
                    below[seat] |= below[via]
        # A hand loses if every hand below it, however far down, is also above it.
        return tuple(seat for seat in seats if all(seat in below[other] for other in below[seat]))

    # The reasons

    def explain(self, hands: Hands, tell: Teller, all_pay: bool) -> Iterator[str]:
        safe = self.holders(hands, "schnapp")
        if len(safe) == len(hands):
            yield tell.say("why.all_schnapp")
            return
        if safe:
            yield tell.say("why.schnapp", *safe)
        lowest = self.holders(hands, str(min(map(kind_of, hands.values()))))
        kind = _lowest_kind(hands, tell)
        others = {seat: hand for seat, hand in hands.items() if seat not in lowest}
        if len(lowest) > 1:
            yield from self._by_points({seat: hands[seat] for seat in lowest}, tell, all_pay)
        elif len(safe) == len(others):
            yield tell.say("why.left_over", *lowest, kind=kind)
        else:
            key, better = (
                "why.lower" if len(others) == 1 else "why.lowest",
                _lowest_kind(others, tell),
            )
            yield tell.say(key, *lowest, kind=kind, other=tell.seats(*others), better=better)

    def _by_points(self, hands: Hands, tell: Teller, all_pay: bool) -> Iterator[str]:
        """Among two or more hands of the lowest kind."""
        losers = self.worst(hands)
        beaten = {a: [b for b in hands if self.beats(hands[a], hands[b])] for a in hands}
        last = [seat for seat in losers if not beaten[seat]]
        if len(hands) == 2:
            yield tell.say("why.same_kind", *hands, kind=_lowest_kind(hands, tell))
        elif last:
            yield tell.say("why.beat_nobody", *last, kind=_lowest_kind(hands, tell))
        if len(self._compared(hands[losers[0]])) == 2:
            yield tell.say("why.two_cards")

        if len(last) == 1:
            (loser,) = last
            rival = max(sorted(hands.keys() - last), key=lambda seat: loser in beaten[seat])
            key = "why.win" if loser in beaten[rival] else "why.tie_with"
            yield tell.say(key, rival, **self._duel(hands[rival], hands[loser], tell))
        elif len(last) == 2:
            key = "why.both_pay" if all_pay and len(losers) == 2 else "why.tie"
            yield tell.say(key, **self._duel(hands[last[0]], hands[last[1]], tell))
        elif last:
            yield tell.say("why.all_tie")

        circling = [seat for seat in losers if beaten[seat]]
        while circling:
            tour = _tour(beaten, circling[0])
            steps = dict.fromkeys(pairwise(tell.names.get(seat, seat) for seat in tour))
            wins = ", ".join(tell.say("why.beats", winner=a, loser=b) for a, b in steps)
            yield tell.say("why.circle", *sorted(set(tour)), wins=wins)
            circling = [seat for seat in circling if seat not in tour]

    def _duel(self, hand: Cards, other: Cards, tell: Teller) -> dict[str, str]:
        """The points of two hands, rank by rank. `hand` has at least as many as `other`."""
        mine, theirs = self.score(hand, other)
        pairs = [(a, b) for a, b in self.duels(hand, other) if a != b]
        if mine > theirs > 0:
            won, lost = [(a, b) for a, b in pairs if a > b], [(a, b) for a, b in pairs if a < b]
            told = tell.say("why.but", won=_wins(won, tell), lost=_wins(lost, tell))
        else:
            told = _wins(pairs, tell) or tell.say("why.same_ranks")
        in_words = tell.say("voice.score", mine=mine, theirs=theirs)
        return {"duels": told, "score": in_words if tell.spoken else f"{mine}:{theirs}"}


def _lowest_kind(hands: Hands, tell: Teller) -> str:
    return tell.say(f"a_kind.{min(map(kind_of, hands.values()))}")


def _wins(pairs: Sequence[tuple[Part, Part]], tell: Teller) -> str:
    return ", ".join(
        tell.say(
            "why.eats" if high <= Rank.FUCHS else "why.beats",
            winner=name(high, tell.language),
            loser=name(low, tell.language),
        )
        for low, high in map(sorted, pairs)
    )


def _tour(beaten: Beaten, start: int) -> list[int]:
    """A way from winner to loser through every seat of a circle, and back to the start."""
    tour = [start]
    while way := _way(beaten, tour[-1], beaten.keys() - tour):
        tour += way
    return tour + _way(beaten, tour[-1], {start})


def _way(beaten: Beaten, start: int, goals: set[int]) -> list[int]:
    """The shortest way to any of the goals, without its start. Empty if there is none."""
    ways, seen = deque([[start]]), {start}
    while ways:
        way = ways.popleft()
        if way[-1] in goals:
            return way[1:]
        ways += [[*way, seat] for seat in beaten[way[-1]] if seat not in seen]
        seen.update(beaten[way[-1]])
    return []
