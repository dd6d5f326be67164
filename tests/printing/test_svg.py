from xml.etree import ElementTree

import pytest

from schnapp_table.printing.art.suits import emblem
from schnapp_table.printing.card import WIDTH
from schnapp_table.printing.marks import INK
from schnapp_table.printing.svg import back_svg, card_svg
from schnapp_table.rules.cards import name
from schnapp_table.rules.games.schnapp import DECK, Suit


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_card_is_a_small_picture_that_loads_nothing(language):
    for card in DECK:
        svg = card_svg(card, language)
        root = ElementTree.fromstring(svg)
        assert name(card.rank, language) in root.itertext()
        assert {tag.tag.split("}")[1] for tag in root.iter()} == {"svg", "g", "path", "text"}
        assert "url(" not in svg
        assert len(svg) < 16_000


def test_the_back_is_as_large_as_a_face():
    back, face = map(ElementTree.fromstring, (back_svg("schnapp"), card_svg(DECK[0], "en")))
    assert back.get("viewBox") == face.get("viewBox")


def test_without_colour_or_words_all_cards_still_differ():
    def outlines(card):
        return tuple(tag.get("d") for tag in ElementTree.fromstring(card_svg(card, "en")).iter())

    assert len({outlines(card) for card in DECK}) == 44
    assert len({emblem(suit, INK).path for suit in Suit}) == 4


@pytest.mark.parametrize("language", ["en", "de"])
def test_in_any_font_the_name_stays_between_the_corners(language):
    for card in DECK:
        root = ElementTree.fromstring(card_svg(card, language))
        widths = {tag.text: float(tag.get("textLength")) for tag in root.findall(".//{*}text")}
        number, title = widths[str(card.rank.value)], widths[name(card.rank, language)]
        assert title + number < WIDTH - 2 * 21
