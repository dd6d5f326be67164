"""The round is over. The unsure seats show their cards, and then the verdict is given."""

from collections import Counter
from math import ceil, inf

from schnapp_table.referee import verdict
from schnapp_table.referee.phases.ending import everyone_shows
from schnapp_table.referee.phases.phase import Context, Looks
from schnapp_table.referee.phases.round import RoundPhase, Tracking
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.referee.tracking.dealing import NOWHERE
from schnapp_table.referee.tracking.showing import Show, show_anywhere, shown_twice
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Phase
from schnapp_table.table import events as e
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import CENTRE, Focus
from schnapp_table.table.state import Action, Stage

_MOST_HEARD = 6  # cards on one reader


class Showdown(RoundPhase):
    """Once the pile has been gathered, cards on the pads may just as well be the next deal.

    Hands that are shown so late count only after a press, or when no new pile follows them.
    """

    def __init__(self, context: Context, tracking: Tracking, now: float, requested: bool) -> None:
        super().__init__(context, tracking)
        self._requested = requested  # people have asked for it, so the table may have all wrong
        self._trusts = requested  # any three cards are a hand, until the centre is cleared
        self._guests = set(self._game.unsure)  # the seats that have to show on any reader
        self._called_at = now  # of the first of them
        self._progress_at = now
        self._afresh_at = -inf
        self._late: dict[int, Show] = {}
        self._shows: dict[int, Show] = {}
        self._have_shown: set[int] = set()  # since the round ended
        self._laid_out: Cards = frozenset()  # in the centre: a hand, or else the next pile
        self._dealt_answer: bool | None = None
        self._pads.forget_all_before(self._timeline.moved_before(self._game.lap_over))

    def focus(self, scene: Scene) -> Focus:
        return Focus.PADS

    def tick(self, scene: Scene) -> None:
        if not self._centre.has_seen_pile:  # it went in the dark, with time for the next deal
            self._centre.backdate(scene.now - self._times.gathered)
        gathered = scene.now - self.pile_gone_since >= self._times.gathered
        is_closed = verdict.is_closed(self._game) and not self._game.restoring
        if len(self._game.pile) == 3 and not scene.blind and not is_closed:
            self._follow(scene, gathered, takes_new_pile=False)
        elif self._game.restoring:
            self._journal.write(log.PutBack())
        else:
            self._centre.gathered |= gathered
            self._follower.only_watch(scene)
        if scene.settled and len(scene.layout) > 1 and not scene.centre:
            self._trusts = False
        elif self._was_replaced(scene):
            self._trusts = True
        if not self._follower.proposal:
            self._read(scene)
            self._doubt_claimed_cards(scene)
        if self._late_hands_count_in(scene) <= 0:
            self._take_late_hands(scene)
        game = self._game
        if not game.unsure and (seats := verdict.unaccounted_for(game)):
            self._journal.write(log.Doubt(seats))
        next_pile = self._is_next_pile(scene)
        nobody_shows = next_pile or scene.now - self._progress_at >= self._times.thinking
        facts = verdict.Centre() if is_closed else self._facts(scene)
        facts = facts._replace(nobody_shows=nobody_shows)
        if due := verdict.verdict_due(self._game, facts, self._times, self._dealt_answer):
            self._journal.write(due)
        elif next_pile:
            self._void(scene)

    # Cards

    def _read(self, scene: Scene) -> None:
        game = self._game
        gone_since = self.pile_gone_since if self._centre.has_seen_pile else -inf
        late_from = inf if self._trusts else gone_since
        self._pads.look(scene, scene.centre)
        hands = {s: show for s, show in self._pads.new_hands(scene) if self._may_be_hand(s, show)}
        shows = {seat: self._pads.shows.get(seat, Show()) for seat in game.unsure}
        guests = set(game.unsure) - scene.pads
        # Before the call, cards that come out from under a silent heap would pass for a show.
        is_early = guests and self._centre.missing and not self._without_pad(scene)
        if is_early or guests - self._guests:  # a pad has failed, or a doubt is new
            self._called_at = scene.now
        self._guests = guests
        if seat := self._without_pad(scene):
            show = shows[seat] = self._shown_elsewhere(seat, scene)
            hands |= {seat: show} if show.whole and self._may_be_hand(seat, show) else {}
        # What a seat without a pad shows on a neighbour's says nothing about that neighbour.
        for guest in set(game.players) - scene.pads:
            cards = game.hands[guest] | shows.get(guest, Show()).cards
            hands = {s: h for s, h in hands.items() if s in game.unsure or not h.cards & cards}
        for seat, show in shows.items():
            if show.cards - self._shows.get(seat, Show()).cards:
                self._pads.store(seat, show)
                self._journal.tell(e.CardRead(seat))
                self._progress_at = scene.now
        self._shows, self._late = shows, {}
        for seat, show in hands.items():
            if show.last_laid < late_from or show.cards == game.hands[seat]:
                self._take(seat, show, scene)
            elif seat in game.unsure:
                self._late[seat] = show
        if self._late and (self._are_strangers_dealt(scene) or self._next_pile_lies(scene, 0)):
            self._late = {seat: show for seat, show in self._late.items() if seat not in scene.pads}

    def _may_be_hand(self, seat: int, show: Show) -> bool:
        """The table may have missed a last swap. But people also gather the pile onto a pad."""
        game = self._game
        if seat in game.unsure:
            return self._trusts or game.lapsed or show.cards != game.pile
        return show.cards.isdisjoint(game.pile)

    def _without_pad(self, scene: Scene) -> int | None:
        """Such seats are called last and one at a time, since any reader will do for them."""
        unsure = self._game.unsure
        return unsure[0] if unsure and scene.pads.isdisjoint(unsure) else None

    def _shown_elsewhere(self, seat: int, scene: Scene) -> Show:
        game = self._game
        taken = frozenset().union(*game.sure_hands.values())
        taken |= game.pile if self.pile_gone_since == inf else set()
        recalled = self._pads.recalled(seat)
        return show_anywhere(scene, self._called_at, recalled, game.pile, taken, self._times)

    def _doubt_claimed_cards(self, scene: Scene) -> None:
        """If a called seat keeps showing cards that are thought to be elsewhere, they are not."""
        game = self._game

        def are_claimed(cards: Cards, holder: int = NOWHERE) -> bool:
            since = self._called_at
            return len(cards) == 3 and shown_twice(scene, since, cards, holder, self._times)

        if self._without_pad(scene):  # it may have shown too soon, in another's turn
            for seat in sorted(game.shown):
                if are_claimed(game.hands[seat], seat):
                    self._journal.write(log.Doubt((seat,)))
                    self._called_at = scene.now
        if game.unsure and are_claimed(game.pile):  # a last swap may have been misjudged
            self._journal.write(*everyone_shows(game, frozenset()))
            self._called_at = scene.now

    def _take(self, seat: int, show: Show, scene: Scene) -> None:
        has_missed_a_swap = bool(show.cards & self._game.pile)
        self._have_shown.add(seat)
        self._guests.discard(seat)
        self._journal.write(log.Shown(seat, show.cards))
        if seat not in scene.pads:
            self._pads.leave_to_guest(show.cards, scene)
        if has_missed_a_swap:
            self._doubt_holders_of_laid_cards(scene)
        self._tracking.not_dealt_before, self._laid_out = scene.now, frozenset()
        # The only seat without a pad may have shown already: nobody else's cards are unknown.
        if seat not in scene.pads or len(set(self._game.unsure) - scene.pads) > 1:
            self._called_at = max(self._called_at, show.last_laid + 0.001)

    def _doubt_holders_of_laid_cards(self, scene: Scene) -> None:
        """They were laid in a swap that the table missed, whoever was thought to hold them."""
        game, visits = self._game, scene.centre_visits(self._timeline.moved_at)
        laid = {visit.card for visit in visits if visit.length >= self._times.passing}
        holders = {seat for seat, hand in game.sure_hands.items() if hand & laid}
        if seats := holders - self._have_shown:
            self._journal.write(log.Doubt(tuple(sorted(seats))))

    def _is_next_deal(self, scene: Scene) -> bool:
        elsewhere = self._game.pile.union(*self._game.sure_hands.values())
        return bool(_cards_of(self._shows) & elsewhere) or self._are_strangers_dealt(scene)

    def _are_strangers_dealt(self, scene: Scene) -> bool:
        """A stray card from long before the shows began is no part of a deal with them."""
        began = min((show.began for show in self._shows.values() if show.cards), default=-inf)
        game = self._game
        since = max(self.pile_gone_since, self._afresh_at, began - self._times.thinking)
        of_guests = (game.hands[seat] for seat in game.shown - scene.pads)
        shown = _cards_of(self._shows).union(*of_guests)
        return any(visit.card not in shown for visit in self._shuffled_cards(scene, since))

    def _late_hands_count_in(self, scene: Scene) -> float:
        """Infinite if only a press will do."""
        game = self._game
        if scene.centre or not self._has_all_late_hands(scene) or self._is_next_deal(scene):
            return inf
        believed = frozenset().union(*(game.hands[seat] for seat in self._late))
        if len(believed & _cards_of(self._late)) * 2 < len(believed) and not self._requested:
            return inf
        laid_at = max(show.last_laid for show in self._late.values())
        return self._times.gathered - (scene.now - laid_at)

    def _has_all_late_hands(self, scene: Scene) -> bool:
        """Those of all pads, or else that of the one seat that is called to any reader."""
        waiting = set(self._game.unsure) - set(self._late)
        return bool(self._late) and not waiting & scene.pads

    def _take_late_hands(self, scene: Scene) -> None:
        for seat, show in self._late.items():
            self._take(seat, show, scene)
        self._late = {}

    def _was_replaced(self, scene: Scene) -> bool:
        """The cards in the centre cannot have been shuffled, so the pile was not gathered."""
        if not self._next_pile_lies(scene, self._times.pile_rest):
            return False
        is_unshuffled = not scene.blind and self._is_unshuffled(scene.centre)
        is_of_this_round = is_unshuffled or not self._had_time_to_deal(scene)
        return is_of_this_round and not self._are_strangers_dealt(scene)

    def _is_next_pile(self, scene: Scene) -> bool:
        times = self._times
        if self._trusts or self._game.phase is not Phase.PLAY:
            return False
        # A seat without a pad may be laying its cards in the centre.
        may_be_shown = not scene.pads.issuperset(self._game.unsure)
        may_be_shown &= scene.blind or scene.pads_stirred_at < self.pile_gone_since + times.patience
        if not self._next_pile_lies(scene, times.pile_rest) or not self._had_time_to_deal(scene):
            return False
        if not may_be_shown:
            return True
        self._laid_out = self._laid_out or scene.centre
        is_played_with = 0 < len(self._laid_out - scene.centre) < 3 and not scene.blind
        shown_at = max((show.last_laid for show in self._shows.values()), default=-inf)
        is_left = scene.now - shown_at >= times.question
        return is_played_with or (is_left and self._next_pile_lies(scene, times.thinking))

    # Buttons

    def action(self, seat: int, held: bool, scene: Scene) -> Action:
        if self._has_all_late_hands(scene) or verdict.dealt_schoepfung(self._game) is None:
            return Action.SHOWDOWN
        return Action.FORGET if held and seat in self._game.unsure else Action.NOTHING

    def press(self, gesture: Gesture, scene: Scene) -> None:
        seat, action = gesture.seat, self.action(gesture.seat, gesture.held, scene)
        if action is Action.NOTHING:
            self._tracking.not_dealt_before = gesture.at
            self._afresh_at = scene.now  # cards that were gathered onto a pad are forgiven
            self._journal.refuse(seat)
            return
        self._journal.accept(seat)
        if action is Action.FORGET:
            self._pads.forget(seat, scene.now)
            self._called_at = self._afresh_at = scene.now
        elif self._has_all_late_hands(scene):
            self._take_late_hands(scene)
        else:
            self._dealt_answer = not gesture.held

    # What is public

    def hint(self, scene: Scene) -> Hint | None:
        if self._has_all_late_hands(scene):
            return Hint(Ask.SCORE_THESE)
        if verdict.dealt_schoepfung(self._game) is None:
            return Hint(Ask.DEALT_SCHOEPFUNG, seat=self._game.dealer)
        if scene.now - self._progress_at < self._times.patience or not self._game.unsure:
            return None
        if parked := [v.place for v in scene.on_pads if self._pads.is_parked(v.place)]:
            return Hint(Ask.STRAY_CARD, seat=parked[0])
        lying = Counter(CENTRE[visit.place - 1] for visit in scene.in_centre)
        lying.update(f"seat{visit.place}" for visit in scene.on_pads)
        full = [reader for reader, count in lying.items() if count >= _MOST_HEARD]
        return Hint(Ask.CROWDED, part=full[0]) if full else None

    def looks(self, scene: Scene) -> Looks:
        waiting = tuple(seat for seat in self._game.unsure if seat not in self._late)
        with_pad = tuple(seat for seat in waiting if seat in scene.pads)
        called = with_pad or (waiting[:1] if scene.ready and not self._late else ())
        left = self._late_hands_count_in(scene)
        return Looks(
            Stage.SHOWDOWN,
            lit=frozenset(called),
            pile=self._public_pile(scene),
            countdown=max(1, ceil(left)) if left < inf else None,
            unsure=self._game.unsure,
            cards_read=tuple((seat, len(show.cards)) for seat, show in self._shows.items()),
            called=called,
            on_any_reader=bool(called) and not with_pad,
        )


def _cards_of(shows: dict[int, Show]) -> Cards:
    return frozenset().union(*(show.cards for show in shows.values()))
