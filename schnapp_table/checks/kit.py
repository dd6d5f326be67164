"""Which parts the table has: those that the config names, and those that have once answered."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from schnapp_table.config.model import Config, Display
from schnapp_table.datatypes.inputs import Edge, ReaderFault, Sighting
from schnapp_table.datatypes.memory import Kit, Lesson, Memory
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.devices.board import WiredBoard
from schnapp_table.devices.ports import Board, Screen
from schnapp_table.devices.readers import LocalReaders
from schnapp_table.store.store import Store


def all_steps(config: Config) -> tuple[str, ...]:
    """Of the set-up. The picture comes first, since no other question can be read without it."""
    seats = (f"seat{seat.number}" for seat in config.seats)
    return "display", "language", *seats, "stickers", "deck"


def kit_of(config: Config, memory: Memory) -> Kit:
    """A table that has been in use without a kit has all that its config allows for."""
    if memory.kit:
        return memory.kit
    if memory.draft or (memory.deck and (memory.log or not memory.unchecked)):
        return Kit(frozenset(reader.name for reader in config.readers))
    return Kit(steps=all_steps(config), lesson=Lesson.OFFER)


def display_of(display: Display, kit: Kit | None) -> Display:
    return (
        replace(display, driver=kit.driver) if kit and kit.instead_of == display.driver else display
    )


def as_found(config: Config, kit: Kit, answering: Collection[str] = ()) -> Config:
    """Without the parts that the table lacks. It needs a reader and two seats, found or not."""
    unfitted = config.unnamed_readers - kit.readers - set(answering)
    readers = tuple(reader for reader in config.readers if reader.name not in unfitted)
    seats = tuple(seat for seat in config.seats if seat.number not in kit.absent_seats)
    return replace(
        config,
        display=display_of(config.display, kit),
        readers=readers or config.readers[:1],
        seats=config.seats if config.names_seats or len(seats) < 2 else seats,
    )


class KitKeeper:
    """The `FoundParts` of a running table. `allowed` is its config, and `config` what it has."""

    def __init__(self, config: Config, store: Store, board: Board, screen: Screen) -> None:
        self.allowed, self.screen = config, screen
        self._scanner = board.readers if isinstance(board, WiredBoard) else None
        memory = store.load()
        is_lost = store.trouble is Problem.STORE_DAMAGED and not memory.kit
        self.kit = kit_of(config, Memory() if is_lost else memory)
        self.note()
        screen.use(self.config.display.driver)
        for reader in self.unfitted:
            self._leave_out(reader)

    def note(self, **news: Any) -> None:
        self.kit = replace(self.kit, **news)
        self.config = as_found(self.allowed, self.kit)
        self.unfitted = self.allowed.unnamed_readers - {each.name for each in self.config.readers}
        self.seats = tuple(seat.number for seat in self.config.seats)

    def heed(self, sightings: list[Sighting], edges: list[Edge]) -> list[Sighting]:
        for edge in edges:
            if edge.down and edge.seat in self.kit.absent_seats:
                self.note(absent_seats=self.kit.absent_seats - {edge.seat})
        for seen in sightings:
            answers = seen.sure or seen.fault not in (None, ReaderFault.SILENT)
            if answers and seen.reader not in self.kit.readers:
                self.note(readers=self.kit.readers | {seen.reader})
            elif seen.fault is ReaderFault.SILENT and seen.reader in self.unfitted:
                self._leave_out(seen.reader)
        return [seen for seen in sightings if seen.reader not in self.unfitted]

    def _leave_out(self, reader: str) -> None:
        if isinstance(self._scanner, LocalReaders):
            self._scanner.leave_out(reader)
