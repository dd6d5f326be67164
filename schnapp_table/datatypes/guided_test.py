"""What the referee needs of the self-test and the set-up. They know the hardware; it does not."""

from collections.abc import Collection
from typing import Protocol

from schnapp_table.datatypes.commands import GuideRound, SetUp
from schnapp_table.datatypes.inputs import Edge, Sighting
from schnapp_table.datatypes.memory import Kit
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import Guidance, NoticeScreen, PlainScreen, PublicGame

Prompt = NoticeScreen | Guidance | PlainScreen
PHONE = 0  # the seat of an answer from the page


class GuidedTest(Protocol):
    """Leads a person round the table, one pass of the loop at a time."""

    screen: Prompt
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


class FoundParts(Protocol):
    """The readers and seats that the table has, of those that the config allows for."""

    kit: Kit  # the loop stores it whenever it has changed
    unfitted: frozenset[str]
    seats: tuple[int, ...]

    def heed(self, sightings: list[Sighting], edges: list[Edge]) -> list[Sighting]:
        """Finds parts by what they report. Gives the sightings of the readers that count."""


class Usher(Protocol):
    """Leads newcomers through the set-up and their first round."""

    @property
    def parts(self) -> FoundParts: ...

    def obey(self, command: SetUp | GuideRound) -> None: ...

    def due(
        self, game: PublicGame, options: Options, has_deck: bool, is_enrolling: bool
    ) -> GuidedTest | None:
        """The questions to ask now. Called on each pass in which no guided test runs."""

    def guidance(self, game: PublicGame, options: Options) -> Guidance | None:
        """What to say of this step of a guided round."""
