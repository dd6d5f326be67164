"""The players' own books: who loses and what it costs, worked out without the table's rules."""

from dataclasses import dataclass, field
from itertools import combinations

from schnapp_table.rules.games.schnapp import Rank
from tests.rules import second_reading

NOTHING, PAIR, FLUSH, ARMY, SCHNAPP, SCHOEPFUNG = range(6)
SPIRITS = (Rank.KOBOLD, Rank.FEE, Rank.GNOM, Rank.PULP)


def kind(hand):
    low, middle, high = sorted(card.rank for card in hand)
    suits = len({card.suit for card in hand})
    if low == high:
        return SCHOEPFUNG if high == Rank.ELEMENT else ARMY
    if suits == 1 and high == Rank.ELEMENT and low in SPIRITS and middle in SPIRITS:
        return SCHNAPP
    return {1: FLUSH, 2: PAIR, 3: NOTHING}[suits]


class SchnappRules:
    needs_all_hands = ("knock", "schnapp")

    def __init__(self, pairs="three-cards"):
        self._pairs = pairs

    def ends_round(self, hand):
        return kind(hand) >= SCHNAPP

    def costs_the_dealer(self, packet):
        return kind(packet) == SCHOEPFUNG

    def beats(self, one, other):
        if kind(one) != kind(other):
            return kind(one) > kind(other)
        if kind(one) == PAIR and self._pairs == "two-cards":
            one, other = (
                next(two for two in combinations(hand, 2) if two[0].suit == two[1].suit)
                for hand in (one, other)
            )
        ours, theirs = (sorted(card.rank for card in hand) for hand in (one, other))
        return sum((a > b) - (a < b) for a, b in zip(ours, theirs, strict=True)) > 0

    def worst(self, hands):
        """A seat loses if every seat that it beats, directly or through others, beats it so."""
        below = {seat: {s for s in hands if self.beats(hands[seat], hands[s])} for seat in hands}
        for through in hands:
            for seat in hands:
                if through in below[seat]:
                    below[seat] |= below[through]
        return sorted(seat for seat in hands if all(seat in below[other] for other in below[seat]))

    def outcome(self, hands, dealer, pile_as_dealt=None):
        """The reason and the losers. `pile_as_dealt` is given if nobody has moved."""
        if pile_as_dealt and SCHOEPFUNG in (kind(hands[dealer]), kind(pile_as_dealt)):
            return "dealer-schoepfung", [dealer]
        others = {seat: hand for seat, hand in hands.items() if not self.ends_round(hand)}
        for seat, hand in hands.items():
            if kind(hand) == SCHOEPFUNG:
                return "schoepfung", sorted(hands.keys() - {seat})
        return "knock" if len(others) == len(hands) else "schnapp", self.worst(others)


class SchwimmenRules:
    def __init__(self, feuer, ties):
        self._feuer, self._ties = feuer, ties
        self.needs_all_hands = ("knock", "schnauz", *["feuer"] * (feuer != "all-pay"))

    def ends_round(self, hand):
        return second_reading.valued(list(map(str, hand)), self._feuer)[1] >= 31

    def costs_the_dealer(self, packet):
        return False

    def outcome(self, hands, dealer, pile_as_dealt=None):
        names = {seat: list(map(str, hand)) for seat, hand in hands.items()}
        return second_reading.showdown(names, self._feuer, self._ties)


def rules_of(house):
    return (
        SchnappRules(house.pairs)
        if house.game == "schnapp"
        else SchwimmenRules(house.feuer, house.ties)
    )


@dataclass
class Books:
    stakes: dict  # by seat
    pot: int
    dealer: int
    out: set = field(default_factory=set)

    @property
    def still_in(self):
        return sorted(self.stakes.keys() - self.out)

    def settle(self, losers):
        """Returns those who really lose: nobody, if all would go out at once."""
        if all(seat in losers and not self.stakes[seat] for seat in self.still_in):
            losers = []
        for seat in losers:
            if self.stakes[seat]:
                self.stakes[seat] -= 1
                self.pot += 1
            else:
                self.out.add(seat)
        self.dealer = left_of(self.dealer, self.still_in)
        return losers


def left_of(seat, seats):
    return min(seats, key=lambda other: (other <= seat, other))
