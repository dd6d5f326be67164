"""The menu, worked with one button: a press moves on, a hold chooses. It only sends commands."""

from schnapp_table.datatypes.commands import Command, SetOption
from schnapp_table.datatypes.menus import Item, Line
from schnapp_table.datatypes.state import MenuScreen, PublicState
from schnapp_table.referee.modes.menu_tree import Entry, menu_tree


class Menu:
    def __init__(self, opener: int, state: PublicState) -> None:
        self.opener = opener
        self.closed = False
        self.unused = True
        self._ticked: frozenset[int] = frozenset()  # the seats that are to pay
        self._state, self._tree = state, menu_tree(state)
        self._path: list[Line] = []  # the lines that were chosen on the way down
        self._selected = 0

    @property
    def screen(self) -> MenuScreen:
        page = self._page()
        lines = tuple(entry.line for entry in page.below)
        return MenuScreen(page.title or page.line, lines, self._selected, self.opener)

    def follow(self, state: PublicState) -> None:
        """The game may change under the open menu. The mark then stays on the same line."""
        if state is self._state:
            return
        page = self._page()
        marked = page.below[self._selected]
        self._state, self._tree = state, menu_tree(state, self._ticked)
        now = self._page()
        entries = now.below if now.line == page.line else ()
        self._selected = next((n for n, e in enumerate(entries) if _is_same(e, marked)), 0)

    def next(self) -> None:
        self.unused = False
        self._selected = (self._selected + 1) % len(self._page().below)

    def choose(self) -> Command | None:
        self.unused = False
        entry = self._page().below[self._selected]
        if entry.command:
            self.closed = not isinstance(entry.command, SetOption)
        elif entry.line.item is Item.PAYS and entry.line.seat:
            self._ticked ^= {entry.line.seat}
            self._tree = menu_tree(self._state, self._ticked)
        elif entry.below:
            self._path.append(entry.line)
            self._selected = 0
        elif self._path:
            left = self._path.pop()
            self._selected = [above.line for above in self._page().below].index(left)
        else:
            self.closed = True
        return entry.command

    def _page(self) -> Entry:
        """Where the path leads. What is no longer offered is cut off its end."""
        page = self._tree
        for depth, line in enumerate(self._path):
            if (below := next((e for e in page.below if e.line == line), None)) is None:
                del self._path[depth:]
                break
            page = below
        return page


def _is_same(one: Entry, other: Entry) -> bool:
    """An option is the same line whatever its value. An undo of another step is not."""
    if isinstance(one.command, SetOption):
        return one.line.item is other.line.item
    return one.line == other.line
