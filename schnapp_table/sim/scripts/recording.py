"""Turns the recorder's notes back into what people did."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.inputs import CENTRE, place_of, seat_of
from schnapp_table.errors import InputError
from schnapp_table.rules.games import GAME_OF_CARD
from schnapp_table.rules.people import MAX_SEATS
from schnapp_table.sim.actions import Action, Button, Fault, Lift, Power, Put, Send, Thing
from schnapp_table.sim.scripts.commands import USAGE, read_command

_CARDS = {str(card): card for card in GAME_OF_CARD}
_READER = "(centre[1-3]|seat[1-8][bc]?)"
_NOTE = re.compile(
    rf"^(\d{{1,9}}\.\d{{3}}) (boot|deal|logged|(?:down|up|drop) [1-8](?: push)?"
    r"|send .+|hold [0-9.]+|readers [a-z1-8 ]+"
    rf"|(?:fail|mend|on [a-z0-9-]+|off [a-z0-9-]+) {_READER})$",
    re.MULTILINE,
)
_BEFORE_THE_PRESS = -1.5  # when what already lay there is put down
_CUT_AFTER = 0.5  # the last write before a power cut; a replay may be a little slower
_DARK = 1.0


class _Note(NamedTuple):
    time: float  # from the beginning of the deal
    words: list[str]


class Replay(NamedTuple):
    actions: list[tuple[float, Action]]  # in seconds from the beginning of the deal
    seats: int  # the highest seat that they need
    header: list[str]  # the lines that the table needs beyond its seats and house rules


def replay_of(recording: str) -> Replay:
    table = _Table()
    actions: list[tuple[float, Action]] = []
    for time, notes in groupby(_in_order(recording), lambda note: note.time):
        actions += [(time, action) for action in table.after([note.words for note in notes])]
    return Replay(actions, table.seats, sorted(table.header))


def _in_order(recording: str) -> list[_Note]:
    """Puts every start of the program on one time line. Nothing if the beginning is missing."""
    found = [(float(time), what.split()) for time, what, _ in _NOTE.findall(recording)]
    if not found or found[0][1] != ["deal"]:
        return []
    begun = found[0][0]
    notes: list[_Note] = []
    shift, floor, laying = -begun, 0.0, True
    for time, words in found:
        if words == ["boot"]:
            cut = max(note.time for note in notes) + _CUT_AFTER
            notes += [_Note(cut, ["power", "off"]), _Note(cut + _DARK, ["power", "on"])]
            shift = floor = cut + _DARK
        elif words[0] == "drop":  # as if the button had never gone down
            edges = [n for n in notes if n.words in (["down", *words[1:]], ["up", *words[1:]])]
            if edges and edges[-1].words[0] == "down":
                notes.remove(edges[-1])
        laying = laying and words != ["logged"]
        notes.append(_Note(_BEFORE_THE_PRESS if laying else max(floor, time + shift), words))
    return sorted(notes, key=lambda note: note.time)


class _Table:
    """Follows the notes, and says what must be done to a table to keep up with them."""

    def __init__(self) -> None:
        self.seats = 0
        self.header: set[str] = set()
        self._heard: list[tuple[Thing, str]] = []
        self._places: dict[Thing, tuple[str, ...]] = {}
        self._down: set[Button] = set()  # each as the action that releases it
        self._failed: set[str] = set()

    def after(self, notes: list[list[str]]) -> list[Action]:
        """These notes are of one moment."""
        others = [action for words in notes for action in self._take(words)]
        return [*self._moves(), *others]

    def _take(self, words: list[str]) -> Iterator[Action]:
        match words:
            case ["boot" | "deal"]:  # all that the readers hear follows
                self._heard = []
            case ["on" | "off" as verb, name, reader]:
                self._hear(_CARDS.get(name) or _stand_in(reader), reader, verb == "on")
            case ["down" | "up" as verb, seat, *push]:
                self.seats = max(self.seats, int(seat))
                self.header |= {"push-buttons yes"} if push else set()
                release = Button(int(seat), False, bool(push))
                (self._down.add if verb == "down" else self._down.discard)(release)
                yield Button(int(seat), verb == "down", bool(push))
            case ["readers", *places]:
                self.seats = max(self.seats, *(int(p[-1]) for p in places if p not in CENTRE), 0)
                self.header.add(" ".join(words))
            case ["hold", seconds]:
                yield from self._send(["set", "hold", seconds])
            case ["send", *command]:
                yield from self._send(command)
            case ["fail" | "mend" as verb, reader] if reader == place_of(reader):
                self.seats = max(self.seats, seat_of(reader) or 0)
                (self._failed.add if verb == "fail" else self._failed.discard)(reader)
                yield Fault(reader, verb == "fail")
            case ["power", "off"]:
                yield Power(on=False)
                yield from sorted(self._down, key=repr)
                yield from (Fault(reader, failed=False) for reader in sorted(self._failed))
                self._down, self._failed = set(), set()
            case ["power", "on"]:
                yield Power(on=True)

    def _send(self, words: list[str]) -> Iterator[Action]:
        """A note that makes no sense is left out, like any other damaged one."""
        if not words or words[0] not in USAGE:
            return
        try:
            command = read_command(" ".join(words), standard_build(MAX_SEATS))
        except InputError:
            return
        self.seats = max(self.seats, getattr(command, "seat", 0), getattr(command, "to", 0))
        yield Send(command)

    def _hear(self, thing: Thing, reader: str, there: bool) -> None:
        self.seats = max(self.seats, seat_of(reader) or 0)
        if there:
            self._heard.append((thing, reader))
        elif (thing, reader) in self._heard:
            self._heard.remove((thing, reader))

    def _moves(self) -> list[Action]:
        places: dict[Thing, tuple[str, ...]] = {}
        for thing, reader in self._heard:  # a script takes two places, so the latest two
            places[thing] = tuple(dict.fromkeys((*places.get(thing, ()), place_of(reader))))[-2:]
        before, self._places = self._places, places
        lifts = [Lift(thing) for thing in before if thing not in places]
        return [
            *lifts,
            *(Put(thing, at) for thing, at in places.items() if at != before.get(thing)),
        ]


def _stand_in(reader: str) -> bytes:
    """A made-up UID for whatever foreign tag a reader heard."""
    return bytes([0xF0, 0, 0, seat_of(reader) or 0xC0 + CENTRE.index(reader) + 1])
