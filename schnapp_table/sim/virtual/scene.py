"""All that a page is told. A face that the people at the screen cannot see is not in it."""

from base64 import b64encode

from schnapp_table.display.explain import explain_verdict
from schnapp_table.display.texts import say
from schnapp_table.referee.view import (
    DealScreen,
    GatherScreen,
    LobbyScreen,
    PlayScreen,
    WinnerScreen,
)
from schnapp_table.rules.cards import Card, highest_first
from schnapp_table.rules.game import Verdict
from schnapp_table.rules.hands import kind_of
from schnapp_table.sim.players.layout import STOCK
from schnapp_table.sim.virtual.evening import NOISE_LEVELS, Evening
from schnapp_table.sim.virtual.guide import RULES

Scene = dict[str, object]


def scene(evening: Evening) -> Scene:
    """Each key is sent to a page only when its value has changed."""
    table, world, guide = evening.table, evening.world, evening.guide
    advice = guide.advice()
    return {
        "seats": [_seat(evening, seat) for seat in evening.seats],
        "cards": _cards(evening),
        "lights": {"lit": sorted(table.leds), "down": sorted(world.down)},
        "buzzing": table.buzzing,
        "oled": b64encode(table.picture().tobytes()).decode(),  # 128x64, a bit for each pixel
        "guide": {
            "title": advice.title,
            "text": advice.text,
            "warning": guide.warning(),
            "offers": list(advice.offers),
        },
        "rules": RULES,
        "extras": list(guide.extras()),
        "verdict": _verdict(evening.party.verdict, table.view.language),
        "mishaps": {
            "power": world.powered,
            "noise": round(world.noise * 100),
            "levels": NOISE_LEVELS,
            "failed": {part: part in world.failed for part in evening.parts},
        },
    }


def _seat(evening: Evening, seat: int) -> Scene:
    party, screen = evening.party, evening.table.view.screen
    stakes, notes = 0, []
    if isinstance(screen, LobbyScreen) and seat in screen.joined:
        notes.append("joined")
    if isinstance(screen, GatherScreen | DealScreen | PlayScreen | WinnerScreen):
        for player in screen.score.players:
            if player.seat == seat and not (stakes := player.stakes):
                notes.append("out" if player.out else "swims")
        if isinstance(screen, PlayScreen) and seat == screen.knocker:
            notes.append("knocked")
        elif isinstance(screen, WinnerScreen):
            notes += ["wins"] * (seat == screen.winner)
        elif seat == screen.score.dealer:
            notes.append("dealer")
    sitter, wish = party.sitters[seat], party.wishes[seat]
    return {"seat": seat, "sitter": sitter, "wish": wish, "stakes": stakes, "notes": notes}


def _cards(evening: Evening) -> Scene:
    layout, language = evening.party.layout, evening.table.view.language
    reachable = evening.reachable()

    def tell(card: Card) -> Scene:
        number = layout.numbers[card]
        face = _face(card, language) if card in layout.shown else {}
        return {"number": number, "movable": number in reachable, **face}

    places = {**layout.places, STOCK: layout.places[STOCK][-1:]}
    lying = {place: [tell(card) for card in cards] for place, cards in places.items() if cards}
    return {"places": lying, "targets": evening.targets()}


def _verdict(verdict: Verdict | None, language: str) -> Scene | None:
    if verdict is None:
        return None
    why = " ".join(explain_verdict(verdict, language).sentences)
    hands = [
        {
            "seat": seat,
            "cards": [_face(card, language) for card in highest_first(cards)],
            "kind": say(language, f"kind.{kind_of(cards)}") if len(cards) == 3 else "",
            "loses": seat in verdict.losers,
        }
        for seat, cards in verdict.hands.items()
    ]
    return {"why": why, "hands": hands}


def _face(card: Card, language: str) -> Scene:
    return {"name": card.title(language), "picture": f"cards/{language}/{card}.svg"}
