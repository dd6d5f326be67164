"""`schnapp-table judge`: compares hands, and says who loses and why."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import BinaryIO, cast

import click

from schnapp_table.cli.streams import standard_input
from schnapp_table.errors import InputError
from schnapp_table.languages import LANGUAGES
from schnapp_table.present.explain import explain_showdown
from schnapp_table.present.texts import say
from schnapp_table.rules.cards import Card, Suit, highest_first, name, parse_card
from schnapp_table.rules.hands import kind_of
from schnapp_table.rules.people import MAX_SEATS
from schnapp_table.rules.showdown import Hands, worst_hands

LONGEST_LINE = 4096
_WORD = re.compile(r'[^\s,;"\ufeff\x1a]+')  # lists and spreadsheets add commas and quotes
_SUITS = "|".join(name(suit, language) for suit in Suit for language in LANGUAGES)
_SPACED = re.compile(rf"(?i)\b({_SUITS}) +")  # "Fire Fox", as the table itself writes it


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
def command(hands: tuple[str, ...], as_json: bool, language: str) -> None:
    """Compare hands and explain the result.

    Give two to eight hands of three cards, each hand in quotes. The first is seat 1's.

    \b
      schnapp-table judge "fire-goblin fire-fox fire-mouse" \\
                          "luft-gnom luft-fuchs luft-made"

    With - in place of the hands, each line of standard input is one showdown, with | between
    its hands. Blank lines and # comments are skipped, and a line may have 4,096 characters.
    """
    showdowns = _read_lines() if hands == ("-",) else [_parse("|".join(hands).split("|"))]
    for number, showdown in enumerate(showdowns):
        if as_json:
            kinds = [str(kind_of(hand)) for hand in showdown.values()]
            print(json.dumps({"kinds": kinds, "losers": worst_hands(showdown)}), flush=True)
        else:
            click.echo(("\n" if number else "") + _in_words(showdown, language))


def _read_lines() -> Iterator[Hands]:
    """Line by line, so that another program can wait for each answer."""
    with standard_input() as stream:
        yield from _showdowns(stream)


def _showdowns(stream: BinaryIO) -> Iterator[Hands]:
    # Buffered afresh, so that the first bytes can tell the encoding and still be read.
    data = io.BufferedReader(cast(io.RawIOBase, getattr(stream, "raw", stream)))
    lines = io.TextIOWrapper(data, json.detect_encoding(data.peek()), errors="replace")
    for number, line in enumerate(iter(partial(lines.readline, LONGEST_LINE + 1), ""), 1):
        try:
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise InputError(f"is longer than the limit of {LONGEST_LINE:,} characters")
            if _WORD.search(showdown := line.partition("#")[0]):
                yield _parse(showdown.split("|"))
        except InputError as error:
            raise InputError(f"standard input, line {number}: {error}") from None


def _parse(texts: Sequence[str]) -> Hands:
    hands = [_WORD.findall(_SPACED.sub(r"\1-", text)) for text in texts]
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
            cards = [parse_card(word) for word in words]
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


def _in_words(hands: Hands, language: str) -> str:
    kinds = {seat: say(language, f"kind.{kind_of(hand)}") for seat, hand in hands.items()}
    width = max(map(len, kinds.values()))
    lines = [
        f"{say(language, 'menu.seat', seat)}  {kinds[seat]:{width}}  "
        + ", ".join(card.title(language) for card in highest_first(hand))
        for seat, hand in hands.items()
    ]
    headline, sentences = explain_showdown(hands, language)
    return "\n".join([*lines, "", f"{headline}.", *sentences])
