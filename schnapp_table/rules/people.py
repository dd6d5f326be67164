"""Who sits where. A person keeps their number through a game, whatever their seat and name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

MAX_SEATS = 8
SEATS = range(1, MAX_SEATS + 1)


@dataclass(frozen=True)
class Person:
    number: int  # up to MAX_SEATS: the seat at which they sat when the lobby opened
    name: str = ""


Seating = Mapping[int, Person]  # by seat


def names_of(seating: Seating) -> dict[int, str]:
    return {seat: person.name for seat, person in seating.items() if person.name}


def is_same_name(one: str, other: str) -> bool:
    """Anna is one person, also if somebody types ANNA."""
    return bool(one) and one.casefold() == other.casefold()


@dataclass(frozen=True)
class People:
    """Every seat has somebody, who need neither play nor have a name."""

    numbers: Mapping[int, int] = field(default_factory=lambda: {seat: seat for seat in SEATS})
    names: Mapping[int, str] = field(default_factory=lambda: dict.fromkeys(SEATS, ""))  # by number
    misspelt: Mapping[int, str] = field(default_factory=dict)  # how a corrected name was at first

    @classmethod
    def named(cls, names: Mapping[int, str]) -> Self:
        return cls(names={seat: names.get(seat, "") for seat in SEATS})

    def at(self, seat: int) -> Person:
        return Person(self.numbers[seat], self.names[self.numbers[seat]])

    @property
    def seating(self) -> Seating:
        return {seat: self.at(seat) for seat in SEATS}

    def seat_of(self, name: str) -> int | None:
        return next((seat for seat in SEATS if is_same_name(name, self.at(seat).name)), None)

    def as_now(self, seating: Seating) -> Seating:
        """The same people with the names that they have now, unless that would make two alike."""

        def now(person: Person) -> Person:
            name = self.names[person.number]
            is_taken = any(is_same_name(name, other.name) for other in seating.values())
            return person if is_taken and not person.name else Person(person.number, name)

        return {seat: now(person) for seat, person in seating.items()}

    def with_newcomer(self, seat: int, name: str = "") -> Self:
        number = len(self.names) + 1
        return replace(
            self, numbers={**self.numbers, seat: number}, names={**self.names, number: name}
        )

    def with_name(self, seat: int, name: str) -> Self:
        """People often type their names after a round or two, so a first name is no newcomer's."""
        person = self.at(seat)
        if person.name and not is_same_name(name, person.name):
            return self.with_newcomer(seat, name)
        return replace(self, names={**self.names, person.number: name})

    def with_correction(self, seat: int, name: str) -> Self:
        at_first = {**self.names, **self.misspelt}
        wrong = at_first[self.numbers[seat]]
        same = [number for number in at_first if is_same_name(at_first[number], wrong)]
        return replace(
            self,
            names={**self.names, **dict.fromkeys(same, name)},
            misspelt={**self.misspelt, **dict.fromkeys(same, wrong)},
        )

    def with_move(self, seat: int, to: int) -> Self:
        return replace(self, numbers={**self.numbers, to: self.numbers[seat]}).with_newcomer(seat)

    def with_return(self, seat: int, earlier: Self) -> Self:
        """Whoever sat there earlier is back, unless their name or the seat has been given away."""
        number = earlier.numbers[seat]
        if self.at(seat).name or self.seat_of(self.names[number]):
            return self
        return replace(self, numbers={**self.numbers, seat: number})

    def with_swap(self, seat: int, other: int) -> Self:
        swapped = {seat: self.numbers[other], other: self.numbers[seat]}
        return replace(self, numbers={**self.numbers, **swapped})
