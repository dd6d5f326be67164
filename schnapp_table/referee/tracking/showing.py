"""Which cards a seat is showing: three on a reader, together or one after another."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from schnapp_table.referee.sensing.scene import Scene, Visit
from schnapp_table.referee.tracking.centre import flickering
from schnapp_table.referee.tracking.dealing import BRIEF, NOWHERE, RIVALLING
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game
from schnapp_table.table.times import Times

_CLEARLY_MEANT = 1.3  # heard for this long, a card is read at a sure seat too


class Show(NamedTuple):
    cards: Cards = frozenset()  # so far
    whole: bool = False  # they are the hand
    began: float = inf
    last_laid: float = -inf
    all_cards: Cards = frozenset()  # of this sitting, the ones before the last three included


def readable(game: Game, scene: Scene, visits: Sequence[Visit], times: Times) -> list[Visit]:
    """Leaves out the cards that only passed, and those that have been somewhere else since."""
    # For each card and place: when it last rested there, and infinity if it still does.
    rested: dict[Card, dict[int, float]] = defaultdict(dict)
    for visit in visits:
        if visit.length >= times.read:
            rested[visit.card][visit.place] = visit.last if visit.gone else inf
    for visit in (*scene.left_centre, *scene.in_centre):
        if visit.length >= times.passing:
            rested[visit.card][NOWHERE] = visit.last if visit.gone else inf

    def counts(visit: Visit) -> bool:
        is_anothers = game.holder(visit.card) in game.sure_hands.keys() - {visit.place}
        if visit.length < times.read * (RIVALLING if is_anothers else BRIEF):
            return False
        places = rested[visit.card].items()
        return not any(place != visit.place and until > visit.last for place, until in places)

    return list(filter(counts, visits))


def show_of(visits: Sequence[Visit], now: float, longest_gap: float, times: Times) -> Show:
    """The latest sitting among one seat's visits, which are in the order in which they began."""
    sitting: dict[Card, Visit] = {}
    heard_at = -inf
    for visit in visits:
        if visit.first - heard_at > longest_gap:
            sitting = {}
        heard_at = max(heard_at, visit.last)
        sitting.pop(visit.card, None)
        sitting[visit.card] = visit
    if not sitting:
        return Show()
    stays = list(sitting.values())
    lying = [visit for visit in stays if not visit.gone]
    rested = [visit for visit in stays if visit.length >= times.read or not visit.gone]
    hand = lying if len(lying) == 3 else (rested if len(rested) >= 3 else stays)[-3:]
    # A card that does not belong may be among them. Then the one that does is about to follow.
    newest = hand[-1].first
    others_left = max((v.last for v in stays if v not in hand and v.gone), default=-inf)
    crowded = others_left > newest or len(lying) > 3
    one_stays = any(a.last > b.last and b.gone for a, b in pairwise(hand))
    one_stays = one_stays and any(v.gone and v.last < newest for v in hand)
    if crowded:
        whole = len(lying) == 3 and now - others_left >= times.patience
    else:
        whole = len(hand) == 3 and (not one_stays or now - newest >= times.patience)
    cards = frozenset(visit.card for visit in hand)
    return Show(cards, whole, hand[0].first, newest, frozenset(sitting))


def show_anywhere(
    scene: Scene, since: float, begun: list[Visit], pile: Cards, taken: Cards, times: Times
) -> Show:
    """What a seat without a pad shows on one pad, or in the centre. `taken` is not its own."""
    lying = pile & scene.centre | flickering(scene, times)
    in_centre = [visit for visit in scene.centre_visits(since) if visit.card not in lying]
    on_pads = scene.pad_visits(since)
    places = [*([v for v in on_pads if v.place == pad] for pad in sorted(scene.pads)), in_centre]
    shows = []
    for place in places:
        read = (v for v in place if v.length >= times.read * BRIEF and not v.found)
        visits = begun + [visit for visit in read if visit.first >= since]
        shows.append(_show_among_others(visits, taken, since, scene.now, times))
    return max(shows, key=lambda show: (show.whole, show.last_laid))


def _show_among_others(
    visits: list[Visit], taken: Cards, since: float, now: float, times: Times
) -> Show:
    show = _wary_show([visit for visit in visits if visit.card not in taken], now, times)
    if show.whole or not show.cards:
        return show
    # Others may lay their hands open meanwhile. But if one of those was read wrongly, this
    # seat's cards are among them, and then they are the last to be shown.
    # Right after the call, the seat before may still be finishing.
    later = [visit for visit in visits if visit.first > since + times.question]
    latest = show_of(later, now, times.patience, times)
    alone_or_twice = len(latest.all_cards) == 3 or len({visit.card for visit in later[-6:]}) == 3
    is_meant = alone_or_twice and now - latest.last_laid >= times.patience
    return latest if is_meant and latest.whole and show.cards <= latest.cards else show


def _wary_show(visits: list[Visit], now: float, times: Times) -> Show:
    """On a shared reader, one stray card would shift the hand of every seat that shows later.

    So only three cards that came briskly, together or one after another, are a hand at once. Any
    other sitting must have ended first, and a card that lay under the others is left out.
    """
    gone = [visit for visit in visits if visit.gone]
    on_top = [v for v in visits if not any(v.first < o.first and o.last < v.last for o in gone)]
    shown = on_top if len({visit.card for visit in on_top}) >= 3 else visits
    show = show_of(shown, now, 2 * times.thinking, times)
    together = all(visit.last >= show.last_laid for visit in visits)
    together &= show.last_laid - show.began <= times.patience or gone == visits
    gaps = (other.first - one.last for one, other in pairwise(visits))
    in_turn = all(-times.passing <= gap <= times.patience for gap in gaps)
    is_plain = len(list(groupby(visit.card for visit in visits))) == 3 and (together or in_turn)
    has_ended = now - show.last_laid >= times.patience
    return show._replace(whole=show.whole and (is_plain or has_ended))


def shown_twice(scene: Scene, since: float, cards: Cards, holder: int, times: Times) -> bool:
    """Their holder's own pad does not count, since people pick up and put down their hands."""
    on_pads = [visit for visit in scene.pad_visits(since) if visit.place != holder]
    visits = scene.centre_visits(since) + on_pads
    counts = Counter(v.card for v in visits if v.first > since and v.length >= times.read)
    return all(counts[card] >= 2 for card in cards)


def overrules(show: Show, visits: Sequence[Visit], hand: Cards, read: float) -> bool:
    """A sure seat's hand gives way only to a show that cannot be its own cards and a stray one."""
    if hand <= show.all_cards:
        return False
    strangers = show.cards - hand
    if len(strangers) == 3:
        return strangers <= {visit.card for visit in visits if visit.length >= read * RIVALLING}
    # Pads are polled slowly until a card comes, so the first one is heard for less than it lay.
    meant = {v.card for v in visits if v.length >= _CLEARLY_MEANT or v.first == show.began}
    return strangers <= meant
