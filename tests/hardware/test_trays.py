from io import BytesIO
from itertools import pairwise

import pytest
from pypdf import PdfReader

from hardware import render, trays
from schnapp_table.printing.card import MM
from schnapp_table.printing.pdf import PAPERS
from tests.printing.reading import words


@pytest.mark.parametrize("paper", PAPERS)
def test_the_committed_template_is_at_true_size(paper):
    centre, _ = PdfReader(render.HARDWARE / f"trays-{paper}.pdf").pages
    assert (centre.mediabox.height, centre.mediabox.width) == pytest.approx(PAPERS[paper])
    slots = [x / MM for text, x, _ in words(centre) if text.startswith("centre")]
    assert [b - a for a, b in pairwise(slots)] == pytest.approx([trays.PITCH] * 2, abs=0.01)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_committed_template_is_up_to_date(paper):
    files = render.HARDWARE / f"trays-{paper}.pdf", BytesIO(trays.template(PAPERS[paper]))
    committed, fresh = ([words(page) for page in PdfReader(file).pages] for file in files)
    assert committed == fresh, "run `python -m hardware.render`"
