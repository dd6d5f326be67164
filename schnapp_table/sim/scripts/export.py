"""A finished round as a table script, which is played once to prove that it gives the verdict."""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import combinations

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.errors import InputError
from schnapp_table.present.json_events import verdict_json
from schnapp_table.rules.cards import Card, highest_first
from schnapp_table.rules.verdict import Reason, Verdict
from schnapp_table.sim.actions import Action, Button, Put, Send
from schnapp_table.sim.scripts.language import line, parse
from schnapp_table.sim.scripts.recording import Replay, replay_of
from schnapp_table.sim.table import play
from schnapp_table.store.history import Round

_DEAL = 4.0  # when the round begins in the script
_Timed = list[tuple[float, Action]]


def export_script(game: int, played: Round, recording: str) -> str:
    """Of a new game among the round's players. It gives the same reason, hands and losers."""
    verdict = played.verdict
    losers = ", ".join(f"seat {seat}" for seat in verdict.losers) or "nobody"
    title = (
        f"# Game {game}, round {verdict.round}, from schnapp-table {version('schnapp-table')}.\n"
        f"# Ended by: {verdict.reason}. Lost by: {losers}.\n"
    )
    for how, dealer, replay in _tellings(played, replay_of(recording)):
        if _gives(script := f"{title}# {how}\n{_script(played, dealer, replay)}", verdict):
            return script
    raise InputError(f"game {game}, round {verdict.round}: no script gives its verdict again")


def _tellings(played: Round, recorded: Replay) -> Iterator[tuple[str, int, Replay]]:
    verdict, is_schoepfung = played.verdict, played.verdict.card_game.costs_the_dealer
    dealer, why = verdict.dealer, "is gone, or may hold cards of another round"
    if recorded.actions:
        # If the dealer's press began the deal, it came just before the recording.
        for press in ([], _press(dealer, -0.1)):
            replay = recorded._replace(actions=[*press, *recorded.actions])
            yield "As the readers and buttons recorded it.", dealer, replay
        why = "does not replay to this verdict"
    if verdict.reason is not Reason.DEALER_SCHOEPFUNG:
        # A Schöpfung in the dealer's hand, with no move before it, would count as dealt.
        dealer = next(s for s in (dealer, *verdict.hands) if not is_schoepfung(verdict.hands[s]))
    pile = _any_pile(verdict)
    actions: _Timed = [(0.0, Put(card, (slot,))) for card, slot in zip(pile, CENTRE, strict=True)]
    actions.append((3.0, Send(c.ScoreNow())))
    for seat, hand in verdict.hands.items():
        if hand.isdisjoint(pile):
            actions += [(4.0, Put(card, (f"seat{seat}",))) for card in highest_first(hand)]
    yield f"Only the final hands: the recording {why}.", dealer, Replay(actions, 0, [])


def _any_pile(verdict: Verdict) -> list[Card]:
    """The round's own, as far as the verdict tells of it and it changes nothing."""
    deck, is_schoepfung = verdict.card_game.deck, verdict.card_game.costs_the_dealer
    cards = dict.fromkeys([*highest_first(verdict.pile), *deck])
    is_dealt = verdict.reason is Reason.DEALER_SCHOEPFUNG
    if is_dealt and not is_schoepfung(verdict.hands[verdict.dealer]):
        return next([*pile] for pile in combinations(cards, 3) if is_schoepfung(frozenset(pile)))
    held = frozenset[Card]().union(*verdict.hands.values())
    is_harmless = not is_schoepfung(verdict.pile)
    return [card for card in (cards if is_harmless else deck) if card not in held][:3]


def _press(seat: int, time: float) -> _Timed:
    return [(time, Button(seat, down=True)), (time + 0.1, Button(seat, down=False))]


def _script(played: Round, dealer: int, replay: Replay) -> str:
    verdict, rules = played.verdict, played.ended.rules
    # Only if everybody swims do the stakes bear on who loses.
    ante = rules.stakes if verdict.spared else min(rules.ante, rules.stakes - 1)
    lines = [
        f"seats {max(replay.seats, *verdict.stakes)}",  # cards may lie where nobody plays
        f"stakes {rules.stakes}",
        f"ante {ante}",
        f"first-lap-knock {'yes' if rules.first_lap_knock else 'no'}",
        *(f"{rule} {getattr(rules, rule)}" for rule in ("game", *verdict.card_game.own_rules)),
        *replay.header,
        "\n# The players join, and the dealer starts the game.",
        *(line(1.0, Send(c.Join(seat))) for seat in verdict.hands),
        line(1.5, Send(c.Start(dealer))),
        "\n# The round.",
    ]
    timed = sorted(replay.actions, key=lambda timed: timed[0])
    lines += [line(_DEAL + time, action) for time, action in timed]
    if verdict.reason is Reason.AGREED:
        late = _DEAL + timed[-1][0] + 20  # after any verdict that the table gives by itself
        losers = tuple(verdict.hands) if verdict.spared else verdict.losers
        lines += ["\n# The players say who pays.", line(late, Send(c.SayWhoPays(losers)))]
    return "\n".join([*lines, ""])


def _gives(script: str, verdict: Verdict) -> bool:
    events = play(parse(script, "the retold round"), fast=True)
    told = [e for e in events if e["event"] == "verdict" or e.get("what") == "verdict"]
    if not told or told[-1].get("round") != 1:
        return False
    last, wanted = told[-1], verdict_json(verdict)
    # Where a hand is missing or decides nothing, the script need not bring the same ones to light.
    is_whole = all(len(hand) == 3 for hand in verdict.hands.values())
    is_whole &= verdict.reason is not Reason.DEALER_SCHOEPFUNG
    return all(last[key] == wanted[key] for key in ("reason", "losers", *["hands"] * is_whole))
