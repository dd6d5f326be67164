"""A verdict as the page shows it: the hands, the table's reasons, and the points of each duel."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from schnapp_table.companion.words import kind_name
from schnapp_table.datatypes.state import Player
from schnapp_table.present.explain import explain_verdict
from schnapp_table.present.texts import say, seat_label, usable_names
from schnapp_table.remote.wire import Message
from schnapp_table.rules.cards import Cards, highest_first, name
from schnapp_table.rules.hands import Kind, duels, kind_of, points
from schnapp_table.rules.verdict import Reason, Verdict


def show_verdict(verdict: Verdict, language: str, players: Iterable[Player] = ()) -> Message:
    """`players` have the stakes as they are now, which people may have corrected since."""
    names, now = usable_names(verdict.names), {player.person: player for player in players}
    headline, sentences = explain_verdict(verdict, language, names)

    def fate(seat: int) -> str | None:
        key = "fate.out" if seat in verdict.out else "fate.pays"
        return say(language, key) if seat in verdict.losers else None

    def standing(seat: int) -> Message:
        number = verdict.people[seat].number
        player = now.get(number) or Player(seat, verdict.stakes[seat], seat in verdict.out)
        return {"person": number, "stakes": player.stakes, "out": player.out}

    return {
        "round": verdict.round,
        "headline": headline,
        "sentences": sentences,
        "hands": [
            show_hand(seat, hand, names, language)
            | {"fate": fate(seat), "sank": seat in verdict.out}
            | standing(seat)
            for seat, hand in sorted(verdict.hands.items())
        ],
        "duels": [
            {"sides": [_side(verdict, *seats, names, language) for seats in (pair, pair[::-1])]}
            for pair in _deciding_pairs(verdict)
        ],
    }


def show_hand(seat: int, hand: Cards, names: Mapping[int, str], language: str) -> Message:
    return {
        "seat": seat,
        "label": seat_label(language, seat, names),
        "cards": list(map(str, highest_first(hand))),
        "kind": kind_name(kind_of(hand), language) if len(hand) == 3 else "",
    }


def _deciding_pairs(verdict: Verdict) -> list[tuple[int, int]]:
    """Each loser with each hand of the same kind. Ties between losers come first."""
    if verdict.reason not in (Reason.KNOCK, Reason.SCHNAPP):
        return []
    kinds = {seat: kind_of(hand) for seat, hand in verdict.hands.items() if len(hand) == 3}
    pairs = [
        (a, b)
        for a, b in combinations(sorted(kinds), 2)
        if kinds[a] == kinds[b] < Kind.SCHNAPP and {a, b} & set(verdict.losers)
    ]
    return sorted(pairs, key=lambda pair: not set(pair) <= set(verdict.losers))


def _side(
    verdict: Verdict, seat: int, other: int, names: Mapping[int, str], language: str
) -> Message:
    hands = verdict.hands[seat], verdict.hands[other]
    return {
        "label": seat_label(language, seat, names),
        "ranks": [
            {"name": name(mine, language), "number": int(mine), "wins": mine > theirs}
            for mine, theirs in duels(*hands)
        ],
        "points": points(*hands)[0],
    }
