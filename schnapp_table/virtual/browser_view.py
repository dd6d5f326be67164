"""All that a page is told. A face that the people at the screen cannot see is not in it."""

from base64 import b64encode

from schnapp_table.companion.verdicts import show_verdict
from schnapp_table.datatypes.state import Player, PublicGame, Stage
from schnapp_table.languages import texts
from schnapp_table.players.layout import STOCK
from schnapp_table.players.seating import Sitter
from schnapp_table.players.strategy import Move
from schnapp_table.present.texts import seat_label, usable_names
from schnapp_table.rules.cards import Card
from schnapp_table.rules.verdict import Verdict
from schnapp_table.virtual.table import NOISE_LEVELS, VirtualTable

Scene = dict[str, object]


def scene(virtual: VirtualTable) -> Scene:
    """Each key is sent to a page only when its value has changed."""
    table, world, guide, view = virtual.table, virtual.world, virtual.guide, virtual.party.view
    advice, verdict, said = guide.advice, guide.last_verdict, texts(view.language, "virtual")
    unclaimed, is_fresh = view.game.awaiting_claim, view.game.verdict is not None
    return {
        "language": {"dialect": view.dialect, "game": view.game.rules.game},
        "seats": [_seat(virtual, seat) for seat in virtual.seats],
        "cards": _cards(virtual),
        "unclaimed": said["seat"]["unclaimed"].format(cards=unclaimed) if unclaimed else "",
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
        # It can be opened again until the next one, and is fresh until the next deal.
        "verdict": verdict and show_verdict(verdict, view.dialect) | {"fresh": is_fresh},
        "mishaps": {
            "power": world.powered,
            "noise": round(world.noise * 100),
            "levels": NOISE_LEVELS,
            "failed": {part: part in world.failed for part in virtual.parts},
        },
    }


def _seat(virtual: VirtualTable, seat: int) -> Scene:
    party, view = virtual.party, virtual.party.view
    said, game = texts(view.language, "virtual")["seat"], view.game
    sitter, wish = party.seating.sitters[seat], party.seating.wishes[seat]
    player = next((p for p in game.players if p.seat == seat), None)
    move = party.computers.moves.get(seat)
    note = _note(game, seat, move) if wish is sitter else f"next_{wish}"
    owed = game.cards_owed.get(seat)
    return {
        "seat": seat,
        "name": seat_label(view.language, seat, usable_names(view.names)),
        "sitter": sitter,
        "who": said["you" if party.seating.people == [seat] else sitter],
        "wish": wish,
        "near": seat == virtual.guide.near(),
        "cut": seat in party.situation.cut_off,
        "stakes": player.stakes if player and game.stage is not Stage.LOBBY else 0,
        "standing": said.get(_standing(game, player, sitter), ""),
        "note": said.get(note, "").format(cards=len(move.give) if move else 0),
        "owes": said["owes"].format(cards=owed) if owed else "",
        "loses": bool(game.verdict and seat in game.verdict.losers),
    }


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
    layout, reachable = virtual.party.layout, virtual.reachable()

    def tell(card: Card) -> Scene:
        number = layout.numbers[card]
        face = {"name": str(card)} if card in layout.shown else {}
        return {"number": number, "movable": number in reachable, **face}

    places = {**layout.places, STOCK: layout.places[STOCK][-1:]}
    lying = {place: [tell(card) for card in cards] for place, cards in places.items() if cards}
    return {"places": lying, "targets": virtual.targets()}
