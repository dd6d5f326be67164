"""Whose is each card of the deal? It belongs to the seat where it last rested.

A reader hears a card for less time than it lies there, by up to two gaps between polls. So a brief
visit may be a card that was dealt quickly or one that only passed by. The counts decide which, and
where they cannot, the seats are doubted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from schnapp_table.referee.sensing.scene import Visit
from schnapp_table.rules.cards import Card
from schnapp_table.rules.showdown import Hands

NOWHERE = 0  # the place of a visit to the centre or to a free seat
BRIEF = 0.4  # of the time to read a card: heard for less, it has only passed
_FAINT = 0.2  # yet on top of two others, a dealt card may be heard for no longer than this
RIVALLING = 0.6  # the same for a card that is known to belong somewhere else
_PAD_POLL_GAP = 0.1  # a pad hears cards that were laid at the same moment up to this far apart
_ALONE = 0.4  # a card that two places heard belongs to the one that still does after this long


class Reading(NamedTuple):
    owners: Mapping[Card, int]
    contested: frozenset[int]  # another seat has a claim on one of their cards


def read_deal(hands: Hands, last_hands: Hands, visits: Iterable[Visit], rest: float) -> Reading:
    """`hands` are those read so far. They hold for each card of which `visits` tell nothing."""
    by_card: dict[Card, list[Visit]] = defaultdict(list)
    for visit in visits:
        if visit.length >= rest * _FAINT:
            by_card[visit.card].append(visit)
    owners = {card: seat for seat, hand in hands.items() for card in hand}
    contested: set[int] = set()
    claims: list[Visit] = []
    for card, stays in by_card.items():
        rests = _latest([stay for stay in stays if stay.length >= rest])
        if rests:
            owners[card] = rests[0].place
            if len(places := {stay.place for stay in rests}) > 1:
                contested |= places
        elif any(stay.place == owners.get(card) for stay in stays):
            del owners[card]  # it was only given on such a claim, which is weighed again
        shortest = rest * RIVALLING if card in owners else 0
        later = (stay for stay in stays if not rests or stay.first > rests[0].first)
        claims += (stay for stay in later if shortest <= stay.length < rest)
    contested |= _weigh_claims(owners, [claim for claim in claims if claim.length >= rest * BRIEF])
    stays_of_all = [stay for stays in by_card.values() for stay in stays]
    _add_third_cards(owners, claims, stays_of_all)
    _drop_last_hands(owners, last_hands, stays_of_all)
    counts = Counter(owners.values())
    for card, seat in owners.items():
        if seat != NOWHERE and counts[seat] > 3:  # a card too many may belong where it lay before
            contested |= {stay.place for stay in by_card[card] if stay.length >= rest} - {seat}
        rivals = {stay.place for stay in by_card[card] if stay.length >= rest * RIVALLING}
        rivals -= {seat, NOWHERE, *(s for s, hand in last_hands.items() if card in hand)}
        if any(counts[rival] == 2 for rival in rivals):  # and so may the card that a seat lacks
            contested.add(seat)
    seats = {card: seat for card, seat in owners.items() if seat != NOWHERE}
    return Reading(seats, frozenset(contested) - {NOWHERE})


def uncovered(last_hands: Hands, visits: Sequence[Visit]) -> Hands:
    """Cards of a last hand that its pad heard first and all at once: they lay in a silent stack."""
    found = {}
    for seat, last_hand in last_hands.items():
        stays = [visit for visit in visits if visit.place == seat]
        first = frozenset(
            stay.card for stay in stays if stay.first - stays[0].first < _PAD_POLL_GAP
        )
        found[seat] = first if first <= last_hand else frozenset()
    return found


def _latest(rests: Sequence[Visit]) -> list[Visit]:
    """More than one if the card lay across two readers."""

    def outlasts(one: Visit, other: Visit) -> bool:
        return one.first > other.last - _PAD_POLL_GAP or one.last > other.last + _ALONE

    return [stay for stay in rests if not any(outlasts(other, stay) for other in rests)]


def _weigh_claims(owners: dict[Card, int], claims: Sequence[Visit]) -> set[int]:
    """Grants the claims that make hands of three, and returns the seats that stay in doubt."""
    counts = Counter(owners.values())
    refused: list[Visit] = []
    for claim in sorted(claims, key=lambda claim: -claim.length):
        owner = owners.get(claim.card, NOWHERE)
        if owner == claim.place:
            continue
        if counts[claim.place] < 3 and (owner == NOWHERE or counts[owner] > 3):
            owners[claim.card] = claim.place
            counts[owner] -= 1
            counts[claim.place] += 1
        else:
            refused.append(claim)
    for claim in refused:  # nobody else has it, so it is one card too many here
        owners.setdefault(claim.card, claim.place)
    # Refused claims that go round in a circle would leave the counts as they are.
    edges = {(owners.get(claim.card, NOWHERE), claim.place) for claim in refused}
    edges = {(owner, seat) for owner, seat in edges if owner != seat}
    for _ in range(len(edges)):
        givers, takers = {owner for owner, _ in edges}, {seat for _, seat in edges}
        edges = {(owner, seat) for owner, seat in edges if owner in takers and seat in givers}
    # And a seat that is short may well own what it claims from a full one.
    short = (claim for claim in refused if counts[claim.place] < 3)
    return {seat for edge in edges for seat in edge} | {
        owners.get(claim.card, NOWHERE) for claim in short if claim.place != NOWHERE
    }


def _add_third_cards(owners: dict[Card, int], claims: Sequence[Visit], stays: list[Visit]) -> None:
    """The faintest claims count only on top of two cards, and if no other place has the card."""
    counts = Counter(owners.values())
    for claim in claims:
        under = [s for s in stays if s.place == claim.place and s.first < claim.first < s.last]
        places = {other.place for other in claims if other.card == claim.card}
        if len(under) == counts[claim.place] == 2 and len(places) == 1:
            owners.setdefault(claim.card, claim.place)


def _drop_last_hands(owners: dict[Card, int], last_hands: Hands, stays: list[Visit]) -> None:
    """A seat may lay its last hand open after the centre was cleared, and then be dealt three."""
    for seat, last_hand in last_hands.items():
        hand = {card for card, owner in owners.items() if owner == seat}
        here = [stay for stay in stays if stay.place == seat and stay.card in hand]
        began = min((stay.first for stay in here if stay.card not in last_hand), default=inf)
        is_dealt_again = any(s.card in last_hand and s.first > began for s in here)
        if len(hand & last_hand) >= 2 and len(hand - last_hand) >= 3 and not is_dealt_again:
            for card in hand & last_hand:
                del owners[card]
