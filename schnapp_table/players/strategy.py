"""How a computer player chooses its move. It is given its own cards and the pile, and no more.

Rounds are short, so looking further ahead gains nothing. What pays is to take all three cards
when they are better, to keep a chance of three of a rank, and to improve a hand before knocking.
"""

from functools import partial
from typing import NamedTuple

from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Cards


class Move(NamedTuple):
    """A swap, a knock, or with neither a push."""

    give: Cards = frozenset()
    take: Cards = frozenset()
    knock: bool = False


PUSH, KNOCK = Move(), Move(knock=True)


def promise(card_game: CardGame, hand: Cards) -> float:
    """The worth of a hand that may still change."""
    is_near = len({card.rank for card in hand}) == 2
    return card_game.worth(hand) + card_game.taste.alike * is_near


def keeps_packet(card_game: CardGame, packet: Cards) -> bool:
    """The dealer's choice."""
    return promise(card_game, packet) > card_game.taste.keep


def choose(
    card_game: CardGame,
    hand: Cards,
    pile: Cards,
    *,
    last_turn: bool,
    may_knock: bool,
    must_swap: bool = False,
) -> Move:
    """`must_swap` is for a seat whose button does not work."""
    value, taste = card_game.worth if last_turn else partial(promise, card_game), card_game.taste
    singles = (Move(frozenset({a}), frozenset({b})) for a in sorted(hand) for b in sorted(pile))
    after = {
        move: value(hand - move.give | move.take) for move in (PUSH, Move(hand, pile), *singles)
    }
    if must_swap:
        return max((move for move in after if move.give), key=after.__getitem__)
    best = max(after, key=after.__getitem__)
    content = card_game.worth(hand) >= taste.knock and after[best] - after[PUSH] < taste.gain
    return KNOCK if content and may_knock and not last_turn else best
