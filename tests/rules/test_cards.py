import re
from pathlib import Path

import pytest

import schnapp_table
from schnapp_table.errors import InputError
from schnapp_table.rules.cards import highest_first, name
from schnapp_table.rules.games import DIALECTS, GAME_OF_CARD, GAMES, parse_card
from schnapp_table.rules.games.schnapp import DECK, Rank, Suit
from tests.rules.games import hand


def test_a_card_has_a_name_in_each_language():
    card = parse_card("erde-schlange")
    assert (card.title("de"), card.title("en")) == ("Erd-Schlange", "Earth Snake")
    assert (str(card), repr(card)) == ("erde-schlange", "erde-schlange")
    assert (name(Suit.LUFT, "de"), name(Rank.FUCHS, "en")) == ("Luft", "Fox")


def test_every_card_is_read_back_from_its_names():
    assert all(parse_card(str(card)) == parse_card(card.title("de")) == card for card in DECK)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("feuer-fuhcs", "'feuer-fuhcs' is not a card; did you mean feuer-fuchs?"),
        ("x" * 50, f"'{'x' * 40}' is not a card; write SUIT-RANK, such as feuer-kobold"),
    ],
)
def test_what_is_no_card_gets_advice(text, message):
    with pytest.raises(InputError) as error:
        parse_card(text)
    assert str(error.value) == message


def test_cards_are_listed_by_rank_and_then_by_suit():
    cards = highest_first(hand("luft-fee feuer-made feuer-fee"))
    assert list(map(str, cards)) == ["feuer-fee", "luft-fee", "feuer-made"]


def test_no_two_decks_share_a_card_or_a_name():
    assert len(GAME_OF_CARD) == sum(len(game.deck) for game in GAMES.values())
    for card in GAME_OF_CARD:
        assert all(parse_card(card.title(dialect)) == card for dialect in DIALECTS)


def test_only_a_games_own_module_spells_a_card_out():
    """The import contracts keep the suits and ranks in. This looks for their names as text."""
    package = Path(schnapp_table.__file__).parent
    words = {part.key for card in GAME_OF_CARD for part in card if not part.key.isdigit()}
    # Feuer is also a hand, a reason and a house rule of Schwimmen.
    quoted = (f"[\"']{word}[\"']" for word in words - {"feuer"})
    spelt = re.compile("|".join([*quoted, *map(str, GAME_OF_CARD)]))
    files = [file for file in package.rglob("*") if file.suffix in (".py", ".js", ".html", ".css")]
    naming = {
        str(file.relative_to(package)) for file in files if spelt.search(file.read_text("utf-8"))
    }
    # The help of these two commands has an example.
    assert naming - {"cli/judge.py", "cli/simulate.py"} == {
        "rules/games/schnapp.py",
        "rules/games/schwimmen.py",
    }
