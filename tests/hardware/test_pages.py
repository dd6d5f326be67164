"""The committed pictures and pages are up to date, and the guide's figures add up."""

import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from hardware import render
from schnapp_table.config.load import load_config
from schnapp_table.config.model import Config
from schnapp_table.printing.pdf import PAPERS
from schnapp_table.printing.printouts import printout
from tests.hardware.reading import BOARD_PAGE, GUIDE, README, table

AGAIN = "run `python -m hardware.render`"


@pytest.mark.parametrize("output", render.SOURCES, ids=lambda output: output.name)
def test_each_picture_was_made_from_its_sources(output):
    with Image.open(output) as picture:
        assert picture.info["source"] == render.fingerprint(output), AGAIN


@pytest.mark.parametrize("paper", PAPERS)
def test_the_committed_trays_are_todays(paper):
    def drawings(file):
        return [page.get_contents().get_data() for page in PdfReader(file).pages]

    todays = BytesIO(printout("trays", "en", paper))
    is_same = drawings(render.HARDWARE / f"trays-{paper}.pdf") == drawings(todays)
    assert is_same, AGAIN


def test_each_way_costs_what_its_parts_do():
    def cost(rows, count, price):
        return sum(int(row[count]) * float(row[price]) for row in rows)

    starter = cost(table("The starter's parts", GUIDE), 0, 2)
    board = starter + cost(table("Parts", BOARD_PAGE), 0, 2)
    ways = starter, board, cost(table("Parts"), 0, 4), cost(table("Parts"), 1, 4)
    stated = [int(row[4].split()[0]) for row in table("Ways to build", GUIDE)]
    assert stated == [5 * round(euros / 5) for euros in ways]


def test_the_guide_gives_the_boards_joints():
    assert table("Ways to build", GUIDE)[1][2] == table("Joints by hand", BOARD_PAGE)[-1][1][2:-2]


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", GUIDE + README, re.DOTALL))
def test_the_examples_of_configs_load(tmp_path, text):
    (tmp_path / "example.toml").write_text(text)
    assert load_config(tmp_path / "example.toml") != Config()
