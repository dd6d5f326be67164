"""Whether the round is over, and when its verdict is due. Nothing else judges by the cards.

A verdict shows every hand, so it is the one step that cannot be taken back. It needs three things:
the round is over, no swap can still be under way, and every hand that decides it is proved.
This goes by the proof, the knock, presses and commands, and never by whose turn it seems to be.
"""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.showing import Showing
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.hands import ends_round, is_schoepfung
from schnapp_table.rules.settling import judge
from schnapp_table.rules.verdict import Verdict
from schnapp_table.table.times import Times


class Position(NamedTuple):
    hands: dict[int, Cards]  # empty unless they were watched
    pile: Cards


class Ending:
    def __init__(self, proof: Proof, times: Times) -> None:
        self._proof, self._centre, self._times = proof, proof.centre, times
        # What people have said
        self.pressed_at = self.waits_from = self.undone_at = -inf
        self.is_requested = False  # they have asked for the verdict themselves
        self.was_dealt: bool | None = None  # a Schöpfung, where only they can know
        # What follows from the cards
        self.hands: dict[int, Cards] = {}  # those that are proved
        self.late: dict[int, Showing] = {}  # these may be the next deal
        self.over_at = -inf if proof.is_over else inf
        self._knock: tuple[int, float] | None = None  # which pile lay after it, and when
        self._final: Position | None = None  # how the cards lay when the round had ended
        self._gathered: dict[int, Cards] = {}  # as they had been shown when the pile was
        self._knocked_with: Cards | None = None
        self._closed = 0  # so many piles have been left alone for long enough
        self._game, self._now = Game(), -inf

    def look(self, game: Game, now: float) -> None:
        """To be called before anything else is asked, and whenever the game has changed."""
        proof, centre = self._proof, self._centre
        self._game, self._now = game, now
        if game.knocker is None:
            self._knock = self._knocked_with = None
        elif not self._knock and centre.is_whole and now - self.pressed_at > self._times.passing:
            # A swap that was under way came before it.
            self._knock = len(centre.piles) - 1, now
            self._knocked_with = proof.followed.get(game.knocker)
        if game.over != proof.is_over:
            self._turn_over()
        if centre.is_whole and self._still_for() >= self._times.schnapp_wait:
            self._closed = len(centre.piles)
        if (
            proof.followed
            and centre.may_be_a_dropout
            and not any(map(ends_round, proof.followed.values()))
        ):
            proof.distrust_watch()  # only a hand that ends the round is thrown down so fast
        self._keep_final()
        self._sort_hands()

    def start_anew(self, now: float) -> None:
        self._final, self.was_dealt, self.is_requested, self.over_at = None, None, True, now
        self._gathered = {}

    def make_room(self) -> None:
        """A seat without a pad is to show in the centre, and the pile is not all there."""
        proof, centre = self._proof, self._centre
        if self._game.over and centre.watched and centre.emptied_at == inf and not centre.is_whole:
            for seat in proof.shown(self._now).keys() - self.hands.keys() - self.late.keys():
                del proof.showings[seat]
            proof.stop_following(centre.pile if self._final else centre.cards, self._now)

    # Is the round over?

    def round_over(self) -> log.RoundOver | None:
        if min(self._last_swap_in(), self._by_a_hand_in()) <= 0:
            return log.RoundOver(by_last_move=len(self._centre.piles) > 1)
        return log.RoundOver() if self._packed_up_in() <= 0 else None

    def countdown(self) -> float:
        """Seconds until an end that everyone can see coming. A hidden hand gives no sign."""
        return min(self._last_swap_in(), self._packed_up_in())

    def is_gathered(self) -> bool:
        return self._gone_for() >= self._times.gathered

    def _last_swap_in(self) -> float:
        centre, seat = self._centre, self._game.last_player
        hand = self.hands.get(seat or 0)
        if not hand or self._is_undone() or (taken := self._taken_since_the_knock(hand)) in (0, 2):
            return inf  # two cards are the rest of a swap that began before the knock, or a slip
        reads = self._proof.on_pads
        laid_down = any(reads[card].laid > centre.laid_at for card in hand if card in reads)
        is_cut = self.pressed_at > centre.laid_at or (laid_down and centre.is_whole) or taken == 3
        return max(self._swap_closed_in(), 0 if is_cut else self._wait(self._times.last_lap_wait))

    def _taken_since_the_knock(self, hand: Cards) -> int:
        piles: list[Cards] = []
        for pile in (
            (*self._centre.piles[self._knock[0] :], self._centre.cards) if self._knock else ()
        ):
            if pile in piles:  # a swap that has been put back is none
                del piles[piles.index(pile) :]
            piles.append(pile)
        return next((len(hand & old) for old, new in pairwise(piles) if hand & old - new), 0)

    def _by_a_hand_in(self) -> float:
        proof, piles = self._proof, self._centre.piles
        has_begun = len(piles) > 1 or self._game.turns_taken or proof.naming.face_up
        declared = {seat for seat, hand in self.hands.items() if self._is_laid_down(seat, hand)}
        ending = {seat for seat, hand in self.hands.items() if ends_round(hand)}
        if ending & declared or (ending and has_begun and not self._is_undone()):
            return self._swap_closed_in()
        is_as_dealt = piles and (proof.saw_it_all or not self._game.turns_taken)
        if is_as_dealt and is_schoepfung(piles[0]) and self.undone_at == -inf:
            return (
                self._swap_closed_in()
                if has_begun or declared
                else self._wait(self._times.thinking)
            )
        return inf

    def _is_laid_down(self, seat: int, hand: Cards) -> bool:
        """On its pad or on the pile, and not just dealt there."""
        proof, centre = self._proof, self._centre
        if seat not in proof.watched:
            return proof.showings[seat].latest > self.undone_at
        since, dealt = max(centre.laid_at, self.undone_at), proof.watch.dealt
        reads = (proof.on_pads[card] for card in hand if card in proof.on_pads)
        again = any(read.laid > max(since, dealt.get((read.card, seat), -inf)) for read in reads)
        return again or all(centre.arrived.get(card, -inf) > since for card in hand)

    def _packed_up_in(self) -> float:
        """After a knock, two hands have been thrown on the pile, or it has been gathered."""
        centre, times = self._centre, self._times
        if self._game.knocker is None:
            return inf
        thrown, since = [], inf
        hands = self._proof.followed or self.hands
        for card in sorted(centre.cards - centre.pile, key=centre.arrived.__getitem__):
            thrown.append(card)
            if len(thrown) > 3 or sum(not hand.isdisjoint(thrown) for hand in hands.values()) > 1:
                since = max(centre.arrived[card], self.waits_from) if centre.watched else inf
                break
        return min(times.patience - (self._now - since), times.gathered - self._gone_for())

    # Is the verdict due?

    def verdict(self) -> Verdict | None:
        game, hands, final = self._game, self.hands, self._final
        if not game.over or (not final and self._swap_closed_in() > 0):
            return None
        if self.has_slipped():
            if (
                not final
                or final.pile == self._centre.pile
                or not final.hands
                or self._wait(self._times.thinking) > 0
            ):
                return None
            hands = final.hands
        dealt = self.dealt_schoepfung()
        is_decided = len(hands) == len(game.players)
        if not is_decided and (dealt or any(map(is_schoepfung, hands.values()))):
            is_decided = self.nobody_shows()  # the other hands decide nothing
        return judge(game, hands, dealt) if is_decided and dealt is not None else None

    def nobody_shows(self) -> bool:
        showings = [*self._proof.showings.values(), self._proof.shared.centre]
        shown_at = max(self.over_at, self.waits_from, *(showing.latest for showing in showings))
        return self._now - shown_at > (
            self._times.patience if self._centre.watched else self._times.thinking
        )

    def has_slipped(self) -> bool:
        """Somebody has swapped after the end, or the knocker has after the knock."""
        centre, knocker_has = self._centre, self._proof.watched.get(self._game.knocker or 0)
        if self._game.over and knocker_has and self._knocked_with not in (None, knocker_has):
            return True
        is_swapped = self._final is not None and self._final.pile != centre.pile
        return self._game.over and is_swapped and centre.emptied_at == inf

    def accept_slip(self) -> None:
        """The cards are not put back. Hands that were watched count as they were at the end."""
        self._final = self._final and self._final._replace(pile=self._centre.pile)
        self._knocked_with = None

    def dealt_schoepfung(self) -> bool | None:
        """Whether either of the dealer's packets was one. None: only the players know."""
        proof, game, centre = self._proof, self._game, self._centre
        hand = self.hands.get(game.dealer, frozenset())
        packets = centre.piles[: 2 if hand in centre.piles[:1] else 1]
        if not any(map(is_schoepfung, (hand, *packets))):
            return False
        if proof.saw_it_all and (any(map(is_schoepfung, packets)) or hand.isdisjoint(centre.seen)):
            return True
        is_swapped = proof.followed or not hand.isdisjoint(game.first_pile)
        return False if proof.saw_it_all and is_swapped else self.was_dealt

    def are_late_hands_all(self) -> bool:
        """They are all that the verdict still needs."""
        if any(is_schoepfung(showing.cards) for showing in self.late.values()):
            return self.nobody_shows() or len(self.hands | self.late) == len(self._game.players)
        return bool(self.late) and len(self.hands | self.late) == len(self._game.players)

    def late_hands_count_in(self) -> float:
        """People have asked for the verdict, and no pile follows these cards, as a deal's would."""
        if not (self.is_requested and self.are_late_hands_all()) or self._centre.cards:
            return inf
        if self._proof.looks_dealt_anew():
            return inf
        return self._times.gathered - (self._now - max(s.latest for s in self.late.values()))

    def vouch_for_late_hands(self, unless_dealt_anew: bool = False) -> None:
        if not (unless_dealt_anew and self._proof.looks_dealt_anew()):
            for showing in self.late.values():
                showing.is_vouched_for = True

    def is_late(self, showing: Showing) -> bool:
        """It may be the next deal, and counts only when people say that it is not."""
        if showing.is_vouched_for:
            return False
        return showing.grown_at > self._centre.emptied_at or self._proof.looks_dealt_anew()

    # What the cards say

    def _turn_over(self) -> None:
        proof = self._proof
        proof.is_over = self._game.over
        self.over_at = self._now if proof.is_over else inf
        proof.shared.forget_swaps(self._now)
        if not proof.is_over:
            self._final, self.is_requested, self.was_dealt = None, False, None
        for seat, showing in list(proof.showings.items()):
            is_sure = showing.is_vouched_for or ends_round(showing.cards)
            if not self._centre.watched and not (is_sure and proof.is_over):
                del proof.showings[seat]  # it may have been swapped from since

    def _keep_final(self) -> None:
        """A Schnapp ends the round as it is made, though the table waits to be sure of it."""
        proof, final = self._proof, self._final
        hands, now = proof.followed, Position(proof.followed, self._centre.pile)
        ending = [seat for seat, hand in hands.items() if ends_round(hand)]
        if final and final.hands and not hands:  # the watch has failed since
            self._final = final._replace(hands={}) if proof.is_over else None
        elif not proof.is_over and not hands:
            is_shown = any(map(ends_round, self.hands.values())) and proof.naming.face_up
            self._final = (final or (now if self._centre.is_whole else None)) if is_shown else None
        elif not proof.is_over:
            changed = {seat for seat in hands if not final or final.hands[seat] != hands[seat]}
            is_choosing = changed == {self._game.dealer} and not proof.naming.face_up
            is_laid_open = final and ends_round(now.pile) and now.pile in final.hands.values()
            if final and is_laid_open and not is_choosing:
                self._final = final._replace(pile=now.pile)
            elif is_choosing or (
                changed.issuperset(ending) and not (final and final.pile in final.hands.values())
            ):
                self._final = now if ending else None
        elif not final and self._centre.is_whole and self._swap_closed_in() <= 0:
            self._final = None if self.has_slipped() else now

    def _sort_hands(self) -> None:
        proof, centre, final = self._proof, self._centre, self._final
        self.hands, self.late = {}, {}
        if proof.watched:
            self.hands = final.hands if final and final.hands else proof.watched
            return
        for seat, showing in proof.shown(self._now).items():
            if not centre.watched and not proof.is_over:
                if showing.is_brisk and ends_round(showing.cards) and not self.is_late(showing):
                    self.hands[seat] = showing.cards
            elif self.is_late(showing):
                self.late[seat] = showing
            elif not centre.watched or self._still_holds(seat, showing):
                self.hands[seat] = showing.cards
        self._keep_gathered()

    def _keep_gathered(self) -> None:
        """The next deal does not undo a showing. But a seat may have swapped for the whole pile."""
        proof, centre = self._proof, self._centre
        if centre.emptied_at == inf or not centre.watched:
            self._gathered = {}
            return
        reads = (proof.on_pads.get(card) for card in centre.pile_before_gap)
        takers = {read.place for read in reads if read and read.laid > centre.laid_at}
        self._gathered = {
            seat: hand
            for seat, hand in (self._gathered | self.hands).items()
            if seat in self.hands or (seat not in takers and hand.isdisjoint(centre.cards))
        }
        self.hands = dict(self._gathered)
        self.late = {seat: late for seat, late in self.late.items() if seat not in self.hands}

    def _still_holds(self, seat: int, showing: Showing) -> bool:
        centre, latest = self._centre, showing.true_at
        # A card that is away may have been swapped for one that no reader hears.
        is_gone = not centre.cards
        if not (self._final or is_gone or centre.is_whole) and latest < centre.touched_at:
            return False
        # Cards that were laid down in mid-round were perhaps never meant as a showing.
        ending_since = min(self.over_at, self._knock[1] if self._knock else inf)
        if showing.is_vouched_for or latest > ending_since:
            return True
        if latest > centre.laid_at:
            return self._proof.unexplained(seat) < 3
        return not (is_gone and not self._final) and not self._proof.unexplained(seat)

    def _swap_closed_in(self) -> float:
        """After one card, two more may follow."""
        centre, times = self._centre, self._times
        if not centre.watched or not centre.piles:
            return 0
        if not centre.is_whole:
            return self._wait(times.last_lap_wait if centre.cards else times.schnapp_wait)
        *earlier, pile = centre.piles[-4:]
        took = earlier[-1] - pile if earlier else pile
        were_three = len(took) == 3 or any(took < h and h in earlier for h in self.hands.values())
        return (
            0 if were_three or self._closed == len(centre.piles) else self._wait(times.schnapp_wait)
        )

    def _is_undone(self) -> bool:
        """The cards that ended the round before an undo must not end it again as they lie."""
        return self.undone_at > self._centre.laid_at

    def _still_for(self) -> float:
        return self._now - max(self._centre.touched_at, self.waits_from)

    def _wait(self, seconds: float) -> float:
        return seconds - self._still_for()

    def _gone_for(self) -> float:
        centre = self._centre
        return self._now - max(centre.gone_since, self.waits_from, *centre.arrived.values())
