"""Works out the lasting trouble from how the readers, the buttons and the disk are now."""

from collections.abc import Iterable

from schnapp_table.datatypes.inputs import CENTRE, ReaderFault, Sighting, seat_of
from schnapp_table.datatypes.state import PublicGame, Stage
from schnapp_table.datatypes.troubles import Problem, Trouble

_PROBLEMS = {
    None: Problem.READER_SILENT,  # unsure, and the driver cannot say why
    ReaderFault.SILENT: Problem.READER_SILENT,
    ReaderFault.GARBLED: Problem.READER_GARBLED,
    ReaderFault.NEVER_HALTS: Problem.READER_NEVER_HALTS,
    ReaderFault.SETTING: Problem.READER_SETTING,
}


class Health:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._ailing: dict[str, tuple[float, Problem]] = {}  # by reader: since when, and how
        self._unplugged_at: dict[int, float] = {}  # by seat

    def see(self, sighting: Sighting) -> None:
        if sighting.sure and sighting.fault is None:
            self._ailing.pop(sighting.reader, None)
        else:
            since, _ = self._ailing.get(sighting.reader, (sighting.at, None))
            self._ailing[sighting.reader] = since, _PROBLEMS[sighting.fault]

    def forget(self, readers: Iterable[str]) -> None:
        for reader in readers:
            self._ailing.pop(reader, None)

    def troubles(
        self,
        now: float,
        game: PublicGame,
        stuck: Iterable[int],
        unplugged: frozenset[int],
        disk: Problem | None,
    ) -> tuple[Trouble, ...]:
        """The most urgent first. The pad of a seat that does not play troubles nobody."""

        def matters(seat: int | None) -> bool:
            return game.stage is Stage.LOBBY or seat in game.still_in

        self._unplugged_at = {seat: self._unplugged_at.get(seat, now) for seat in unplugged}
        gone = [seat for seat, since in self._unplugged_at.items() if now - since >= self._patience]
        centre, pads = [], [Trouble(Problem.HUB_GONE)] if any(map(matters, gone)) else []
        for reader, (since, problem) in self._ailing.items():
            if now - since < self._patience:
                continue
            if reader in CENTRE:
                centre.append(Trouble(problem, part=reader))
            elif matters(seat_of(reader)) and seat_of(reader) not in unplugged:
                pads.append(Trouble(problem, part=reader))
        buttons = [Trouble(Problem.BUTTON_STUCK, seat=seat) for seat in stuck]
        return (*centre, *buttons, *([Trouble(disk)] if disk else ()), *pads)


def worth_telling(troubles: Iterable[Trouble]) -> list[Trouble]:
    """One loose cable can silence many readers, so name one of the centre and one of the pads."""
    first: dict[object, Trouble] = {}
    for trouble in troubles:
        first.setdefault(trouble.part in CENTRE if trouble.part else trouble, trouble)
    return list(first.values())
