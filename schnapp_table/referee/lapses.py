"""After a power cut or a dead reader, only what cannot hide a second swap may count."""

from schnapp_table.referee.trail import Trail
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards


def is_plain(trail: Trail, centre: Cards) -> bool:
    """Nothing has changed or all was put right, or else one move was made or finished."""
    ahead = trail.follow(centre)
    if centre == trail.seen or (centre == trail.end.pile and not ahead.lost):
        return True
    match ahead.route:
        case (log.Swap() | log.NewPile(),):
            return not trail.route
        case (log.TakeBack(), log.Swap(gave=gave)):
            return len(gave) == 3
    return False


def may_become_plain(trail: Trail, centre: Cards) -> bool:
    """The centre looks like the middle of such a move."""
    game, swap = trail.game, trail.game.open_swap
    came = centre - trail.pile
    if game.pile_due:
        return not any(map(game.holder, came))
    if not came or (not trail.route and came <= trail.hands[game.turn]):
        return True
    return swap is not None and swap.gave <= centre and came <= trail.hands[swap.seat] - swap.took
