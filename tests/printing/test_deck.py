from collections import defaultdict
from functools import cache
from io import BytesIO

import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from schnapp_table.cli import main
from schnapp_table.printing.card import HEIGHT, WIDTH
from schnapp_table.printing.marks import Text
from schnapp_table.printing.printouts import printout
from schnapp_table.printing.rules_card import rules_card
from schnapp_table.rules.cards import name
from schnapp_table.rules.games.schnapp import DECK
from tests.printing.reading import words

EDITIONS = [("a4", "en"), ("letter", "de")]


@cache
def sheets(paper, language):
    """For each page, the texts in each of its nine places, if cards are 2.5 by 3.5 inches."""
    pages = []
    for page in PdfReader(
        BytesIO(printout("deck", language, paper, save_ink=paper == "letter"))
    ).pages:
        left = (page.mediabox.width - 3 * 2.5 * 72) / 2
        top = (page.mediabox.height + 3 * 3.5 * 72) / 2
        places = defaultdict(list)
        for text, x, y in words(page):
            (row, down), (column, across) = divmod(top - y, 3.5 * 72), divmod(x - left, 2.5 * 72)
            places[row, column].append((text, round(across, 1), round(down, 1)))
        pages.append(places)
    return pages


def texts(place):
    return [text for text, _, _ in place]


@pytest.mark.parametrize(("paper", "language"), EDITIONS)
def test_every_card_is_there_with_its_name_and_four_indices(paper, language):
    *faces, rules = (place for page in sheets(paper, language)[::2] for place in page.values())
    for card, face in zip(DECK, faces, strict=True):
        *indices, rank, caption = texts(face)
        assert indices == [str(card.rank.value)] * 4
        assert rank == name(card.rank, language)
        assert caption.startswith(name(card.suit, language))
    assert "Aron Silberlinge" in " ".join(texts(rules))


@pytest.mark.parametrize(("paper", "language"), EDITIONS)
def test_the_backs_are_alike_and_lie_behind_their_faces(paper, language):
    pages = sheets(paper, language)
    backs = []
    for front, reverse in zip(pages[::2], pages[1::2], strict=True):
        backs += [tuple(reverse[row, 2 - column]) for row, column in front]
    *cards, rules = backs
    assert len(cards) == 44
    assert len(set(cards)) == 1
    assert "Schöpfung" in texts(rules)


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_words_of_the_rules_card_overlap_or_leave_it(language):
    for side in rules_card(language):
        boxes = []
        for text in (mark for mark in side.marks if isinstance(mark, Text)):
            width = stringWidth(text.text, text.font, text.size)
            left = text.x - (width / 2 if text.anchor == "middle" else 0)
            boxes.append((left, text.y - text.size, left + width, text.y))
        for n, (left, top, right, bottom) in enumerate(boxes):
            assert 10 < left < right < WIDTH - 10
            assert 10 < top < bottom < HEIGHT - 10
            for x0, y0, x1, y1 in boxes[:n]:
                assert right < x0 or x1 < left or bottom < y0 or y1 < top


def test_deck_print_writes_the_chosen_edition(tmp_path):
    file = tmp_path / "Karten für uns.PDF"
    options = ["--paper", "Letter", "--language", "DE"]
    result = CliRunner().invoke(main, ["deck", "print", str(file), *options])
    assert result.exit_code == 0, result.output
    first = PdfReader(file).pages[0]
    assert (first.mediabox.width, first.mediabox.height) == (8.5 * 72, 11 * 72)
    assert "Fuchs" in texts(words(first))


@pytest.mark.parametrize(
    ("file", "cause"), [("deck.csv", "must end in .pdf"), ("nowhere/deck.pdf", "cannot be written")]
)
def test_a_wrong_file_name_is_refused_and_costs_no_file(tmp_path, file, cause):
    (tmp_path / "deck.csv").write_text("mine")
    result = CliRunner().invoke(main, ["deck", "print", str(tmp_path / file)])
    assert result.exit_code == 2
    assert cause in result.output
    assert (tmp_path / "deck.csv").read_text() == "mine"
