"""The options as they stand: the config's, and on top of them those chosen at the table."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from schnapp_table.datatypes.memory import Choice
from schnapp_table.datatypes.options import CHOICES, Options, Value
from schnapp_table.datatypes.times import Times
from schnapp_table.rules.games import BY_GAME, switched


class Settings:
    def __init__(self, configured: Options, times: Times, chosen: Iterable[Choice] = ()) -> None:
        self._config = self.options = configured
        self._configured = asdict(configured)  # for the game that is chosen
        self._chosen = {choice.key: choice for choice in chosen}
        # The config's own hold time can be chosen again. One that would open the menu cannot.
        holds = (hold for hold in (*CHOICES["hold"], times.hold) if float(hold) < times.long_hold)
        self.choices = {**CHOICES, "hold": tuple(dict.fromkeys(holds))}
        self._recall("game")
        self._follow_the_game()
        self._limit_ante()

    def choose(self, key: str, value: Value) -> list[Choice]:
        """Returns what is to be stored, which is nothing if that is no value for this option."""
        chosen = self._set(key, value)
        if key == "game":
            self._follow_the_game()
        return chosen and chosen + self._limit_ante()

    def _follow_the_game(self) -> None:
        rules = switched(self._config.rules, self.options.game)
        self.options = replace(self._config, **asdict(rules))
        self._configured = asdict(self.options) | {"game": self._config.game}
        for key in self.choices:
            self._recall(key)

    def _recall(self, key: str) -> None:
        choice = self._chosen.get(self._stored_as(key))
        # Whoever edits the config afterwards has the last word.
        if choice and choice.instead_of == self._configured[key]:
            self._set(key, choice.value)

    def _stored_as(self, key: str) -> str:
        game = self.options.game
        return f"{game} {key}" if key in BY_GAME and game != Options.game else key

    def _set(self, key: str, value: Value) -> list[Choice]:
        for allowed in self.choices.get(key, ()):
            # To Python, True equals 1. To a player, "sound: 1" and "stakes: yes" mean nothing.
            if allowed == value and isinstance(allowed, bool) == isinstance(value, bool):
                change: dict[str, Any] = {key: allowed}
                self.options = replace(self.options, **change)
                choice = Choice(self._stored_as(key), allowed, instead_of=self._configured[key])
                self._chosen[choice.key] = choice
                return [choice]
        return []

    def _limit_ante(self) -> list[Choice]:
        """It is paid out of the stakes, so it falls with them."""
        stakes = self.options.stakes
        self.choices = {**self.choices, "ante": CHOICES["ante"][: stakes + 1]}
        return self._set("ante", stakes) if self.options.ante > stakes else []
