"""The screens look as they did. After a change, `python -m tests.present.gallery` redraws them."""

from dataclasses import replace

import pytest
import zxingcpp
from PIL import Image, ImageDraw, ImageFilter

from schnapp_table.datatypes.state import Action, Holding, NoticeScreen, PairingScreen, PlainScreen
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.present.oled.pictures import draw, page_count
from tests.present.gallery import REFERENCE, reference
from tests.present.samples import PLAY, VIEWS, shown


def pixels(view, page=0):
    return draw(view, page).tobytes()


@pytest.mark.parametrize("name", VIEWS)
def test_a_screen_matches_its_reference(name):
    with Image.open(REFERENCE / f"{name}.png") as expected:
        assert reference(name).tobytes() == expected.tobytes()


def test_a_picture_is_what_the_oled_takes():
    picture = draw(shown(PlainScreen.ASLEEP))
    assert (picture.mode, picture.size, picture.getbbox()) == ("1", (128, 64), None)


def test_the_test_picture_lights_the_outermost_pixels():
    picture = draw(shown(PlainScreen.TEST_PICTURE))
    border = [(x, y) for x in range(128) for y in range(64) if x in (0, 127) or y in (0, 63)]
    assert all(picture.getpixel(point) for point in border)


def test_the_first_page_follows_the_last():
    view = VIEWS["verdict"]
    assert pixels(view, page_count(view)) == pixels(view, 0) != pixels(view, 1)


def test_lasting_trouble_takes_turns_with_the_prompt_and_leaves_the_headline():
    due = shown(replace(PLAY, pile_due=True))
    troubled = replace(due, troubles=(Trouble(Problem.DISK_FULL),))
    assert pixels(troubled, 0) != pixels(troubled, 1)
    headline = (0, 0, 128, 14)
    assert all(draw(troubled, page).crop(headline) == draw(due).crop(headline) for page in (0, 1))


def as_a_camera_sees_it(picture):
    """With gaps between the pixels and a dark bezel; tilted, glowing and out of focus."""
    glass = picture.convert("L").resize((128 * 6, 64 * 6), Image.Resampling.NEAREST)
    for at in range(0, glass.width, 6):
        ImageDraw.Draw(glass).line([(at, 0), (at, glass.height)], 0)
        ImageDraw.Draw(glass).line([(0, at), (glass.width, at)], 0)
    scene = Image.new("L", (1000, 700))
    scene.paste(glass, (120, 160))
    scene = scene.rotate(17, Image.Resampling.BILINEAR).filter(ImageFilter.GaussianBlur(2.5))
    return scene.resize((600, 420)).point(lambda value: min(255, 15 + value * 5 // 4))


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("http://pi:80/", "1234"),
        ("http://192.168.178.100:8080/", "482913"),
        ("http://schnapp-in-the-kitchen.local:8080/", "K7QF2M9X"),
        ("http://a-very-long-name-for-one-small-card-table.fritz.box:8080/", "482913"),
    ],
)
def test_the_pairing_code_can_be_scanned(address, code):
    picture = as_a_camera_sees_it(draw(shown(PairingScreen(code, address))))
    assert [found.text for found in zxingcpp.read_barcodes(picture)] == [f"{address}#{code}"]


def test_without_a_companion_there_is_nothing_to_scan():
    assert not zxingcpp.read_barcodes(as_a_camera_sees_it(draw(VIEWS["no-companion"])))


def test_a_button_that_does_nothing_hides_no_hint():
    view = VIEWS["hint"]
    assert pixels(replace(view, holding=Holding(3, Action.NOTHING, False))) == pixels(view)


@pytest.mark.parametrize(
    ("given", "drawn_as"),
    [("café", "cafe"), ("Mu\u0308nze", "Münze"), ("\u201ea\u201c\t\u2013", '"a" -'), ("猫", "\0")],
)
def test_a_character_without_a_drawing_borrows_one(given, drawn_as):
    assert pixels(shown(NoticeScreen("", given))) == pixels(shown(NoticeScreen("", drawn_as)))
