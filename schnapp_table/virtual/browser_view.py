"""All that a page is told. A face that the people at the screen cannot see is not in it."""

from base64 import b64encode
from dataclasses import replace

from schnapp_table.companion.owed import cards_owed, on_shared_reader
from schnapp_table.datatypes.state import Player, PublicGame, PublicState, Stage
from schnapp_table.players.layout import STOCK
from schnapp_table.players.seating import Sitter
from schnapp_table.players.strategy import Move
from schnapp_table.present.explain import explain_verdict
from schnapp_table.present.texts import say, usable_names
from schnapp_table.rules.cards import Card, highest_first
from schnapp_table.rules.hands import kind_of
from schnapp_table.rules.verdict import Verdict
from schnapp_table.virtual.table import NOISE_LEVELS, VirtualTable
from schnapp_table.virtual.words import seat_name, words

Scene = dict[str, object]


def scene(virtual: VirtualTable) -> Scene:
    """Each key is sent to a page only when its value has changed."""
    table, world, guide, view = virtual.table, virtual.world, virtual.guide, virtual.party.view
    advice, said = guide.advice, words(view.language)
    return {
        "words": {"language": view.language, "rules": said["rules"], "page": said["page"]},
        "seats": [_seat(virtual, seat) for seat in virtual.seats],
        "cards": _cards(virtual),
        "unclaimed": _unclaimed(view),
        "lights": {"lit": sorted(table.leds), "down": sorted(world.down)},
        "buzzing": table.buzzing,
        "oled": b64encode(table.picture().tobytes()).decode(),  # 128x64, a bit for each pixel
        "guide": {
            "title": advice.title,
            "text": advice.text,
            "warning": guide.warning(),
            "offers": {offer: said["offers"][offer] for offer in advice.offers},
            "ready": guide.ready,
        },
        "extras": {offer: said["offers"][offer] for offer in guide.extras()},
        "verdict": _verdict(guide.last_verdict, view),
        "mishaps": {
            "power": world.powered,
            "noise": round(world.noise * 100),
            "levels": NOISE_LEVELS,
            "failed": {part: part in world.failed for part in virtual.parts},
        },
    }


def _seat(virtual: VirtualTable, seat: int) -> Scene:
    party, view = virtual.party, virtual.party.view
    said, game = words(view.language)["seat"], view.game
    sitter, wish = party.seating.sitters[seat], party.seating.wishes[seat]
    player = next((p for p in game.players if p.seat == seat), None)
    move = party.computers.moves.get(seat)
    note = _note(game, seat, move) if wish is sitter else f"next_{wish}"
    owed = cards_owed(game).get(seat)
    return {
        "seat": seat,
        "name": seat_name(view, seat),
        "sitter": sitter,
        "who": said["you" if party.seating.people == [seat] else sitter],
        "wish": wish,
        "near": seat == virtual.guide.near(),
        "cut": seat in party.cut_off(),
        "stakes": player.stakes if player and game.stage is not Stage.LOBBY else 0,
        "standing": said.get(_standing(game, player, sitter), ""),
        "note": said.get(note, "").format(cards=len(move.give) if move else 0),
        "owes": said["owes"].format(cards=owed) if owed else "",
        "loses": bool(game.verdict and seat in game.verdict.losers),
    }


def _unclaimed(view: PublicState) -> str:
    cards = on_shared_reader(view.game)
    return str(words(view.language)["seat"]["unclaimed"]).format(cards=cards) if cards else ""


def _standing(game: PublicGame, player: Player | None, sitter: Sitter) -> str:
    if game.stage is Stage.LOBBY or sitter is Sitter.EMPTY:
        return ""
    if player is None:
        return "joins"
    if player.out or player.sitting_out:
        return "out" if player.out else "sits_out"
    return "" if player.stakes else "swims"


def _note(game: PublicGame, seat: int, move: Move | None) -> str:
    """A push leaves no trace on the table, so a computer player says what it did."""
    match game:
        case PublicGame(Stage.LOBBY) if seat in game.still_in:
            return "joined"
        case PublicGame(winner=winner) if seat == winner:
            return "wins"
        case PublicGame(Stage.GATHER, verdict=Verdict(losers=losers)) if seat in losers:
            return "loses"
        case PublicGame(Stage.PLAY, knocker=knocker) if seat == knocker:
            return "knocked"
        case PublicGame(Stage.PLAY, turn=turn) if move and not move.knock and seat != turn:
            return "swapped" if move.give else "pushed"
        case PublicGame(Stage.GATHER | Stage.DEAL | Stage.PLAY) if seat == game.dealer:
            return "dealer"
    return ""


def _cards(virtual: VirtualTable) -> Scene:
    layout, language = virtual.party.layout, virtual.party.view.language
    reachable = virtual.reachable()

    def tell(card: Card) -> Scene:
        number = layout.numbers[card]
        face = _face(card, language) if card in layout.shown else {}
        return {"number": number, "movable": number in reachable, **face}

    places = {**layout.places, STOCK: layout.places[STOCK][-1:]}
    lying = {place: [tell(card) for card in cards] for place, cards in places.items() if cards}
    return {"places": lying, "targets": virtual.targets()}


def _verdict(verdict: Verdict | None, view: PublicState) -> Scene | None:
    """It can be opened again until the next one, and is `fresh` until the next deal."""
    if verdict is None:
        return None
    language, view = view.language, replace(view, names=verdict.names)
    headline, sentences = explain_verdict(verdict, language, usable_names(view.names))
    hands = [
        {
            "name": seat_name(view, seat),
            "cards": [_face(card, language) for card in highest_first(cards)],
            "kind": say(language, f"kind.{kind_of(cards)}") if len(cards) == 3 else "",
            "loses": seat in verdict.losers,
        }
        for seat, cards in verdict.hands.items()
    ]
    return {
        "headline": headline,
        "why": " ".join(sentences),
        "hands": hands,
        "fresh": view.game.verdict is not None,
    }


def _face(card: Card, language: str) -> Scene:
    return {"name": card.title(language), "picture": f"cards/{language}/{card}.svg"}
