"""The games, and the cards of them all. Only the games' own modules name a suit or a rank."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import product

from schnapp_table.errors import InputError, nearest
from schnapp_table.languages import LANGUAGES
from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Card, Part, name
from schnapp_table.rules.games.schnapp import Schnapp
from schnapp_table.rules.games.schwimmen import Schwimmen
from schnapp_table.rules.house_rules import HouseRules

# Each under its usual house rules. The first is the default.
GAMES: Mapping[str, CardGame] = {game.usual.game: game(game.usual) for game in (Schnapp, Schwimmen)}
GAME_OF_CARD = {card: game for game in GAMES for card in GAMES[game].deck}
OWN_RULES = {rule: values for game in GAMES.values() for rule, values in game.own_rules.items()}
PATTERNS = tuple(pattern for game in GAMES.values() for pattern in game.patterns)
DIALECTS = (*LANGUAGES, *map("-".join, product(LANGUAGES, PATTERNS[1:])))  # the first goes unsaid
BY_GAME = ("ante", "first_lap_knock")  # the house rules whose usual value differs from game to game


@cache
def game_of(rules: HouseRules) -> CardGame:
    return type(GAMES[rules.game])(rules)


def switched(rules: HouseRules, game: str) -> HouseRules:
    """The same house's rules for another game."""
    usual = {rule: getattr(GAMES[game].usual, rule) for rule in BY_GAME}
    return rules if game == rules.game else replace(rules, game=game, **usual)


def plain_word(text: str) -> str:
    """With one spelling for letter case, umlauts and the spaces between words."""
    word = unicodedata.normalize("NFKC", text).strip().casefold()
    return word.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", " ": "-"}))


def spellings(part: Part) -> set[str]:
    return {plain_word(name(part, dialect)) for dialect in DIALECTS}


@cache
def cards_by_name() -> dict[str, Card]:
    return {
        spelling: card
        for card in GAME_OF_CARD
        for spelling in (
            *map("-".join, product(sorted(spellings(card.suit)), sorted(spellings(card.rank)))),
            *(plain_word(card.title(dialect)) for dialect in DIALECTS),
        )
    }


def parse_card(text: str, game: str | None = None) -> Card:
    """Reads SUIT-RANK, in any letter case and in any language. Without `game`, of any deck."""
    key, known = plain_word(text), cards_by_name()
    if card := known.get(key):
        if game not in (None, its := GAME_OF_CARD[card]):
            raise InputError(f"{text[:40]!r} is a card of {its.title()}; that takes --game {its}")
        return card
    near = nearest(key, (each for each in known if game in (None, GAME_OF_CARD[known[each]])))
    example = GAMES[game or HouseRules.game].deck[6]
    advice = f"did you mean {near}?" if near else f"write SUIT-RANK, such as {example}"
    raise InputError(f"{text[:40]!r} is not a card; {advice}")
