import re
import string

import pytest

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Item, Line
from schnapp_table.datatypes.state import MenuScreen
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.languages import LANGUAGES
from schnapp_table.present.oled.font import GLYPHS
from schnapp_table.present.texts import hint_text, phrases, title_text
from schnapp_table.rules.games import parse_card


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_letter_has_its_own_drawing(language):
    used = {letter for words in phrases(language).values() for letter in "".join(words)}
    assert (used | set(string.printable + "ÄÖÜäöüß")) - set(string.whitespace) <= GLYPHS.keys()


@pytest.mark.parametrize(
    ("hint", "english", "german"),
    [
        (
            Hint(Ask.PUT_BACK, card=parse_card("luft-fuchs")),
            "Put Air Fox back",
            "Leg Luft-Fuchs zurück",
        ),
        (
            Trouble(Problem.READER_SILENT, part="seat2b"),
            "No answer from pad 2b: check its cable",
            "Platz 2b antwortet nicht: bitte das Kabel prüfen",
        ),
        (
            Hint(Ask.TAKE_BACK, seat=3, slot=1),
            "Seat 3: take your card back from slot 1",
            "Platz 3: Nimm deine Karte von Feld 1 zurück",
        ),
    ],
)
def test_a_hint_names_one_step(hint, english, german):
    assert (hint_text(hint, "en"), hint_text(hint, "de")) == (english, german)


def test_a_title_above_no_and_yes_is_a_question():
    answers = Line(Item.NO), Line(Item.YES)
    seats = Line(Item.CANCEL), Line(Item.SEAT, seat=2)
    assert title_text(MenuScreen(Line(Item.LEAVE), seats, 0), "en") == "Who leaves?"
    assert title_text(MenuScreen(Line(Item.LEAVE, seat=2), answers, 0), "de") == (
        "Steigt Platz 2 aus?"
    )
    assert title_text(MenuScreen(Line(Item.SELF_TEST), answers, 0), "en") == "Self-test?"


def test_german_has_none_of_pokers_words():
    assert not re.search(r"(?i)flush|paar", str(list(phrases("de").values())))
