"""Who loses and why, as a person would say it: for the OLED, the voice, the pages and `judge`."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from schnapp_table.present.texts import NAMELESS, Names, say, seat_names
from schnapp_table.rules.cards import Rank, name
from schnapp_table.rules.hands import Kind, beats, duels, kind_of, points
from schnapp_table.rules.showdown import Hands, holders, worst_hands
from schnapp_table.rules.verdict import Reason, Verdict

Beaten = dict[int, list[int]]  # the seats that each seat beats


class Explanation(NamedTuple):
    headline: str
    sentences: tuple[str, ...]


def explain_showdown(hands: Hands, language: str) -> Explanation:
    """For hands outside a game, where nobody swims."""
    losers = worst_hands(hands)
    sentences = _Reasons(language, NAMELESS).of_showdown(hands, all_pay=True)
    return Explanation(say(language, headline_key(losers), *losers), tuple(sentences))


def explain_verdict(
    verdict: Verdict, language: str, names: Names = NAMELESS, *, spoken: bool = False
) -> Explanation:
    """`spoken` gives a score as "2 to 1", where an engine would read out the colon."""
    key = headline_key(verdict.losers, verdict.out)
    headline = say(language, key, *verdict.losers, names=names)
    return Explanation(headline, tuple(_Reasons(language, names, spoken).of_verdict(verdict)))


def headline_key(losers: Sequence[int], out: Sequence[int] = ()) -> str:
    if not losers:
        return "headline.nobody"
    sunk = [seat in out for seat in losers]
    return "headline.out" if all(sunk) else "headline.lose" if any(sunk) else "headline.pay"


def now_swimming(verdict: Verdict) -> list[int]:
    """The losers who have paid their last stake."""
    return [seat for seat in verdict.losers if not (verdict.stakes[seat] or seat in verdict.out)]


def pile_is_schoepfung(verdict: Verdict) -> bool:
    """The dealer's hand may be only partly read, so it is the pile that tells which packet lost."""
    dealt = verdict.reason is Reason.DEALER_SCHOEPFUNG and len(verdict.pile) == 3
    return dealt and kind_of(verdict.pile) is Kind.SCHOEPFUNG


@dataclass(frozen=True)
class _Reasons:
    language: str
    names: Names
    spoken: bool = False

    def of_verdict(self, verdict: Verdict) -> Iterator[str]:
        if verdict.spared:
            yield self._why("spared")
        if verdict.reason is Reason.AGREED:
            yield self._why("agreed")
            return
        known = {seat: hand for seat, hand in verdict.hands.items() if len(hand) == 3}
        if verdict.reason is Reason.DEALER_SCHOEPFUNG:
            yield self._why("dealer_pile" if pile_is_schoepfung(verdict) else "dealer_hand")
        elif len(known) > 1 and known.keys() >= {*verdict.hands, *verdict.losers}:
            all_pay = not verdict.spared and not set(verdict.losers) & set(verdict.out)
            yield from self.of_showdown(known, all_pay)
        # Some hands were not needed and not seen, so no comparison with them may be claimed.
        elif creator := holders(known, Kind.SCHOEPFUNG):
            yield self._why("schoepfung", *creator)
        elif safe := holders(known, Kind.SCHNAPP):
            yield self._why("schnapp", *safe)
        if verdict.swapped_three is not None:
            yield self._why("swapped_three", verdict.swapped_three)

    def of_showdown(self, hands: Hands, all_pay: bool) -> Iterator[str]:
        if creator := holders(hands, Kind.SCHOEPFUNG):
            yield self._why("schoepfung", *creator)
            return
        safe = holders(hands, Kind.SCHNAPP)
        if len(safe) == len(hands):
            yield self._why("all_schnapp")
            return
        if safe:
            yield self._why("schnapp", *safe)
        lowest = holders(hands, min(map(kind_of, hands.values())))
        if len(lowest) > 1:
            yield from self._by_points({seat: hands[seat] for seat in lowest}, all_pay)
        elif len(safe) == len(hands) - 1:
            yield self._why("left_over", *lowest, kind=self._lowest_kind(hands))
        else:
            yield self._by_kind(hands, lowest[0])

    def _why(self, key: str, /, *seats: int, **fields: object) -> str:
        return say(self.language, f"why.{key}", *seats, names=self.names, **fields)

    def _lowest_kind(self, hands: Hands) -> str:
        return say(self.language, f"a_kind.{min(map(kind_of, hands.values()))}")

    def _by_kind(self, hands: Hands, loser: int) -> str:
        others = {seat: hand for seat, hand in hands.items() if seat != loser}
        return self._why(
            "lower" if len(others) == 1 else "lowest",
            loser,
            kind=self._lowest_kind(hands),
            other=seat_names(self.language, *others, names=self.names),
            better=self._lowest_kind(others),
        )

    def _by_points(self, hands: Hands, all_pay: bool) -> Iterator[str]:
        """Among two or more hands of the lowest kind."""
        losers = worst_hands(hands)
        beaten = {a: [b for b in hands if beats(hands[a], hands[b])] for a in hands}
        last = [seat for seat in losers if not beaten[seat]]
        if len(hands) == 2:
            yield self._why("same_kind", *hands, kind=self._lowest_kind(hands))
        elif last:
            yield self._why("beat_nobody", *last, kind=self._lowest_kind(hands))

        if len(last) == 1:
            (loser,) = last
            rival = max(sorted(hands.keys() - last), key=lambda seat: loser in beaten[seat])
            key = "win" if loser in beaten[rival] else "tie_with"
            yield self._why(key, rival, **self._duel(hands, rival, loser))
        elif len(last) == 2:
            key = "both_pay" if all_pay and len(losers) == 2 else "tie"
            yield self._why(key, **self._duel(hands, last[0], last[1]))
        elif last:
            yield self._why("all_tie")

        circling = [seat for seat in losers if beaten[seat]]
        while circling:
            tour = _tour(beaten, circling[0])
            steps = dict.fromkeys(pairwise(self.names.get(seat, seat) for seat in tour))
            wins = ", ".join(self._why("beats", winner=a, loser=b) for a, b in steps)
            yield self._why("circle", *sorted(set(tour)), wins=wins)
            circling = [seat for seat in circling if seat not in tour]

    def _duel(self, hands: Hands, seat: int, other: int) -> dict[str, str]:
        """The points of two hands, rank by rank. `seat` has at least as many as `other`."""
        mine, theirs = points(hands[seat], hands[other])
        pairs = [(a, b) for a, b in duels(hands[seat], hands[other]) if a != b]
        if mine > theirs > 0:
            won, lost = [(a, b) for a, b in pairs if a > b], [(a, b) for a, b in pairs if a < b]
            told = self._why("but", won=self._wins(won), lost=self._wins(lost))
        else:
            told = self._wins(pairs) or self._why("same_ranks")
        in_words = say(self.language, "voice.score", mine=mine, theirs=theirs)
        return {"duels": told, "score": in_words if self.spoken else f"{mine}:{theirs}"}

    def _wins(self, pairs: Sequence[tuple[Rank, Rank]]) -> str:
        return ", ".join(
            self._why(
                "eats" if high <= Rank.FUCHS else "beats",
                winner=name(high, self.language),
                loser=name(low, self.language),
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
