"""Knows which questions are due for newcomers, and what to say in their first round."""

from collections.abc import Callable
from contextlib import suppress

from schnapp_table.checks.bench import Bench, Check, Stopped, Waiting
from schnapp_table.checks.first_round import Practice, step_of
from schnapp_table.checks.kit import KitKeeper, all_steps
from schnapp_table.checks.set_up import SetUpSteps
from schnapp_table.datatypes.commands import Command, GuideRound, SetUp
from schnapp_table.datatypes.memory import Lesson
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import IN_ROUND, Guidance, PublicGame


class TableUsher:
    """An `Usher`, and the source of the commands with which its questions set options."""

    def __init__(self, parts: KitKeeper, has_deck: bool) -> None:
        self.parts = parts
        self._commands: list[Command] = []
        self._when_over: Callable[[], None] | None = None
        self._has_dealt = False
        if not has_deck:  # there is no game to disturb, and they may have left it to mend a wire
            parts.note(put_off=False)

    def commands(self) -> list[Command]:
        commands = self._commands.copy()
        self._commands.clear()
        return commands

    def obey(self, command: SetUp | GuideRound) -> None:
        parts, kit = self.parts, self.parts.kit
        if isinstance(command, SetUp):
            steps = [step for step in kit.steps if step != "readers"] or all_steps(parts.allowed)
            parts.note(steps=("readers", *steps), put_off=False)
        else:
            self._has_dealt = False
            parts.note(lesson=None if kit.lesson is Lesson.ROUND else Lesson.PRACTICE)

    def due(
        self, game: PublicGame, options: Options, has_deck: bool, is_enrolling: bool
    ) -> Bench | None:
        if self._when_over:
            self._when_over()
            self._when_over = None
        parts, kit, send = self.parts, self.parts.kit, self._commands.append
        if kit.steps and not kit.put_off:
            self._when_over = self._leave_set_up
            return self._bench(
                options, lambda b: SetUpSteps(b, parts, options, send, has_deck).run()
            )
        if kit.lesson not in (Lesson.OFFER, Lesson.PRACTICE) or is_enrolling:
            return None
        if game.stage in IN_ROUND:  # questions that waited for its end would cover the verdict
            parts.note(lesson=Lesson.ROUND if kit.lesson is Lesson.PRACTICE else None)
            return None
        self._when_over = self._leave_practice
        return self._bench(options, lambda b: Practice(b, parts, options, send).run())

    def guidance(self, game: PublicGame, options: Options) -> Guidance | None:
        if self.parts.kit.lesson is not Lesson.ROUND:
            return None
        if self._has_dealt and game.verdict:
            self.parts.note(lesson=None)
            return None
        self._has_dealt |= game.stage in IN_ROUND
        return step_of(game, options, self.parts.config)

    def _bench(self, options: Options, questions: Callable[[Bench], Waiting[None]]) -> Bench:
        def until_stopped(bench: Bench) -> Check:
            with suppress(Stopped):
                yield from questions(bench)

        return Bench(self.parts.allowed, options.language, until_stopped)

    def _leave_set_up(self) -> None:
        self.parts.note(put_off=True)
        self.parts.screen.use(self.parts.config.display.driver)

    def _leave_practice(self) -> None:
        if self.parts.kit.lesson is not Lesson.ROUND:
            self.parts.note(lesson=None)
