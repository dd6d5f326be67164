"""A drawing as plain data, which pdf.py and svg.py both render. As in SVG, y runs downwards."""

from dataclasses import dataclass
from math import cos, pi, sin
from typing import Literal

from reportlab.lib.utils import simpleSplit

INK = "#2b2230"
WHITE = "#ffffff"
PEN = 1.3  # the width of an outline

Font = Literal["Times-Bold", "Helvetica", "Helvetica-Bold"]  # every PDF reader has these


@dataclass(frozen=True)
class Shape:
    path: str  # SVG's notation, with M, L, Q, C and Z only
    fill: str | None
    stroke: str | None
    width: float = PEN


@dataclass(frozen=True)
class Text:
    text: str
    x: float
    y: float
    size: float
    colour: str = INK
    font: Font = "Helvetica-Bold"
    anchor: Literal["start", "middle", "end"] = "middle"


@dataclass(frozen=True)
class Group:
    """Its marks are flipped left to right, scaled, turned clockwise and moved, in that order."""

    marks: tuple["Mark", ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    turn: float = 0
    flip: bool = False


Mark = Shape | Text | Group


def group(*marks: Mark, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Group:
    return Group(marks, x, y, scale, turn)


def paragraph(text: str, x: float, y: float, size: float, width: float, step: float) -> list[Text]:
    """Plain text, broken into lines that are `step` apart."""
    lines = enumerate(simpleSplit(text, "Helvetica", size, width))
    return [Text(words, x, y + n * step, size, INK, "Helvetica", "start") for n, words in lines]


def both_sides(*marks: Mark) -> Group:
    """The marks, and their mirror image across the middle of a figure."""
    return group(*marks, Group(marks, x=100, flip=True))


def shape(path: str, fill: str) -> Shape:
    """Filled and outlined."""
    return Shape(path, fill, INK)


def patch(path: str, fill: str) -> Shape:
    """Filled, with no outline."""
    return Shape(path, fill, None)


def line(path: str, colour: str = INK, width: float = 1.1) -> Shape:
    return Shape(path, None, colour, width)


def tube(path: str, fill: str, width: float) -> Group:
    """A thick line with an outline: a limb, a tail, a branch."""
    return group(line(path, INK, width + 2 * PEN), line(path, fill, width))


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    ry = rx if ry is None else ry
    kx, ky = 0.5523 * rx, 0.5523 * ry
    left, right, top, bottom = x - rx, x + rx, y - ry, y + ry
    return (
        f"M{_numbers(left, y)}"
        f"C{_numbers(left, y - ky, x - kx, top, x, top)}"
        f"C{_numbers(x + kx, top, right, y - ky, right, y)}"
        f"C{_numbers(right, y + ky, x + kx, bottom, x, bottom)}"
        f"C{_numbers(x - kx, bottom, left, y + ky, left, y)}Z"
    )


def dot(x: float, y: float, radius: float, colour: str = INK) -> Shape:
    """A disc, in far fewer bytes than an oval: a line of next to no length, with round ends."""
    return line(f"M{_numbers(x, y)}L{_numbers(x + 0.01, y)}", colour, 2 * radius)


def box(x: float, y: float, width: float, height: float) -> str:
    return _polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.5) -> str:
    corners = []
    for n in range(2 * points):
        reach = radius * (waist if n % 2 else 1)
        corners.append((x + reach * sin(n * pi / points), y - reach * cos(n * pi / points)))
    return _polygon(corners)


def _polygon(corners: list[tuple[float, float]]) -> str:
    return "M" + "L".join(_numbers(*corner) for corner in corners) + "Z"


def _numbers(*numbers: float) -> str:
    return " ".join(f"{round(number, 2):g}" for number in numbers)
