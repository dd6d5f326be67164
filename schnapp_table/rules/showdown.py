"""Who loses when the hands are turned up."""

from collections.abc import Mapping

from schnapp_table.rules.cards import Cards
from schnapp_table.rules.hands import Kind, beats, kind_of

Hands = Mapping[int, Cards]


def holders(hands: Hands, kind: Kind) -> list[int]:
    return sorted(seat for seat, hand in hands.items() if kind_of(hand) is kind)


def worst_hands(hands: Hands) -> tuple[int, ...]:
    """The seats that lose a showdown, whatever stakes they have."""
    if safe := holders(hands, Kind.SCHOEPFUNG):
        return tuple(sorted(hands.keys() - safe))
    seats = sorted(hands.keys() - holders(hands, Kind.SCHNAPP))
    below = {a: {b for b in seats if beats(hands[a], hands[b])} for a in seats}
    for via in seats:
        for seat in seats:
            if via in below[seat]:
                below[seat] |= below[via]
    # A hand loses if every hand below it, however far down, is also above it.
    return tuple(seat for seat in seats if all(seat in below[other] for other in below[seat]))
