"""All that is done at the virtual table, as a table script that names no hidden card."""

from schnapp_table.players.layout import STOCK, Layout
from schnapp_table.rules.cards import Card
from schnapp_table.sim.actions import Action, Put
from schnapp_table.sim.scripts.language import line
from schnapp_table.sim.world import StackLimit


class ScriptWriter:
    def __init__(self, seats: int, stack_limit: StackLimit | None, game: str) -> None:
        self._lines = ["# An evening at the virtual table.", f"seats {seats}", f"game {game}"]
        if stack_limit:
            self._lines.append(f"stack-limit {stack_limit}")
        self._hidden: dict[Card, int] = {}  # each with the first line that names it
        self._shuffles = 0
        self._public = len(self._lines)

    def text(self) -> str:
        """Up to the first card that is still hidden. Another thread may ask."""
        return "\n".join(self._lines[: self._public]) + "\n"

    def write(self, time: float, action: Action, layout: Layout) -> None:
        self.release(layout)
        if isinstance(action, Put):
            card = next(card for card in layout.on_readers() if layout.tag(card) == action.thing)
            self._hidden.setdefault(card, len(self._lines))
        self._lines.append(line(time, action))
        self.release(layout)

    def comment(self, time: float, text: str) -> None:
        self._lines.append(f"# {time:.3f} {text}")

    def release(self, layout: Layout, is_judged: bool = False) -> None:
        """A card is no secret once its face has been seen, or it has been shuffled in.

        After the verdict neither is the stock, from which the self-test takes its cards.
        """
        if layout.shuffles != self._shuffles:
            self._shuffles, self._hidden = layout.shuffles, {}
        known = layout.shown.union(layout.places[STOCK] if is_judged else ())
        self._hidden = {card: at for card, at in self._hidden.items() if card not in known}
        self._public = min(self._hidden.values(), default=len(self._lines))
