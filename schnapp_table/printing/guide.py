"""The players' guide, in large print: the game on the front, and the table on the back."""

from schnapp_table.languages import texts
from schnapp_table.printing import card as design
from schnapp_table.printing.marks import INK, Mark, Text, box, group, line, paragraph
from schnapp_table.printing.pdf import Paper
from schnapp_table.rules.cards import Card, Rank, Suit
from schnapp_table.rules.hands import Kind

SIZE = 16  # points; where large print begins
_LEADING = 18
_MARGIN = 36
_INDENT = 106
_CARD_SCALE = 0.17

_FEUER, _WASSER, _ERDE, _LUFT = Suit
EXAMPLES = {
    Kind.SCHOEPFUNG: [Card(suit, Rank.ELEMENT) for suit in (_FEUER, _WASSER, _LUFT)],
    Kind.SCHNAPP: [Card(_ERDE, rank) for rank in (Rank.ELEMENT, Rank.GNOM, Rank.FEE)],
    Kind.ARMY: [Card(suit, Rank.MAUS) for suit in (_FEUER, _ERDE, _LUFT)],
    Kind.FLUSH: [Card(_WASSER, rank) for rank in (Rank.PULP, Rank.HABICHT, Rank.MADE)],
    Kind.PAIR: [Card(_FEUER, Rank.KOBOLD), Card(_FEUER, Rank.FUCHS), Card(_LUFT, Rank.WIESEL)],
}


def pages(paper: Paper, language: str, save_ink: bool) -> list[Mark]:
    words = texts(language, "print")["guide"]
    front, back = _Side(paper[0]), _Side(paper[0])
    front.section(**words["game"])
    front.heading(words["hands"]["title"])
    for (kind, meaning), cards in zip(words["hands"]["rows"], EXAMPLES.values(), strict=True):
        front.hand(kind, meaning, [design.face(card, language, save_ink) for card in cards])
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

    def hand(self, kind: str, meaning: str, faces: list[Mark]) -> None:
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
