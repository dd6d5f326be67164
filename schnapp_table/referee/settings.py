"""The options as they stand: the config's, and on top of them those chosen at the table."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from schnapp_table.datatypes.memory import Choice
from schnapp_table.datatypes.options import CHOICES, Options, Value
from schnapp_table.datatypes.times import Times


class Settings:
    def __init__(self, configured: Options, times: Times, chosen: Iterable[Choice] = ()) -> None:
        self._configured = asdict(configured)
        self.options = configured
        # The config's own hold time can be chosen again. One that would open the menu cannot.
        holds = (hold for hold in (*CHOICES["hold"], times.hold) if float(hold) < times.long_hold)
        self.choices = {**CHOICES, "hold": tuple(dict.fromkeys(holds))}
        for choice in chosen:
            # Whoever edits the config afterwards has the last word.
            if self._configured.get(choice.key) == choice.instead_of:
                self._set(choice.key, choice.value)
        self._limit_ante()

    def choose(self, key: str, value: Value) -> list[Choice]:
        """Returns what is to be stored, which is nothing if that is no value for this option."""
        chosen = self._set(key, value)
        return chosen and chosen + self._limit_ante()

    def _set(self, key: str, value: Value) -> list[Choice]:
        for allowed in self.choices.get(key, ()):
            # To Python, True equals 1. To a player, "sound: 1" and "stakes: yes" mean nothing.
            if allowed == value and isinstance(allowed, bool) == isinstance(value, bool):
                change: dict[str, Any] = {key: allowed}
                self.options = replace(self.options, **change)
                return [Choice(key, allowed, instead_of=self._configured[key])]
        return []

    def _limit_ante(self) -> list[Choice]:
        """It is paid out of the stakes, so it falls with them."""
        stakes = self.options.stakes
        self.choices = {**self.choices, "ante": CHOICES["ante"][: stakes + 1]}
        return self._set("ante", stakes) if self.options.ante > stakes else []
