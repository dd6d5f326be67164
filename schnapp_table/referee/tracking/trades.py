"""From two layouts of the centre to the trades between them.

Whoever held the card that came has the card that left. That is all there is to it while one seat
at a time has a hand in the centre. When several do, the slots say who took what, and where even
they are not clear the seats are doubted.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from schnapp_table.referee.sensing.scene import Layout, Scene, Visit
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game
from schnapp_table.table.times import Times

BLUR = 0.3  # the order of two things that happened closer together than this says little
_POLL_GAP = 0.08  # a new card in the centre is heard for this much less than it lies there
UNHEARD = 2 * _POLL_GAP  # and for this much less at worst


class Trade(NamedTuple):
    seat: int | None  # who held `gave`; None if nobody is known to
    gave: Cards
    took: Cards
    began: float
    ended: float
    doubted: frozenset[int] = frozenset()  # seats that may have taken something else
    passers: frozenset[int | None] = frozenset()  # held a card that lay briefly in `took`'s place
    unseen: bool = False  # its cards came while the centre was out of sight


class Proposal(NamedTuple):
    """The trades that would lead to this layout of the centre."""

    layout: Layout
    cards: Cards
    trades: list[Trade]


def trades_between(
    game: Game,
    slots: Mapping[Card, int],
    after: Layout,
    visits: Sequence[Visit],
    rest: float,
    still_moving: int | None = None,
) -> list[Trade]:
    """`slots` is where the pile lay, and `visits` are those since it last lay there whole.

    `still_moving` is the seat that may be in the middle of a swap of three.
    """
    centre = frozenset().union(*after.values())
    came, went = centre - game.pile, game.pile - centre
    if not came:
        return []
    emptied = {*map(slots.get, went), *(v.place for v in visits if v.card in went | came)}
    guests = [
        visit
        for visit in visits
        if visit.card not in game.pile | centre
        and visit.place in emptied
        and _lay_alone(visit, visits)
    ]
    stayers = [v for v in guests if v.length >= rest or _may_have_lain(game, v, came, rest)]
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
    # While several seats are at the centre, a card that rested on top of another may be a swap too.
    rested = {visit.card for visit in visits if visit.length >= rest}
    missed = rested - game.pile - centre - {visit.card for visit in stayers}
    if missed or _pile_after(game.pile, trades) != centre:
        holders.update(map(game.holder, missed))
        doubted = frozenset(game.players if None in holders else filter(None, holders))
        return [_trade(None, came, went, visits)._replace(doubted=doubted)]
    # A card that lay alone in its slot was a swap only if the other slots were whole meanwhile.
    may_have_lain = any(game.holder(v.card) and (len(went) > 1 or v.length < rest) for v in stayers)
    # And the slots tell nothing if the pile was rearranged in between.
    was_moved = any(v.card in went and v.place != slots.get(v.card) for v in visits)
    if may_have_lain or was_moved:
        return [trade._replace(doubted=everyone) for trade in trades]
    return trades if stayers else _in_turn_order(game, trades, visits, still_moving)


def hasty_swappers(game: Game, visits: Sequence[Visit], rest: float) -> set[int]:
    """The pile lies as it did. If cards of two hands have taken its place, they may have traded."""
    guests = (v for v in visits if v.card not in game.pile and v.length >= rest - UNHEARD)
    holders = {game.holder(visit.card) for visit in guests if _lay_alone(visit, visits)}
    return set(filter(None, holders)) if len(holders) > 1 else set()


def is_contradicted(game: Game, trades: Sequence[Trade], scene: Scene) -> bool:
    """A hand that is thrown on the pile looks like a swap, if a weak card drops out under it."""
    for trade in trades[-1:]:
        hand = game.hands.get(trade.seat or 0, frozenset())
        if trade.gave < hand <= scene.centre and len(hand) == 3:
            return True
    return False


def put_back(game: Game, visits: Sequence[Visit], rest: float) -> set[Card]:
    """Cards of the pile that are back where another has lain. They may only be held there."""
    rested = (visit for visit in visits if visit.gone and visit.length >= rest - UNHEARD)
    others = [visit for visit in rested if visit.card not in game.pile]
    return {
        visit.card
        for visit in visits
        if visit.card in game.pile and not visit.gone
        if any(other.place == visit.place and other.first < visit.first for other in others)
    }


def short_of_three(game: Game, centre: Cards) -> set[int]:
    """The seat that may be swapping three, and has yet to lay the last of them."""
    return {seat for seat in game.to_move if len(centre) == 2 and centre <= game.hands[seat]}


def unfinished_swappers(game: Game, visits: Sequence[Visit], times: Times) -> set[int | None]:
    """Who may have made a swap that never left the centre tidy, if the round ends now."""
    of_pile: list[Visit] = []  # until all of it had left; what comes after that is the shuffle
    rest_left = -inf
    for visit in visits:
        if visit.card in game.pile and (not of_pile or visit.first <= rest_left + BLUR):
            of_pile.append(visit)
            rest_left = max(rest_left, visit.last)
    by_end = sorted(of_pile, key=lambda visit: visit.last)  # a card may have lain across two slots
    left = sorted({visit.card: visit for visit in by_end}.values(), key=lambda visit: visit.last)
    if len(left) > 1:
        # No weak card stays away for long. And a slot with several cards may not hear a swap.
        beside = (v for v in of_pile if v.place == left[0].place and v.card != left[0].card)
        together = (min(v.last, left[0].last) - max(v.first, left[0].first) for v in beside)
        is_crowded = max(together, default=0) >= times.pile_rest  # not just stacked to be gathered
        if left[1].last - left[0].last > (times.passing if is_crowded else times.dropout + BLUR):
            return set(game.players)
    seats: set[int | None] = set()
    for out in (visit for visit in of_pile if visit.gone):
        again = (v.first for v in of_pile if v.card == out.card and v.last > out.last + BLUR)
        back = min(again, default=inf)
        for visit in visits:
            in_its_place = min(visit.last, rest_left, back) - max(visit.first, out.last)
            has_rested = visit.length >= times.passing and in_its_place >= times.passing / 2
            if has_rested and visit.place == out.place and visit.card not in game.pile:
                seats.add(game.holder(visit.card))
    return seats


def _may_have_lain(game: Game, visit: Visit, came: Cards, rest: float) -> bool:
    """It would finish a swap or a new pile, and the next player may have taken it at once."""
    seat, swap = game.holder(visit.card), game.open_swap
    own = {other for other in came if game.holder(other) == seat}
    earlier = len(swap.gave) if swap and swap.seat == seat else 0
    is_third = 2 in (len(own), len(own) + earlier)
    is_amendment = earlier > 0 and visit.length >= rest - _POLL_GAP
    return (is_third or is_amendment) and own != came


def _lay_alone(visit: Visit, visits: Sequence[Visit]) -> bool:
    """It did not merely lie on top of a card that was there before it and stayed."""
    stayed = [v for v in visits if v.first < visit.first and v.last >= visit.last - BLUR / 2]
    elsewhere = {other.card for other in stayed if other.place != visit.place}
    return all(other.card in elsewhere for other in stayed)  # a card may lie across two slots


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


def _in_turn_order(
    game: Game, trades: list[Trade], visits: Sequence[Visit], still_moving: int | None
) -> list[Trade]:
    """Readers take turns, so the card that was heard first need not have been laid first."""
    if any(trade.seat is None for trade in trades):
        return trades
    earliest, *others = sorted(trades, key=lambda trade: trade.began)
    is_amending = game.open_swap is not None and game.open_swap.seat == earliest.seat
    if is_amending and all(earliest.began < other.began - BLUR for other in others):
        still_moving = earliest.seat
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
