"""A deck on sheets, each page of faces followed by its backs."""

from collections.abc import Iterator

from schnapp_table.printing.card import MM
from schnapp_table.printing.designs import DESIGNS
from schnapp_table.printing.marks import INK, WHITE, Mark, box, group, line, patch
from schnapp_table.printing.pdf import Paper
from schnapp_table.rules.games import GAMES

_BLEED = 2 * MM  # how far the backs may slip against the faces and still reach the cut


def pages(paper: Paper, language: str, save_ink: bool, game: str) -> Iterator[Mark]:
    design = DESIGNS[game]
    width, height, across, down = design.width, design.height, 3, 3
    cards = [(design.face(c, language, save_ink), design.back(save_ink)) for c in GAMES[game].deck]
    if design.rules_card:
        rules, hands = design.rules_card(language)
        cards.append((rules, group(patch(box(6, 6, width - 12, height - 12), WHITE), hands)))
    if design.is_turned:
        width, height, across, down = height, width, 2, 4
        cards = [(group(a, x=width, turn=90), group(b, x=width, turn=90)) for a, b in cards]
    # Centred, so that a sheet turned over on its long edge has its cards in the same places.
    x, y = (paper[0] - across * width) / 2, (paper[1] - down * height) / 2
    bleed = box(-_BLEED, -_BLEED, across * width + 2 * _BLEED, down * height + 2 * _BLEED)
    cuts = _cut_marks([n * width for n in range(across + 1)], [n * height for n in range(down + 1)])
    for first in range(0, len(cards), across * down):
        faces, backs = [], []
        for place, (front, reverse) in enumerate(cards[first : first + across * down]):
            row, column = divmod(place, across)
            faces.append(group(front, x=column * width, y=row * height))
            backs.append(group(reverse, x=(across - 1 - column) * width, y=row * height))
        yield group(*faces, cuts, x=x, y=y)
        yield group(patch(bleed, WHITE if save_ink else design.ground), *backs, x=x, y=y)


def _cut_marks(columns: list[float], rows: list[float]) -> Mark:
    """On the faces only, where they mark no card. The crosses outlast the first cuts."""
    ticks = [f"M{x} -16L{x} 0M{x} {rows[-1]}L{x} {rows[-1] + 16}" for x in columns]
    ticks += [f"M-16 {y}L0 {y}M{columns[-1]} {y}L{columns[-1] + 16} {y}" for y in rows]
    crosses = [f"M{x - 4} {y}L{x + 4} {y}M{x} {y - 4}L{x} {y + 4}" for x in columns for y in rows]
    return line("".join(ticks + crosses), INK, 0.3)
