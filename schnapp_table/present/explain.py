"""Who loses and why, as a person would say it: for the OLED, the voice, the pages and `judge`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from schnapp_table.present.texts import NAMELESS, Names, say, seat_names
from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Cards, Hands
from schnapp_table.rules.verdict import Reason, Verdict


class Explanation(NamedTuple):
    headline: str
    sentences: tuple[str, ...]


def explain_showdown(card_game: CardGame, hands: Hands, language: str) -> Explanation:
    """For hands outside a game, where nobody swims."""
    tell = _Teller(card_game, language, NAMELESS)
    headline = tell.headline(hands, card_game.losers(hands))
    return Explanation(headline, tuple(tell.of_showdown(hands, all_pay=True)))


def explain_verdict(
    verdict: Verdict, language: str, names: Names = NAMELESS, *, spoken: bool = False
) -> Explanation:
    """`spoken` gives a score as "2 to 1", where an engine would read out the colon."""
    tell = _Teller(verdict.card_game, language, names, spoken)
    hands = {} if verdict.reason is Reason.AGREED else verdict.hands
    headline = tell.headline(hands, verdict.losers, verdict.out)
    return Explanation(headline, tuple(tell.of_verdict(verdict)))


def hand_text(card_game: CardGame, cards: Cards, language: str) -> str:
    """As in "flush" or "19 points". Empty for a part of a hand."""
    if len(cards) != 3:
        return ""
    tell = _Teller(card_game, language, NAMELESS)
    points = tell.number(card_game.points(cards) or 0)
    return tell.say(f"kind.{card_game.kind(cards)}", points=points)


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
    dealt = verdict.reason is Reason.DEALER_SCHOEPFUNG
    return dealt and verdict.card_game.costs_the_dealer(verdict.pile)


@dataclass
class _Teller:
    card_game: CardGame
    language: str
    names: Names
    spoken: bool = False

    def say(self, key: str, /, *seats: int, **fields: object) -> str:
        return say(self.language, key, *seats, names=self.names, **fields)

    def seats(self, *seats: int) -> str:
        return seat_names(self.language, *seats, names=self.names)

    def number(self, points: float) -> str:
        key = "voice.half" if self.spoken else "word.half"
        return self.say(key, whole=int(points)) if points % 1 else str(points)

    def headline(self, hands: Hands, losers: Sequence[int], out: Sequence[int] = ()) -> str:
        """With the losers' points, if those are why they lose."""
        key, card_game = headline_key(losers, out), self.card_game
        hand = hands.get(min(losers, default=0), frozenset())
        is_compared = len(hand) == 3 and not any(map(card_game.wins_alone, hands.values()))
        if is_compared and (points := card_game.points(hand)):
            return self.say(f"{key}_with", *losers, points=self.number(points))
        return self.say(key, *losers)

    def of_verdict(self, verdict: Verdict) -> Iterator[str]:
        if verdict.spared:
            yield self.say("why.spared")
        if verdict.reason is Reason.AGREED:
            yield self.say("why.agreed")
            return
        known = {seat: hand for seat, hand in verdict.hands.items() if len(hand) == 3}
        if verdict.reason is Reason.DEALER_SCHOEPFUNG:
            yield self.say("why.dealer_pile" if pile_is_schoepfung(verdict) else "why.dealer_hand")
        elif len(known) > 1 and known.keys() >= {*verdict.hands, *verdict.losers}:
            all_pay = not verdict.spared and not set(verdict.losers) & set(verdict.out)
            yield from self.of_showdown(known, all_pay)
        else:  # some hands were not needed and not seen, so no comparison with them may be claimed
            yield from self._of_the_end(known)
        if verdict.swapped_three is not None:
            yield self.say("why.swapped_three", verdict.swapped_three)

    def of_showdown(self, hands: Hands, all_pay: bool) -> Iterator[str]:
        if any(map(self.card_game.wins_alone, hands.values())):
            return self._of_the_end(hands)
        return self.card_game.explain(hands, self, all_pay)

    def _of_the_end(self, hands: Hands) -> Iterator[str]:
        if kind := self.card_game.ended_by(hands):
            yield self.say(f"why.{kind}", *self.card_game.holders(hands, kind))
