"""One hub as the Pi sees it: snapshots in, the same sightings and edges as local parts give out."""

import logging
from typing import NamedTuple

from schnapp_table.config.model import Config, Hub
from schnapp_table.datatypes.inputs import Edge, Focus, ReaderFault, Sighting, Tag
from schnapp_table.devices.hub_link import Link
from schnapp_table.devices.ports import Clock
from schnapp_table.devices.readers import FAULTS
from schnapp_table.protocol import FAULT, SETTLED, SURE
from schnapp_table.rules.people import MAX_SEATS

ASK_AGAIN = 0.12  # the question or its answer was lost
QUIET = 0.4  # with no snapshot for this long, the readers are unsure
TRIES = 8  # after so many questions without an answer, the hub is gone
REPORT_UNSURE = 0.1
TOO_OLD = 2.0  # an answer that lay unread for so long would make a press look like a long hold

log = logging.getLogger(__name__)


class _Poll(NamedTuple):
    """A reader's state after one poll, in the hub's ms."""

    reader: str
    at: int
    flags: int
    chip: int
    tags: list[tuple[bytes, int, int]]  # UID, and how long before `at` it was first and last heard


class _Change(NamedTuple):
    seat: int
    at: int
    down: bool


class _Session:
    """All that a hub forgets when it is reset."""

    def __init__(self, stamp: int) -> None:
        self.id = stamp
        self.taken = 0  # how many of the hub's numbered news we have
        self.hub_now = -1
        self.offset = float("-inf")  # our clock minus the hub's
        self.polled: dict[str, int] = {}


