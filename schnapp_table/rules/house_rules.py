"""Which game is played, and how. Logs and verdicts store this, so the defaults never change."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRules:
    stakes: int = 3
    ante: int = 1
    first_lap_knock: bool = True
    game: str = "schnapp"
    # Each of these belongs to one game, whose `own_rules` list its values.
    pairs: str = "three-cards"
    feuer: str = "all-pay"
    ties: str = "all-pay"
