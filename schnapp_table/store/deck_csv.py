"""Reads the deck from CSV, as spreadsheets and phone apps write it. `as_csv` writes it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from schnapp_table.datatypes.memory import Deck
from schnapp_table.errors import InputError
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import (
    GAME_OF_CARD,
    GAMES,
    cards_by_name,
    parse_card,
    plain_word,
    spellings,
)
from schnapp_table.rules.house_rules import HouseRules
from schnapp_table.store import uids
from schnapp_table.textfile import read_text

SIZE_LIMIT = 100_000  # bytes

Rows = dict[int, dict[int, str]]  # by line, then by column; without the empty cells

_SUITS = {word for card in GAME_OF_CARD for word in spellings(card.suit)}
_RANKS = {word for card in GAME_OF_CARD for word in spellings(card.rank)}
_CARDS = {name.replace("-", ""): card for name, card in cards_by_name().items()}
_CARD_LINE = re.compile(rf"(?im)^(?=.*(?:{'|'.join(_SUITS)}))(?=.*(?:{'|'.join(_RANKS)})).{{,500}}")
_SEPARATORS = "\t;|,"  # the comma last, since it also stands in numbers and notes
_UID_LABEL = re.compile(r"(?i)^[a-z ]*(id|number|nummer)( ?\(\w+\))?[:= ]+(?=[][\da-fx:., -]{8,}$)")
_UID_TITLE = re.compile(r"\buid\b|serial|serien", re.IGNORECASE)


class _Listed(NamedTuple):
    line: int
    card: Card
    cell: str  # its UID, as written


def read(
    path: Path, tell: uids.Tell = lambda conversion: None, game: str = HouseRules.game
) -> Deck:
    """That game's deck, or an InputError. UIDs that another tool has changed are changed back."""
    listed = _listed(path, game)
    try:
        found = uids.recover([cell for _, _, cell in listed], tell)
    except uids.Unusable as error:
        line, card, cell = listed[error.index]
        cause = f"the UID of {card} is {cell[:40]!r}: {error}"
        raise InputError(f"{path}, line {line}: {cause}") from None
    return _whole_deck(path, listed, found, {game})


def read_as_written(path: Path) -> Deck:
    """For the table's own backup, which must come back the same whatever its UIDs look like."""
    listed = [entry for entry in _listed(path, None) if _is_uid(entry.cell)]
    games = {GAME_OF_CARD[card] for _, card, _ in listed}
    return _whole_deck(path, listed, [uids.from_hex(cell) for _, _, cell in listed], games)


def _listed(path: Path, game: str | None) -> list[_Listed]:
    rows = _rows(unicodedata.normalize("NFKC", read_text(path, SIZE_LIMIT)))
    if not any(len(row) > 1 and _card(row) for row in rows.values()):
        example = f"{GAMES[game or HouseRules.game].deck[0]},04:A1:B2:C3:D4:E5:80"
        raise InputError(f"{path}: no line has a card and a UID beside it, such as {example}")
    uid_column = _uid_column(rows, path)
    listed = []
    for line, row in rows.items():
        cell = row.pop(uid_column, "")
        if _card(row) is None and not _is_uid(cell):
            continue  # a title, a heading or a note
        try:
            card = parse_card(_card_name(row), game)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
        if not cell:
            raise InputError(f"{path}, line {line}: {card} has no UID")
        listed.append(_Listed(line, card, cell))
    return listed


def _whole_deck(path: Path, listed: list[_Listed], found: list[bytes], games: set[str]) -> Deck:
    deck: dict[Card, bytes] = {}
    lines: dict[Card, int] = {}
    for (line, card, _), uid in zip(listed, found, strict=True):
        for other, known in deck.items():
            if (other == card) != (known == uid):
                clash = "another UID" if other == card else f"the same UID as {other}"
                raise InputError(f"{path}, line {line}: {card} has {clash} in line {lines[other]}")
        deck[card], lines[card] = uid, line
    whole = [card for card, game in GAME_OF_CARD.items() if game in games]
    if missing := [str(card) for card in whole if card not in deck]:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        lacks = ", ".join(missing[:5]) + more
        raise InputError(f"{path}: a deck has {len(whole)} cards; it lacks {lacks}")
    return deck


def _rows(content: str) -> Rows:
    # Titles and notes have no columns, so the sample is a line with a card, from the middle.
    samples = _CARD_LINE.findall(content) or [""]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        separator = sniffer.sniff(samples[len(samples) // 2], _SEPARATORS).delimiter
    except csv.Error:
        return {}
    reader = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True)
    rows: Rows = {}
    for row in filter(None, reader):
        rows[reader.line_num] = {n: plain for n, cell in enumerate(row) if (plain := _plain(cell))}
    return rows


def _plain(cell: str) -> str:
    """Without what is invisible, the ' or ="..." that keeps a cell from changing, and a label."""
    visible = "".join(c for c in cell if unicodedata.category(c) != "Cf")
    return _UID_LABEL.sub("", visible.strip().removeprefix("=").strip("'\" "))


def _is_uid(cell: str) -> bool:
    return len(uids.from_hex(cell)) in uids.LENGTHS


def _card(row: dict[int, str]) -> Card | None:
    """In one cell, however the two words are joined, or with suit and rank in a cell each."""
    words = [re.sub(r"[\W_]", "", plain_word(cell)) for cell in row.values()]
    parts = [word for word in words if word in _SUITS or word in _RANKS][:4]
    # Another number may be the line's, or the card's points. The rank stands next to the suit.
    suit_at = next((at for at, word in enumerate(parts) if word in _SUITS), 0)
    parts = sorted(parts[suit_at:] + parts[:suit_at][::-1], key=str.isdigit)
    joined = (first + second for first, second in permutations(parts, 2))
    return next((_CARDS[word] for word in (*words, *joined) if word in _CARDS), None)


def _card_name(row: dict[int, str]) -> str:
    if card := _card(row):
        return str(card)
    if words := [cell for cell in row.values() if cell[0].isalpha()]:
        return "-".join(words[:2] if plain_word(words[0]) in _SUITS else words[:1])
    raise InputError("this UID has no card beside it")


def _uid_column(rows: Rows, path: Path) -> int:
    """The column whose heading says so, or else the one that holds the most UIDs."""
    first = next(line for line, row in rows.items() if _card(row))
    listed = [row for line, row in rows.items() if line >= first]

    def tally(fits: Callable[[str], object]) -> Counter[int]:
        return Counter(n for row in listed for n, cell in row.items() if fits(cell))

    filled = tally(lambda cell: re.search("[0-9]", cell))
    found = tally(_is_uid) or tally(lambda cell: len(cell) > 6 and re.search("[0-9]", cell))
    for line in sorted(rows.keys() & range(first), reverse=True):
        titled = [n for n, cell in rows[line].items() if _UID_TITLE.search(cell) and filled[n]]
        if len(titled) == 1 and len(rows[line]) > 1:
            return titled[0]
    likely = [n for n, count in found.items() if count * 2 > max(found.values())]
    if len(likely) != 1:
        cause = "several columns could hold" if likely else "no column holds"
        raise InputError(f"{path}, line {first}: {cause} the UIDs; head the right one `uid`")
    return likely[0]
