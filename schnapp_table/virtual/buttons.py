"""The seats' buttons, as the people at the screen work them."""

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.state import Stage
from schnapp_table.players.party import Party
from schnapp_table.players.routines import LONG_HOLD
from schnapp_table.sim.actions import Button
from schnapp_table.virtual.guide import Guide

MAX_MS = 4000  # a press that other messages have to wait for; the menu is open by then
MEANS_THE_MENU = 1.5  # seconds for which a finger stays on a button that it may not use


class Buttons:
    """A real table takes a knock out of turn for the spoken pushes of all who were passed over.

    Computer players have said no such thing, so that press does not reach the table.
    """

    def __init__(self, party: Party, guide: Guide) -> None:
        self._party, self._guide, self._clock = party, guide, party.table.world.clock
        self._down_at: dict[int, float] = {}
        self._refused: set[int] = set()

    def has_been_down(self, seat: int, ms: int) -> bool:
        since = self._down_at.get(seat)
        return since is None or (self._clock.now() - since) * 1000 >= min(ms, MAX_MS)

    def down(self, seat: int) -> None:
        if seat in self._down_at:
            return
        now = self._down_at[seat] = self._clock.now()
        if self._is_out_of_turn(seat):
            self._refused.add(seat)
            self._guide.refuse("button")
            self._clock.at(now + MEANS_THE_MENU, lambda: self._open_menu(seat, now))
        else:
            self._party.act(Button(seat, down=True))

    def up(self, seat: int) -> None:
        if self._down_at.pop(seat, None) is not None and seat not in self._refused:
            self._party.act(Button(seat, down=False))
        self._refused.discard(seat)

    def _open_menu(self, seat: int, since: float) -> None:
        """The button stays down until the menu is open, or letting go would be a push."""
        if self._down_at.get(seat) == since:
            act = self._party.act
            act(Button(seat, down=True))
            self._clock.at(self._clock.now() + LONG_HOLD, lambda: act(Button(seat, down=False)))

    def _is_out_of_turn(self, seat: int) -> bool:
        party, game = self._party, self._party.view.showing(Stage.PLAY)
        if not game or not party.passes_over_a_computer(seat) or seat == party.situation.guest:
            return False
        turns_up = seat == game.dealer and not game.face_up and game.turn == game.playing[0]
        return not turns_up and party.view.hint != Hint(Ask.ROUND_OVER)