class RemoteHub:
    def __init__(self, config: Config, hub: Hub, clock: Clock) -> None:
        self.hub = hub
        self.link: Link | None = None
        self.refusal = ""  # why the hub would not take our pins
        self.chips: dict[str, int] = {}  # each reader's VersionReg
        self.sightings: list[Sighting] = []
        self.edges: list[Edge] = []
        self._config = config
        self._clock = clock
        self._readers = [reader for reader in config.readers if reader.hub == hub.name]
        # The protocol knows one button for each seat. So a second button is set up as a further
        # seat, which shares the LED's pin and is always lit together with the real one.
        self._seats = {
            seat.number + MAX_SEATS * second: (seat, second)
            for seat in config.seats
            for second in seat.buttons
            if seat.hub == hub.name
        }
        self._focus = Focus.CENTRE
        self._leds = 0
        self._session = _Session(0)
        self._question = self._tries = 0
        self._asked = self._heard = self._last_sighting = self._last_edge = clock.now()
        self._known: dict[str, tuple[Tag, ...]] = {reader.name: () for reader in self._readers}
        self._stale: set[str] = set()  # readers that a new session has yet to make out
        self._down: set[int] = set()

    @property
    def answers(self) -> bool:
        return self.link is not None and self._session.hub_now >= 0

    def attach(self, link: Link) -> None:
        self.link = link
        self._tries = 0
        self._set_up(link)

    def steer(self, focus: Focus) -> None:
        if focus != self._focus:
            self._focus = focus
            self._ask()

    def light(self, seats: frozenset[int]) -> None:
        leds = sum(1 << n for n, (seat, _) in self._seats.items() if seat.number in seats)
        if leds != self._leds:
            self._leds = leds
            self._ask()

    def tend(self) -> None:
        """Takes what the hub has said, and keeps one question open."""
        if self.link:
            self._converse(self.link)
        now = self._clock.now()
        if now - self._heard > QUIET and now - self._last_sighting >= REPORT_UNSURE:
            self._report_unsure(now)

    def say_goodbye(self) -> None:
        if self.link:
            self.link.send("bye")

    def _converse(self, link: Link) -> None:
        answered = False
        for kind, stamp, words in link.receive():
            if stamp < self._session.id or stamp / 1000 < self._clock.now() - TOO_OLD:
                continue
            if kind == "state":
                answered |= self._take(stamp, words) and stamp == self._question
            elif kind == "hub":  # it does not know our session, so it was reset
                self._forget()
                self._tries += 1
                self._set_up(link)
            elif kind == "refuse":
                self.refusal = " ".join(words)
        overdue = self._clock.now() - self._asked > ASK_AGAIN
        self._tries += overdue and not answered
        if link.broken or self._tries >= TRIES:
            self._forget()
            link.close()
            self.link = None
        elif answered or overdue:
            self._asked = self._clock.now()
            self._ask()

    def _set_up(self, link: Link) -> None:
        hub, times = self.hub, self._config.times
        stamp = link.send(
            "setup",
            f"spi,{hub.sck},{hub.mosi},{hub.miso},{hub.reset},{self._config.spi.speed_hz}",
            f"times,{round(times.rest * 1000)},{round(times.debounce * 1000)}",
            *(f"reader,{reader.name},{reader.select},{reader.gain}" for reader in self._readers),
            *(f"seat,{n},{s.buttons[second]},{s.led}" for n, (s, second) in self._seats.items()),
        )
        self._session = _Session(stamp)
        self._asked = self._clock.now()
        self._ask()

    def _ask(self) -> None:
        if self.link:
            session = self._session
            self._question = self.link.send(
                "ask", session.id, session.taken, self._focus.value, self._leds
            )

    def _forget(self) -> None:
        """Nobody knows what happened between two sessions."""
        if self.answers:
            log.info("%s is gone", self.hub.name)
        now = self._last_edge = self._clock.now()
        self.edges += [self._edge(seat, now, None) for seat in sorted(self._down)]
        self._down.clear()
        self._stale.update(self._known)
        self._report_unsure(now)

    def _report_unsure(self, now: float) -> None:
        self._last_sighting = now
        self.sightings += [
            Sighting(reader, now, tags, settled=False, sure=False, fault=ReaderFault.SILENT)
            for reader, tags in self._known.items()
        ]

    def _take(self, stamp: int, words: list[str]) -> bool:
        session = self._session
        try:
            hub_now, first, count = int(words[0]), int(words[1]), int(words[2])
            items = [self._parse(word) for word in words[3:]]
        except (ValueError, IndexError):
            return False
        if hub_now < session.hub_now or first > session.taken:
            return False
        if not self.answers:
            log.info("%s answers", self.hub.name)
        now = self._heard = self._clock.now()
        self._tries, self.refusal = 0, ""
        # The hub spoke between our question and now. Moving the offset only when that proves it
        # wrong keeps times steady, and follows the drift of the two crystals.
        session.hub_now = hub_now
        session.offset = min(max(session.offset, (stamp - hub_now) / 1000), now - hub_now / 1000)
        for item in items[min(session.taken - first, count) :]:
            at = min(session.offset + item.at / 1000, now)
            if isinstance(item, _Change):
                self._take_change(item, at)
            elif item.at > session.polled.get(item.reader, -1):
                session.polled[item.reader] = item.at
                self._take_poll(item, at)
        session.taken = max(session.taken, first + count)
        return True

    def _parse(self, word: str) -> _Poll | _Change:
        name, at, *rest = word.split(",")
        if name in ("down", "up") and int(rest[0]) in self._seats:
            return _Change(int(rest[0]), int(at), name == "down")
        if name not in self._known:
            raise ValueError(word)
        tags = [
            (bytes.fromhex(rest[n]), int(rest[n + 1]), int(rest[n + 2]))
            for n in range(2, len(rest), 3)
        ]
        return _Poll(name, int(at), int(rest[0]), int(rest[1], 16), tags)

    def _take_change(self, change: _Change, at: float) -> None:
        if change.down and change.seat in self._down:
            return
        (self._down.add if change.down else self._down.discard)(change.seat)
        self._last_edge = max(at, self._last_edge)
        self.edges.append(self._edge(change.seat, self._last_edge, change.down))

    def _edge(self, number: int, at: float, down: bool | None) -> Edge:
        seat, second = self._seats[number]
        return Edge(seat.number, at, down, second)

    def _take_poll(self, poll: _Poll, at: float) -> None:
        self.chips[poll.reader] = poll.chip
        tags = tuple(
            Tag(uid, at - first / 1000, at - last / 1000) for uid, first, last in poll.tags
        )
        settled, sure = bool(poll.flags & SETTLED), bool(poll.flags & SURE)
        fault = FAULTS.get(poll.flags // FAULT % 8, None if sure else ReaderFault.SILENT)
        if poll.reader in self._stale and not (sure and (settled or tags)):
            tags, settled, sure = self._known[poll.reader], False, False
        else:
            self._stale.discard(poll.reader)
            self._known[poll.reader] = tags
        self._last_sighting = max(at, self._last_sighting)
        self.sightings.append(
            Sighting(poll.reader, self._last_sighting, tags, settled, sure, fault)
        )
