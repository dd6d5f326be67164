"""Who sits where, and the joining and leaving that keeps the table's players the same."""

from collections.abc import Collection
from enum import StrEnum

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import PublicGame, Stage
from schnapp_table.players.layout import Layout, hand


class Sitter(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    EMPTY = "empty"


class Seating:
    def __init__(self, layout: Layout, sitters: dict[int, Sitter]) -> None:
        self._layout = layout
        self.sitters, self.wishes = dict(sitters), dict(sitters)
        self._newcomers: set[int] = set()  # they join even where the last sitter went out

    @property
    def people(self) -> list[int]:
        return [seat for seat, sitter in self.sitters.items() if sitter is Sitter.PERSON]

    def grant_wishes(self, playing: Collection[int], round_over: bool) -> None:
        """A computer takes over at once. Other changes wait while the seat has cards to play."""
        layout = self._layout
        for seat, wish in self.wishes.items():
            cards = set(layout.held(seat))
            is_free = cards <= layout.shown if round_over else not cards
            if wish is Sitter.EMPTY and seat in playing and not round_over:
                is_free = layout.gathered
            if wish is not self.sitters[seat] and (is_free or wish is Sitter.COMPUTER):
                if self.sitters[seat] is Sitter.EMPTY:
                    self._newcomers.add(seat)
                self.sitters[seat] = wish
        layout.open_places = {*CENTRE, *map(hand, self.people)}

    def hear(self, event: e.Event) -> None:
        """People can also change the seats with a button, the menu or a phone."""
        match event:
            case e.Joined(seat) if self.wishes[seat] is Sitter.EMPTY:
                self.wishes[seat] = Sitter.COMPUTER
            case e.Obeyed(c.MoveSeat(seat, to)):
                self.wishes[seat], self.wishes[to] = Sitter.EMPTY, self.wishes[seat]

    def commands(self, game: PublicGame) -> list[c.Command]:
        """Joining comes first, or the game might end for want of players."""
        in_lobby = game.stage is Stage.LOBBY
        if not (in_lobby or (game.stage in (Stage.GATHER, Stage.DEAL) and self._layout.gathered)):
            return []
        self._newcomers -= set(game.still_in)
        known = {player.seat for player in game.players} - self._newcomers
        joins = (Sitter.COMPUTER,) if in_lobby else (Sitter.COMPUTER, Sitter.PERSON)
        absent = (seat for seat in self.sitters if seat not in {*known, *game.still_in})
        return [
            *(c.Join(seat) for seat in absent if self.sitters[seat] in joins),
            *(c.Leave(seat) for seat in game.still_in if self.sitters[seat] is Sitter.EMPTY),
        ]
