"""One page for the players, in large print: all that a newcomer needs for the first round."""

from operator import itemgetter

from reportlab.lib.utils import simpleSplit

from schnapp_table.languages import texts
from schnapp_table.printing import card as design
from schnapp_table.printing.marks import INK, Mark, Text, box, group, line
from schnapp_table.printing.pdf import Paper, document
from schnapp_table.rules.cards import Card, Rank, Suit
from schnapp_table.rules.hands import Kind

SIZE = 16  # points; where large print begins
_LEADING = 18
_MARGIN = 36
_INDENT = 92
_CARD_SCALE = 0.17

_FEUER, _WASSER, _ERDE, _LUFT = Suit
EXAMPLES = {
    Kind.SCHOEPFUNG: [Card(suit, Rank.ELEMENT) for suit in (_FEUER, _WASSER, _LUFT)],
    Kind.SCHNAPP: [Card(_ERDE, rank) for rank in (Rank.ELEMENT, Rank.GNOM, Rank.FEE)],
    Kind.ARMY: [Card(suit, Rank.MAUS) for suit in (_FEUER, _ERDE, _LUFT)],
    Kind.FLUSH: [Card(_WASSER, rank) for rank in (Rank.PULP, Rank.HABICHT, Rank.MADE)],
    Kind.PAIR: [Card(_FEUER, Rank.KOBOLD), Card(_FEUER, Rank.FUCHS), Card(_LUFT, Rank.WIESEL)],
}


def guide_pdf(paper: Paper, language: str) -> bytes:
    return document("Schnapp", paper, [guide(paper, language)])


def guide(paper: Paper, language: str) -> Mark:
    width, height = paper
    words, parts = texts(language, "print"), itemgetter("title", "rows", "footnote")
    title, steps, comparing = parts(words["guide_steps"])
    heading, hands, credit = parts(words["guide_hands"])
    marks = _heading(title, 30, _MARGIN + 24, width)
    y = _MARGIN + 53.0
    for keyword, meaning in steps:
        marks.append(Text(keyword, _MARGIN, y, SIZE, design.NIGHT, anchor="start"))
        for text in simpleSplit(meaning, "Helvetica", SIZE, width - 2 * _MARGIN - _INDENT):
            marks.append(_plain(text, _MARGIN + _INDENT, y))
            y += _LEADING
        y += 4
    marks += _heading(heading, 22, y + 14, width)
    y += 28
    bottom = height - _MARGIN
    step = (bottom - 2 * _LEADING - 4 - y) / len(hands)
    for (kind, meaning), cards in zip(hands, EXAMPLES.values(), strict=True):
        pitch = design.WIDTH * _CARD_SCALE + 3
        for place, card in enumerate(cards):
            edge = line(box(0, 0, design.WIDTH, design.HEIGHT), INK, 2)
            left = _MARGIN + place * pitch
            marks.append(group(design.face(card, language), edge, x=left, y=y, scale=_CARD_SCALE))
        left = _MARGIN + 3 * pitch + 12
        marks.append(Text(kind, left, y + 17, SIZE, design.NIGHT, anchor="start"))
        marks.append(_plain(meaning, left, y + 17 + _LEADING))
        y += step
    marks.append(_plain(comparing, _MARGIN, bottom - _LEADING - 4))
    marks.append(Text(credit, _MARGIN, bottom, SIZE, design.NIGHT, "Times-Bold", "start"))
    return group(*marks)


def _heading(text: str, size: float, y: float, width: float) -> list[Mark]:
    rule = line(f"M{_MARGIN} {y + 8}L{width - _MARGIN:.0f} {y + 8}", design.NIGHT, 1)
    return [Text(text, _MARGIN, y, size, design.NIGHT, "Times-Bold", "start"), rule]


def _plain(text: str, x: float, y: float) -> Text:
    return Text(text, x, y, SIZE, INK, "Helvetica", "start")
