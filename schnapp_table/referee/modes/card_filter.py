"""Keeps the cards of the enrolment and of the self-test away from the game."""

from math import inf

from schnapp_table.datatypes.inputs import Sighting, seat_of


class CardFilter:
    """While it is closed, the game sees nothing.

    What was laid behind it stays unseen afterwards, until it is lifted and laid again. A card that
    is back where the game last saw it is seen, so the pile can be put back as it was.
    """

    def __init__(self) -> None:
        self.closed = False
        self._opened_at = -inf
        self._latest: dict[str, Sighting] = {}  # as the game saw them
        self._before: set[tuple[int | None, bytes]] = set()  # seat or centre, and UID

    def close(self) -> None:
        self.closed = True
        seen = self._latest.values()
        self._before = {(seat_of(s.reader), tag.uid) for s in seen for tag in s.tags}

    def open(self, now: float) -> None:
        self.closed, self._opened_at = False, now

    def let_through(self, sighting: Sighting) -> Sighting | None:
        if self.closed:
            return None
        if any(tag.first <= self._opened_at for tag in sighting.tags):
            place = seat_of(sighting.reader)
            tags = tuple(
                tag
                for tag in sighting.tags
                if tag.first > self._opened_at or (place, tag.uid) in self._before
            )
            sighting = sighting._replace(tags=tags)
        self._latest[sighting.reader] = sighting
        return sighting
