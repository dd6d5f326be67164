"""When the moves of a round were made. The log has only their order."""

from math import inf

from schnapp_table.referee.tracking.trades import Trade
from schnapp_table.referee.tracking.turns import Pace
from schnapp_table.table.times import Times


class Timeline:
    def __init__(self, times: Times, now: float, in_mid_round: bool) -> None:
        self.last_trade: Trade | None = None
        self.last_pause = 0.0  # between that trade and the one before
        self.swapped_at: dict[int, float] = {}  # by seat, when its latest swap ended
        self.moved_at = now
        self._times = times
        self._traded_at = now if in_mid_round else inf  # at the latest, after a restart or an undo
        self._moved_before = now
        self._pressed_at: list[float] = []  # of the moves made by button since the last trade

    def note_press(self, at: float) -> None:
        self._pressed_at.append(at)
        self._moved_before, self.moved_at = self.moved_at, at

    def note_trade(self, trade: Trade, swapper: int | None) -> None:
        self.last_pause, self.last_trade = self.pace(trade).pause, trade
        self._traded_at = trade.ended
        self._pressed_at.clear()
        self._moved_before, self.moved_at = self.moved_at, trade.ended
        if swapper:
            self.swapped_at[swapper] = trade.ended

    def moved_before(self, the_last_push: bool) -> float:
        return self._moved_before if the_last_push and self._pressed_at else self.moved_at

    def pace(self, trade: Trade) -> Pace:
        pause = trade.began - self._traded_at
        early = trade.began - self._times.early_press
        # A weak card can drop out long before it is swapped, so only the latest presses give way.
        since = max(early, trade.ended - self._times.thinking)
        during = sum(at >= since for at in self._pressed_at)
        just = any(at >= trade.began - self._times.patience for at in self._pressed_at)
        return Pace(max(pause, 0.0), self.last_pause, during, just)
