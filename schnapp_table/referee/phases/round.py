"""What play and the showdown share: the cards of a round are followed through both."""

from collections.abc import Iterator
from math import inf

from schnapp_table.referee import verdict
from schnapp_table.referee.phases.phase import Context, GamePhase
from schnapp_table.referee.sensing.scene import SLOTS, Scene, Visit
from schnapp_table.referee.sensing.sensor import LONGEST_GAP
from schnapp_table.referee.tracking.centre import Status
from schnapp_table.referee.tracking.dealing import BRIEF
from schnapp_table.referee.tracking.follower import Follower
from schnapp_table.referee.tracking.pads import Pads
from schnapp_table.referee.tracking.trades import short_of_three
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint


class Tracking:
    """It lasts from the first pile to the verdict."""

    def __init__(self, context: Context, scene: Scene, watched: bool) -> None:
        self.follower = Follower(context.journal, context.times, scene, watched)
        self.pads = Pads(context.journal, context.times, scene.now)
        # The next deal cannot have begun before a hand was shown, or before a press that
        # may have meant "the shuffle is over".
        self.not_dealt_before = -inf


class RoundPhase(GamePhase):
    def __init__(self, context: Context, tracking: Tracking) -> None:
        super().__init__(context)
        self._follower, self._pads = tracking.follower, tracking.pads
        self._tracking, self._centre = tracking, tracking.follower.centre
        self._timeline = tracking.follower.timeline

    @property
    def pile_gone_since(self) -> float:
        return self._centre.gone_since if self._centre.status is Status.GONE else inf

    @property
    def next_deal_since(self) -> float:
        return max(self.pile_gone_since, self._tracking.not_dealt_before)

    def wait_afresh(self, now: float) -> None:
        self._centre.wait_afresh(now)

    def _follow(self, scene: Scene, gathered: bool, takes_new_pile: bool) -> None:
        """Once the cards have been dealt anew, nothing in the centre is a move of this round."""
        centre, gone_since = self._centre, self.pile_gone_since
        shuffled = self._shuffled_cards(scene, gone_since) if gone_since < inf else ()
        # The cards of a new pile may have rested on a pad on their way to the centre.
        dealt_anew = sum(visit.card not in scene.centre for visit in shuffled) > 2
        centre.gathered = gathered or dealt_anew or (centre.gathered and not centre.dealt_anew)
        centre.dealt_anew = dealt_anew
        is_busy = centre.still_for(scene.now) < self._times.thinking
        may_be_a_swap = gone_since < inf and is_busy and not centre.gathered
        if may_be_a_swap and short_of_three(self._game, scene.centre):
            centre.gone_since = scene.now
        if dealt_anew:
            self._follower.only_watch(scene)
        else:
            self._follower.follow(scene, takes_new_pile)

    def _facts(self, scene: Scene, pressed: bool = False) -> verdict.Centre:
        game, centre = self._game, self._centre
        resting = [v.card for v in scene.in_centre if v.length >= self._times.passing]
        holders = {game.holder(card) for card in centre.extra.intersection(resting)} - {None}
        status = centre.status
        if scene.blind and (game.over or len(scene.layout) < 2):
            status = Status.CALM  # the few slots in sight are where cards are shown
        still_for, gone_for = centre.still_for(scene.now), scene.now - self.pile_gone_since
        if not self._has_movers_card(scene.centre):  # shuffling over the readers is no swap
            still_for = max(still_for, gone_for)
        return verdict.Centre(
            status,
            at_rest=scene.settled and self._follower.proposal is None,
            still_for=still_for,
            gone_for=gone_for,
            may_go_on=self._follower.may_go_on and not (scene.blind and game.over),
            laid_open=len(holders) > 1 or len(centre.extra) > SLOTS,
            pressed=pressed,
        )

    def _has_movers_card(self, cards: Cards) -> bool:
        game, swap = self._game, self._game.open_swap
        if swap and swap.seat in game.sure_hands:
            return not cards.isdisjoint(game.hands[swap.seat] | game.pile)
        return bool(cards)

    def _shuffled_cards(self, scene: Scene, since: float) -> Iterator[Visit]:
        """Cards that were laid on a pad since then, and cannot be that seat's in this round."""
        game = self._game
        for visit in scene.pad_visits(since):
            is_laid = visit.first >= since and visit.length >= self._times.read * BRIEF
            if not is_laid or visit.place not in game.players:
                continue
            held = game.sure_hands.get(visit.place)
            is_foreign = held is not None and visit.card not in held
            is_anothers = game.holder(visit.card) in game.sure_hands.keys() - {visit.place}
            if visit.card not in game.pile and (is_foreign or is_anothers):
                yield visit

    def _next_pile_lies(self, scene: Scene, for_at_least: float) -> bool:
        lengths = [visit.length for visit in scene.in_centre]
        gone = self.pile_gone_since < inf
        return gone and scene.settled and scene.tidy and min(lengths, default=0) >= for_at_least

    def _had_time_to_deal(self, scene: Scene) -> bool:
        """Otherwise the cards in the centre came by swaps that the table could not follow."""
        heard_until = self.pile_gone_since
        if all(v.found for v in scene.in_centre) or any(self._shuffled_cards(scene, heard_until)):
            return True
        visits = scene.centre_visits(heard_until)
        for visit in (v for v in visits if v.length >= self._times.passing):
            if not visit.found and visit.first - heard_until >= self._times.gathered / 2:
                return True
            heard_until = max(heard_until, visit.last)
        return False

    def _is_unshuffled(self, cards: Cards) -> bool:
        """They lay together in this round, and are heard again because a heap has been lifted."""
        game = self._game
        piles = (game.pile | move.took for move in game.moves if isinstance(move, log.Exchange))
        # A hand can only have become the pile by a swap that went unseen.
        hands = game.hands.values() if game.lapsed or self._follower.lapse.is_open else ()
        known = (self._centre.heap, *hands, *piles)
        return cards != game.pile and any(cards <= together for together in known)

    def _void(self, scene: Scene) -> None:
        self._journal.write(log.DealAgain(), log.Cleared())
        self._journal.tell(e.RoundVoid())
        self._context.prompt.put(Hint(Ask.ROUND_VOID), scene.now)

    def _public_pile(self, scene: Scene) -> tuple[Card | None, ...]:
        """By slot. A card that is out of sight may have been swapped since, so it is left out."""
        game, slots = self._game, self._centre.slots
        # A reader that comes back lists its old cards, until it has proved that they have gone.
        heard = (visit.card for visit in scene.in_centre if scene.now - visit.last <= LONGEST_GAP)
        cards = game.pile - game.face_down.difference(heard) if game.turned_up else frozenset()
        if scene.blind:
            cards = frozenset(card for card in cards if slots.get(card) in scene.layout)
        return _by_slot(cards, slots)


def _by_slot(cards: Cards, slots: dict[Card, int]) -> tuple[Card | None, ...]:
    ordered = sorted(cards, key=lambda card: (slots.get(card, 0), card))
    if len(ordered) == SLOTS:
        return tuple(ordered)
    lying = {slots.get(card): card for card in ordered}
    return tuple(lying.get(slot) for slot in range(1, SLOTS + 1))
