"""What the referee needs of the self-test. The checks themselves know the hardware; it does not."""

from collections.abc import Collection
from typing import Protocol

from schnapp_table.datatypes.inputs import Sighting
from schnapp_table.datatypes.state import NoticeScreen, PlainScreen


class GuidedTest(Protocol):
    """Leads a person round the table, one pass of the loop at a time."""

    screen: NoticeScreen | PlainScreen
    lit: frozenset[int]

    def see(self, sighting: Sighting) -> None: ...

    def answer(self, seat: int, yes: bool) -> None:
        """A press is yes, and a hold is no."""

    def step(self, now: float, long_held: Collection[int], stuck: Collection[int]) -> bool:
        """Goes on as far as it can without waiting. False once it is over.

        `long_held` are the seats whose button has been down for a long hold, the `stuck` ones too.
        """

    def wants_beeps(self) -> bool:
        """True once for each time that the buzzer is to be tried."""
