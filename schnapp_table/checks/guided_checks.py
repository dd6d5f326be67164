"""Leads a person round the table, part by part. `doctor` and the self-test both use it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from schnapp_table.checks.bench import Bench, Check, Stopped
from schnapp_table.checks.cards import check_reader
from schnapp_table.checks.chips import explain_fault
from schnapp_table.checks.findings import Finding, Grade
from schnapp_table.checks.panel import check_buzzer, check_picture, check_seat
from schnapp_table.config.model import Reader
from schnapp_table.datatypes.inputs import ReaderFault

LISTEN = 3.0  # by then a reader that is gone has been given up


def guided_checks(bench: Bench, broken: Collection[str] = ()) -> Check:
    """`broken` names the readers, hubs, "spi" and "display" that have been reported already."""
    words, title = bench.words, bench.words.say("self_test")
    # Silence is only a fault if somebody was there, which their next answer shows.
    doubtful: list[Finding] = []
    try:
        bench.prompt("begin", seconds=bench.config.times.long_hold)
        yield from bench.wait_for_person()
        gone = set(broken)
        panel, readers = _panel_checks(bench, gone), _reader_checks(bench, gone)
        # A half-built table has no buttons yet, and its builder should not wait for them first.
        checks = chain(panel, readers) if bench.answers else chain(readers, panel)
        yield from _roll_call(bench, gone)
        for check in checks:
            for finding in check:
                if finding:
                    doubtful.append(finding)
                else:
                    yield None
            if not bench.unanswered:
                yield from doubtful
                doubtful.clear()
            elif bench.unanswered > len(bench.config.seats) + 2:  # every button may be dead
                yield words.finding(Grade.SKIPPED, title, "nobody")
                return
        yield from doubtful
    except Stopped:
        bench.lit = frozenset()
        yield from doubtful
        yield words.finding(Grade.SKIPPED, title, "stopped")


def _roll_call(bench: Bench, gone: set[str]) -> Check:
    """Adds the readers and hubs that give no clean polls to `gone`."""
    words, readers = bench.words, bench.config.readers
    bench.show(bench.notice("listening"))
    yield from bench.wait(LISTEN)
    silent = {reader.name for reader in readers if _fault(bench, reader) is ReaderFault.SILENT}
    for hub in bench.config.hubs:
        own = {reader.name for reader in readers if reader.hub == hub.name}
        if own and own <= silent and not {hub.name, *own} & gone:
            gone.add(hub.name)
            yield words.finding(Grade.FAULT, hub.name, "hub_silent")
    for reader in readers:
        sure = reader.name in bench.latest and bench.latest[reader.name].sure
        if not sure and not _is_gone(reader, gone):
            gone.add(reader.name)
            yield explain_fault(reader, _fault(bench, reader) or ReaderFault.SILENT, sure, words)


def _fault(bench: Bench, reader: Reader) -> ReaderFault | None:
    sighting = bench.latest.get(reader.name)
    if sighting is None or not (sighting.sure or sighting.fault):
        return ReaderFault.SILENT
    return sighting.fault


def _panel_checks(bench: Bench, gone: set[str]) -> Iterator[Iterable[Finding | None]]:
    config, words = bench.config, bench.words
    can_answer = False
    for seat in config.seats:
        if seat.hub not in gone:
            yield check_seat(bench, seat)
            can_answer = can_answer or bool(bench.answers)
    questions = {}
    if config.buzzer is not None:
        questions["buzzer"] = check_buzzer(bench)
    if "display" not in gone:
        questions["oled"] = check_picture(bench)
    for part, question in questions.items():
        unasked = words.finding(Grade.SKIPPED, words.say(part), "unasked")
        yield question if can_answer else [unasked]


def _reader_checks(bench: Bench, gone: set[str]) -> Iterator[Iterable[Finding | None]]:
    for reader in bench.config.readers:
        if not _is_gone(reader, gone):
            yield check_reader(bench, reader)


def _is_gone(reader: Reader, gone: set[str]) -> bool:
    return reader.name in gone or (reader.hub or "spi") in gone
