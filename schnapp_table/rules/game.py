"""A game at one moment. It never changes: `steps.apply` makes the next one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Cards, Hands
from schnapp_table.rules.games import game_of
from schnapp_table.rules.log import Dealt, Entry, HouseRules, Move, Push
from schnapp_table.rules.people import People, Seating, names_of
from schnapp_table.rules.verdict import Verdict

# For the few games that are looked at on every pass. A `cached_property` would add 1.5 kB to each
# moment that an undo keeps.
_remembered = lru_cache(maxsize=4)


class Phase(StrEnum):
    LOBBY = "lobby"
    GATHER = "gather"  # before a deal
    DEAL = "deal"
    PLAY = "play"
    WON = "won"


class Played(NamedTuple):
    """The moves of a round as a chain, which all its moments share."""

    latest: Move
    earlier: "Played | None"


@dataclass(frozen=True, eq=False)
class Game:
    """It holds what every player could name, and so no hand that has not been shown."""

    phase: Phase = Phase.LOBBY
    rules: HouseRules = field(default_factory=HouseRules)
    stakes: dict[int, int] = field(default_factory=dict)  # of all who joined
    out: tuple[int, ...] = ()
    pot: int = 0
    round: int = 1
    dealer: int = 0
    people: People = field(default_factory=People)
    borrowed: int = 0  # stakes that a correction needed and the pot did not have
    went_out: frozenset[int] = frozenset()  # the numbers of the people who have
    sitting_out: frozenset[int] = frozenset()
    won_among: Seating | None = None  # who sat where when the game was won

    # The last round
    verdict: Verdict | None = None  # until the next pile lies, or a player leaves
    announced: bool = True
    # As it ended, for as long as it can still be scored: again, or for the first time.
    last_round: "Game | None" = field(default=None, repr=False)

    # This round
    deal: Dealt | None = None
    pile: Cards = frozenset()
    face_up: Cards = frozenset()  # of the pile
    played: Played | None = field(default=None, repr=False)
    turn: int = 0
    turns_taken: int = 0
    first_lap_over: bool = False  # whatever the count of turns says
    pushes: int = 0
    knocker: int | None = None
    over: bool = False  # it has ended, and waits for hands to be shown
    shown: Hands = field(default_factory=dict)  # since then
    played_by: Seating | None = None  # once it has ended, for the seats may change hands

    # Undo
    last: Entry | None = None  # the step that an undo takes back
    before: "Game | None" = field(default=None, repr=False)  # and where it leads

    @property
    def card_game(self) -> CardGame:
        return game_of(self.rules)

    @property
    @_remembered
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in sorted(self.stakes) if seat not in self.out)

    @property
    @_remembered
    def players(self) -> tuple[int, ...]:
        """The seats that play this round, clockwise."""
        return tuple(seat for seat in self.still_in if seat not in self.sitting_out)

    @property
    def in_sight(self) -> tuple[int, ...]:
        """The seats that are shown as part of the game. A newcomer at a seat that is out is not."""
        is_known = self.went_out.__contains__
        return tuple(
            s for s in self.stakes if s not in self.out or is_known(self.people.numbers[s])
        )

    @property
    @_remembered
    def names(self) -> Mapping[int, str]:
        return names_of(self.people.seating)

    def left_of(self, seat: int) -> int:
        players = self.players
        return next((other for other in players if other > seat), players[0])

    def right_of(self, seat: int) -> int:
        players = self.players
        return next((other for other in reversed(players) if other < seat), players[-1])

    @property
    @_remembered
    def lap(self) -> tuple[int, ...]:
        """The players in the order in which they move from now on."""
        return tuple(sorted(self.players, key=self.turn.__gt__))

    @property
    @_remembered
    def to_move(self) -> tuple[int, ...]:
        """The same, as far as they have a turn left."""
        if self.phase is not Phase.PLAY or self.over:
            return ()
        lap = self.lap
        return lap if self.knocker is None else lap[: lap.index(self.knocker)]

    @property
    @_remembered
    def last_player(self) -> int | None:
        """Of the last lap: the seat on the knocker's right."""
        return self.right_of(self.knocker) if self.knocker else None

    @property
    def first_pile(self) -> Cards:
        return self.deal.pile if self.deal else frozenset()

    def latest_moves(self) -> Iterator[Move]:
        """Those of this round, newest first."""
        played = self.played
        while played:
            yield played.latest
            played = played.earlier

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self.latest_moves())[::-1]

    @property
    def pile_due(self) -> bool:
        return self.pushes > 0 and self.pushes == len(self.players)

    @property
    def all_have_pressed(self) -> bool:
        """A new pile is due, and none of those pushes is only inferred."""
        pushes = islice((m for m in self.latest_moves() if isinstance(m, Push)), self.pushes)
        return self.pile_due and not any(push.inferred for push in pushes)

    @property
    def may_knock(self) -> bool:
        lap_done = self.first_lap_over or self.turns_taken >= len(self.players)
        return self.knocker is None and (self.rules.first_lap_knock or lap_done)

    @property
    def lap_over(self) -> bool:
        return self.turn == self.knocker

    @property
    def at_the_end(self) -> Seating:
        """People may give their seats away while the winner is still on show."""
        seating = (self.winner and self.won_among) or self.people.seating
        return {**seating, **self.people.as_now({seat: seating[seat] for seat in self.stakes})}

    @property
    def winner(self) -> int | None:
        return self.still_in[0] if self.phase is Phase.WON else None
