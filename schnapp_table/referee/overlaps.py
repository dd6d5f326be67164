"""Quick players begin a swap as the one before ends, so the centre never rests on the pile between.

Without that pile, a card that one seat laid and the next took would go to the wrong hand.
"""

from collections.abc import Sequence
from itertools import groupby, islice, permutations
from math import inf

from schnapp_table.referee.places import Places
from schnapp_table.referee.trail import Trail
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.log import Seen

BLUR = 0.3  # the order of two things that happened closer together than this says little
MOST_ORDERS = 6  # all those of three turns


def piles_since(moment: float, trail: Trail, places: Places) -> list[Seen]:
    """What the centre has held since it last rested on three cards, up to the three of now."""
    laid = [card for card, at in places.laid_at.items() if at > moment and card not in trail.pile]
    laid.sort(key=places.laid_at.__getitem__)
    by_seat = groupby(laid, key=lambda card: trail.layer_of(frozenset([card])))
    turns = [frozenset(cards) for _, cards in by_seat]
    if len(turns) < 2 or trail.muddled:
        return [Seen(places.centre)]
    # Readers take turns, so the card that was heard first need not have been laid first.
    for order in islice(permutations(turns), MOST_ORDERS):
        if piles := _one_by_one(order, trail, places):
            return piles
    return [Seen(places.centre, muddled=True)]


def _one_by_one(turns: Sequence[Cards], trail: Trail, places: Places) -> list[Seen]:
    """The pile after each of these turns. Empty unless all are legal and pass nobody over."""
    piles, ahead = [], trail
    for gave in turns:
        pile = places.centre if gave is turns[-1] else _pile_after(gave, ahead.pile, places)
        ahead = ahead.follow(pile)
        if not ahead.explained or ahead.owed > trail.owed:
            return []
        piles.append(Seen(pile))
        if ahead.end.ending:  # the rest is cards being shown
            break
    return piles


def _pile_after(gave: Cards, pile: Cards, places: Places) -> Cards:
    """The pile with these cards, and without those that went first. Empty if that is in doubt."""
    gone = (pile | gave) - places.centre
    taken_at = {card: places.taken_at.get(card, -inf) for card in gone}  # or before the boot
    slots = {places.slots[card] for card in gave}
    replaced = {card for card in gone if places.slots.get(card) in slots}
    order = sorted(gone, key=lambda card: (taken_at[card] - BLUR * (card in replaced), card))
    took, later = order[: len(gave)], order[len(gave) :]
    whole_at = max(places.laid_at[card] for card in gave)
    in_turn = all(taken_at[card] > whole_at - BLUR for card in later)
    return (pile | gave).difference(took) if in_turn or replaced.issuperset(took) else frozenset()
