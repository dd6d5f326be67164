"""From two layouts of the centre to the trades between them.

Whoever held the card that came has the card that left. That is all there is to it while one seat
at a time has a hand in the centre. When several do, the slots say who took what, and where even
they are not clear the seats are doubted.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from schnapp_table.referee.sensing.scene import Layout, Visit
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game

BLUR = 0.3  # the order of two things that happened closer together than this says little


class Trade(NamedTuple):
    seat: int | None  # who held `gave`; None if nobody is known to
    gave: Cards
    took: Cards
    began: float
    ended: float
    doubted: frozenset[int] = frozenset()  # seats that may have taken something else
    passers: frozenset[int | None] = frozenset()  # held a card that lay briefly in `took`'s place
    unseen: bool = False  # its cards came while the centre was out of sight


def trades_between(
    game: Game, slots: Mapping[Card, int], after: Layout, visits: Sequence[Visit], rest: float
) -> list[Trade]:
    """`slots` is where the pile lay, and `visits` are those since it last lay there whole."""
    centre = frozenset().union(*after.values())
    came, went = centre - game.pile, game.pile - centre
    if not came:
        return []
    emptied = {slots.get(card) for card in went} | {v.place for v in visits if v.card in went}
    guests = [
        visit
        for visit in visits
        if visit.card not in game.pile | centre
        and visit.place in emptied
        and _lay_alone(visit, visits)
    ]
    stayers = [v for v in guests if v.length >= rest or _is_third_card(game, v.card, came)]
    passers = frozenset(game.holder(visit.card) for visit in guests if visit not in stayers)
    holders = {game.holder(card) for card in came.union(visit.card for visit in stayers)}
    if len(holders) == 2 and None in holders and holders - {None} <= set(game.unsure):
        holders.remove(None)  # the card that nobody is known to hold is most likely this seat's
    if len(holders) == 1:
        return [_trade(holders.pop(), came, went, visits)._replace(passers=passers)]

    everyone = frozenset(seat for seat in holders if seat)
    arrivals = [visit for visit in visits if visit.card in came and not visit.gone]
    # A hand's card that came so briefly may only have been held near, and must not be named.
    arrivals += [v for v in stayers if v.length >= rest or not game.holder(v.card)]
    trades = _slot_by_slot(game, slots, sorted(arrivals, key=lambda visit: visit.first), visits)
    if _pile_after(game.pile, trades) != centre:
        doubted = frozenset(game.players) if None in holders else everyone
        return [_trade(None, came, went, visits)._replace(doubted=doubted)]
    # A card that lay alone in its slot was a swap only if the other slots were whole meanwhile.
    if any(game.holder(v.card) and (len(went) > 1 or v.length < rest) for v in stayers):
        return [trade._replace(doubted=everyone) for trade in trades]
    return trades if stayers else _in_turn_order(game, trades, visits)


def half_swappers(
    game: Game, missing: Cards, visits: Sequence[Visit], rest: float
) -> set[int | None]:
    """Who laid a card in place of a `missing` one while the rest of the pile was still there."""
    left = {visit.place: visit.last for visit in visits if visit.card in missing}
    rest_left = max((visit.last for visit in visits if visit.card in game.pile), default=-inf)
    return {
        game.holder(visit.card)
        for visit in visits
        if visit.card not in game.pile
        and visit.length >= rest
        and min(visit.last, rest_left) - max(visit.first, left.get(visit.place, inf)) >= rest / 2
    }


def _is_third_card(game: Game, card: Card, came: Cards) -> bool:
    """It makes a swap of three or a new pile whole, and the next player has taken it at once."""
    seat, swap = game.holder(card), game.open_swap
    own = {other for other in came if game.holder(other) == seat}
    earlier = len(swap.gave) if swap and swap.seat == seat else 0
    return len(own) + earlier == 2 and own != came


def _lay_alone(visit: Visit, visits: Sequence[Visit]) -> bool:
    """It did not merely lie on top of a card that was there before it and stayed."""
    return not any(
        other.place == visit.place
        and other.first < visit.first
        and other.last >= visit.last - BLUR / 2
        for other in visits
    )


def _times(gave: Cards, took: Cards, visits: Sequence[Visit]) -> tuple[list[float], list[float]]:
    """When each card was laid, and when each was taken."""
    laid = {visit.card: visit.first for visit in visits if visit.card in gave}
    taken = {visit.card: visit.last for visit in visits if visit.card in took and visit.gone}
    return list(laid.values()), list(taken.values())


def _trade(seat: int | None, gave: Cards, took: Cards, visits: Sequence[Visit]) -> Trade:
    laid, taken = _times(gave, took, visits)
    unseen = any(visit.found for visit in visits if visit.card in gave)
    return Trade(seat, gave, took, min(laid + taken), max(laid + taken), unseen=unseen)


def _slot_by_slot(
    game: Game, slots: Mapping[Card, int], arrivals: Sequence[Visit], visits: Sequence[Visit]
) -> list[Trade]:
    """Each card that came took the place of the one that lay in its slot before."""
    lying = {slots.get(card): card for card in game.pile}
    holders = {card: seat for seat, hand in game.hands.items() for card in hand}
    trades: list[Trade] = []
    for visit in arrivals:
        card, seat, replaced = visit.card, holders.pop(visit.card, None), lying.get(visit.place)
        if replaced is None or card in lying.values():
            continue
        lying[visit.place] = card
        gave, took = frozenset([card]), frozenset([replaced])
        if seat is not None:
            holders[replaced] = seat
        if trades and trades[-1].seat == seat:
            earlier = trades.pop()
            gave, took = earlier.gave - took | gave, earlier.took | took - earlier.gave
        trades.append(_trade(seat, gave, took, visits))
    return trades


def _pile_after(pile: Cards, trades: Sequence[Trade]) -> Cards:
    for trade in trades:
        pile = pile - trade.took | trade.gave
    return pile


def _in_turn_order(game: Game, trades: list[Trade], visits: Sequence[Visit]) -> list[Trade]:
    """Readers take turns, so the card that was heard first need not have been laid first."""
    if any(trade.seat is None for trade in trades):
        return trades
    still_moving = game.open_swap.seat if game.open_swap else None
    order: list[int | None] = [still_moving, *game.lap]
    trades = sorted(trades, key=lambda trade: order.index(trade.seat))
    for first, second in combinations(trades, 2):
        laid, taken = _times(first.gave, first.took, visits)
        laid_next, taken_next = _times(second.gave, second.took, visits)
        both_in_hand = bool(taken and taken_next) and max(taken) < min(laid + laid_next)
        if both_in_hand and min(taken_next) < min(taken) - BLUR:  # they may have laid crosswise
            doubted = frozenset(trade.seat for trade in trades if trade.seat)
            return [trade._replace(doubted=doubted) for trade in trades]
    return trades
