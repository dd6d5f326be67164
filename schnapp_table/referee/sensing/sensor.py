"""Turns the readers' sightings into a scene, and into the readings that the proof goes by."""

from collections.abc import Collection
from math import inf

from schnapp_table.datatypes import inputs
from schnapp_table.datatypes.inputs import Sighting, seat_of
from schnapp_table.datatypes.memory import Deck
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.proof.readings import CENTRE, InCentre, Read, Reading
from schnapp_table.referee.sensing.scene import Layout, Scene, Visit
from schnapp_table.rules.cards import Card, Cards

LONGEST_GAP = 1.0  # in the watch of a slot; nobody can swap in a shorter one
_OVERDUE = 2 * LONGEST_GAP  # a slot needs time after such a gap to tell which cards have left
START_UP = 1.0  # a reader that has not answered by then is taken to be away
# Readers are polled in turn, so they hear only a share of the time that a card has to rest.
_PERHAPS, _SURELY = 0.56, 0.84
_FOUND = 0.3  # a card heard this soon after a reader's first answer was there before
_HEAP = 5  # a reader may never finish counting so many cards, and they are no move anyway

_SLOT = {reader: slot for slot, reader in enumerate(inputs.CENTRE, start=1)}


class _Stay:
    def __init__(self, first: float, last: float, laid: float) -> None:
        self.first, self.last = first, last
        self.laid = laid  # before `first` if the card has only dropped out meanwhile
        self.is_read, self.is_brief = False, True


class _Reader:
    def __init__(self, name: str, now: float) -> None:
        self.slot, self.place = _SLOT.get(name, 0), seat_of(name) or CENTRE
        self.since = self.at = self.trusted_at = now
        self.settled = self.hears_a_stranger = False
        self.lying: dict[Card, _Stay] = {}
        self.left: dict[Card, _Stay] = {}


