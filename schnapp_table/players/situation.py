"""What is to be done next. Computer players and the guide both go by it.

The cards say how far the deal has got, and whether a move is whole. The table says whose turn it
is, who is to show, and when a round is over.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Undone
from schnapp_table.datatypes.state import IN_ROUND, PublicGame, PublicState, Stage
from schnapp_table.players.layout import PACKET, STOCK, Layout, pad
from schnapp_table.players.onlooker import Onlooker, in_self_test
from schnapp_table.players.round_history import RoundHistory
from schnapp_table.players.seating import Seating
from schnapp_table.rules.cards import Card
from schnapp_table.sim.table import SimTable

_WITH_A_PILE = (Stage.PLAY, Stage.SHOWDOWN)
_QUESTIONS = (Ask.SCORE_THESE, Ask.SECOND_PRESS, Ask.DEALT_SCHOEPFUNG, Ask.TOO_LATE)


class Step(StrEnum):
    START = auto()
    NEW_GAME = auto()
    GATHER = auto()
    DEAL = auto()
    CHOOSE_PACKET = auto()
    LAY_PILE = auto()
    BEGIN_PLAY = auto()  # the deal is complete, and the table is about to notice
    DEAL_AGAIN = auto()  # no round can be played with the cards as they lie
    MOVE = auto()
    END_SWAP = auto()  # one card is swapped, and two more may follow
    THIRD_CARD = auto()
    PUT_BACK = auto()
    NEW_PILE = auto()
    CALL = auto()  # a hand that ends the round
    END_LAP = auto()  # the last player has swapped, and may press to say that it is all
    SHOW = auto()
    CLAIM = auto()  # three cards were shown on a shared reader, and count for whoever presses
    ANSWER = auto()  # the table's question at the showdown
    WAIT = auto()  # for the table to catch up with the cards


class Due(NamedTuple):
    step: Step
    seat: int = 0  # who is to do it; 0 if anyone may


class Situation:
    def __init__(
        self, table: SimTable, layout: Layout, onlooker: Onlooker, seating: Seating
    ) -> None:
        self._table, self.layout, self._onlooker, self.seating = table, layout, onlooker, seating
        self.history = RoundHistory(layout)
        self.spent = False  # the cards that are out belong to a round that is over or void
        self.guest: int | None = None  # has begun to show on a shared reader
        self._laid: set[Card] = set()  # by the guest
        self._shuffles, self._before = layout.shuffles, PublicGame()

    @property
    def view(self) -> PublicState:
        return self._onlooker.view

    @property
    def game(self) -> PublicGame:
        return self.view.game

    @property
    def in_play(self) -> bool:
        return bool(self.history.past) and not self.spent and self.game.stage in _WITH_A_PILE

    @property
    def invited(self) -> list[int]:
        """The seats that are to show now. A table that has lost the turn also calls the others."""
        game = self.game
        return [seat for seat in game.called if seat not in game.to_move] if self.in_play else []

    @property
    def cut_off(self) -> list[int]:
        """The seats whose hub is unplugged, so that their button reaches nothing."""
        failed = self._table.world.failed
        return [seat.number for seat in self._table.config.seats if seat.hub in failed]

    def hear(self, event: e.Event) -> None:
        match event:
            case e.TakenBack(what) if self.game.stage in _WITH_A_PILE:
                self._go_back(by_a_move=what in (Undone.SWAP, Undone.NEW_PILE))
            case e.Obeyed(c.ScoreAgain() | c.ScoreNow()) if self.spent or not self.history.past:
                self._go_back(by_a_move=False)
            case e.ButtonAnswered() if len(self._laid) == 3:
                self.guest, self._laid = None, set()
            case e.Hinted(Hint(Ask.CLEAR_CENTRE)) if self.layout.in_order(self.game.playing):
                self.spent = True  # the table takes this deal for the last round's cards
            case e.Knocked() | e.Pushed(inferred=False):
                self.history.swapper = None

    def _go_back(self, by_a_move: bool) -> None:
        self.spent = not self.history.past
        self.history.rewind(frozenset(self.game.face_up), by_a_move)

    def follow(self) -> None:
        game, before, layout = self.game, self._before, self.layout
        if before.stage in IN_ROUND and game.stage not in IN_ROUND and not layout.gathered:
            self.spent = True
        if layout.shuffles != self._shuffles:
            self._shuffles, self.spent = layout.shuffles, False
            self.history.forget()
        if game.stage is Stage.DEAL and not self.spent:
            self.history.forget()
        if in_self_test(self.view):  # no card that is moved now makes a move
            self.history.restoring = bool(self.history.past) and not self.spent
        elif self.in_play or (game.stage is Stage.PLAY and not self.spent):
            self.history.follow(game.playing)
        self._follow_guest(game)
        self._before = game

    def _follow_guest(self, game: PublicGame) -> None:
        """The table cannot see who lays cards on a shared reader, but everyone else can."""
        unsure = [player.seat for player in game.players if player.unsure]
        if self.guest not in unsure or not self.in_play:
            self.guest, self._laid = None, set()
        for card, (seat, _) in self.layout.lent.items():
            is_elsewhere = self.layout.place_of(card) != pad(seat)
            may_begin = (game.on_any_reader and seat in game.called) or seat == self._caller(game)
            if is_elsewhere and (seat == self.guest or (may_begin and not self.guest)):
                self.guest = seat
                self._laid.add(card)

    def due(self) -> Due:
        game = self.game
        if game.stage is Stage.WON:
            return Due(Step.NEW_GAME)
        if self.spent:
            return Due(Step.DEAL_AGAIN if game.stage in IN_ROUND else Step.GATHER, game.dealer)
        if game.stage is Stage.LOBBY:
            return Due(Step.START)
        if not self.in_play:
            return Due(self._dealers_step(game), game.dealer)
        return self._showdown(game) if game.stage is Stage.SHOWDOWN else self._play(game)

    def undealt(self) -> list[str]:
        """The places that the next cards go to: round the table, and then the second packet."""
        layout, dealer, seats = self.layout, self.game.dealer, self.game.playing
        owed = max(0, 6 - self._dealers_cards())
        counts = {seat: len(layout.held(seat)) for seat in seats}
        counts[dealer] = max(counts.get(dealer, 0), 3 - owed)
        pads = [pad(seat) for lap in range(3) for seat in seats if counts[seat] <= lap]
        packet = [PACKET] * (owed - pads.count(pad(dealer)))
        return (pads + packet)[: len(layout.places[STOCK])]

    def _dealers_cards(self) -> int:
        layout = self.layout
        return len(layout.held(self.game.dealer)) + len(layout.places[PACKET]) + len(layout.centre)

    def _dealers_step(self, game: PublicGame) -> Step:
        layout, seats = self.layout, game.playing
        allowed = {seat: 3 if seat in seats else 0 for seat in self.seating.sitters}
        too_many = any(len(layout.held(s)) > n for s, n in allowed.items() if s != game.dealer)
        no_pile = game.stage is Stage.PLAY and len(layout.centre) != 3
        if too_many or self._dealers_cards() > 6 or no_pile or game.stage is Stage.SHOWDOWN:
            return Step.DEAL_AGAIN
        if self.undealt():
            return Step.DEAL
        if len(layout.places[PACKET]) == 3 == len(layout.held(game.dealer)):
            return Step.CHOOSE_PACKET
        return Step.BEGIN_PLAY if layout.in_order(seats) else Step.LAY_PILE

    def _play(self, game: PublicGame) -> Due:
        history, swapper = self.history, self.history.swapper
        if swapper and history.two_swapped:
            return Due(Step.THIRD_CARD, swapper)
        if not history.as_left:
            return Due(Step.PUT_BACK)
        if swapper and self._keeps_others_waiting(swapper, game):
            return Due(Step.END_SWAP, swapper)
        if showing := self._showing(game):
            return showing
        if caller := self._caller(game):
            return Due(Step.CALL, caller)
        if game.pile_due:
            return Due(Step.NEW_PILE, game.dealer)
        if game.turn:
            return Due(Step.MOVE, game.turn)
        hint, seats = self.view.hint, game.playing
        is_asked = hint is not None and hint.ask is Ask.LAST_PLAYER_PRESS
        if game.knocker in seats and (game.countdown or is_asked):
            return Due(Step.END_LAP, seats[seats.index(game.knocker) - 1])
        return Due(Step.WAIT)

    def _showing(self, game: PublicGame) -> Due | None:
        """Computer players show at once. Nobody waits for a person until the last move is made."""
        if self.guest:
            is_whole = len(self._laid) == 3 and not self.layout.lent
            return Due(Step.CLAIM if is_whole else Step.SHOW, self.guest)
        people = self.seating.people
        seats = [seat for seat in self.invited if seat not in people or not game.turn]
        return Due(Step.SHOW, min(seats, key=people.__contains__)) if seats else None

    def _keeps_others_waiting(self, swapper: int, game: PublicGame) -> bool:
        """People can see for themselves whether a swap is over. Computers and a blind table not."""
        seats = game.playing
        following = seats[(seats.index(swapper) + 1) % len(seats)]
        is_computer = following not in self.seating.people and following != game.knocker
        return not game.sees_swaps or (is_computer and not self._caller(game))

    def _caller(self, game: PublicGame) -> int | None:
        """Whoever can end the round says so at once. The first pile is the dealer's."""
        if not (past := self.history.past):
            return None
        if len(past) == 1 and game.card_game.costs_the_dealer(frozenset(past[0].pile)):
            return game.dealer
        hands = past[-1].hands.items()
        return next((seat for seat, cards in hands if game.card_game.ends_round(cards)), None)

    def _showdown(self, game: PublicGame) -> Due:
        hint = self.view.hint
        if not self.history.as_left:
            return Due(Step.PUT_BACK)
        if hint and hint.ask in _QUESTIONS:
            return Due(Step.ANSWER)
        return self._showing(game) or Due(Step.WAIT)
