from io import BytesIO
from itertools import pairwise

import pytest
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from schnapp_table.printing import trays
from schnapp_table.printing.card import MM
from schnapp_table.printing.pdf import PAPERS
from schnapp_table.printing.printouts import printout
from schnapp_table.rules.people import MAX_SEATS
from tests.printing.reading import words


def template(paper, language="en"):
    return PdfReader(BytesIO(printout("trays", language, paper))).pages


@pytest.mark.parametrize("paper", PAPERS)
def test_the_template_is_at_true_size(paper):
    centre = template(paper)[1]
    assert (centre.mediabox.height, centre.mediabox.width) == pytest.approx(PAPERS[paper])
    slots = [x / MM for text, x, _ in words(centre) if text.startswith("centre")]
    assert [b - a for a, b in pairwise(slots)] == pytest.approx([trays.PITCH] * 2, abs=0.01)


def test_every_seat_has_a_face_with_its_number_and_its_buttons_meaning():
    pages = template("a4", "de")[3:]
    for number, page in zip(range(1, MAX_SEATS + 1), pages, strict=True):
        texts = {text for text, _, _ in words(page)}
        assert {str(number), "Drücken: klopfen", "Halten: schieben", "Dein Blatt"} <= texts


@pytest.mark.parametrize("paper", PAPERS)
def test_a_seat_has_one_place_to_deal_and_show_on_and_the_hand_lies_out_of_reach(paper):
    def middle(caption, size):
        (left,) = (x for text, x, _ in words(page) if text == caption)
        return left / MM + stringWidth(caption, "Helvetica-Bold", size) / 2

    page = template(paper)[3]
    apart = middle("Your hand", 5.5) - middle("Deal and show here", 5.5)
    assert apart == pytest.approx(trays.PITCH, abs=0.01)


def test_no_reader_is_near_the_stock_or_a_hand_even_when_the_trays_touch():
    def to_edge(place, tray):
        return min(*place, tray[0] - place[0], tray[1] - place[1])

    readers = [to_edge(slot, trays.CENTRE_TRAY) for slot in trays.SLOTS]
    readers.append(to_edge(trays.SEAT_READER, trays.SEAT_TRAY))
    unheard = [to_edge(place, trays.STOCK_TRAY) for place in trays.STOCK_PLACES]
    unheard.append(to_edge(trays.SEAT_HAND, trays.SEAT_TRAY))
    assert min(readers) + min(unheard) >= trays.PITCH
