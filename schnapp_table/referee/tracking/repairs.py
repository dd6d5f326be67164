"""The one step that a person would name to put the centre right, and when they would say it.

Only cards of a pile that lies face up are named. Any other may lie face down, so the hint
names its slot.
"""

from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.referee.tracking.centre import CentreWatch, Status
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.times import Times


def repair(game: Game, scene: Scene, centre: CentreWatch, times: Times) -> Hint | None:
    still = centre.still_for(scene.now)
    if game.restoring:
        return _put_back(game, centre) or _take_out(game, centre)
    for card, since in centre.weak.items():
        if card in game.pile and scene.now - since < times.thinking:
            return Hint(Ask.NUDGE, slot=centre.slots[card])
    if still < times.patience or scene.blind:
        return None
    if centre.status is Status.CALM:
        return _spread(scene) or _two_cards(game)
    thinking = still < times.thinking
    if not centre.extra:
        on_pad = [v.place for v in scene.on_pads if v.card in centre.missing]
        if on_pad and not game.pile_due:
            return Hint(Ask.LAY_A_CARD, seat=on_pad[0])
        if thinking or centre.status is Status.GONE:
            return None
        return Hint(Ask.LAY_PILE) if game.pile_due else _put_back(game, centre)
    holders = {game.holder(card) for card in centre.extra}
    if holders == {None} and (game.pile_due or len(centre.extra) > 1 or not game.unsure):
        return _stock_cards(game, scene, centre)
    if centre.missing and len(scene.centre) == 3 and (spread := _spread(scene)):
        return spread
    if thinking or game.knocker is not None or centre.status is Status.GONE:
        return None  # a swap is under way, or hands are being laid open
    return _put_back(game, centre) if len(scene.centre) < 3 else _take_out(game, centre)


def _stock_cards(game: Game, scene: Scene, centre: CentreWatch) -> Hint | None:
    """One is a mistake. Several, or any when everyone has pushed, are a new pile."""
    old = game.pile & scene.centre
    if game.knocker is not None or (len(centre.extra) == 1 and not game.pile_due):
        return _take_out(game, centre) if old else None
    if old and len(centre.extra) >= 3:
        return Hint(Ask.OLD_PILE)
    if old:
        return _naming(game, Ask.REPLACE, old)
    return _spread(scene) or (None if scene.tidy else Hint(Ask.LAY_PILE))


def _two_cards(game: Game) -> Hint | None:
    swap, before = game.open_swap, game.before
    if swap is None or before is None or len(swap.gave) != 2 or not game.turned_up:
        return None
    if swap.took & game.face_down:
        return None
    return Hint(Ask.ONE_OR_THREE, seat=swap.seat, card=max(swap.took))


def _spread(scene: Scene) -> Hint | None:
    crowded = [slot for slot, cards in scene.layout.items() if len(cards) > 1]
    has_room = not all(scene.layout.values())
    return Hint(Ask.SPREAD, slot=crowded[0]) if crowded and has_room else None


def _put_back(game: Game, centre: CentreWatch) -> Hint | None:
    return _naming(game, Ask.PUT_BACK, centre.missing) if centre.missing else None


def _take_out(game: Game, centre: CentreWatch) -> Hint | None:
    if not centre.extra:
        return None
    card = min(centre.extra, key=lambda card: (centre.slots[card], game.holder(card) or 0))
    seat, slot = game.holder(card), centre.slots[card]
    return Hint(Ask.TAKE_BACK, seat=seat, slot=slot) if seat else Hint(Ask.TAKE_AWAY, slot=slot)


def _naming(game: Game, ask: Ask, cards: Cards) -> Hint:
    public = cards - game.face_down if game.turned_up else None
    return Hint(ask, card=min(public)) if public else Hint(Ask.LAY_PILE)
