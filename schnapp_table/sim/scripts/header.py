"""The header of a table script: which table it is played on."""

import re
from dataclasses import replace
from typing import Any

from schnapp_table.config.model import Config, standard_build
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.options import HOUSE_RULES
from schnapp_table.errors import InputError
from schnapp_table.rules.games import GAMES, OWN_RULES, switched
from schnapp_table.rules.log import MAX_STAKES
from schnapp_table.rules.people import MAX_SEATS
from schnapp_table.sim.scripts.words import at_this_table, one_of
from schnapp_table.sim.world import StackLimit

Header = dict[str, Any]  # by key, as `read_value` gives it

_NUMBERS = {
    "seats": range(2, MAX_SEATS + 1),
    "seed": range(-(10**20) + 1, 10**20),
    "stack-limit": range(1000),
    "stakes": range(1, MAX_STAKES + 1),
    "ante": range(MAX_STAKES + 1),
}
_ANSWERS = ("first-lap-knock", "push-buttons")
_WORDS = {"game": tuple(GAMES), **OWN_RULES}
KEYS = (*_NUMBERS, *_ANSWERS, *_WORDS, "readers")
# A real Pi with four seats has too few pins for push buttons. A simulated one has 0 to 3 too.
_PI_PINS = (*range(12, 28), *range(7))
_PICO_PINS = (*range(23), 26, 27, 28)


def read_value(key: str, words: list[str]) -> int | str | list[str] | StackLimit:
    value = " ".join(words)
    if key in _ANSWERS:
        return one_of(value, ("yes", "no"), "an answer") == "yes"
    if key in _WORDS:
        return one_of(value, _WORDS[key], f"a value of {key}")
    if key == "readers":
        if not (named := value.replace(",", " ").split()):
            raise InputError("`readers` takes one, all, or places such as centre1 seat2")
        return [CENTRE[0]] if named == ["one"] else named
    return read_stack_limit(words) if key == "stack-limit" else _number(key, value)


def read_stack_limit(words: list[str]) -> StackLimit:
    most = _number("stack-limit", words[0] if words else "")
    kind = " ".join(words[1:]) or "silent"
    one_of(kind, ("silent", "nearest"), "a kind of weak reader")
    return StackLimit(most, nearest=kind == "nearest")


def _number(key: str, value: str) -> int:
    allowed = _NUMBERS[key]
    if not re.fullmatch(r"-?[0-9]{1,20}", value) or int(value) not in allowed:
        span = "of up to 20 digits" if key == "seed" else f"from {allowed[0]} to {allowed[-1]}"
        raise InputError(f"`{key}` takes a whole number {span}, not {value[:40]!r}")
    return int(value)


def table_of(config: Config, header: Header) -> Config:
    """Where the two differ, the header wins. Raises InputError only about `readers`."""
    built = standard_build(header.get("seats", len(config.seats)))
    wanted = _wanted_places(config, built, header)
    push_buttons = header.get("push-buttons")
    if len(built.seats) != len(config.seats) or not wanted.issubset(config.fitted):
        if push_buttons is None:
            push_buttons = any(seat.push_button is not None for seat in config.seats)
        config = _rewired(config, built)
    readers = tuple(reader for reader in config.readers if reader.place in wanted)
    given = {rule: header[key] for rule in HOUSE_RULES if (key := rule.replace("_", "-")) in header}
    rules = replace(switched(config.rules, header.get("game", config.rules.game)), **given)
    config = replace(config, readers=readers, rules=rules)
    if push_buttons is None:
        return config
    if push_buttons:
        return _with_push_buttons(config)
    return replace(config, seats=tuple(replace(seat, push_button=None) for seat in config.seats))


def _wanted_places(config: Config, built: Config, header: Header) -> set[str]:
    known, fitted = built.places, set(config.fitted)
    if "readers" not in header:
        has_all = fitted >= set(config.places)
        return set(known) if has_all else fitted.intersection(known) or {CENTRE[0]}
    if header["readers"] == ["all"]:
        return set(known)
    return {at_this_table(place, known, "place") for place in header["readers"]}


def _rewired(config: Config, built: Config) -> Config:
    """The config's own wiring is for another table."""
    return replace(
        config,
        readers=built.readers,
        seats=built.seats,
        hubs=built.hubs,
        spi=replace(config.spi, reset=built.spi.reset),
        buzzer=None if config.buzzer is None else built.buzzer,
    )


def _with_push_buttons(config: Config) -> Config:
    """Each seat that has none gets one, on a pin that is free."""
    taken, seats = config.pins, []
    for seat in config.seats:
        if seat.push_button is None:
            pins = _PICO_PINS if seat.hub else _PI_PINS
            if free := [pin for pin in pins if (seat.hub, pin) not in taken]:
                seat = replace(seat, push_button=free[0])
                taken.add((seat.hub, free[0]))
        seats.append(seat)
    return replace(config, seats=tuple(seats))
