"""Schwimmen, read again from docs/rules.md. It imports nothing of the table.

A card is its name, such as "herz-10". The soak's families keep their books by this too.
"""

SUITS = ["karo", "herz", "pik", "kreuz"]  # the lowest first
RANKS = ["7", "8", "9", "10", "bube", "dame", "koenig", "ass"]
VALUES = dict(zip(RANKS, [7, 8, 9, 10, 10, 10, 10, 11], strict=True))
PACK = [f"{suit}-{rank}" for suit in SUITS for rank in RANKS]


def sum_in(suit, hand):
    return sum(VALUES[card.split("-")[1]] for card in hand if card.startswith(suit))


def valued(hand, feuer="all-pay"):
    """Its kind and its points."""
    a, b, c = (card.split("-")[1] for card in hand)
    if a == b == c == "ass" and feuer != "off":
        return "feuer", 32
    if a == b == c:
        return "three-of-a-kind", 30.5
    best = max(sum_in(suit, hand) for suit in SUITS)
    return "schnauz" if best == 31 else "points", best


def is_below(one, other, feuer, ties):
    (kind, mine), (_, theirs) = valued(one, feuer), valued(other, feuer)
    if mine != theirs or ties == "all-pay":
        return mine < theirs
    if kind == "three-of-a-kind":
        return RANKS.index(min(one).split("-")[1]) < RANKS.index(min(other).split("-")[1])
    for suit in reversed(SUITS):
        if mine in (sum_in(suit, one), sum_in(suit, other)):
            return sum_in(suit, one) != mine
    raise AssertionError("points are made in a suit")


def showdown(hands, feuer="all-pay", ties="all-pay"):
    """Why the round has ended, and the seats that lose."""
    kinds = {seat: valued(hand, feuer)[0] for seat, hand in hands.items()}
    reason = (
        "feuer"
        if "feuer" in kinds.values()
        else "schnauz"
        if "schnauz" in kinds.values()
        else "knock"
    )
    others = [seat for seat in sorted(hands) if kinds[seat] != reason]
    if reason == "feuer" and feuer == "all-pay":
        return reason, others
    return reason, [
        a for a in others if not any(is_below(hands[b], hands[a], feuer, ties) for b in others)
    ]
