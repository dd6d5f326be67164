"""The self-test in the menu: the tour of the table, and then its findings, on the OLED."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from schnapp_table.checks.bench import PATIENCE, Bench, Stopped
from schnapp_table.checks.findings import Finding, Grade
from schnapp_table.checks.tour import tour
from schnapp_table.config.model import Config
from schnapp_table.devices.ports import Board, Clock, Screen
from schnapp_table.referee.view import NoticeScreen


def self_test(
    config: Config,
    board: Board,
    screen: Screen,
    clock: Clock,
    language: str,
    alive: Callable[[], None],
) -> None:
    """Every wait in here has an end, so the game always comes back."""
    bench = Bench(config, board, screen, clock, language, alive)
    findings = list(tour(bench))
    with suppress(Stopped):
        for notice in _results(bench, findings):
            bench.show(notice)
            bench.wait(PATIENCE, lambda: bench.answers)
    with suppress(Stopped):
        # The referee is about to look again, and would take the test cards seriously.
        bench.show(bench.notice("tidy_up"))
        bench.wait(config.times.double_press)
        bench.answers.clear()  # those were for the last page
        bench.wait(3 * PATIENCE, lambda: bench.answers)
        bench.wait(config.times.double_press)  # one press too many must not knock in the game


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
    lines = [
        f"{finding.part.partition(', ')[2]}: {' '.join(f'{r}%' for r in finding.rates)}"
        for finding in findings
        if finding.rates
    ]
    if lines:
        yield NoticeScreen(bench.words.say("rates"), "\n".join(lines))
