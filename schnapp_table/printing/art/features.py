"""What many of the figures share."""

from schnapp_table.printing.marks import INK, WHITE, Mark, Shape, dot, group, oval, patch, star

CREAM = "#fff6e2"
PINK = "#f7a8a8"
SKIN = "#fbd5b5"
GOLD = "#fbc93d"
WOOD = "#8d5e3c"


def eye(x: float, y: float, size: float = 2.4) -> Mark:
    """A dark bead with a glint."""
    return group(dot(x, y, size), dot(x - 0.3 * size, y - 0.35 * size, 0.36 * size, WHITE))


def wide_eye(x: float, y: float, size: float, look: float = 0, colour: str = WHITE) -> Mark:
    """`look` moves the pupil to the right."""
    return group(Shape(oval(x, y, size), colour, INK, 0.9), eye(x + look, y, 0.6 * size))


def cheek(x: float, y: float, size: float = 3) -> Mark:
    return patch(oval(x, y, size, 0.7 * size), PINK)


def sparkles(colour: str, *places: tuple[float, float, float]) -> Mark:
    """Each place is x, y and size."""
    return patch("".join(star(*place, points=4, waist=0.35) for place in places), colour)
