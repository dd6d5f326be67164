"""Quick players begin a swap as the one before ends, so the centre never rests on the pile between.

Without that pile, a card that one seat laid and the next took would go to the wrong hand.
"""

from itertools import groupby

from schnapp_table.referee.places import Places
from schnapp_table.referee.trail import Trail
from schnapp_table.rules.cards import Cards

BLUR = 0.3  # the order of two things that happened closer together than this says little


def piles_since(moment: float, trail: Trail, places: Places) -> list[Cards]:
    """What the centre has held since it last rested on three cards, up to the three of now."""
    laid = [card for card, at in places.laid_at.items() if at > moment and card not in trail.pile]
    laid.sort(key=places.laid_at.__getitem__)
    by_seat = groupby(laid, key=lambda card: trail.layer_of(frozenset([card])))
    turns = [frozenset(cards) for _, cards in by_seat]
    if len(turns) < 2 or trail.muddle:
        return [places.centre]
    piles, ahead = [], trail
    for gave in turns:
        pile = places.centre if gave is turns[-1] else _pile_after(gave, ahead.pile, places)
        piles.append(pile)
        ahead = ahead.follow(pile)
        if not ahead.explained or ahead.owed > trail.owed:
            return [trail.pile.union(laid), places.centre]  # a muddle, then
        if ahead.end.ending:  # the rest is cards being shown
            break
    return piles


def _pile_after(gave: Cards, pile: Cards, places: Places) -> Cards:
    """Without the cards that were taken for these, or with all of them if that is not certain."""
    slots = {places.slots[card] for card in gave}
    gone = sorted(
        (pile | gave) - places.centre,
        key=lambda card: places.taken_at[card] - BLUR * (places.slots[card] in slots),
    )
    took, later = gone[: len(gave)], gone[len(gave) :]
    whole_at = max(places.laid_at[card] for card in gave)
    in_turn = all(places.taken_at[card] > whole_at - BLUR for card in later)
    in_place = {places.slots[card] for card in took} == slots
    return (pile | gave).difference(took if in_turn or in_place else ())
