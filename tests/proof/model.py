"""A small table, every short round on it, and every mishap that can befall each.

It knows where each card truly is, and tells the proof only what readers would report.
"""

from itertools import combinations_with_replacement, product
from typing import NamedTuple

from schnapp_table.referee.proof.readings import InCentre, Read
from schnapp_table.rules.games.schnapp import DECK, Rank

CARDS = [card for card in DECK if card.rank < Rank.ELEMENT]  # no hand of these ends a round
PILE, STOCK, STRAY = CARDS[9:12], CARDS[12:21], CARDS[21]
MOTION, QUICK, CALM = 0.4, 0.3, 2.0  # seconds after a card has moved, and after a whole move


class Moment(NamedTuple):
    centre: tuple  # on a reader
    hands: dict
    lasts: float


class Mishap(NamedTuple):
    """It lasts from one moment of a round to another."""

    kind: str = ""
    card: object = None
    seat: int = 0
    first: int = 0
    last: int = 0


def dealt(seats):
    return {seat: tuple(CARDS[3 * seat - 3 : 3 * seat]) for seat in seats}


def rounds(seats, moves):
    """Each as a list of moments. The seats are alike, so seat 1 makes the first move."""
    found = latest = [[Moment(tuple(PILE), dealt(seats), CALM)]]
    for number in range(moves):
        latest = [
            [*past[:-1], past[-1]._replace(lasts=pause), *move]
            for past in latest
            if len(past[-1].centre) == 3
            for pause in ((CALM, QUICK) if number else (CALM,))
            for move in _moves(past[-1], seats[: number + 1], STOCK[3 * number :])
        ]
        found = found + latest
    return found


def _moves(now, movers, stock):
    """A card that has just come is last in its hand or in the pile."""
    pile, hands = now.centre, now.hands
    yield [Moment((), hands, MOTION), Moment(tuple(stock[:3]), hands, CALM)]
    for seat in movers:
        hand = hands[seat]
        yield [Moment((), hands, MOTION), Moment(hand, hands | {seat: pile}, CALM)]
        for give, take in product((hand[0], hand[-1]), (pile[0], pile[-1])):
            rest = tuple(card for card in pile if card != take)
            after = hands | {seat: (*(card for card in hand if card != give), take)}
            done = Moment((*rest, give), after, CALM)
            yield [Moment(rest, hands, MOTION), done]
            yield [Moment((*pile, give), hands, MOTION), done]
            if give == hand[0]:  # it lands beside the slot
                yield [Moment(rest, after, CALM)]


def mishaps(moments):
    hands, times = moments[0].hands, range(len(moments))
    yield Mishap()
    for first, last in combinations_with_replacement(times, 2):
        yield Mishap("gap", first=first, last=last)
        if sum(moment.lasts for moment in moments[first : last + 1]) <= 3:
            for card in moments[first].centre:
                yield Mishap("dropout", card, first=first, last=last)
    for seat, hand in hands.items():
        yield Mishap("stray", STRAY, seat)
        yield Mishap("misdealt", hand[0], seat % len(hands) + 1)
        for card in hand:
            yield Mishap("unread", card, seat)
        for time in times:
            yield Mishap("passing", moments[time].hands[seat][1], first=time, last=time)
            if moments[time].lasts != MOTION:
                # Limit 2 excuses a stray in place of a card, unless that card is read later.
                yield Mishap("stray for a card", hand[1], seat, time, time)


def readings(moments, mishap, shows_at):
    """All hands are laid on the pads during the moment `shows_at`."""
    for seat, hand in moments[0].hands.items():
        is_theirs = seat == mishap.seat
        is_unread = mishap.kind in ("unread", "stray for a card")
        cards = [card for card in hand if not (is_unread and card == mishap.card)]
        cards += [STRAY] * (is_theirs and "stray" in mishap.kind)
        cards += [mishap.card] * (is_theirs and mishap.kind == "misdealt")
        yield from (Read(card, seat, 1.0, 1.5) for card in cards)
    now = 5.0
    for time, (centre, hands, lasts) in enumerate(moments):
        kind = mishap.kind if mishap.first <= time <= mishap.last else ""
        heard = frozenset(centre) - ({mishap.card} if kind == "dropout" else set())
        slots = 2 if kind == "gap" else 3
        if kind == "passing":
            yield InCentre(heard | {mishap.card}, now, slots)
        yield InCentre(heard, now + 0.2 * (kind == "passing"), slots)
        yield InCentre(heard, now + lasts / 2, slots)
        laid = [(card, s) for s, hand in hands.items() for card in hand if time == shows_at]
        if kind == "stray for a card" and mishap.card in hands[mishap.seat]:
            laid.append((mishap.card, mishap.seat))
        yield from (Read(card, seat, now, now + lasts / 2) for card, seat in laid)
        now += lasts
    for later in (0, 1, 10):
        yield InCentre(frozenset(moments[-1].centre), now + later)


def touches_a_limit(moments, mishap):
    """By what was done, whatever the proof makes of it."""
    if mishap.kind == "stray for a card":  # it was swapped away unread, as if from the stock
        return mishap.card not in moments[mishap.first].hands[mishap.seat]
    if mishap.kind == "dropout":  # limit 1: no reader hears the taking, nor the laying
        lay_at = [time for time, moment in enumerate(moments) if mishap.card in moment.centre[:3]]
        is_taken_unheard = mishap.last >= lay_at[-1] < len(moments) - 1
        is_laid_unheard = 0 < lay_at[0] >= mishap.first or len(moments[-1].centre) < 3
        return is_taken_unheard and is_laid_unheard
    return False
