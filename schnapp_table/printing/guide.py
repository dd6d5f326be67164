"""The players' guide, in large print: the game on the front, and the table on the back."""

from schnapp_table.languages import of_game, texts
from schnapp_table.printing import card as design
from schnapp_table.printing.designs import picture
from schnapp_table.printing.marks import INK, Mark, Text, box, group, line, paragraph
from schnapp_table.printing.pdf import Paper
from schnapp_table.rules.games import GAMES, parse_card

SIZE = 16  # points; where large print begins
_LEADING = 18
_MARGIN = 36
_INDENT = 106
_CARD_SCALE = 0.17


def pages(paper: Paper, language: str, save_ink: bool, game: str) -> list[Mark]:
    words = of_game(texts(language, "print")["guide"], game)
    front, back = _Side(paper[0]), _Side(paper[0])
    front.section(**words["game"])
    front.heading(words["hands"]["title"])
    for row, hand in zip(words["hands"]["rows"], GAMES[game].examples.values(), strict=False):
        front.hand([picture(parse_card(card), language, save_ink) for card in hand.split()], *row)
    for name in ("paying", "table", "starter"):
        back.section(**words[name])
    foot = paper[1] - _MARGIN
    credit = Text(words["credit"], _MARGIN, foot, SIZE, design.NIGHT, "Times-Bold", "start")
    return [group(*front.marks, credit), group(*back.marks)]


class _Side:
    """One side of the sheet, filled from the top."""

    def __init__(self, width: float) -> None:
        self.marks: list[Mark] = []
        self._right = width - _MARGIN
        self._y = _MARGIN + 4.0  # where the next line of text stands

    def heading(self, title: str) -> None:
        y = self._y + 16
        self.marks.append(Text(title, _MARGIN, y, 24, design.NIGHT, "Times-Bold", "start"))
        self.marks.append(line(f"M{_MARGIN} {y + 8}L{self._right:.0f} {y + 8}", design.NIGHT, 1))
        self._y = y + 30

    def section(self, title: str, rows: list[list[str]]) -> None:
        self.heading(title)
        for keyword, meaning in rows:
            self._keyword(keyword, _MARGIN)
            self._text(meaning, _MARGIN + _INDENT)
            self._y += 6

    def hand(self, faces: list[Mark], kind: str, meaning: str) -> None:
        edge = line(box(0, 0, design.WIDTH, design.HEIGHT), INK, 2)
        for place, face in enumerate(faces):
            x = _MARGIN + place * _INDENT / 3
            self.marks.append(group(face, edge, x=x, y=self._y - 15, scale=_CARD_SCALE))
        self._keyword(kind, _MARGIN + _INDENT + 8)
        self._y += _LEADING
        self._text(meaning, _MARGIN + _INDENT + 8)
        self._y += 13

    def _keyword(self, text: str, x: float) -> None:
        self.marks.append(Text(text, x, self._y, SIZE, design.NIGHT, anchor="start"))

    def _text(self, text: str, x: float) -> None:
        lines = paragraph(text, x, self._y, SIZE, self._right - x, _LEADING)
        self.marks += lines
        self._y += _LEADING * len(lines)
