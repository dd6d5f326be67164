"""Whether the round is over, and when its verdict is due. Nothing else judges by the cards.

A verdict shows every hand, so it is the one step that cannot be taken back. It needs three things:
the round is over, no swap can still be under way, and every hand that decides it is proved.
This goes by the proof, the knock, presses and commands, and never by whose turn it seems to be.
"""

from itertools import dropwhile, pairwise
from math import inf

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.proof.counting import ShownHands
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.slips import FinalPosition
from schnapp_table.rules import log
from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.settling import judge
from schnapp_table.rules.verdict import Verdict


class Ending:
    def __init__(self, proof: Proof, times: Times, card_game: CardGame) -> None:
        self._proof, self._centre, self._times = proof, proof.centre, times
        self._card_game, self.ends_round = card_game, card_game.ends_round
        # What people have said
        self.pressed_at = self.waits_from = self.undone_at = -inf
        self.is_requested = False  # they have asked for the verdict themselves
        self.is_disputed = False  # by a command, so the hands may differ from all that was read
        self.was_dealt: bool | None = None  # a Schöpfung, where only they can know
        # What follows from the cards
        self.hands: dict[int, Cards] = {}  # those that are proved
        self.shown, self.final = ShownHands(proof), FinalPosition(proof, card_game)
        self._knock_pile: int | None = None  # the pile that lay after the knock, by its number
        self._closed = 0  # so many piles have been left alone for long enough
        self._game, self._now = Game(), -inf

    def look(self, game: Game, now: float) -> None:
        """To be called before anything else is asked, and whenever the game has changed."""
        proof, centre, final = self._proof, self._centre, self.final
        self._game, self._now = game, now
        self._follow_the_knock()
        if game.over != proof.is_over:
            self._end_or_resume()
        if centre.is_whole and self._wait(self._times.schnapp_wait) <= 0:
            self._closed = len(centre.piles)
        if self._may_be_thrown_unheard():
            proof.distrust_watch()
        final.follow(self.hands, is_closed=game.over and self._swap_closed_in() <= 0)
        if proof.watched:
            self.hands, self.shown.late.showings = final.hands or proof.watched, {}
            return
        if self.is_requested and proof.shows_old_hands():
            self.shown.late.vouch_for_the_dealt()
        self.shown.count(now, game.knocker, bool(final.pile))
        self.hands = self.shown.hands
        if not centre.watched and not game.over:  # then only a hand that ends the round counts
            brisk = (seat for seat in self.hands if proof.showings[seat].is_brisk)
            self.hands = {
                seat: self.hands[seat] for seat in brisk if self.ends_round(self.hands[seat])
            }
            self.shown.late.showings = {}

    def start_anew(self, now: float) -> None:
        """People do not trust the table: only cards that are laid from now on count."""
        self._proof.start_anew(now)
        self.shown = ShownHands(self._proof)
        self.final = FinalPosition(self._proof, self._card_game)
        self.was_dealt, self.is_requested, self.is_disputed = None, True, True
        if self._proof.is_over:
            self._proof.over_at = now

    def make_room(self) -> None:
        """A seat without a pad is to show in the centre, where the pile may not be all there."""
        proof, centre = self._proof, self._centre
        if self._game.over and centre.watched and not centre.gap.is_open and not centre.is_whole:
            self.shown.drop_uncounted(self._now)
            proof.stop_following(centre.pile if self.final.pile else centre.cards, self._now)

    def _may_be_thrown_unheard(self) -> bool:
        """Only a hand that ends the round is thrown down at once, which a weak reader garbles.

        It then seems that such a swap was taken back, or that it was none, or was of two cards.
        """
        watch, centre = self._proof.watch, self._centre
        watch.taken_back = list(filter(self.ends_round, watch.taken_back))
        if any(len(hand & (centre.cards | watch.last_laid)) > 1 for hand in watch.taken_back):
            return True
        if not centre.may_be_a_dropout:
            return False
        ending = filter(self.ends_round, self._proof.followed.values())
        return all(any(len(hand & pile) == 2 for pile in self._open_piles()) for hand in ending)

    def _follow_the_knock(self) -> None:
        """A swap that is under way, or is about to be heard, came before it."""
        # Somebody else may still have a turn before the last player, and that takes time.
        proof, soonest = self._proof, self._times.passing * (1 + (len(self._game.to_move) > 1))
        if self._game.knocker is None:
            proof.knocked_at, self._knock_pile = inf, None
            self.final.note_knock(None)
        elif self._knock_pile is None and self._now - self.pressed_at > soonest:
            proof.knocked_at = min(proof.knocked_at, self._now)
            if self._centre.is_whole:
                proof.knocked_at, self._knock_pile = self._now, len(self._centre.piles) - 1
                self.final.note_knock(self._game.knocker)

    def _end_or_resume(self) -> None:
        proof = self._proof
        is_over = self._game.over
        proof.over_at = self._now if is_over else inf
        proof.centre.note_what_is_left()
        proof.shared.forget_swaps(self._now)
        if not is_over:
            self.final.forget()
            self.was_dealt, self.is_requested, self.is_disputed = None, False, False
        for seat, showing in list(proof.showings.items()):
            is_sure = is_over and (showing.is_vouched_for or self.ends_round(showing.cards))
            if not self._centre.watched and not is_sure:
                del proof.showings[seat]  # it may have been swapped from since

    # Is the round over?

    def round_over(self) -> log.RoundOver | None:
        if self._now < self.waits_from:
            return None
        if min(self._last_swap_in(), self._by_a_hand_in()) <= 0:
            return log.RoundOver(by_last_move=len(self._centre.piles) > 1)
        return log.RoundOver() if self._packed_up_in() <= 0 else None

    def countdown(self) -> float:
        """Seconds until an end that everyone can see coming. A hidden hand gives no sign."""
        return min(self._last_swap_in(), self._packed_up_in())

    def is_declared(self) -> bool:
        """A hand that ends the round has been laid down, so there is nothing left to ask."""
        ending = ((seat, hand) for seat, hand in self.hands.items() if self.ends_round(hand))
        return any(self._is_laid_down(seat, hand) for seat, hand in ending)

    def is_gathered(self) -> bool:
        return self._gone_for() >= self._times.gathered

    def _last_swap_in(self) -> float:
        centre, seat = self._centre, self._game.last_player
        hand = self.hands.get(seat or 0)
        if not hand or self._is_undone() or (taken := self._taken_since_the_knock(hand)) in (0, 2):
            return inf  # two cards are the rest of a swap that began before the knock, or a slip
        if self.pressed_at < centre.strange_at:
            return inf  # the knock may be that of a round which has ended in the dark
        reads = self._proof.on_pads
        laid_down = any(reads[card].laid > centre.laid_at for card in hand if card in reads)
        is_cut = self.pressed_at > centre.laid_at or (laid_down and centre.is_whole) or taken == 3
        return max(self._swap_closed_in(), 0 if is_cut else self._wait(self._times.last_lap_wait))

    def _taken_since_the_knock(self, hand: Cards) -> int:
        if self._knock_pile is None:
            return 0
        piles = self._piles_since_the_knock(self._knock_pile, hand)
        return next((len(hand & old) for old, new in pairwise(piles) if hand & old - new), 0)

    def _piles_since_the_knock(self, first: int, hand: Cards) -> list[Cards]:
        """The knock may have come in the middle of the last player's swap of three.

        Then that pile is now all theirs, but for cards that they have given in their last turn.
        """
        centre = self._centre
        piles: list[Cards] = []
        for pile in (*centre.piles[first:], centre.cards):
            if pile in piles:  # a swap that has been put back is none
                del piles[piles.index(pile) :]
            piles.append(pile)
        theirs = (old for old in centre.piles[:first][-2:] if old <= hand | centre.cards)
        gone = (old for old in theirs if old not in piles and any(map(old.isdisjoint, piles)))
        # If two fit, the one that leaves fewer moves cannot end the round too soon.
        since = (list(dropwhile(old.intersection, piles)) for old in gone)
        return min(since, key=len, default=piles)

    def _by_a_hand_in(self) -> float:
        proof, piles = self._proof, self._centre.piles
        has_begun = piles != self._packets() or self._game.turns_taken or proof.naming.face_up
        has_begun = has_begun or self.pressed_at > -inf  # even if that knock was not allowed
        declared = {seat for seat, hand in self.hands.items() if self._is_laid_down(seat, hand)}
        ending = {seat for seat, hand in self.hands.items() if self.ends_round(hand)}
        if ending & declared or (ending and has_begun and not self._is_undone()):
            return self._swap_closed_in()
        if ending and not proof.watched and not self._is_undone():
            return self._wait(self._times.thinking)  # the dealer may still be choosing a packet
        saw_the_deal = piles and (proof.saw_it_all or not self._game.turns_taken)
        if (
            not saw_the_deal
            or not self._card_game.costs_the_dealer(piles[0])
            or self.undone_at > -inf
        ):
            return inf
        return self._swap_closed_in() if has_begun or declared else self._wait(self._times.thinking)

    def _is_laid_down(self, seat: int, hand: Cards) -> bool:
        """On its pad or on the pile, and not just dealt there."""
        proof, centre = self._proof, self._centre
        if seat not in proof.watched:
            dealt_by = centre.first_at + self._times.patience * (seat == proof.dealer)
            laid = (proof.on_pads[card].laid if card in proof.on_pads else inf for card in hand)
            return proof.showings[seat].latest > self.undone_at and max(laid) > dealt_by
        since, dealt = max(centre.laid_at, self.undone_at), proof.watch.dealt
        # A weak reader briefly hears a dealt stack again while it is being picked up.
        reads = (read for card in hand if (read := proof.on_pads.get(card)) and not read.is_brief)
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
        game, hands, final = self._game, self.hands, self.final
        if not game.over or (not final.is_fixed and self._swap_closed_in() > 0):
            return None
        if final.has_slipped:
            # If the cards are not put back, hands that were watched count as they were.
            if not (final.pile_has_changed and final.hands) or self._wait(self._times.thinking) > 0:
                return None
            hands = final.hands
        dealt = self.dealt_schoepfung()
        is_decided = len(hands) == len(game.players)
        if not is_decided and (dealt or any(map(self._card_game.wins_alone, hands.values()))):
            is_decided = self.nobody_shows()  # the other hands decide nothing
        return judge(game, hands, dealt) if is_decided and dealt is not None else None

    def nobody_shows(self) -> bool:
        """People take longer if they have to take turns at a reader, and to claim their cards."""
        is_shared = not self._centre.watched or any(s.former for s in self._proof.showings.values())
        take_turns = is_shared and len(self.hands) < len(self._game.players)
        wait = self._times.thinking if take_turns else self._times.patience
        return self._now - max(self._proof.over_at, self.waits_from, self._proof.shown_at) > wait

    def dealt_schoepfung(self) -> bool | None:
        """Whether either of the dealer's packets was one. None: only the players know."""
        proof, game, centre = self._proof, self._game, self._centre
        hand = self.hands.get(game.dealer, frozenset())
        packets, is_schoepfung = self._packets(), self._card_game.costs_the_dealer
        if not any(map(is_schoepfung, (hand, *packets))):
            return False
        if not proof.saw_it_all:
            return self.was_dealt
        # A card may also have passed through a slot that was silenced.
        was_read = all(proof.was_dealt(card, game.dealer) for card in hand)
        was_kept = hand.isdisjoint(centre.seen if proof.followed else centre.given)
        was_kept &= was_read or not centre.has_lacked_a_card
        if was_kept or any(map(is_schoepfung, packets)):
            return True
        is_swapped = not hand.isdisjoint(centre.seen if proof.followed else game.first_pile)
        return False if is_swapped else self.was_dealt

    def _packets(self) -> list[Cards]:
        """The piles that the dealer has laid, who may have exchanged the first for the other."""
        piles = self._centre.piles
        has_first = self.hands.get(self._game.dealer) in piles[:1]
        return piles[: 2 if has_first and all(map(piles[0].isdisjoint, piles[1:2])) else 1]

    def has_shown(self, seat: int | None) -> bool:
        """Its hand is proved, or only waits for a press."""
        return seat in self.hands or seat in self.shown.late.showings

    def are_late_hands_all(self) -> bool:
        """They are all that the verdict still needs."""
        late = self.shown.late.showings
        is_won = any(self._card_game.wins_alone(hand.cards) for hand in late.values())
        is_decided = is_won and self.nobody_shows()
        return bool(late) and (is_decided or len(self.hands) + len(late) == len(self._game.players))

    # The waits

    def _swap_closed_in(self) -> float:
        """After one card, two more may follow."""
        centre, times = self._centre, self._times
        if not centre.watched or not centre.piles:
            return 0
        if not centre.is_whole and self.is_requested:
            return 0  # people have said that nobody is swapping
        if not centre.is_whole:
            return self._wait(times.last_lap_wait if centre.cards else times.schnapp_wait)
        *earlier, pile = self._open_piles()
        took = earlier[-1] - pile if earlier else pile
        # A pile that was put back is none that a swap of three could begin with.
        put_back = [new for old, new in pairwise(centre.piles[-5:]) if old & pile]
        whole = (hand for hand in self.hands.values() if hand in earlier and hand not in put_back)
        were_three = len(took) == 3 or any(took < hand for hand in whole)
        is_closed = were_three or self._closed == len(centre.piles)
        return 0 if is_closed else self._wait(times.schnapp_wait)

    def _open_piles(self) -> list[Cards]:
        """Since the last pause, as far back as a swap of three can reach."""
        return self._centre.piles[max(0, self._closed - 1) :][-4:]

    def _is_undone(self) -> bool:
        """The cards that ended the round before an undo must not end it again as they lie."""
        return self.undone_at > self._centre.laid_at

    def _wait(self, seconds: float) -> float:
        """What is left of so many seconds in which the centre is left alone."""
        return seconds - (self._now - max(self._centre.touched_at, self.waits_from))

    def _gone_for(self) -> float:
        centre = self._centre
        return self._now - max(centre.gone_since, self.waits_from, *centre.arrived.values())
