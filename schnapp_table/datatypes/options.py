"""The settings that can be changed at the table. The config gives each its first value."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter

from schnapp_table.languages import LANGUAGES
from schnapp_table.rules.games import GAMES, OWN_RULES, PATTERNS
from schnapp_table.rules.log import MAX_STAKES, HouseRules

Value = str | int | float | bool

HOUSE_RULES = tuple(field.name for field in fields(HouseRules))
_house_rules = attrgetter(*HOUSE_RULES)


@dataclass(frozen=True)
class Options:
    language: str = "en"
    sound: bool = True  # of the buzzer
    voice: str = "important"
    hold: float = 0.5  # seconds that turn a press into a hold; 0: a hold in play is a press too
    suits: str = PATTERNS[0]  # of a Skat pack
    # The house rules of the next game.
    stakes: int = 3
    ante: int = 1
    first_lap_knock: bool = True
    game: str = HouseRules.game
    pairs: str = HouseRules.pairs
    feuer: str = HouseRules.feuer
    ties: str = HouseRules.ties

    @property
    def rules(self) -> HouseRules:
        return HouseRules(*_house_rules(self))

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The keys of those that the next game has."""
        return "stakes", "ante", "first_lap_knock", *GAMES[self.game].own_rules


# What the menu and a phone may set each option to, in the order in which the menu offers it.
CHOICES: Mapping[str, tuple[Value, ...]] = {
    "language": LANGUAGES,
    "sound": (True, False),
    "voice": ("important", "all", "off"),
    "hold": (0.5, 0.8, 1.2, 2.0, 0.0),
    "stakes": tuple(range(1, MAX_STAKES + 1)),
    "ante": tuple(range(MAX_STAKES + 1)),
    "first_lap_knock": (True, False),
    **OWN_RULES,
    "game": tuple(GAMES),
    "suits": PATTERNS,
}
