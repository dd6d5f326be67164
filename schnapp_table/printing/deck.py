"""The deck on five sheets of nine cards, each page of faces followed by its backs."""

from collections.abc import Iterator

from schnapp_table.printing.card import HEIGHT, MM, NIGHT, WIDTH, back, face
from schnapp_table.printing.marks import INK, WHITE, Mark, box, group, line, patch
from schnapp_table.printing.pdf import Paper
from schnapp_table.printing.rules_card import rules_card
from schnapp_table.rules.cards import DECK

_BLEED = 2 * MM  # how far the backs may slip against the faces and still reach the cut


def pages(paper: Paper, language: str, save_ink: bool) -> Iterator[Mark]:
    # Centred, so that a sheet turned over on its long edge has its cards in the same places.
    x, y = (paper[0] - 3 * WIDTH) / 2, (paper[1] - 3 * HEIGHT) / 2
    rules, hands = rules_card(language)
    cards = [(face(card, language, save_ink), back(save_ink)) for card in DECK]
    cards.append((rules, group(patch(box(6, 6, WIDTH - 12, HEIGHT - 12), WHITE), hands)))
    bleed = box(-_BLEED, -_BLEED, 3 * WIDTH + 2 * _BLEED, 3 * HEIGHT + 2 * _BLEED)
    for first in range(0, len(cards), 9):
        faces, backs = [], []
        for place, (front, reverse) in enumerate(cards[first : first + 9]):
            row, column = divmod(place, 3)
            faces.append(group(front, x=column * WIDTH, y=row * HEIGHT))
            backs.append(group(reverse, x=(2 - column) * WIDTH, y=row * HEIGHT))
        yield group(*faces, _cut_marks(), x=x, y=y)
        yield group(patch(bleed, WHITE if save_ink else NIGHT), *backs, x=x, y=y)


def _cut_marks() -> Mark:
    """On the faces only, where they mark no card. The crosses outlast the first cuts."""
    columns, rows = range(0, 4 * WIDTH, WIDTH), range(0, 4 * HEIGHT, HEIGHT)
    ticks = [f"M{x} -16L{x} 0M{x} {rows[-1]}L{x} {rows[-1] + 16}" for x in columns]
    ticks += [f"M-16 {y}L0 {y}M{columns[-1]} {y}L{columns[-1] + 16} {y}" for y in rows]
    crosses = [f"M{x - 4} {y}L{x + 4} {y}M{x} {y - 4}L{x} {y + 4}" for x in columns for y in rows]
    return line("".join(ticks + crosses), INK, 0.3)
