"""A table under test: what it shows, and what its readers and buttons have reported.

A check is a generator. It yields its findings, and None whenever it waits for the loop's next pass.
"""

from collections.abc import Callable, Collection, Generator
from dataclasses import replace
from math import inf
from typing import NamedTuple, TypeVar

from schnapp_table.checks.findings import Finding, Words
from schnapp_table.config.model import Config
from schnapp_table.datatypes.guided_test import Prompt
from schnapp_table.datatypes.inputs import Sighting
from schnapp_table.datatypes.state import Guidance, NoticeScreen

T = TypeVar("T")
Waiting = Generator[None, None, T]
Check = Generator[Finding | None, None, None]

PATIENCE = 20.0  # seconds that a person has for one step


class Stopped(Exception):
    """Somebody has ended the test with a long hold."""


class Answer(NamedTuple):
    seat: int
    yes: bool  # a press; a hold is no


class Bench:
    """A `GuidedTest` that runs one check. `echo` gets each prompt, and `tell` each finding."""

    def __init__(
        self,
        config: Config,
        language: str,
        check: Callable[["Bench"], Check],
        echo: Callable[[str], None] = lambda text: None,
        tell: Callable[[Finding], None] = lambda finding: None,
    ) -> None:
        self.config, self.words = config, Words(language)
        self._check, self._echo, self._tell = check(self), echo, tell
        self._showing: Prompt = self.notice("listening")
        self.screen: Prompt = self._showing
        self.lit: frozenset[int] = frozenset()
        self._beep = False
        self.now = 0.0
        self.latest: dict[str, Sighting] = {}
        self.answers: list[Answer] = []  # since the last prompt
        self.unanswered = 0  # prompts in a row that nobody has followed
        self.stuck: Collection[int] = ()
        self._stopping: set[int] = set()  # letting go of one of these buttons stops the test
        self._stopped = False

    # For the referee

    def see(self, sighting: Sighting) -> None:
        self.latest[sighting.reader] = sighting

    def answer(self, seat: int, yes: bool) -> None:
        self.answers.append(Answer(seat, yes))

    def step(self, now: float, long_held: Collection[int], stuck: Collection[int]) -> bool:
        self.now, self.stuck = now, stuck
        self._stopped = not self._stopping <= set(long_held)
        self._stopping = set(long_held) - set(stuck)
        for finding in self._check:
            if finding is None:
                self.screen = self.notice("let_go") if self._stopping else self._showing
                return True
            self._tell(finding)
        return False

    def wants_beeps(self) -> bool:
        wanted, self._beep = self._beep, False
        return wanted

    # For the checks

    def notice(self, key: str, title: str | None = None, **fields: object) -> NoticeScreen:
        return NoticeScreen(title or self.words.say("self_test"), self.words.say(key, **fields))

    def prompt(self, key: str, title: str | None = None, **fields: object) -> None:
        notice = self.notice(key, title, **fields)
        self._echo(f"{notice.title}: {' '.join(notice.text.split())}")
        self.show(notice)

    def show(self, screen: Prompt, page: int = 0) -> None:
        self._showing = replace(screen, page=page) if isinstance(screen, NoticeScreen) else screen
        self.answers.clear()

    def ask(
        self, question: Guidance, until: Callable[[], object] = lambda: False, seconds: float = inf
    ) -> Waiting[Answer | None]:
        """None if `until` comes true, or the time runs out, before anybody answers."""
        self.show(question)
        yield from self.wait(seconds, lambda: self.answers or until())
        return self.answers[0] if self.answers else None

    def beep(self) -> None:
        self._beep = True

    def wait(self, seconds: float, done: Callable[[], object] = lambda: False) -> Waiting[bool]:
        """Returns False if the time ran out."""
        end = self.now + seconds
        while self.now < end:
            yield
            if self._stopped:
                raise Stopped
            if done():
                return True
        return False

    def wait_for_person(self, done: Callable[[], object] = lambda: False) -> Waiting[None]:
        """Until they have done it, or have used a button."""
        followed = yield from self.wait(PATIENCE, lambda: done() or self.answers)
        self.unanswered = 0 if followed else self.unanswered + 1
        if self.answers:
            yield from self.wait(self.config.times.double_press)  # or it answers the next prompt
