import re
from itertools import combinations, product

import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from schnapp_table.cli import main
from schnapp_table.languages import LANGUAGES
from schnapp_table.printing.guide import pages
from schnapp_table.printing.marks import Group, Text
from schnapp_table.printing.pdf import PAPERS
from schnapp_table.printing.rules_card import rules_card
from schnapp_table.rules.games import GAMES, parse_card


@pytest.mark.parametrize(("paper", "language", "side"), list(product(PAPERS, LANGUAGES, (0, 1))))
@pytest.mark.parametrize("game", GAMES)
def test_the_print_is_large_and_nothing_overlaps_or_leaves_the_page(paper, language, side, game):
    boxes = []
    for mark in pages(PAPERS[paper], language, False, game)[side].marks:
        if isinstance(mark, Text):
            assert mark.size >= 16
            width = stringWidth(mark.text, mark.font, mark.size)
            boxes.append((mark.x, mark.y - 0.8 * mark.size, mark.x + width, mark.y + 3))
        elif isinstance(mark, Group):
            boxes.append((mark.x, mark.y, mark.x + 180 * mark.scale, mark.y + 252 * mark.scale))
    width, height = PAPERS[paper]
    for left, top, right, bottom in boxes:
        assert 30 < left < right < width - 30 and 30 < top < bottom < height - 30
    for (left, top, right, bottom), (x0, y0, x1, y1) in combinations(boxes, 2):
        assert right < x0 or x1 < left or bottom < y0 or y1 < top


@pytest.mark.parametrize("game", GAMES.values())
def test_the_examples_are_what_they_are_called_and_the_best_comes_first(game):
    hands = [frozenset(map(parse_card, hand.split())) for hand in game.examples.values()]
    assert list(map(game.kind, hands)) == list(game.examples)
    assert hands == sorted(hands, key=game.worth, reverse=True)


def test_deck_print_writes_the_guide_on_one_sheet(tmp_path):
    file = tmp_path / "Anleitung.pdf"
    result = CliRunner().invoke(main, ["deck", "print", str(file), "--guide", "--language", "de"])
    assert result.exit_code == 0, result.output
    front, back = (page.extract_text() for page in PdfReader(file).pages)
    assert "Schwimmen" in front and "Starter" in back


def test_german_print_has_none_of_pokers_words():
    assert not re.search(
        r"Flush|Paar\b", str([rules_card("de"), pages(PAPERS["a4"], "de", False, "schnapp")])
    )
