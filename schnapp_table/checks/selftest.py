"""The self-test in the menu: what `doctor` checks, on the running table and its OLED."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from schnapp_table.checks import system
from schnapp_table.checks.bench import PATIENCE, Bench, Check, Stopped
from schnapp_table.checks.chips import check_chips, reads_back
from schnapp_table.checks.findings import Finding, Grade
from schnapp_table.checks.guided_checks import guided_checks
from schnapp_table.config.model import Config
from schnapp_table.datatypes.state import NoticeScreen, PublicState
from schnapp_table.devices.board import WiredBoard
from schnapp_table.devices.hubs import Hubs
from schnapp_table.devices.ports import Board, Clock
from schnapp_table.devices.readers import LocalReaders
from schnapp_table.install.host import Host
from schnapp_table.present.oled.pictures import page_count

log = logging.getLogger(__name__)


def self_test(config: Config, board: Board, clock: Clock, language: str) -> Bench:
    return Bench(config, language, partial(_examine_and_tell, board, clock))


def _examine_and_tell(board: Board, clock: Clock, bench: Bench) -> Check:
    """Every wait in here has an end, so the game always comes back."""
    findings: list[Finding] = []
    try:
        for finding in _examine(bench, board, clock, Host()):
            findings += [finding] if finding else []
            yield finding
    except Exception:
        log.exception("The self-test has failed")
        findings.append(bench.words.finding(Grade.SKIPPED, bench.words.say("self_test"), "stopped"))
    with suppress(Stopped):
        for notice in _results(bench, findings):
            for page in range(page_count(PublicState(overlay=notice))):
                bench.show(notice, page)
                yield from bench.wait(PATIENCE, lambda: bench.answers)
    with suppress(Stopped):
        double_press = bench.config.times.double_press
        bench.show(bench.notice("tidy_up"))
        yield from bench.wait(double_press)
        bench.answers.clear()  # those were for the last page
        yield from bench.wait(3 * PATIENCE, lambda: bench.answers)
        yield from bench.wait(double_press)  # one press too many must not knock in the game


def _examine(bench: Bench, board: Board, clock: Clock, host: Host) -> Check:
    """A simulated table may lack chips, and need not stand on a Pi."""
    config, words = bench.config, bench.words
    readers, hubs = (board.readers, board.hubs) if isinstance(board, WiredBoard) else (None, None)
    broken = set()
    wired = readers.chips if isinstance(readers, LocalReaders) else {}
    if chips := {r.name: wired[r.name] for r in config.readers if r.name in wired}:
        for name, finding in check_chips(config, chips, clock, words):
            if name == "spi" and host.is_pi():  # a bus that is off would explain it
                yield system.check_spi(config, host, words)
            if finding.grade in (Grade.FAULT, Grade.SKIPPED):
                broken.add(name)
            yield finding
    yield from guided_checks(bench, broken)
    for remote in hubs.remotes if isinstance(hubs, Hubs) else ():
        for name, version in sorted(remote.chips.items()):
            if name in bench.latest and bench.latest[name].sure:  # a hub reads back at each poll
                yield reads_back(name, version, words)
    if host.is_pi():
        yield system.check_disk(host, words)
        yield system.check_power(host, words)


def _results(bench: Bench, findings: list[Finding]) -> Iterator[NoticeScreen]:
    grades = [finding.grade for finding in findings]
    faults, warnings = grades.count(Grade.FAULT), grades.count(Grade.WARNING)
    if faults or warnings:
        yield bench.notice("faults", faults=faults, warnings=warnings)
    elif Grade.SKIPPED not in grades:
        yield bench.notice("no_faults")
    for finding in findings:
        if finding.grade is not Grade.OK:
            yield NoticeScreen(finding.part, f"{finding.says} {finding.advice}".strip())
    versions = [(found.part, found.version) for found in findings]
    rates = [(found.part, " ".join(f"{rate}%" for rate in found.rates)) for found in findings]
    for title, rows in (("versions", versions), ("rates", rates)):
        if lines := [f"{part.partition(', ')[2]}: {figure}" for part, figure in rows if figure]:
            yield NoticeScreen(bench.words.say(title), "\n".join(lines))
