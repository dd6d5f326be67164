"""The game's log and the game that it adds up to. Every change of the game goes through here."""

from collections.abc import Sequence

from schnapp_table.datatypes import events as e
from schnapp_table.referee.output import Output
from schnapp_table.rules import log
from schnapp_table.rules.steps import apply, replay


class Journal:
    def __init__(self, entries: Sequence[log.Entry], output: Output) -> None:
        self.game = replay(entries)
        self._output = output

    def write(self, *entries: log.Entry) -> None:
        """All of them, or none if the rules forbid one."""
        self.game = replay(entries, self.game)
        self._output.changes += entries
        for entry in entries:
            if event := _event(entry):
                self.tell(event)

    def mark_announced(self) -> None:
        """Stored only once the verdict has been told, so that no power cut can swallow it."""
        self.game = apply(self.game, log.Announced())
        self._output.afterwards.append(log.Announced())

    def tell(self, event: e.Event) -> None:
        self._output.events.append(event)

    def accept(self, seat: int) -> None:
        self.tell(e.ButtonAnswered(seat, e.Reply.ACCEPTED))

    def refuse(self, seat: int) -> None:
        self.tell(e.ButtonAnswered(seat, e.Reply.REFUSED))


def _event(entry: log.Entry) -> e.Event | None:
    """Moves are left to the narrator, since they can be provisional or secret."""
    match entry:
        case log.Join(seat):
            return e.Joined(seat)
        case log.Leave(seat):
            return e.Left(seat)
        case log.Start(dealer):
            return e.Started(dealer)
    return None
