import shutil
import subprocess
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image, ImageStat
from pypdf import PdfReader

from schnapp_table.cli import main
from schnapp_table.printing.card import MM
from schnapp_table.printing.deck import pages
from schnapp_table.printing.pdf import PAPERS
from schnapp_table.printing.printouts import printout


def ink(pdf):
    """How dark the first four pages are, in all."""
    draw = ["pdftoppm", "-gray", "-r", "12", "-singlefile", "-f"]
    pages = (subprocess.check_output([*draw, str(page), "-"], input=pdf) for page in range(1, 5))
    return sum(255 - ImageStat.Stat(Image.open(BytesIO(page))).mean[0] for page in pages)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
def test_the_deck_that_saves_ink_takes_less_than_a_third():
    assert ink(printout("deck", "en", save_ink=True)) < ink(printout("deck", "en")) / 3


@pytest.mark.parametrize("name", ["guide", "trays"])
def test_deck_print_offers_the_other_printouts_in_every_version(tmp_path, name):
    file = tmp_path / "out.pdf"
    options = [f"--{name}", "--language", "de", "--paper", "letter", "--save-ink"]
    assert CliRunner().invoke(main, ["deck", "print", str(file), *options]).exit_code == 0
    assert file.read_bytes() == printout(name, "de", "letter", save_ink=True)
    assert file.read_bytes() != printout(name, "de", "letter")


def test_two_printouts_at_once_are_refused(tmp_path):
    file = tmp_path / "out.pdf"
    result = CliRunner().invoke(main, ["deck", "print", str(file), "--guide", "--trays"])
    assert result.exit_code == 2 and "one at a time" in result.output and not file.exists()


@pytest.mark.parametrize("paper", PAPERS)
def test_the_skat_pack_has_its_size_and_keeps_clear_of_the_papers_edge(paper):
    sheets = list(pages(PAPERS[paper], "de-german", False, "schwimmen"))
    faces, backs = sheets[0::2], sheets[1::2]
    assert [len(sheet.marks) - 1 for sheet in (*faces, *backs)] == [8] * 8
    first, second, third, *_ = faces[0].marks
    assert ((third.y - first.y) / MM, (second.x - first.x) / MM) == pytest.approx((59, 91))
    assert min(faces[0].x, faces[0].y) > 10 * MM and (backs[0].x, backs[0].y) == (
        faces[0].x,
        faces[0].y,
    )


def test_deck_print_writes_the_skat_pack_in_either_pattern(tmp_path):
    for suits, letters in ("french", "BDKA"), ("german", "UOKA"):
        options = ["--game", "schwimmen", "--suits", suits, "--language", "de"]
        CliRunner().invoke(main, ["deck", "print", str(file := tmp_path / "skat.pdf"), *options])
        assert set(filter(str.isalpha, PdfReader(file).pages[0].extract_text())) == set(letters)
