"""The page's words: its own from languages/, and the table's for all that the menu has too."""

from functools import cache
from typing import Any

from schnapp_table.datatypes.memory import DECK_FILES, MAX_BACKUP
from schnapp_table.datatypes.menus import Item, Line
from schnapp_table.datatypes.names import MAX_NAME
from schnapp_table.datatypes.state import MenuScreen
from schnapp_table.languages import LANGUAGES, of_game, texts
from schnapp_table.present.texts import line_text, say, title_text
from schnapp_table.rules.games import GAME_OF_CARD, GAMES
from schnapp_table.rules.log import MAX_STAKES

_ITEMS = (
    *(Item.BACK, Item.UNDO, Item.WHOSE_TURN, Item.WHO_PAYS, Item.DONE, Item.CORRECT_STAKES),
    *(Item.SETTINGS, Item.HOUSE_RULES, Item.DECK, Item.REPLACE_CARD, Item.STOP_ENROLLING),
    *(Item.PHONES, Item.PAIR_PHONE, Item.SELF_TEST, Item.SIT_OUT, Item.SET_UP),
)
_ASKED_FIRST = (
    *(Item.SCORE_NOW, Item.SCORE_AGAIN, Item.DEAL_AGAIN, Item.NEW_GAME),
    *(Item.NEW_EVENING, Item.ENROL, Item.FORGET_PHONES, Item.POWER_OFF),
)


def word(language: str, key: str, **fields: object) -> str:
    table, name = key.split(".")
    return str(texts(language, "phone")[table][name].format_map(fields))


def page_words(language: str) -> dict[str, Any]:
    own: dict[str, Any] = texts(language, "phone")
    answers = Line(Item.NO), Line(Item.YES)
    items = {str(item): line_text(Line(item), language) for item in (*_ITEMS, *_ASKED_FIRST)}
    return own | {
        "pair": own["pair"] | {"steps": [step.format_map(items) for step in own["pair"]["steps"]]},
        "item": items,
        "languages": {each: say(each, "word.language") for each in LANGUAGES},
        "question": {
            item: title_text(MenuScreen(Line(item), answers, 0), language) for item in _ASKED_FIRST
        },
        "cards": {str(card): card.title(language) for card in GAME_OF_CARD},
        "games": {game: _game_words(game, file, language) for file, game in DECK_FILES.items()},
        "max_backup": MAX_BACKUP,
        "max_name": MAX_NAME,
        "max_stakes": MAX_STAKES,
    }


def _game_words(game: str, deck_file: str, language: str) -> dict[str, Any]:
    rules, card_game = of_game(texts(language, "phone")["rules"], game), GAMES[game]
    kinds = rules.get("names") or {k: say(language, f"kind.{k}") for k in card_game.examples}
    return {
        "name": game,
        "title": game.title(),
        "deck": list(map(str, card_game.deck)),
        "deck_file": deck_file,
        "patterns": {each: say(language, f"word.{each}") for each in card_game.patterns},
        "examples": {kind: hand.split() for kind, hand in card_game.examples.items()},
        "kinds": {kind: capital(name) for kind, name in kinds.items()},
        "rules": rules,
    }


@cache
def refusal() -> str:
    """For a browser at an address that is not the table's, in every language."""
    return "\n\n".join(
        word(language, "refusal.text", **page_words(language)["item"]) for language in LANGUAGES
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
