"""The referee's notebook: the game so far, and what has yet to be stored and told."""

from collections.abc import Iterable

from schnapp_table.referee.output import Output
from schnapp_table.referee.view import Cue, Hint, Signal
from schnapp_table.rules.log import Entry
from schnapp_table.rules.steps import apply, replay


class Book:
    def __init__(self, log: Iterable[Entry]) -> None:
        self.game = replay(log)
        self.output = Output()
        self.notice: Hint | None = None  # said once; the next button or move clears it

    def write(self, entry: Entry) -> None:
        self.game = apply(self.game, entry)
        self.output.changes.append(entry)

    def cue(self, signal: Signal, seat: int | None = None) -> None:
        self.output.cues.append(Cue(signal, seat))

    def refuse(self, seat: int, why: Hint | None = None) -> None:
        self.cue(Signal.REFUSED, seat)
        self.notice = why or self.notice

    def take_output(self) -> Output:
        output, self.output = self.output, Output()
        return output
