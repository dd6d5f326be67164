"""Notices when nothing happens at the table, so that the referee can think less often."""

from math import inf

from schnapp_table.datatypes.inputs import Sighting

_BEGINS_AFTER = 1.2  # every wait that has to be exact is shorter than this
_PAUSE = 0.15  # the longer waits end this much late at most


class Idling:
    def __init__(self) -> None:
        self._heard: dict[str, tuple[object, ...]] = {}
        self._stirred_at = self._looked_at = -inf

    def see(self, sighting: Sighting) -> None:
        heard = (sighting.sure, sighting.fault, *[tag.uid for tag in sighting.tags])
        if heard != self._heard.get(sighting.reader) or (sighting.sure and not sighting.settled):
            self._heard[sighting.reader] = heard
            self.stir(sighting.at)

    def stir(self, now: float) -> None:
        self._stirred_at = max(self._stirred_at, now)

    def may_skip(self, now: float) -> bool:
        if now - self._stirred_at > _BEGINS_AFTER and now - self._looked_at < _PAUSE:
            return True
        self._looked_at = now
        return False
