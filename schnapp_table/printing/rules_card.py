"""The 45th card: a turn on one side, the hands on the other."""

from dataclasses import replace

from schnapp_table.languages import texts
from schnapp_table.printing.card import HEIGHT, NIGHT, WIDTH
from schnapp_table.printing.marks import Mark, Text, group, line, paragraph

_MARGIN = 13
_SIZE, _LEADING = 7.4, 8.7
_INDENT = 45


def rules_card(language: str) -> tuple[Mark, Mark]:
    words = texts(language, "print")
    return _side(**words["card_turn"]), _side(**words["card_hands"])


def _side(title: str, rows: list[list[str]], footnote: str) -> Mark:
    marks: list[Mark] = [
        Text(title, WIDTH / 2, 26, 15, NIGHT, "Times-Bold"),
        line(f"M{_MARGIN} 32L{WIDTH - _MARGIN} 32", NIGHT, 0.6),
        Text(footnote, WIDTH / 2, HEIGHT - _MARGIN, 7.4, NIGHT, "Times-Bold"),
    ]
    room = WIDTH - 2 * _MARGIN - _INDENT
    wrapped = [paragraph(text, _MARGIN + _INDENT, 0, _SIZE, room, _LEADING) for _, text in rows]
    y, bottom = 43.0, HEIGHT - _MARGIN - 6
    gap = (bottom - y - _LEADING * sum(map(len, wrapped))) / (len(rows) - 1)
    for (keyword, _), lines in zip(rows, wrapped, strict=True):
        marks.append(Text(keyword, _MARGIN, y, _SIZE, NIGHT, anchor="start"))
        marks += [replace(text, y=y + text.y) for text in lines]
        y += _LEADING * len(lines) + gap
    return group(*marks)
