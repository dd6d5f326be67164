"""A game at one moment. It never changes: `steps.apply` makes the next one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.rules.log import Dealt, Entry, HouseRules, Move, Swap
from schnapp_table.rules.showdown import Hands, holders

MAX_SEATS = 8


class Phase(StrEnum):
    LOBBY = "lobby"
    GATHER = "gather"  # before a deal
    DEAL = "deal"
    PLAY = "play"
    REREAD = "reread"  # only in logs of format 1
    WON = "won"


class Reason(StrEnum):
    KNOCK = "knock"
    SCHNAPP = "schnapp"
    SCHOEPFUNG = "schoepfung"
    DEALER_SCHOEPFUNG = "dealer-schoepfung"
    AGREED = "agreed"  # the players said who pays


@dataclass(frozen=True)
class Verdict:
    round: int
    reason: Reason
    dealer: int
    hands: Hands  # a hand that did not decide it may be incomplete
    pile: Cards
    losers: tuple[int, ...]
    spared: bool  # everyone still in would have gone out, so nobody loses
    stakes: dict[int, int]
    out: tuple[int, ...]
    pot: int
    # The seat whose swap of three was the last move. A hand laid open in the centre looks the same.
    swapped_three: int | None = None


@dataclass(frozen=True, eq=False)
class Game:
    phase: Phase = Phase.LOBBY
    rules: HouseRules = field(default_factory=HouseRules)
    stakes: dict[int, int] = field(default_factory=dict)  # of all who joined
    out: tuple[int, ...] = ()
    pot: int = 0
    round: int = 1
    dealer: int = 0
    names: Mapping[int, str] = field(default_factory=dict)
    sitting_out: frozenset[int] = frozenset()

    # Between rounds
    verdict: Verdict | None = None  # the latest, until a deal is void or a player leaves
    scored: "Game | None" = field(default=None, repr=False)  # just before it, while it can change
    announced: bool = True
    cleared: bool = True
    leftovers: Cards = frozenset()
    shuffled: bool = False

    # What is known about the cards
    hands: Hands = field(default_factory=dict)
    pile: Cards = frozenset()
    first_pile: Cards = frozenset()
    seen: Cards = frozenset()  # in the centre since the pile last changed
    buried: Cards = frozenset()  # old piles that were left lying under the present one
    turned_up: bool = False
    face_down: Cards = frozenset()  # in the centre once, and perhaps never face up
    glimpsed: bool = False  # the last change of the pile was seen only in part
    doubted: frozenset[int] = frozenset()  # their entry in `hands` is only a guess
    showing: Hands = field(default_factory=dict)  # the first cards of a hand that is being shown
    shown: frozenset[int] = frozenset()  # they have shown their hand in this round
    revised: frozenset[int] = frozenset()  # doubted or shown since the last step
    lapsed: bool = False  # the centre has changed unseen, so `moves` is not the whole story

    # The turns
    moves: tuple[Move, ...] = ()
    turn: int = 0
    turns_taken: int = 0
    pushes: int = 0
    knocker: int | None = None
    over: bool = False  # the round has ended, and waits for hands to be shown
    declared: Cards = frozenset()  # the Schnapp or Schöpfung that was shown to end it

    # Undo
    restoring: bool = False  # after an undo, until the centre is put back
    last: Entry | None = None  # the step that an undo takes back
    before: "Game | None" = field(default=None, repr=False)  # and where it leads

    @cached_property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in sorted(self.stakes) if seat not in self.out)

    @cached_property
    def players(self) -> tuple[int, ...]:
        """The seats that play this round, clockwise."""
        return tuple(seat for seat in self.still_in if seat not in self.sitting_out)

    def left_of(self, seat: int) -> int:
        return next((other for other in self.players if other > seat), self.players[0])

    @cached_property
    def lap(self) -> tuple[int, ...]:
        """The players in the order in which they move from now on."""
        return tuple(sorted(self.players, key=lambda seat: seat < self.turn))

    @cached_property
    def to_move(self) -> tuple[int, ...]:
        """The same, as far as they have a turn left."""
        if self.phase is not Phase.PLAY or self.over:
            return ()
        return self.lap if self.knocker is None else self.lap[: self.lap.index(self.knocker)]

    @cached_property
    def _holders(self) -> dict[Card, int]:
        return {card: seat for seat, hand in self.hands.items() for card in hand}

    def holder(self, card: Card) -> int | None:
        return self._holders.get(card)

    @property
    def all_dealt(self) -> bool:
        return all(len(hand) == 3 for hand in self.hands.values())

    @cached_property
    def sure_hands(self) -> Hands:
        hands = self.hands.items()
        return {seat: hand for seat, hand in hands if len(hand) == 3 and seat not in self.doubted}

    @cached_property
    def unsure(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.players if seat not in self.sure_hands)

    @property
    def pile_due(self) -> bool:
        return self.pushes == len(self.players)

    @property
    def may_knock(self) -> bool:
        lap_done = self.turns_taken >= len(self.players)
        return self.knocker is None and (self.rules.first_lap_knock or lap_done)

    @property
    def lap_over(self) -> bool:
        return self.turn == self.knocker

    @property
    def open_swap(self) -> Swap | None:
        """The swap that its mover can still change, since nobody has moved after it."""
        return self.last if isinstance(self.last, Swap) else None

    def dealer_has_schoepfung(self, pile: Cards) -> bool:
        packets = (self.sure_hands.get(self.dealer, frozenset()), pile)
        return any(len(cards) == 3 and kind_of(cards) is Kind.SCHOEPFUNG for cards in packets)

    @cached_property
    def ending(self) -> Reason | None:
        """Why the round is over, if it is. This tells of hidden cards: never make it public."""
        if self.phase is not Phase.PLAY:
            return None
        just_dealt = isinstance(self.last, Dealt) and not self.moves
        if just_dealt and self.dealer_has_schoepfung(self.pile):
            return Reason.DEALER_SCHOEPFUNG
        if holders(self.sure_hands, Kind.SCHOEPFUNG):
            return Reason.SCHOEPFUNG
        if holders(self.sure_hands, Kind.SCHNAPP):
            return Reason.SCHNAPP
        return Reason.KNOCK if self.lap_over or self.over else None

    @property
    def winner(self) -> int | None:
        return self.still_in[0] if self.phase is Phase.WON else None
