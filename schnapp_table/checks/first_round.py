"""The guided round: a knock and a push to practise before it, and a word on each of its steps.

The practice is no part of the game, and the words come from the public state alone.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from schnapp_table.checks.bench import Bench, Waiting
from schnapp_table.checks.findings import Words
from schnapp_table.checks.kit import KitKeeper
from schnapp_table.config.model import Config
from schnapp_table.datatypes.commands import Command, SetOption
from schnapp_table.datatypes.memory import Lesson
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import Guidance, PublicGame, Stage

LONGER_HOLDS = (1.2, 2.0)  # the first leaves room above a child's knock of 0.7 s


@dataclass
class Practice:
    bench: Bench
    parts: KitKeeper
    options: Options
    send: Callable[[Command], None]

    def run(self) -> Waiting[None]:
        bench, parts = self.bench, self.parts
        if parts.kit.lesson is Lesson.OFFER:
            answer = yield from bench.ask(bench.words.guidance("offer"))
            if answer and not answer.yes:
                return
            parts.note(lesson=Lesson.PRACTICE)
        for seat in parts.seats if self.options.hold else ():  # without it, any press knocks
            bench.lit = frozenset({seat})
            if (yield from self._knocks(seat)):
                yield from self._push(seat)
        parts.note(lesson=Lesson.ROUND)

    def _knocks(self, seat: int) -> Waiting[bool]:
        """False if nobody sits there."""
        while (is_short := (yield from self._try("knock", seat))) is False:
            hold, limit = self.options.hold, self.bench.config.times.long_hold
            if (longer := next((h for h in LONGER_HOLDS if hold < h < limit), None)) is None:
                break
            # A hold says yes, so another such knock does too.
            answer = yield from self.bench.ask(self.bench.words.guidance("long_knock"))
            if answer and not answer.yes:
                self.options = replace(self.options, hold=longer)
                self.send(SetOption("hold", longer))
        return is_short is not None

    def _push(self, seat: int) -> Waiting[None]:
        is_short = yield from self._try("push", seat)
        while is_short:
            is_short = yield from self._try("short_push", seat)

    def _try(self, key: str, seat: int) -> Waiting[bool | None]:
        """Whether that seat's button was pressed, not held. None if another has skipped it."""
        question = self.bench.words.guidance(key, seat=seat)
        while answer := (yield from self.bench.ask(question)):
            if answer.seat == seat:
                return answer.yes
            if not answer.yes:
                break
        return None


def step_of(game: PublicGame, options: Options, config: Config) -> Guidance:
    has_pads = all(f"seat{seat}" in config.fitted for seat in game.playing)
    if game.stage is Stage.LOBBY:
        key = "start" if len(game.players) > 1 else "join"
    elif game.stage is Stage.SHOWDOWN or (game.knocker and game.on_any_reader):
        key = "show_anywhere" if game.on_any_reader else "show"
    elif game.stage is Stage.PLAY:
        key = "last_lap" if game.knocker else "move"
    elif game.sees_swaps:
        key = "deal" if has_pads else "deal_by_hand"
    else:  # such a table may notice nothing between the deal and the knock
        key = "deal_and_move"
    return Words(options.language).guidance(key)
