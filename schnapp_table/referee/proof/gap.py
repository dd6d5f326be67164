"""A time in which the centre was empty or unseen, so that the cards may have been dealt anew."""

from math import inf

from schnapp_table.rules.cards import Cards


class Gap:
    """It is open until the round is known to go on. Before that, it keeps up with the centre."""

    def __init__(self, pile: Cards) -> None:
        self.since = inf
        self.empty_for = 0.0  # in all
        self.was_dark = False  # so that a deal could hide in it
        # How the centre was left
        self.pile = pile
        self.had_lain_for = inf  # that pile
        self.last_alone = pile  # if only for a moment: a heap may have buried them
        self.on_top: Cards = frozenset()

    @property
    def is_open(self) -> bool:
        return self.since < inf

    @property
    def was_heaped(self) -> bool:
        """As the centre is when people throw their hands in."""
        return len(self.on_top) > 1

    def keep_up(self, pile: Cards, has_lain_for: float, on_top: Cards) -> None:
        self.empty_for, self.was_dark = 0.0, False
        self.pile, self.had_lain_for, self.on_top = pile, has_lain_for, on_top

    def open(self, at: float) -> None:
        self.since = min(self.since, at)

    def close(self) -> None:
        self.since = inf
