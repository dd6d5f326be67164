"""Text and icons as pixels, from the drawings in glyphs.txt."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

LINE = 9  # from one line of text to the next
_LOOKALIKES = {
    **dict.fromkeys("\u2018\u2019\u201a", "'"),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"),
    **dict(zip("\u00d7øØłŁđĐðÐ\u0131æÆœŒ", "xoOlLdDdDiäÄöÖ", strict=True)),
}
HEADLINE = 12  # the height of its capitals
_STRETCHED = (0, 0, 1, 1, 2, 3, 3, 4, 5, 5, 6, 6)  # the row of a small letter for each of those


class Sprite(NamedTuple):
    width: int
    rows: tuple[int, ...]  # the highest bit is the leftmost pixel

    @property
    def height(self) -> int:
        return len(self.rows)


def _read_glyphs() -> Iterator[tuple[str, Sprite]]:
    sheet = Path(__file__).with_name("glyphs.txt").read_text(encoding="utf-8")
    bits = str.maketrans(".#", "01")
    _heading, *blocks = sheet.split("\n\n")
    for block in blocks:
        for name, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            yield name, Sprite(len(rows[0]), tuple(int(row.translate(bits), 2) for row in rows))


GLYPHS = dict(_read_glyphs())


def beside(sprites: Sequence[Sprite], gap: int = 1) -> Sprite:
    """Side by side, each in the middle of the tallest."""
    rows = [0] * max((sprite.height for sprite in sprites), default=0)
    width = -gap
    for sprite in sprites:
        rows = [row << gap + sprite.width for row in rows]
        for y, row in enumerate(sprite.rows, (len(rows) - sprite.height) // 2):
            rows[y] |= row
        width += gap + sprite.width
    return Sprite(max(width, 0), tuple(rows))


def doubled(sprite: Sprite) -> Sprite:
    wide = [int("".join(2 * bit for bit in f"{row:b}"), 2) for row in sprite.rows]
    return Sprite(2 * sprite.width, tuple(row for row in wide for _ in range(2)))


def _glyph_name(character: str) -> str:
    """Any character has a drawing: its own, that of one like it, or an empty box."""
    if character.isspace():
        return "space"
    names = character, _LOOKALIKES.get(character), unicodedata.normalize("NFKD", character)[0]
    return next((name for name in names if name and name in GLYPHS), "missing")


def letter(character: str) -> Sprite:
    return GLYPHS[_glyph_name(character)]


def can_draw(character: str) -> bool:
    return _glyph_name(character) != "missing"


@lru_cache(maxsize=128)
def text(line: str) -> Sprite:
    return beside([letter(character) for character in line])


def big(index: str) -> Sprite:
    """A card's number, or its letter cut to the same height."""
    if index.isdigit():
        return beside([GLYPHS[f"big{digit}"] for digit in index])
    width, rows = capitals(index, bold=True)
    return Sprite(width, rows[:3] + rows[4:])


@lru_cache(maxsize=32)
def capitals(line: str, *, bold: bool) -> Sprite:
    """For headlines. Unless `bold`, they are as narrow as small text."""
    sprites = []
    for name in map(_glyph_name, line.upper()):
        small = GLYPHS[name]
        rows = (*small.rows[:5], *small.rows[6:]) if name in ",;" else small.rows  # keep the tail
        narrow = Sprite(small.width, tuple(rows[row] for row in _STRETCHED))
        sprites.append(GLYPHS.get(f"bold{name}", narrow) if bold else narrow)
    return beside(sprites)
