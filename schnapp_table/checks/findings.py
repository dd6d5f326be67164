"""What a check found. A finding is pasted into bug reports, so it never holds a card or a UID."""

from dataclasses import dataclass, replace
from enum import Enum

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.state import Guidance
from schnapp_table.languages import texts


class Grade(Enum):
    OK = "ok"
    WARNING = "warn"  # the table plays, but could be better
    FAULT = "FAULT"
    SKIPPED = "skip"  # nobody knows yet


@dataclass(frozen=True)
class Finding:
    grade: Grade
    part: str
    says: str
    advice: str = ""  # what to check next
    rates: tuple[int, ...] = ()  # a reader's, in per cent, with one, two and three cards
    version: str = ""  # of a reader's chip that reads back


# A finding, after the name of what it is about: a reader, a hub, "spi" or "display".
Found = tuple[str, Finding]


class Words:
    """The texts that are also shown at the table, from [checks] in languages/."""

    def __init__(self, language: str) -> None:
        self._texts = texts(language, "checks")

    def say(self, key: str, **fields: object) -> str:
        return str(self._texts["say"][key]).format_map(fields)

    def guidance(self, key: str, seat: int | None = None, **fields: object) -> Guidance:
        worded = (text.format(seat=seat, **fields) for text in self._texts["guide"][key])
        return replace(Guidance(*worded), seat=seat)

    def place(self, reader: str) -> str:
        kind = "centre" if reader in CENTRE else "seat"
        return self.say(kind, number=reader.removeprefix(kind))

    def reader(self, reader: str) -> str:
        return self.say("reader", place=self.place(reader))

    def pin(self, number: int | None, hub: str | None = None) -> str:
        return self.say("hub_pin" if hub else "pi_pin", number=number, hub=hub)

    def finding(self, grade: Grade, part: str, key: str, **fields: object) -> Finding:
        says, *advice = (text.format_map(fields) for text in self._texts["find"][key])
        return Finding(grade, part, says, " ".join(advice))


ENGLISH = Words("en")  # of `doctor`
