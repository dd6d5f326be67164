"""Events as `simulate --json` prints them. The log of `run` is worded from the same records."""

from collections.abc import Callable, Sequence

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.state import PublicState
from schnapp_table.present.texts import hint_text, usable_names
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.verdict import Verdict

JsonEvent = dict[str, object]


class JsonPresenter:
    def __init__(self, report: Callable[[JsonEvent], None]) -> None:
        self._report = report

    def publish(self, now: float, state: PublicState, events: Sequence[e.Event]) -> None:
        for event in events:
            if record := as_json(event, state):
                self._report({"t": round(now, 3), **record})


def as_json(event: e.Event, state: PublicState) -> JsonEvent | None:
    match event:
        case e.Turn(seat):
            return {"event": "turn", "seat": seat}
        case e.Swapped(seat, gave, took):
            return {"event": "swap", "seat": seat, "gave": _names(gave), "took": _names(took)}
        case e.Pushed(seat, inferred):
            return {"event": "push", "seat": seat, "inferred": inferred}
        case e.Knocked(seat):
            return {"event": "knock", "seat": seat}
        case e.PileReplaced(cards):
            return {"event": "new-pile", "cards": _names(cards)}
        case e.ShowAsked(seats):
            return {"event": "show", "seats": list(seats)}
        case e.Hinted(about) | e.TroubleBegan(about):
            text = hint_text(about, state.dialect, usable_names(state.names))
            return {"event": "hint", "text": text}
        case e.TakenBack(what):
            return {"event": "undo", "what": what.value}
        case e.RoundEnded(verdict):
            return verdict_json(verdict)
        case e.Won(seat, pot):
            return {"event": "winner", "seat": seat, "pot": pot}
    return None


def verdict_json(verdict: Verdict) -> JsonEvent:
    count = verdict.card_game.points
    points = {str(seat): count(hand) for seat, hand in verdict.hands.items() if len(hand) == 3}
    return {
        "event": "verdict",
        "round": verdict.round,
        "reason": verdict.reason.value,
        "hands": {str(seat): _names(hand) for seat, hand in verdict.hands.items()},
        **({"points": points} if any(points.values()) else {}),
        "losers": list(verdict.losers),
        "stakes": {str(seat): left for seat, left in verdict.stakes.items()},
        "out": list(verdict.out),
        "pot": verdict.pot,
    }


def _names(cards: Cards) -> list[str]:
    return sorted(map(str, cards))
