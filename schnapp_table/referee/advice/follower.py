"""Guesses who has made each change of the pile, and moves the turn on."""

from math import inf
from typing import NamedTuple

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.menus import Undone
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.advice import turns
from schnapp_table.referee.advice.narrator import MoveTeller
from schnapp_table.referee.advice.turns import Plan
from schnapp_table.referee.journal import Journal
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.steps import is_legal, replay

_SPOKEN_PUSH = 0.7  # it takes at least this long to say it


class Trade(NamedTuple):
    """All that one seat has done to the pile in a turn. It may yet carry on."""

    seat: int | None  # None: the cards came from the stock, or nobody can say
    before: Cards
    after: Cards
    at: float
    is_guess: bool = False

    @property
    def size(self) -> int:
        return len(self.after - self.before)


class Follower:
    def __init__(self, journal: Journal, proof: Proof, times: Times) -> None:
        self.pile = journal.game.pile  # as it lies, which an undo does not change
        self.trade = Trade(None, self.pile, self.pile, -inf)
        self.swapped_at: dict[int, float] = {}
        self.expected = journal.game  # if the three cards that lie there now should stay
        self._journal, self._proof, self._times = journal, proof, times
        self._teller = MoveTeller(journal, proof.naming)
        self._taken: dict[Card, tuple[int | None, float]] = {}  # by whom, and when
        self._guessed: Cards = frozenset()  # those of them whose taker is only a guess
        self._first_card: Trade | None = None  # of a trade of two, which may be two swaps
        self._expected_for: object = None
        self._pressed_in_the_dark = False

    @property
    def restoring(self) -> bool:
        """After an undo, until the cards are back or people play on."""
        return self.pile != self._journal.game.pile

    def holder(self, card: Card) -> int | None:
        """It goes by the last pile that was followed, so it still knows who laid a new card."""
        taker, taken_at = self._taken.get(card, (None, -inf))
        read = self._proof.on_pads.get(card)
        seat = self._sure_holder(card) or (read.place if read and read.laid > taken_at else taker)
        return seat if seat in self._journal.game.players else None

    def _sure_holder(self, card: Card) -> int | None:
        if card in self._taken:
            return None if card in self._guessed else self._taken[card][0]
        seats = [seat for dealt, seat in self._proof.watch.dealt if dealt == card]
        return seats[0] if len(seats) == 1 else None

    def follow(self, scene: Scene) -> None:
        centre = self._proof.centre
        if centre.pile not in (self.pile, frozenset()):
            self._make(*self._plan(centre.pile, centre.laid_at))
        elif self._first_card and scene.now - centre.touched_at > self._times.patience:
            self._split()
        elif self._has_begun_half_seen(scene):
            self.press([log.Push(self._journal.game.turn, inferred=True)], is_blind=True)
        self._teller.tell()

    def _has_begun_half_seen(self, scene: Scene) -> bool:
        """A swap on the slots that still work is a first move, and the last round stands then."""
        game = self._journal.game
        if not (game.last_round and game.to_move and game.pile and scene.blind and scene.tidy):
            return False
        has_rested = scene.now - scene.centre_changed_at > self._times.pile_rest
        return has_rested and not scene.centre <= game.pile

    def look_ahead(self, scene: Scene, may_be_a_move: bool) -> None:
        """The LED moves as soon as a card is laid, and comes back if that does not stay."""
        game = self._journal.game
        is_pile = len(scene.centre) == 3 and scene.centre != self.pile and not scene.blind
        if may_be_a_move and is_pile and self.pile and (scene.settled or self._expected_for):
            if self._expected_for != (game, scene.centre):
                self._expected_for = game, scene.centre
                self.expected = replay(self.plan_for(scene.centre, scene.centre_changed_at), game)
        else:
            self.expected, self._expected_for = game, None

    def plan_for(self, pile: Cards, at: float) -> Plan:
        return self._plan(pile, at)[0]

    def press(self, plan: Plan, is_blind: bool) -> None:
        self._journal.write(*self._catch_up(), *plan)
        self._teller.add(plan)
        self._teller.tell()
        self._pressed_in_the_dark = is_blind

    def take_for_packets(self) -> None:
        """The first swap was none: the dealer has exchanged the packets."""
        game = self._journal.game
        if isinstance(game.last, log.Swap) and game.turns_taken == 1:
            self.press([log.TakeBack()], is_blind=False)
            self.press([], is_blind=False)
            self._taken |= dict.fromkeys(self.trade.before, (game.dealer, self.trade.at))

    def undone(self) -> None:
        self.trade, self._first_card = Trade(None, self.pile, self.pile, -inf), None
        self._teller.forget()

    def _catch_up(self) -> Plan:
        believed = self._journal.game.pile
        return [log.Exchange(None, self.pile - believed, believed - self.pile)] * self.restoring

    def _plan(self, pile: Cards, at: float) -> tuple[Plan, Trade]:
        came, went, last = pile - self.pile, self.pile - pile, self.trade
        if self.restoring and came <= self._journal.game.pile:
            return [], Trade(None, pile, pile, at)
        start = self._catch_up()
        game = replay(start, self._journal.game)
        trade = self._guess(game, pile, at)
        seat, plan = trade.seat, []
        if seat == last.seat and self._carries_on(game, trade):
            trade = trade._replace(before=last.before, is_guess=last.is_guess)
            is_dealers = seat == game.dealer and trade.size == 3 and not self._is_turned_up(game)
            if isinstance(game.last, log.Swap) and game.last.seat == seat:
                if is_dealers:
                    packets = log.Exchange(None, pile, last.before)
                    return [*turns.back(game, log.TakeBack()), packets], trade
                if not trade.size:
                    return turns.back(game, log.TakeBack()), trade
        elif seat and (seat != game.dealer or len(came) < 3 or self._is_turned_up(game)):
            plan = turns.in_turn(game, log.Swap(seat, came, went))
        if not seat and trade.size == 3 and self.pile and not game.knocker:
            plan = self._past_all_holders(game, came, went) or turns.new_pile(game, pile)
        elif not seat:
            plan = self._past_all_holders(game, came, went)
        return start + (plan or [log.Exchange(seat, came, went)]), trade

    def _guess(self, game: Game, pile: Cards, at: float) -> Trade:
        came, last, proof = pile - self.pile, self.trade, self._proof
        trade = Trade(None, self.pile, pile, at)
        holders = {self.holder(card) for card in came} - {None}
        is_new_pile = game.pile_due and not (proof.followed and holders)
        if self._pressed_in_the_dark or not self.pile or (is_new_pile and len(came) == 3):
            return trade
        if holders:
            seat = holders.pop() if len(holders) == 1 else None
            return trade._replace(seat=seat, is_guess=not any(map(self._sure_holder, came)))
        if is_new_pile or proof.followed:
            return trade
        unread = [seat for seat in game.lap if self._known_cards(seat) + len(came) <= 3]
        goes_on = len(came) + last.size <= 3 and self.pile - pile <= last.before
        if goes_on and at - last.at <= self._times.patience and last.seat in unread[1:]:
            return trade._replace(seat=last.seat, is_guess=True)
        seat = next((seat for seat in unread if seat in game.to_move), None)
        return trade._replace(seat=seat, is_guess=True)

    def _known_cards(self, seat: int) -> int:
        """More than three tell nothing."""
        cards = (self._proof.on_pads.keys() | self._taken.keys()) - self._guessed
        count = sum(self.holder(card) == seat for card in cards)
        return count if count <= 3 else 0

    def _carries_on(self, game: Game, trade: Trade) -> bool:
        """Or else it is that seat's next turn, after a lap of spoken pushes."""
        last, times = self.trade, self._times
        pause = trade.at - last.at
        if trade.seat is None:
            return 0 < last.size < 3 and pause < 2 * times.thinking
        if trade.seat == game.knocker:
            return trade.after == last.before
        if trade.seat not in game.to_move or (last.size == 2 and pause < times.thinking):
            return True
        if trade.seat == game.turn:
            return False
        is_put_back = trade.after == last.before
        is_latest = isinstance(game.last, log.Swap)
        return pause <= times.patience + _SPOKEN_PUSH * (len(game.players) - 1) or (
            pause < times.thinking and is_latest and is_put_back
        )

    def _past_all_holders(self, game: Game, came: Cards, went: Cards) -> Plan:
        """Several swaps were seen as one, so only the LED is moved on."""
        movers = [seat for seat in game.to_move if seat in map(self.holder, came)]
        if len(movers) < 2 or self._pressed_in_the_dark:
            return []
        plan: Plan = [log.Exchange(None, came, went), log.SetTurn(game.left_of(movers[-1]))]
        return plan if is_legal(plan, game) else []

    def _is_turned_up(self, game: Game) -> bool:
        """Until then the dealer may be exchanging the two packets."""
        return bool(game.face_up) or game.knocker is not None

    def _make(self, plan: Plan, trade: Trade) -> None:
        last, went = self.trade, self.pile - trade.after
        carried_on = trade.before is last.before and trade.before is not self.pile
        self._first_card = last if carried_on and trade.is_guess and trade.size == 2 else None
        taker = trade.seat or (None if plan else self.holder(min(trade.after - self.pile)))
        self._taken |= dict.fromkeys(went, (taker, trade.at))
        self._taken |= dict.fromkeys(trade.after, (None, trade.at))
        self._guessed = self._guessed | went if trade.is_guess else self._guessed - went
        self._journal.write(*plan)
        if carried_on and trade.seat:
            self._teller.forget_swap()
        self._teller.add(plan)
        if carried_on and trade.seat and trade.size:
            gave, took = trade.after - trade.before, trade.before - trade.after
            self._teller.add([log.Swap(trade.seat, gave, took)] * (log.TakeBack() not in plan))
        elif carried_on and trade.seat and self._proof.naming.face_up:
            self._journal.tell(e.TakenBack(Undone.SWAP, trade.seat))
        if trade.seat:
            self.swapped_at[trade.seat] = trade.at
        self.pile, self.trade, self._pressed_in_the_dark = trade.after, trade, False

    def _split(self) -> None:
        """No third card has followed, so the second was the next player's swap."""
        assert self._first_card
        first, two, game = self._first_card, self.trade, self._journal.game
        gave, took = two.after - first.after, first.after - two.after
        self._first_card, self.trade = None, two._replace(before=first.after)
        if isinstance(game.last, log.Swap) and game.to_move:
            plan: Plan = [log.Exchange(None, took, gave), log.Swap(game.turn, gave, took)]
            self.trade = self.trade._replace(seat=game.turn)
            self._taken |= dict.fromkeys(took, (game.turn, two.at))
            self.press(plan, is_blind=False)
