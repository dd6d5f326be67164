"""Follows the cards through the centre, and writes the moves that they make.

A change counts once the centre is tidy again and the new cards have rested. Until then it is only
a proposal: the LED may go by it, but it names no card and changes no hand.
"""

from collections.abc import Sequence
from math import inf

from schnapp_table.referee.journal import Journal
from schnapp_table.referee.sensing.scene import Layout, Scene
from schnapp_table.referee.tracking import turns
from schnapp_table.referee.tracking.centre import HEARING_LAG, CentreWatch, Status
from schnapp_table.referee.tracking.explain import explain, plan_for, unexplained
from schnapp_table.referee.tracking.lapses import LapseWatch, glimpses
from schnapp_table.referee.tracking.timeline import Timeline
from schnapp_table.referee.tracking.top_pile import TopPile, TopPileWatch
from schnapp_table.referee.tracking.trades import (
    UNHEARD,
    Proposal,
    Trade,
    hasty_swappers,
    is_contradicted,
    put_back,
    short_of_three,
    trades_between,
    unfinished_swappers,
)
from schnapp_table.referee.tracking.turns import Plan
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card
from schnapp_table.rules.game import Game
from schnapp_table.rules.steps import replay
from schnapp_table.table.times import Times

_INSTANT = 0.001


