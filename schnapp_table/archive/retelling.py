"""A finished round as a row of pictures: the hands and the pile after each move."""

from dataclasses import replace

from schnapp_table.datatypes.events import Event, Knocked, PileReplaced, Pushed, Swapped
from schnapp_table.remote import wire
from schnapp_table.remote.wire import Message
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.store.history import PastGame, Round
from schnapp_table.store.secrets import public_play


def retell(game: PastGame, played: Round) -> Message:
    """Hands are worked out backwards from the verdict, so they tell no more than it did."""
    verdict, (piles, moves) = played.verdict, public_play(played)
    hands = [dict(verdict.hands)]
    for move in reversed(moves):
        hands.append(_hands_before(move, hands[-1]))
    frames = zip([None, *map(_told, moves)], piles, reversed(hands), strict=True)
    return {
        "verdict": wire.encode(replace(verdict, people=game.people.as_now(verdict.people))),
        "frames": wire.encode(list(frames)),
    }


def _hands_before(move: log.Move, hands: dict[int, Cards]) -> dict[int, Cards]:
    if not isinstance(move, log.Swap | log.Exchange):
        return hands
    # The table may have guessed the wrong seat, and learnt better when the hands were shown.
    holder = next((seat for seat, hand in hands.items() if hand & move.took), move.seat)
    before = {seat: hand - move.took for seat, hand in hands.items()}
    if holder in before and len(before[holder] | move.gave) <= 3:
        before[holder] |= move.gave
    return before


def _told(move: log.Move) -> Event | None:
    """None for a change of the pile that was nobody's doing."""
    match move:
        case log.Push():
            return Pushed(move.seat, move.inferred)
        case log.Knock():
            return Knocked(move.seat)
        case log.NewPile():
            return PileReplaced(move.pile)
    return None if move.seat is None else Swapped(move.seat, move.gave, move.took)
