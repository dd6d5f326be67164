"""`schnapp-table judge`: compares hands, and says who loses and why."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO, cast

import click

from schnapp_table.cli.options import game_option, suits_option
from schnapp_table.cli.streams import standard_input
from schnapp_table.errors import InputError
from schnapp_table.languages import LANGUAGES
from schnapp_table.present.explain import explain_showdown, hand_text
from schnapp_table.present.texts import say
from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Card, Hands, highest_first
from schnapp_table.rules.games import (
    GAME_OF_CARD,
    GAMES,
    OWN_RULES,
    game_of,
    parse_card,
    plain_word,
    spellings,
)
from schnapp_table.rules.people import MAX_SEATS

LONGEST_LINE = 4096
_WORD = re.compile(r'[^\s,;"\ufeff\x1a]+')  # lists and spreadsheets add commas and quotes
_SUITS = {word for card in GAME_OF_CARD for word in spellings(card.suit)}
# A card in several words, as the table itself writes it, is RANK of SUIT, or SUIT RANK.
_SPACED = re.compile(r"(?i)\w+ +of +\w+|(?<![\w-])(\w+) +")


@click.command("judge")
@click.argument("hands", nargs=-1, required=True, metavar="HAND...")
@click.option("--json", "as_json", is_flag=True, help="Print kinds and losers as a line of JSON.")
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    show_default=True,
    help="Of the explanation. Cards may be named in any.",
)
@game_option
@suits_option
def command(
    hands: tuple[str, ...],
    as_json: bool,
    language: str,
    suits: str,
    game: str,
    **house_rules: str | None,
) -> None:
    """Compare hands and explain the result.

    Give two to eight hands of three cards, each hand in quotes. The first is seat 1's.

    \b
      schnapp-table judge "fire-goblin fire-fox fire-mouse" \\
                          "luft-gnom luft-fuchs luft-made"

    With - in place of the hands, each line of standard input is one showdown, with | between
    its hands. Blank lines and # comments are skipped, and a line may have 4,096 characters.
    """
    given: dict[str, Any] = {rule: value for rule, value in house_rules.items() if value}
    for rule in given.keys() - GAMES[game].own_rules.keys():
        raise InputError(
            f"--{rule} is no house rule of {game.title()}; choose its game with --game"
        )
    card_game = game_of(replace(GAMES[game].usual, **given))
    showdowns = _read_lines(game) if hands == ("-",) else [_parse("|".join(hands).split("|"), game)]
    for number, showdown in enumerate(showdowns):
        if as_json:
            print(json.dumps(_as_json(card_game, showdown)), flush=True)
        else:
            words = _in_words(card_game, showdown, f"{language}-{suits}")
            click.echo(("\n" if number else "") + words)


command.params += [
    click.Option([f"--{rule}"], type=click.Choice(values, False), help="A house rule of its game.")
    for rule, values in OWN_RULES.items()
]


def _read_lines(game: str) -> Iterator[Hands]:
    """Line by line, so that another program can wait for each answer."""
    with standard_input() as stream:
        yield from _showdowns(stream, game)


def _showdowns(stream: BinaryIO, game: str) -> Iterator[Hands]:
    # Buffered afresh, so that the first bytes can tell the encoding and still be read.
    data = io.BufferedReader(cast(io.RawIOBase, getattr(stream, "raw", stream)))
    lines = io.TextIOWrapper(data, json.detect_encoding(data.peek()), errors="replace")
    for number, line in enumerate(iter(partial(lines.readline, LONGEST_LINE + 1), ""), 1):
        try:
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise InputError(f"is longer than the limit of {LONGEST_LINE:,} characters")
            if _WORD.search(showdown := line.partition("#")[0]):
                yield _parse(showdown.split("|"), game)
        except InputError as error:
            raise InputError(f"standard input, line {number}: {error}") from None


def _parse(texts: Sequence[str], game: str) -> Hands:
    hands = [_WORD.findall(_SPACED.sub(_hyphened, text)) for text in texts]
    if len(hands) > 2 and all(len(words) == 1 for words in hands):
        raise InputError("each card stands alone, but a hand has three; put each hand in quotes")
    if not 2 <= len(hands) <= MAX_SEATS:
        raise InputError(
            f"a showdown has 2 to {MAX_SEATS} hands, not {len(hands)}; "
            "give each as one argument, or put | between them"
        )
    holder: dict[Card, int] = {}
    parsed = {}
    for seat, words in enumerate(hands, 1):
        try:
            cards = [parse_card(word, game) for word in words]
        except InputError as error:
            raise InputError(f"hand {seat}: {error}") from None
        if len(cards) != 3:
            raise InputError(f"hand {seat}: a hand has 3 cards, not {len(cards)}")
        for card in cards:
            if card in holder:
                where = "it twice" if holder[card] == seat else f"hand {holder[card]} too"
                raise InputError(f"hand {seat}: {card} is in {where}")
            holder[card] = seat
        parsed[seat] = frozenset(cards)
    return parsed


def _hyphened(card: re.Match[str]) -> str:
    is_card = not card[1] or plain_word(card[1]) in _SUITS
    return re.sub(" +", "-", card[0]) if is_card else card[0]


def _as_json(card_game: CardGame, hands: Hands) -> dict[str, object]:
    told: dict[str, object] = {"kinds": [card_game.kind(hand) for hand in hands.values()]}
    if all(points := [card_game.points(hand) for hand in hands.values()]):
        told["points"] = points
    return told | {"losers": card_game.losers(hands)}


def _in_words(card_game: CardGame, hands: Hands, language: str) -> str:
    kinds = {seat: hand_text(card_game, hand, language) for seat, hand in hands.items()}
    width = max(map(len, kinds.values()))
    lines = [
        f"{say(language, 'menu.seat', seat)}  {kinds[seat]:{width}}  "
        + ", ".join(card.title(language) for card in highest_first(hand))
        for seat, hand in hands.items()
    ]
    headline, sentences = explain_showdown(card_game, hands, language)
    return "\n".join([*lines, "", f"{headline}.", *sentences])
