"""How a round ended. A verdict is stored as it was given, and is never worked out again."""

from dataclasses import dataclass, field
from enum import StrEnum

from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Cards, Hands
from schnapp_table.rules.games import game_of
from schnapp_table.rules.house_rules import HouseRules
from schnapp_table.rules.people import Seating, names_of


class Reason(StrEnum):
    KNOCK = "knock"
    SCHNAPP = "schnapp"
    SCHOEPFUNG = "schoepfung"
    DEALER_SCHOEPFUNG = "dealer-schoepfung"
    SCHNAUZ = "schnauz"
    FEUER = "feuer"
    AGREED = "agreed"  # the players said who pays


@dataclass(frozen=True)
class Verdict:
    round: int
    reason: Reason
    dealer: int
    hands: Hands  # of all who played; one that did not decide it may be empty
    pile: Cards
    losers: tuple[int, ...]
    spared: bool  # everyone still in would have gone out, so nobody loses
    stakes: dict[int, int]
    out: tuple[int, ...]
    pot: int
    # The seat whose swap of three was the last move. A hand laid open in the centre looks the same.
    swapped_three: int | None = None
    people: Seating = field(default_factory=dict)  # who sat at the seats of `stakes`
    rules: HouseRules = field(default_factory=HouseRules)  # by which its hands are explained

    @property
    def card_game(self) -> CardGame:
        return game_of(self.rules)

    @property
    def names(self) -> dict[int, str]:
        return names_of(self.people)
