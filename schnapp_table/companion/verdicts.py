"""A verdict as the page shows it: the hands, the table's reasons, and the points of each duel."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from schnapp_table.companion.words import capital
from schnapp_table.datatypes.state import Player
from schnapp_table.present.explain import explain_verdict, hand_text
from schnapp_table.present.texts import say, seat_label, usable_names
from schnapp_table.remote.wire import Message
from schnapp_table.rules.cards import Cards, highest_first, name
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
            show_hand(verdict, seat, hand, names, language)
            | {"fate": fate(seat), "sank": seat in verdict.out}
            | standing(seat)
            for seat, hand in sorted(verdict.hands.items())
        ],
        "duels": [
            {"sides": [_side(verdict, *seats, names, language) for seats in (pair, pair[::-1])]}
            for pair in _deciding_pairs(verdict)
        ],
    }


def show_hand(
    verdict: Verdict, seat: int, hand: Cards, names: Mapping[int, str], language: str
) -> Message:
    return {
        "seat": seat,
        "label": seat_label(language, seat, names),
        "cards": list(map(str, highest_first(hand))),
        "kind": capital(hand_text(verdict.card_game, hand, language)),
    }


def _deciding_pairs(verdict: Verdict) -> list[tuple[int, int]]:
    """Each loser with each hand that theirs meets card by card. Ties between losers come first."""
    if verdict.reason not in (Reason.KNOCK, Reason.SCHNAPP):
        return []
    hands = {seat: hand for seat, hand in verdict.hands.items() if len(hand) == 3}
    pairs = [
        (a, b)
        for a, b in combinations(sorted(hands), 2)
        if verdict.card_game.duels(hands[a], hands[b]) and {a, b} & set(verdict.losers)
    ]
    return sorted(pairs, key=lambda pair: not set(pair) <= set(verdict.losers))


def _side(
    verdict: Verdict, seat: int, other: int, names: Mapping[int, str], language: str
) -> Message:
    duels = verdict.card_game.duels(verdict.hands[seat], verdict.hands[other])
    return {
        "label": seat_label(language, seat, names),
        "ranks": [
            {"name": name(mine, language), "number": int(mine), "wins": mine > theirs}
            for mine, theirs in duels
        ],
        "points": sum(mine > theirs for mine, theirs in duels),
    }
