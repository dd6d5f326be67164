"""The demo's game as text: the OLED's own pixels, and a commentary on what they show."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator

import click
from PIL.Image import Image

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.state import PublicGame, Stage
from schnapp_table.players.party import Party
from schnapp_table.present.explain import explain_verdict
from schnapp_table.rules.cards import Cards, highest_first
from schnapp_table.rules.verdict import Verdict

FRAME = 0.2  # by then, what the table means to show is on the OLED
# The pixels of one character, in the order of the bits that select it.
_HALF_BLOCKS = ((0, 0), (0, 1))
_BRAILLE = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


class Transcript:
    """Prints the commentary, and the OLED as each round begins and ends."""

    def __init__(self, party: Party) -> None:
        self._party, self._table = party, party.table
        self._stage = party.view.game.stage
        self._lines: list[str] = []
        self._picture_due: float | None = None
        party.onlooker.listeners.append(lambda event: self._lines.extend(commentary(event)))

    def update(self) -> None:
        stage, now = self._party.view.game.stage, self._table.world.clock.now()
        before = self._stage
        for line in self._news():
            _print(line)
        if self._picture_due and now >= self._picture_due:
            self._picture_due = None
            self._print_picture()
        if stage is not before and (stage is Stage.PLAY or before in (Stage.PLAY, Stage.SHOWDOWN)):
            self._picture_due = now + FRAME

    def finish(self, screen: PublicGame) -> None:
        self._print_picture()
        _print(f"Seat {screen.winner} wins the pot of {screen.pot}.")
        _print("To play yourself: schnapp-table virtual")

    def _news(self) -> list[str]:
        game, lines = self._party.view.game, self._lines
        if game.stage is Stage.DEAL and self._stage is not Stage.DEAL:
            lines += ["", f"Round {game.round}: seat {game.dealer} deals."]
        if game.stage is Stage.PLAY and self._stage is not Stage.PLAY:
            lines.append(f"The pile is {_names(self._party.layout.centre)}.")
        self._stage, self._lines = game.stage, []
        return lines

    def _print_picture(self) -> None:
        _print("\n".join(draw(self._table.picture(), large=False)))


class Live(Transcript):
    """Keeps the OLED at the foot of the terminal, while the commentary scrolls by above it."""

    def __init__(self, party: Party) -> None:
        super().__init__(party)
        self._drawn: list[str] = []

    def update(self) -> None:
        columns, rows = shutil.get_terminal_size()
        frame = draw(self._table.picture(), large=columns >= 130 and rows >= 42)
        seats = [seat.number for seat in self._table.config.seats]
        lit = self._table.leds
        frame.append(" LEDs " + " ".join(f"[{s}]" if s in lit else " . " for s in seats))
        if len(frame) >= rows or len(frame[0]) > columns or os.environ.get("TERM") == "dumb":
            self._drawn = []
            super().update()  # it cannot be redrawn in place
        elif (news := self._news()) or frame != self._drawn:
            wrapped = [row for line in news for row in textwrap.wrap(line, columns) or [""]]
            back = f"\x1b[{len(self._drawn)}F" if self._drawn else ""
            _print(back + "\x1b[K\n".join(wrapped + frame) + "\x1b[J")
            self._drawn = frame

    def _print_picture(self) -> None:
        if not self._drawn:
            super()._print_picture()


def commentary(event: e.Event) -> Iterator[str]:
    """Like the table's events, it tells of no hidden card."""
    match event:
        case e.Swapped(seat, gave, took):
            yield f"Seat {seat} takes {_names(took)} for {_names(gave)}."
        case e.Pushed(seat):
            yield f"Seat {seat} pushes."
        case e.Knocked(seat):
            yield f"Seat {seat} knocks."
        case e.PileReplaced(cards):
            yield f"Everyone has pushed. The new pile is {_names(cards)}."
        case e.RoundEnded(verdict):
            yield from _verdict(verdict)


def _verdict(verdict: Verdict) -> Iterator[str]:
    for seat, cards in verdict.hands.items():
        yield f"  Seat {seat}: {_names(cards)}"
    headline, sentences = explain_verdict(verdict, "en")
    yield " ".join([f"{headline}.", *sentences])


def _names(cards: Cards) -> str:
    return ", ".join(card.title("en") for card in highest_first(cards))


def draw(picture: Image, large: bool) -> list[str]:
    """The picture in a frame: two pixels to a character if large, else eight."""
    if _can_print("⣿▀╭"):
        marks = " ▀▄█" if large else "".join(chr(0x2800 + bits) for bits in range(256))
        corners, across, down = "╭╮╰╯", "─", "│"
    else:
        marks = " '.:" if large else "".join(map(_ascii_mark, range(256)))
        corners, across, down = "++++", "-", "|"
    cell = _HALF_BLOCKS if large else _BRAILLE
    width, height = cell[-1][0] + 1, cell[-1][1] + 1
    pixels = picture.convert("L").tobytes()

    def mark(x: int, y: int) -> str:
        lit = (pixels[(y + dy) * picture.width + x + dx] > 0 for dx, dy in cell)
        return marks[sum(on << bit for bit, on in enumerate(lit))]

    columns, rows = range(0, picture.width, width), range(0, picture.height, height)
    edge = across * len(columns)
    inside = (down + "".join(mark(x, y) for x in columns) + down for y in rows)
    return [corners[0] + edge + corners[1], *inside, corners[2] + edge + corners[3]]


def _ascii_mark(bits: int) -> str:
    return " ..::++##"[bits.bit_count()]


def _can_print(text: str) -> bool:
    return "?" not in text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)


def _print(text: str) -> None:
    text = text if _can_print("ö") else text.replace("ö", "oe")
    click.echo(text)
