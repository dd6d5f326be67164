"""One reader with cards on it: does it hear them, does it alone, and how well?"""

from dataclasses import replace

from schnapp_table.checks.bench import Bench, Check, Waiting
from schnapp_table.checks.chips import explain_fault
from schnapp_table.checks.findings import Grade
from schnapp_table.config.model import Reader
from schnapp_table.datatypes.inputs import ReaderFault, seat_of

POLLS = 30  # for one read rate
LONGEST_MEASURE = 6.0
HAND_AWAY = 0.5  # seconds for a card to come to rest
GOOD, USABLE = 75, 50  # per cent of polls


def check_reader(bench: Bench, reader: Reader) -> Check:
    words, name = bench.words, reader.name
    part = words.reader(name)
    elsewhere = yield from _lay_one(bench, name)
    if not _tags(bench, name):
        if (own := bench.latest.get(name)) and own.fault and not own.sure:
            yield explain_fault(reader, own.fault, own.sure, words)
        elif elsewhere:
            other, pin = words.place(min(elsewhere)), words.pin(reader.select, reader.hub)
            yield words.finding(Grade.FAULT, part, "swapped", other=other, pin=pin)
        else:
            yield words.finding(Grade.FAULT, part, "deaf")
        return

    rate, neighbours = yield from _measure(bench, name, 1)
    for other in sorted(neighbours):
        # The referee takes the centre as one place, and a seat's readers too.
        if seat_of(other) != seat_of(name):
            yield words.finding(Grade.FAULT, part, "neighbour", other=words.place(other))
        elif seat_of(name) is None:
            yield words.finding(Grade.WARNING, part, "neighbour", other=words.place(other))
    if rate < GOOD:
        grade = Grade.FAULT if rate < USABLE else Grade.WARNING
        yield words.finding(grade, part, "weak", rates=f"{rate}%")
        return

    if bench.latest[name].fault is ReaderFault.NEVER_HALTS:
        yield explain_fault(reader, ReaderFault.NEVER_HALTS, True, words)
        return

    two = yield from _stack(bench, name, 2)
    three = yield from _stack(bench, name, 3)
    rates = rate, two, three
    grade, key = (Grade.OK, "rates") if min(rates) >= GOOD else (Grade.WARNING, "weak_stack")
    finding = words.finding(grade, part, key, rates=", ".join(f"{rate}%" for rate in rates))
    yield replace(finding, rates=rates)


def _tags(bench: Bench, reader: str) -> set[bytes]:
    sighting = bench.latest.get(reader)
    return {tag.uid for tag in sighting.tags} if sighting else set()


def _lay_one(bench: Bench, name: str) -> Waiting[set[str]]:
    """Asks for a card, and returns the readers on which one has turned up since."""

    def lying() -> set[tuple[str, bytes]]:
        return {(reader, uid) for reader in bench.latest for uid in _tags(bench, reader)}

    def new() -> set[str]:
        old.intersection_update(lying())
        return {reader for reader, _ in lying() - old}

    old = lying()
    bench.prompt("lay_1", bench.words.reader(name), place=bench.words.place(name))
    # Another reader does not end the wait: the card may only be on its way.
    yield from bench.wait_for_person(lambda: name in new())
    if new():
        bench.unanswered = 0
    return new()


def _stack(bench: Bench, name: str, cards: int) -> Waiting[int]:
    bench.prompt(f"lay_{cards}", bench.words.reader(name))
    yield from bench.wait_for_person(lambda: len(_tags(bench, name)) >= cards)
    rate, _ = yield from _measure(bench, name, cards)
    return rate


def _measure(bench: Bench, name: str, cards: int) -> Waiting[tuple[int, set[str]]]:
    """The per cent of polls that hear that many cards, and who else hears them meanwhile."""
    bench.show(bench.notice("measuring", bench.words.reader(name)))
    yield from bench.wait(HAND_AWAY)
    start = bench.now
    polls: dict[float, bool] = {}
    hearing: set[str] = set()

    def count() -> bool:
        own = bench.latest[name]
        heard = {tag.uid for tag in own.tags if tag.last == own.at}
        if own.at >= start:
            polls[own.at] = len(heard) >= cards
        for other in bench.latest.values():
            if any(tag.uid in heard and tag.last >= start for tag in other.tags):
                hearing.add(other.reader)
        return len(polls) >= POLLS

    yield from bench.wait(LONGEST_MEASURE, count)
    return round(100 * sum(polls.values()) / max(len(polls), 1)), hearing - {name}
