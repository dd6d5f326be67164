"""Notes what the readers and buttons report, so that a round can be played again.

A note is a line: seconds since the start, a word, and what the word is about.

    on CARD READER, off CARD READER     CARD is `foreign` for any tag that is not enrolled
    down SEAT, up SEAT, drop SEAT       `drop`: the button's hub went away
    the same with `push` at its end     the seat's second button
    send COMMAND                        from a phone, as a script writes it, if it was obeyed
    fail READER, mend READER
    boot                                the time starts again
    deal                                a deal begins; what the readers hear follows, but for the
                                        last round's cards
    dealt                               the first pile lies
    readers PLACE ...                   after `deal`, on a table that lacks some
    hold SECONDS                        after `deal`, if it is not the usual time
    logged                              the log was written

Notes ride along with the log's writes and cause none of their own.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

from schnapp_table.config.model import Config
from schnapp_table.datatypes.command_lines import command_line
from schnapp_table.datatypes.commands import Command
from schnapp_table.datatypes.inputs import Edge, Sighting, Tag
from schnapp_table.datatypes.memory import Change, Deck, Memory, NewDeck
from schnapp_table.datatypes.options import Options
from schnapp_table.rules.log import BeginDeal, DealAgain, Dealt, Settle

ROUND_LIMIT = 64_000  # bytes from one deal to the next
FOREIGN = "foreign"
_UNSURE_AFTER = 0.3  # a reader has been silent for about this long when it is first called unsure


@dataclass(frozen=True)
class Recording:
    text: str


class Recorder:
    def __init__(self, config: Config, memory: Memory, now: float) -> None:
        self._start = now
        self._config = config
        self._names = _names(memory.deck)
        self._latest = {r.name: Sighting(r.name, now, (), False, True) for r in config.readers}
        self._waking = set(self._latest)  # readers that have yet to say what lay there at the start
        self._notes: list[str] = []
        self._room = ROUND_LIMIT
        self._round_ended = -inf
        self._note(now, "boot")

    def record(
        self,
        now: float,
        sightings: Sequence[Sighting],
        edges: Sequence[Edge],
        changes: Sequence[Change],
        commands: Sequence[Command] = (),
        hold: float = Options.hold,
        unfitted: Collection[str] = (),
    ) -> list[Recording]:
        for sighting in sightings:
            before, self._latest[sighting.reader] = self._latest[sighting.reader], sighting
            if before.sure != sighting.sure or _uids(before) != _uids(sighting):
                self._compare(before, sighting)
            if sighting.settled:
                self._waking.discard(sighting.reader)
        for seat, at, down, second in edges:
            verb = "drop" if down is None else "down" if down else "up"
            self._note(at, f"{verb} {seat} push" if second else f"{verb} {seat}")
        for command in commands:
            self._note(now, f"send {command_line(command)}")
        if not changes:
            return []
        for change in changes:
            if isinstance(change, NewDeck):
                self._names = _names(change.deck)
            elif isinstance(change, BeginDeal):
                self._begin_deal(now, hold, unfitted)
            elif isinstance(change, Dealt):
                self._note(now, "dealt")
            elif isinstance(change, Settle | DealAgain):
                self._round_ended = now
        self._note(now, "logged")
        notes, self._notes = self._notes, []
        return [Recording("".join(notes))] if notes else []

    def _compare(self, before: Sighting, after: Sighting) -> None:
        reader, waking = after.reader, after.reader in self._waking
        if before.sure != after.sure:
            since = before.at if after.sure else max(self._start, after.at - _UNSURE_AFTER)
            self._note(since, f"{'mend' if after.sure else 'fail'} {reader}")
        were, are = self._heard(before), self._heard(after)
        for name in sorted(were.keys() - are.keys()):
            # It left at some time between the last poll that heard it and now.
            last = were[name].last
            self._note(last + min(0.2, (after.at - last) / 2), f"off {name} {reader}")
        for name in sorted(are.keys() - were.keys()):
            self._note(self._start if waking else are[name].first, f"on {name} {reader}")

    def _begin_deal(self, now: float, hold: float, unfitted: Collection[str]) -> None:
        self._notes, self._room = [], ROUND_LIMIT
        self._note(now, "deal")
        places = [place for place in self._config.fitted if place not in unfitted]
        if places and places != self._config.places:
            self._note(now, f"readers {' '.join(places)}")
        if hold != Options.hold:
            self._note(now, f"hold {hold:g}")
        for reader, sighting in self._latest.items():
            if not sighting.sure and reader not in unfitted:
                self._note(now, f"fail {reader}")
            for name, tag in self._heard(sighting).items():
                if tag.first > self._round_ended:
                    self._note(now, f"on {name} {reader}")

    def _heard(self, sighting: Sighting) -> dict[str, Tag]:
        return {self._names.get(tag.uid, FOREIGN): tag for tag in sighting.tags}

    def _note(self, at: float, what: str) -> None:
        note = f"{at - self._start:.3f} {what}\n"
        self._room -= len(note)
        if self._room >= 0:
            self._notes.append(note)


def _names(deck: Deck) -> dict[bytes, str]:
    return {uid: str(card) for card, uid in deck.items()}


def _uids(sighting: Sighting) -> list[bytes]:
    return [tag.uid for tag in sighting.tags]
