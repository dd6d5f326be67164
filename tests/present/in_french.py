"""Run by test_languages.py, on a copy of the package that has one more file: fr.toml."""

from pathlib import Path

from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.companion.words import page_words
from schnapp_table.config.load import load_config
from schnapp_table.datatypes.menus import Item, Line
from schnapp_table.datatypes.options import CHOICES
from schnapp_table.present.texts import line_text
from schnapp_table.printing.guide import pages
from schnapp_table.printing.pdf import PAPERS
from schnapp_table.printing.svg import card_svg
from schnapp_table.rules.games import parse_card

config = load_config(Path("config.toml"))
assert (config.language, config.speaker.pipers) == ("fr", {"fr": "/fr.onnx"})

assert "fr" in CHOICES["language"]
assert line_text(Line(Item.LANGUAGE, value="fr"), "de") == "Sprache: Français"
assert page_words("de")["languages"]["fr"] == "Français"
assert page_words("fr")["cards"]["feuer-fuchs"] == "Fire Renard"

assert "Renard" in card_svg(parse_card("fire-renard"), "fr")
assert "Règles" in str(pages(PAPERS["a4"], "fr", False, "schnapp"))
assert "|fr" in CliRunner().invoke(main, "deck print --help").output

hands = "fire-renard fire-fairy fire-mouse", "air-gnome air-fox water-maggot"
assert "Air Renard" in CliRunner().invoke(main, ["judge", "--language", "fr", *hands]).output
