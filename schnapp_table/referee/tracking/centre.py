"""How the centre compares with the pile that the game knows, and for how long it has done so."""

from collections import Counter
from enum import Enum, auto
from math import inf

from schnapp_table.referee.sensing.scene import SLOTS, Scene, Visit
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.table.times import Times

# A card was last heard a poll or two before it left, and is heard a poll or two after its return.
HEARING_LAG = 0.3
_WEAK_AFTER = 3  # dropouts; fewer may well be a player who lifts the card and thinks better of it


class Status(Enum):
    CALM = auto()  # the pile, and nothing else
    COVERED = auto()  # the whole pile, and other cards with it
    CHANGING = auto()  # a part of the pile is missing
    GONE = auto()  # all of it is


class CentreWatch:
    def __init__(self, times: Times, now: float) -> None:
        self.status = Status.CALM
        self.missing: Cards = frozenset()  # of the pile; a card on a dead slot is not missing
        self.extra: Cards = frozenset()
        self.heap: Cards = frozenset()  # thrown on the pile or in its place, and still lying there
        self.slots: dict[Card, int] = {}  # where each card lay last
        self.gone_since = inf  # no card of the pile has rested in the centre since then
        self.has_seen_pile = False  # since the table started
        self.gathered = False  # a part of the pile that comes back may belong to the next one
        self.dealt_anew = False  # and now even the whole of it does
        self.weak: dict[Card, float] = {}  # cards that keep dropping out, and when that was clear
        self._times = times
        self._in_sight = SLOTS
        self._dropouts: Counter[Card] = Counter()
        self._touched_at = now  # by visits that are over
        self._stirring_at = -inf  # and by those that may yet turn out to mean nothing
        self._counted: set[tuple[Card, int, float]] = set()
        self._compared: tuple[object, Cards] | None = None

    def still_for(self, now: float) -> float:
        """How long nobody has touched the centre. Passing cards and weak ones do not count."""
        return now - max(self._touched_at, self._stirring_at)

    def wait_afresh(self, now: float) -> None:
        self._touched_at = now
        if self.gone_since < inf:
            self.gone_since = now

    def backdate(self, gone_since: float) -> None:
        if self.status is Status.GONE:
            self.gone_since = min(self.gone_since, gone_since)

    def watch(self, scene: Scene, pile: Cards) -> None:
        if len(scene.layout) > self._in_sight:  # a slot is back, and has not been seen left alone
            self._touched_at = scene.now
        self._in_sight = len(scene.layout)
        changed = self._compared != (scene.layout, pile)
        if changed and scene.settled:
            self._compared = scene.layout, pile
            self._compare(scene, pile)
        if changed or self.status is not Status.CALM:
            self._time_touches(scene, pile)

    def _compare(self, scene: Scene, pile: Cards) -> None:
        self.slots |= {card: slot for slot, cards in scene.layout.items() for card in cards}
        in_sight = {card for card in pile if self.slots.get(card) in scene.layout}
        self.missing = frozenset(in_sight if scene.blind else pile) - scene.centre
        self.extra = scene.centre - pile
        is_soon = scene.now - self.gone_since < self._times.gathered / 2
        is_heap = (pile and not self.missing) or (len(scene.centre) > SLOTS and is_soon)
        self.heap = self.extra if is_heap else self.heap & scene.centre
        # With one slot in sight, a player who holds its card would pass for a gathering.
        is_partly_back = self.gathered and self.missing and (self.extra or not scene.tidy)
        stays_gone = is_partly_back or self.dealt_anew
        was_emptied = not scene.blind or not scene.centre or self.status is Status.GONE
        if len(scene.layout) > 1 and was_emptied and (stays_gone or not pile & scene.centre):
            self.status = Status.GONE
            heard = [visit.last for visit in scene.left_centre if visit.card in pile]
            self.gone_since = min(self.gone_since, max(heard, default=scene.now))
        elif self.missing:
            self.status, self.gathered = Status.CHANGING, False
        else:
            self.status = Status.COVERED if self.extra else Status.CALM
            self.gone_since, self.gathered = inf, False
        self.has_seen_pile |= self.status is not Status.GONE

    def _time_touches(self, scene: Scene, pile: Cards) -> None:
        self._stirring_at = -inf
        for visit in scene.in_centre:
            rested = visit.length >= self._times.passing
            if rested and visit.card in pile and self.status is Status.CHANGING:
                self.gone_since = inf
            if not rested and visit.card not in pile:
                self._stirring_at = scene.now
            elif (visit.card, visit.place, visit.first) not in self._counted:
                self._count_arrival(visit, scene, pile)
        for visit in scene.left_centre[-6:]:
            if visit.card in scene.centre:
                continue
            if visit.card in pile:
                self._stirring_at = max(self._stirring_at, visit.last + HEARING_LAG)
            elif visit.length >= self._times.passing:
                self._touched_at = max(self._touched_at, visit.last + HEARING_LAG)

    def _count_arrival(self, visit: Visit, scene: Scene, pile: Cards) -> None:
        lying = {(other.card, other.place, other.first) for other in scene.in_centre}
        self._counted = self._counted & lying | {(visit.card, visit.place, visit.first)}
        earlier = [other for other in scene.left_centre if other.card == visit.card]
        dropped_out = (
            visit.card in pile
            and bool(earlier)
            and earlier[-1].place == visit.place
            and visit.first - earlier[-1].last <= self._times.dropout + HEARING_LAG
        )
        self._dropouts[visit.card] += dropped_out
        if dropped_out and self._dropouts[visit.card] >= _WEAK_AFTER:
            self.weak.setdefault(visit.card, scene.now)
        else:
            self._touched_at = max(self._touched_at, visit.first)


def flickering(scene: Scene, times: Times) -> Cards:
    """The cards that keep coming back to the same slot, whether or not they are of the pile."""
    latest: dict[tuple[Card, int], float] = {}
    returns: Counter[tuple[Card, int]] = Counter()
    for visit in (*scene.left_centre, *scene.in_centre):
        key = visit.card, visit.place
        came_back = visit.first - latest.get(key, -inf) <= times.dropout + HEARING_LAG
        returns[key], latest[key] = returns[key] + 1 if came_back else 0, visit.last
    return frozenset(card for (card, _), count in returns.items() if count >= _WEAK_AFTER - 1)
