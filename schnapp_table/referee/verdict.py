"""When play ends a round, and when its verdict is due. Nothing else gives a verdict by the cards.

A verdict shows every hand, so it is the one step that cannot be taken back. It needs three things:
the round is over, no swap can still be under way, and every hand that decides it is sure.
"""

from math import inf
from typing import NamedTuple

from schnapp_table.referee.tracking.centre import Status
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.rules.verdict import Reason
from schnapp_table.table.times import Times


class Centre(NamedTuple):
    """All that these decisions know of the table, beside the game."""

    status: Status = Status.CALM
    at_rest: bool = True  # no card is coming or going, and no swap waits to be proved
    still_for: float = inf
    gone_for: float = -inf  # the whole pile
    may_go_on: bool = False  # the last swap may be the first part of a swap of three
    laid_open: bool = False  # cards of two hands lie there
    pressed: bool = False  # a button, since the last swap
    nobody_shows: bool = False  # seats have been called to show, and none has begun to


def open_end_in(game: Game, centre: Centre, times: Times) -> float:
    """Seconds until the round ends for a reason that everyone can see. Infinite if none is near."""
    if game.restoring:
        return inf
    if game.lap_over:
        swap = game.open_swap
        if swap is None or len(swap.gave) == 3:
            return _swap_closed_in(centre._replace(pressed=centre.pressed or not swap), times)
        cut_short = centre.pressed or centre.laid_open
        counted = 0 if cut_short else times.last_lap_wait - centre.still_for
        return max(counted, _swap_closed_in(centre, times))
    if centre.status is Status.GONE and (game.knocker is not None or centre.pressed):
        return times.gathered - centre.gone_for
    if centre.status is Status.COVERED and centre.laid_open and game.knocker is not None:
        return max(times.patience - centre.still_for, _swap_closed_in(centre, times))
    return inf


def is_over(game: Game, centre: Centre, times: Times, hands_count: bool) -> bool:
    """`hands_count` is False while swaps go unseen, and a Schnapp may be only a stale belief."""
    if not centre.at_rest or game.restoring:
        return False
    if open_end_in(game, centre, times) <= 0:
        return True
    if not hands_count or not ends_by_hand(game):
        return False
    if centre.gone_for >= times.gathered:
        return True
    swap = game.open_swap
    two_cards = swap is not None and len(swap.gave) == 2 and not centre.pressed
    return _dealer_has_chosen(game) and not two_cards and _swap_closed_in(centre, times) <= 0


def verdict_due(
    game: Game, centre: Centre, times: Times, was_dealt: bool | None = None
) -> log.Settle | None:
    """The entry that gives the verdict, if it is safe to give it now.

    `was_dealt` is the players' answer, where only they know how the dealer came by a Schöpfung.
    """
    if not game.over or game.restoring or not centre.at_rest:
        return None
    if _swap_closed_in(centre._replace(pressed=True), times) > 0:
        return None
    if (dealt := dealt_schoepfung(game)) is None and (dealt := was_dealt) is None:
        return None
    if dealt:
        return log.Settle(dealt_schoepfung=True)
    if game.ending is Reason.SCHOEPFUNG and (centre.nobody_shows or not game.unsure):
        return log.Settle()  # the other hands decide nothing, so they are not waited for long
    return None if game.unsure or unaccounted_for(game) else log.Settle()


def ends_by_hand(game: Game) -> bool:
    """This tells of hidden cards: nothing public may depend on it before the round is over."""
    return game.ending in (Reason.SCHNAPP, Reason.SCHOEPFUNG) or dealt_schoepfung(game) is True


def is_closed(game: Game) -> bool:
    """A hand that the table has followed from the deal ends the round, so no later move counts."""
    return ends_by_hand(game) and not seats_that_end_it(game) & game.shown


def seats_that_end_it(game: Game) -> set[int]:
    return {seat for seat, hand in game.sure_hands.items() if kind_of(hand) >= Kind.SCHNAPP}


def dealt_schoepfung(game: Game) -> bool | None:
    """Whether either of the dealer's packets was a Schöpfung. None: only the players know."""
    hand = game.sure_hands.get(game.dealer, frozenset())
    first = (move for move in game.moves[:1] if isinstance(move, log.Exchange))
    exchanged = (move.gave for move in first if move.seat or move.took == hand)
    if any(map(_is_schoepfung, (game.first_pile, *exchanged))):
        return True
    in_no_hand = not game.unsure and not any(map(game.holder, game.declared))
    if _is_schoepfung(game.declared) and in_no_hand and not game.turns_taken:
        return True  # it was the pile
    if not _is_schoepfung(hand):
        return False
    if game.lapsed:
        return False if game.turns_taken else None
    if from_centre := hand & _has_lain_in_the_centre(game):
        return None if from_centre <= game.face_down else False  # it may be the other packet
    # If the dealer has swapped all the same, the table has followed that swap wrongly.
    swaps = (move for move in game.moves if isinstance(move, log.Swap))
    return None if any(swap.seat == game.dealer for swap in swaps) else True


def unaccounted_for(game: Game) -> tuple[int, ...]:
    """The seats to ask because a card that was taken from the centre is now in nobody's hand."""
    if game.lapsed:
        return ()
    taken: set[Card] = set()
    for move in game.moves:
        if isinstance(move, log.Swap | log.Exchange) and move.seat:
            may_be_a_new_pile = log.is_guessed(move) and len(move.took) == 3
            taken = taken - move.gave | (set() if may_be_a_new_pile else move.took)
        elif isinstance(move, log.NewPile):
            taken -= move.pile
    if all(game.holder(card) or card in game.pile for card in taken):
        return ()
    return tuple(seat for seat in game.players if seat not in game.shown)


def _swap_closed_in(centre: Centre, times: Times) -> float:
    if centre.status is Status.CHANGING and not centre.laid_open:
        # Somebody holds a card of the pile, or its tag has died. Only a press can say which.
        return times.thinking - centre.still_for if centre.pressed else inf
    return times.schnapp_wait - centre.still_for if centre.may_go_on else 0


def _dealer_has_chosen(game: Game) -> bool:
    """Until then the pile may be a packet that lies face down, and is yet to be exchanged."""
    return game.turned_up or any(map(log.is_by_button, game.moves))


def _is_schoepfung(cards: Cards) -> bool:
    return len(cards) == 3 and kind_of(cards) is Kind.SCHOEPFUNG


def _has_lain_in_the_centre(game: Game) -> Cards:
    cards = game.first_pile
    for move in game.moves:
        if isinstance(move, log.Swap | log.Exchange):
            cards |= move.gave
        elif isinstance(move, log.NewPile):
            cards |= move.pile
    return cards