class Sensor:
    """Readers report arrivals and departures late, and not in their order.

    So readings are held back until the centre has settled, and are then sorted by their times.
    """

    def __init__(self, times: Times, now: float) -> None:
        self.active_at = -inf  # when a card last came that had not just dropped out there
        self._times, self._started_at = times, now
        self._readers: dict[str, _Reader] = {}  # those that work
        self._moves: list[tuple[float, int, Card, bool]] = []  # when, which slot, and whether to it
        self._reads: list[Reading] = []
        self._told: set[tuple[int, Card]] = set()  # the centre, as far as the readings have got
        self._told_at = now
        self._layout: Layout = {}
        self._centre: Cards = frozenset()
        self._centre_changed_at, self._left_centre_at = now, -inf
        self._on_pads: tuple[Visit, ...] = ()
        self._pads: frozenset[int] = frozenset()
        self._strangers: tuple[str, ...] = ()
        self.use({}, ())

    def use(self, deck: Deck, in_play: Collection[Card]) -> None:
        """The cards of another game are no strangers, and no cards either."""
        self._cards = {uid: card for card, uid in deck.items() if card in in_play}
        self._enrolled = set(deck.values())

    def see(self, sighting: Sighting) -> None:
        name, at = sighting.reader, sighting.at
        reader = self._readers.get(name)
        if reader and self._is_lost(reader, at, sighting.sure):
            self._lose(name, at)
            reader = None
        if not sighting.sure:
            if reader:
                reader.settled, reader.at = False, -inf
            return
        is_changed = reader is None
        reader = self._readers[name] = reader or _Reader(name, at)
        reader.at, reader.settled = at, sighting.settled or len(sighting.tags) >= _HEAP
        # A reader that comes back lists its old tags, until it has proved that they have gone.
        tags = [tag for tag in sighting.tags if tag.last >= reader.since]
        cards = {card: tag for tag in tags if (card := self._cards.get(tag.uid))}
        if cards or not tags or not reader.slot:  # a weak reader may hear a phone and no more
            heard_at = at if reader.settled else max((tag.last for tag in tags), default=-inf)
            reader.trusted_at = max(reader.trusted_at, heard_at)
        elif at - reader.trusted_at > LONGEST_GAP:
            self._reads.append(InCentre(self._centre, at, len(self._layout) - 1))
            reader.trusted_at = at
        is_strange = len(cards) < len(tags) and any(tag.uid not in self._enrolled for tag in tags)
        is_changed |= reader.hears_a_stranger != is_strange
        reader.hears_a_stranger = is_strange
        if cards or reader.lying:
            is_changed |= self._note(reader, cards)
        if is_changed:
            self._sum_up(at)

    def read_pads_again(self, laid_since: float, now: float) -> None:
        for seat in sorted({visit.place for visit in self._on_pads if visit.first > laid_since}):
            self._read_again(seat, now)

    def look(self, now: float) -> Scene:
        settled = steady = True
        for name, reader in list(self._readers.items()):
            if reader.slot and self._is_lost(reader, now, is_sure=False) and now - reader.at > 1:
                self._lose(name, now)
            elif reader.slot:
                # A card that has left one slot may have gone to another, so wait for all of them.
                settled &= reader.settled and reader.at >= self._left_centre_at
            steady = steady and all(stay.is_read for stay in reader.lying.values())
        ready = now - self._started_at > START_UP
        settled &= ready or len(self._layout) == len(_SLOT)
        is_overdue = ready and now - self._told_at > _OVERDUE
        readings = self._release(now) if settled or is_overdue else ()
        return Scene(
            now,
            self._layout,
            self._centre,
            self._centre_changed_at,
            ready,
            settled,
            settled and steady,
            self._on_pads,
            self._pads,
            self._strangers,
            readings,
        )

    def _is_lost(self, reader: _Reader, now: float, is_sure: bool) -> bool:
        if not reader.slot:
            return not is_sure
        return (
            now - (reader.at if is_sure and reader.at > -inf else reader.trusted_at) > LONGEST_GAP
        )

    def _lose(self, name: str, now: float) -> None:
        reader = self._readers.pop(name)
        self._sum_up(now)
        if reader.slot:
            self._moves = [move for move in self._moves if move[1] != reader.slot]
            self._told = {(slot, card) for slot, card in self._told if slot != reader.slot}
            self._reads.append(InCentre(self._centre, reader.trusted_at, len(self._layout)))

    def _note(self, reader: _Reader, heard: dict[Card, inputs.Tag]) -> bool:
        """Returns whether a card has come or gone."""
        times, is_changed, has_read = self._times, heard.keys() != reader.lying.keys(), False
        for card in [card for card in reader.lying if card not in heard] if is_changed else ():
            reader.left[card] = stay = reader.lying.pop(card)
            if reader.slot:
                self._moves.append((stay.last, reader.slot, card, False))
                self._left_centre_at = reader.at
        for card, tag in heard.items():
            stay = reader.lying.get(card) or self._arrive(reader, card, tag)
            stay.last = tag.last
            share = (tag.last - max(tag.first, reader.since)) / times.read
            is_longer = stay.is_brief and share >= _SURELY and not reader.slot
            if is_longer or (not stay.is_read and share >= _PERHAPS):
                stay.is_read, stay.is_brief, has_read = True, share < _SURELY, True
                self._reads.append(Read(card, reader.place, stay.laid, tag.last, stay.is_brief))
        if (is_changed or has_read) and not reader.slot:
            self._read_again(reader.place, reader.at)
        return is_changed

    def _arrive(self, reader: _Reader, card: Card, tag: inputs.Tag) -> _Stay:
        former, dropout = reader.left.pop(card, None), self._times.dropout
        laid = tag.first
        if not former or tag.first - former.last > dropout + LONGEST_GAP:
            self.active_at = reader.at
        elif reader.slot and former.last - former.laid >= dropout:
            laid = former.laid
        if reader.slot:
            self._moves.append((max(tag.first, reader.since), reader.slot, card, True))
        stay = reader.lying[card] = _Stay(tag.first, tag.last, laid)
        # Nobody is showing a card that has only dropped out, or was there when the slot came back.
        stay.is_read = bool(reader.slot) and (laid < tag.first or laid < reader.since + _FOUND)
        return stay

    def _read_again(self, seat: int, now: float) -> None:
        """Three cards that lie alone on a pad are read as one, however they came there."""
        pads = (reader for reader in self._readers.values() if reader.place == seat)
        lying = {card: stay for pad in pads for card, stay in pad.lying.items()}
        if len(lying) == 3 and all(stay.is_read for stay in lying.values()):
            self._reads += [Read(card, seat, s.laid, now, s.is_brief) for card, s in lying.items()]

    def _release(self, now: float) -> tuple[Reading, ...]:
        readings, slots = self._reads, len(self._layout)
        for at, slot, card, has_come in sorted(self._moves):
            (self._told.add if has_come else self._told.discard)((slot, card))
            readings.append(InCentre(frozenset(card for _, card in self._told), at, slots))
        readings.sort(key=lambda reading: reading.at)
        stays = (
            s for reader in self._readers.values() if reader.slot for s in reader.lying.values()
        )
        heard_at = min((stay.last for stay in stays), default=now)
        self._moves, self._reads, self._told_at = [], [], now
        return (*readings, InCentre(self._centre, heard_at, slots))

    def _sum_up(self, now: float) -> None:
        readers = self._readers.values()
        layout = {reader.slot: frozenset(reader.lying) for reader in readers if reader.slot}
        if layout != self._layout:
            self._layout, centre = layout, frozenset().union(*layout.values())
            if centre != self._centre:
                self._centre, self._centre_changed_at = centre, now
        pads = [reader for reader in readers if not reader.slot]
        self._pads = frozenset(pad.place for pad in pads)
        self._on_pads = tuple(
            Visit(card, pad.place, stay.first) for pad in pads for card, stay in pad.lying.items()
        )
        strangers = (name for name, reader in self._readers.items() if reader.hears_a_stranger)
        self._strangers = tuple(sorted(strangers))