class Follower:
    def __init__(self, journal: Journal, times: Times, scene: Scene, watched: bool) -> None:
        """`watched` is False if the centre may have changed since the log's last entry."""
        self.centre = CentreWatch(times, scene.now)
        self.lapse = LapseWatch(journal, scene, watched)
        self.timeline = Timeline(times, scene.now, bool(journal.game.moves))
        self.proposal: Proposal | None = None
        self.unexplained: Proposal | None = None  # it has rested, and no move leads there yet
        self.may_go_on = not watched  # the last swap may be the first part of a swap of three
        self._journal, self._times = journal, times
        self._slots: dict[Card, int] = {}  # where the pile lay when it was last whole
        self._whole_at = scene.all_heard_at
        self._just_started = not watched
        self._considered: Layout | None = None
        self._played_past = False  # cards of no hand, which have not been put right since
        self._all_but_proved: frozenset[int] = frozenset()  # seats whose swap may have counted
        self._top_pile = TopPileWatch(times)
        self._preview: tuple[Game, Proposal, Game] | None = None

    def note_press(self, at: float) -> None:
        """A move has been made by button. A swap that had begun by then goes before it."""
        if self.unexplained:  # the press may explain it, or people have played on past it
            self._played_past, self._considered = self.unexplained.trades[-1].seat is None, None
        self.timeline.note_press(at)

    def only_watch(self, scene: Scene) -> None:
        self.centre.watch(scene, self._journal.game.pile)
        self.proposal, self.may_go_on = None, False

    @property
    def expected(self) -> Game:
        """The game as it will be if the proposal holds."""
        game, proposal = self._journal.game, self.proposal
        if proposal is None:
            return game
        if self._preview is None or self._preview[:2] != (game, proposal):
            after = game
            for trade in proposal.trades:
                after = replay(self._plan(after, trade, proposal) or (), after)
            self._preview = game, proposal, after
        return self._preview[2]

    def follow(self, scene: Scene, takes_new_pile: bool) -> None:
        """`takes_new_pile` is False while three strange cards would be the next deal's."""
        if self.lapse.watch(scene):
            self.proposal = self._considered = None
        elif self.proposal and len(self.proposal.layout) < len(scene.layout):
            self.proposal = self._considered = None  # there is more to be seen now
        self.centre.watch(scene, self._journal.game.pile)
        if self._journal.game.restoring and not self._is_restored(scene):
            return
        if top := self._top_pile.watch(self._journal.game, scene):
            if top.is_certain:
                self._take_top_pile(top)
            # The cards that came may also be meant for the pile under it.
            seats = set(filter(None, map(self._journal.game.holder, scene.centre)))
            if seats and not (top.is_certain and top.cards & scene.centre):
                self._journal.write(log.Doubt(tuple(sorted(seats))))
            return
        if scene.settled:
            self._consider(scene)
        if proposal := self.proposal:
            self._prove(proposal, scene, takes_new_pile)
        elif self.centre.still_for(scene.now) >= self._times.thinking:
            self.play_on(scene)
        # A hand that was thrown on the pile may have brought back the card that it took.
        game = self._journal.game
        is_covered = self.centre.status is Status.COVERED
        may_swap = bool(game.to_move or game.open_swap)
        may_hide_a_swap = is_covered and may_swap and scene.centre != game.seen
        whole = is_covered or self.centre.status is Status.CALM
        if whole and scene.settled and not scene.blind and not self.proposal:
            if not may_hide_a_swap:
                self.lapse.close()
            self.may_go_on &= self.centre.still_for(scene.now) < self._times.schnapp_wait

    def play_on(self, scene: Scene) -> None:
        """People carry on with an untidy centre, so follow the cards as far as they can be."""
        game, centre = self._journal.game, self.centre
        if top := self._top_pile.take_untouched(scene):
            self._take_top_pile(top)
            return
        untidy = centre.missing and centre.extra and not centre.gathered
        if scene.blind or self.unexplained or not untidy:
            return
        layout = scene.layout
        if len(scene.centre) != 3:
            # A tag may have died. Every card is taken to lie in its slot until another does.
            lying = {slot: frozenset([card]) for card, slot in self._slots.items()}
            layout = {slot: cards or lying.get(slot, cards) for slot, cards in layout.items()}
        cards = frozenset().union(*layout.values())
        if len(cards) == 3 and (game.pile & scene.centre or len(scene.centre) == 3):
            trades = self._trades(layout, scene)
            if layout is not scene.layout:
                trades = [t._replace(doubted=t.doubted | _seats([t])) for t in trades]
            self._accept(Proposal(layout, cards, trades), scene, takes_new_pile=False)

    def _take_top_pile(self, top: TopPile) -> None:
        if plan := turns.new_pile(self._journal.game, log.NewPile(top.cards, on_top=True)):
            self._journal.write(*plan)
            self._slots, self._whole_at = top.slots, top.heard_at
            self.proposal = self.unexplained = self._considered = None

    def loose_ends(self, scene: Scene) -> Plan:
        """The doubts that are left if the round ends now, with the centre as it is."""
        game = self._journal.game
        if self.unexplained and self.unexplained.trades[-1].seat is None:
            return unexplained(game, self.unexplained.trades[-1])
        if self._played_past or (self.lapse.is_open and not scene.blind):
            return [log.Doubt(game.players, lapse=True)]
        movers = {*game.to_move, *([game.open_swap.seat] if game.open_swap else [])}
        visits = scene.centre_visits(self._whole_at)
        doubted = movers & (unfinished_swappers(game, visits, self._times) | self._all_but_proved)
        doubted |= short_of_three(game, scene.centre)
        return [log.Doubt(tuple(sorted(doubted)))] if doubted else []

    def _is_restored(self, scene: Scene) -> bool:
        """After an undo, the cards that were taken back must not make their move again."""
        if not scene.settled:
            return False
        self._considered = self._considered or scene.layout
        undone = frozenset().union(*self._considered.values()) - self._journal.game.pile
        is_being_put_back = self.centre.extra < undone
        played_on = scene.tidy and scene.layout != self._considered and not is_being_put_back
        if not (scene.blind or played_on or self.centre.status is Status.CALM):
            return False
        self._journal.write(log.PutBack())
        if played_on and undone:  # anyone may hold those cards now
            self._journal.write(log.Doubt(self._journal.game.players))
        elif undone and not scene.blind:  # and their way back was no swap
            self._whole_at = scene.all_heard_at
        self._considered = None
        self.lapse.is_open &= scene.blind
        self.centre.wait_afresh(scene.now)
        return True

    def _consider(self, scene: Scene) -> None:
        game = self._journal.game
        if self.centre.status is Status.CALM and scene.tidy:
            if scene.layout is not self._considered and not scene.blind:
                visits = scene.centre_visits(self._whole_at)
                if seats := hasty_swappers(game, visits, self._times.passing):
                    self._journal.write(log.Doubt(tuple(sorted(seats))))
            self._whole_at, self._just_started = scene.all_heard_at, False
        if scene.layout is self._considered:
            return
        self._considered = scene.layout
        if self.unexplained and not self.unexplained.cards - game.pile <= scene.centre:
            self.unexplained = None
        if self.centre.status is Status.CALM:
            self._slots = {card: self.centre.slots.get(card, 0) for card in game.pile}
            self.proposal = self.unexplained = None
            self._all_but_proved = frozenset()
            self._played_past &= scene.blind  # that card may lie on the slot that is out of sight
            if game.seen:
                self._journal.write(log.Seen(frozenset()))
        elif self.centre.status is Status.COVERED:
            if len(self.centre.extra) >= 3 and not self.lapse.is_open:  # it may yet be left so
                self._journal.write(log.Seen(scene.centre))
        elif not self._slots and not self.centre.extra:  # the table has started in mid-swap
            empty = [slot for slot, cards in scene.layout.items() if not cards]
            self._slots = self.centre.slots | dict(zip(self.centre.missing, empty, strict=False))
        elif scene.tidy and self.centre.extra:
            self._recall_proposal(scene)
            self.proposal = Proposal(scene.layout, scene.centre, self._trades(scene.layout, scene))
            if self.expected.turn != game.turn:  # the LED is about to say so
                self._journal.write(log.Seen(scene.centre))

    def _recall_proposal(self, scene: Scene) -> None:
        """The power failed right after a swap was seen. If its cards still lie there, it holds."""
        game = self._journal.game
        came, went = game.seen - game.pile, game.pile - game.seen
        seats = {game.holder(card) for card in came}
        just_started, self._just_started = self._just_started, False
        if not just_started or len(game.seen) != 3 or not came <= scene.centre:
            return
        if len(seats) == 1 and None not in seats:
            trade = Trade(seats.pop(), came, went, -inf, -inf)
            plan = explain(game, trade, self.timeline.pace(trade), self._times)
            self._journal.write(*plan or [])
            self.lapse.begin_afresh()
            self.centre.watch(scene, self._journal.game.pile)

    def _trades(self, layout: Layout, scene: Scene) -> list[Trade]:
        game, visits = self._journal.game, scene.centre_visits(self._whole_at)
        if scene.blind:
            return glimpses(game, self._slots, layout, scene.now)
        swap, is_recent = game.open_swap, scene.now - self.timeline.moved_at < self._times.thinking
        moving = swap.seat if swap and len(swap.gave) < 3 and is_recent else None
        return trades_between(game, self._slots, layout, visits, self._times.passing, moving)

    def _prove(self, proposal: Proposal, scene: Scene, takes_new_pile: bool) -> None:
        # A card of the pile that turns up where another has gone may be held over a weak one.
        emptied = {slot for card, slot in self._slots.items() if card not in proposal.cards}
        there = (card for slot in emptied for card in proposal.layout.get(slot, ()))
        moved = {card for card in there if self._slots.get(card) not in {None, *emptied}}
        game = self._journal.game
        moved |= put_back(game, scene.centre_visits(self._whole_at), self._times.passing)
        came = proposal.cards - (game.pile - moved)
        heard = {visit.card: visit.last for visit in scene.in_centre if visit.card in came}
        since = max((trade.ended for trade in proposal.trades), default=-inf)
        since = max([since, *(visit.first for visit in scene.in_centre if visit.card in moved)])
        is_back = bool((game.pile - proposal.cards) & scene.centre & self.centre.weak.keys())
        if len(heard) < len(came) or is_back or is_contradicted(game, proposal.trades, scene):
            self.proposal = None
        elif self._may_have_dropped_out(proposal, scene):
            self._all_but_proved = _seats(proposal.trades)
        elif (lain := min(heard.values(), default=inf) - since) >= self._times.passing:
            self._accept(proposal, scene, takes_new_pile)
        elif lain >= self._times.passing - UNHEARD:
            self._all_but_proved = _seats(proposal.trades)

    def _may_have_dropped_out(self, proposal: Proposal, scene: Scene) -> bool:
        """At the end, cards are shown on top of the pile. A weak one gets time to come back."""
        game = self._journal.game
        weak = (game.pile - proposal.cards) & self.centre.weak.keys()
        heard_at = max((v.last for v in scene.left_centre if v.card in weak), default=-inf)
        if scene.now - heard_at > self._times.dropout + HEARING_LAG:
            return False
        return not (self.expected.to_move and _seats(proposal.trades) <= set(game.to_move))

    def _accept(self, proposal: Proposal, scene: Scene, takes_new_pile: bool) -> None:
        self.proposal = self.unexplained = None
        self._all_but_proved = frozenset()
        if not self._is_of_this_round(proposal, scene, takes_new_pile):
            return
        if self._played_past and all(trade.seat for trade in proposal.trades):
            # The card that nothing explained has gone, and this mover may have taken it.
            self._journal.write(log.Doubt(self._journal.game.players, lapse=True))
        for number, trade in enumerate(proposal.trades):
            game = self._journal.game
            if (plan := self._plan(game, trade, proposal)) is None:
                self.unexplained = proposal._replace(trades=[trade])
                break
            self._journal.write(*plan)
            if scene.blind and not self._journal.game.glimpsed:
                self._journal.write(log.Glimpsed())
            self._played_past = False
            swap = self._journal.game.open_swap
            self.timeline.note_trade(trade, swap.seat if swap else None)
            self.may_go_on = len(swap.gave if swap else trade.gave) < 3
            later = proposal.trades[number + 1 :]
            if not scene.blind and not any(other.unseen for other in later):
                self.lapse.close(ended_in_sight=not trade.unseen)
        pile = self._journal.game.pile
        lying = {card: slot for slot, cards in proposal.layout.items() for card in cards}
        self._slots = {card: lying.get(card, self._slots.get(card, 0)) for card in pile}
        if proposal.trades and not self.unexplained:
            self._whole_at = max(trade.ended for trade in proposal.trades) + _INSTANT
        self.centre.watch(scene, pile)

    def _is_of_this_round(self, proposal: Proposal, scene: Scene, takes_new_pile: bool) -> bool:
        game, trades = self._journal.game, proposal.trades
        seat = trades[0].seat if len(trades) == 1 else None
        too_soon = self.centre.gone_since + self._times.gathered / 2  # for a shuffle
        if self.centre.gathered and not any(visit.first < too_soon for visit in scene.in_centre):
            # Somebody may only have held the pile, and thought for long.
            if seat is None or len(trades[0].gave) not in (1, 3):
                return False
            known = trades[0].gave <= game.hands[seat]
            return known and (seat == game.turn or not proposal.cards & game.pile)
        return takes_new_pile or seat is not None or bool(proposal.cards & game.pile)

    def _plan(self, game: Game, trade: Trade, proposal: Proposal) -> Plan | None:
        pace = self.timeline.pace(trade)
        return plan_for(game, trade, proposal, pace, self._times, self.lapse.is_open)


def _seats(trades: Sequence[Trade]) -> frozenset[int]:
    return frozenset(trade.seat for trade in trades if trade.seat)
