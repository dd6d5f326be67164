"""What the table says. The words themselves are under [table] in languages/.

`names` are the players' own, by seat. They are only ever filled in, and never read as a pattern.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Hint
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.datatypes.names import MAX_NAME, may_be_in_a_name, says_something, tidied
from schnapp_table.datatypes.state import Guidance, MenuScreen
from schnapp_table.datatypes.troubles import Trouble
from schnapp_table.languages import texts
from schnapp_table.rules.cards import Card, Cards, highest_first, name

Names = Mapping[int, str]

NAMELESS: Names = MappingProxyType({})


@cache
def phrases(language: str) -> dict[str, str | list[str]]:
    tables = texts(language, "table")
    return {f"{table}.{key}": words for table in tables for key, words in tables[table].items()}


def usable_names(names: Names) -> dict[int, str]:
    """Each on one line, and no two alike. A name that says nothing leaves the seat its number."""
    usable = {}
    for seat, given in names.items():
        plain = "".join(filter(may_be_in_a_name, tidied(given)[:MAX_NAME])).strip()
        if says_something(plain):
            usable[seat] = plain
    folded = [each.casefold() for each in usable.values()]
    return {
        seat: each if folded.count(each.casefold()) == 1 else f"{each} {seat}"
        for seat, each in usable.items()
    }


def say(language: str, key: str, *seats: int, names: Names = NAMELESS, **fields: object) -> str:
    """The text for `key`, about these seats."""
    if seats:
        named = seat_names(language, *seats, names=names)
        first = named if seats[0] in names else named[0].upper() + named[1:]
        fields |= {"seat": named, "seats": named, "Seat": first, "Seats": first}
    return _phrase(language, key, seats).format_map(fields)


def _phrase(language: str, key: str, seats: Sequence[int]) -> str:
    words = phrases(language)[key.lower()]
    return words if isinstance(words, str) else words[len(seats) > 1]


def listed(language: str, things: Sequence[str]) -> str:
    *others, last = things
    return say(language, "word.and", first=", ".join(others), last=last) if others else last


def seat_names(language: str, *seats: int, names: Names = NAMELESS) -> str:
    """As in "seat 2", "seats 1, 2 and 4" or "Anna and seat 4"."""
    if any(seat in names for seat in seats):
        return listed(language, [names.get(seat) or seat_names(language, seat) for seat in seats])
    number = listed(language, [str(seat) for seat in seats])
    return _phrase(language, "word.seat", seats).format(number=number)


def seat_label(language: str, seat: int, names: Names = NAMELESS) -> str:
    """Standing alone: the player's name, or as in "Seat 2"."""
    return say(language, "menu.seat", seat, names=names)


def move_text(move: e.Event, language: str, names: Names = NAMELESS) -> str:
    def titles(cards: Cards) -> str:
        return listed(language, [card.title(language) for card in highest_first(cards)] or ["?"])

    match move:
        case e.Swapped(seat, gave, took):
            key = "voice.swap_three" if len(gave) == 3 else "voice.swap"
            return say(language, key, seat, names=names, gave=titles(gave), took=titles(took))
        case e.Pushed(seat):
            return say(language, "screen.pushed", seat, names=names)
        case e.Knocked(seat):
            return say(language, "voice.knock", seat, names=names)
        case e.PileNamed(cards):
            return say(language, "voice.pile", cards=titles(cards))
        case e.PileReplaced(cards):
            return say(language, "voice.new_pile", cards=titles(cards))
    return ""


def hint_text(hint: Hint | Trouble, language: str, names: Names = NAMELESS) -> str:
    part = hint.part and reader_name(hint.part, language)
    if isinstance(hint, Trouble):
        return say(language, f"trouble.{hint.problem}", *seat_of(hint), names=names, part=part)
    fields = {"card": hint.card and hint.card.title(language), "slot": hint.slot, "part": part}
    game = hint.game and hint.game.title()
    return say(language, f"hint.{hint.ask}", *seat_of(hint), names=names, game=game, **fields)


def answer_keys(question: Guidance, language: str) -> list[str]:
    """What a press and a hold mean, a line each."""
    answers = {"press": question.press, "hold": "" if question.seat else question.hold}
    return [say(language, f"screen.{key}", answer=text) for key, text in answers.items() if text]


def seat_of(about: Hint | Trouble | Line) -> tuple[int, ...]:
    return () if about.seat is None else (about.seat,)


def reader_name(reader: str, language: str) -> str:
    if reader in CENTRE:
        return say(language, "word.slot_reader", slot=reader.removeprefix("centre"))
    if reader.startswith("seat"):
        return say(language, "word.seat_reader", pad=reader.removeprefix("seat"))
    return reader


def line_text(line: Line, language: str, names: Names = NAMELESS) -> str:
    if isinstance(line.value, Undone):
        return say(language, f"undo.{line.value.name}", *seat_of(line), names=names)
    if isinstance(card := line.value, Card):
        return name(card.suit if line.item is Item.SUIT else card.rank, language)
    value = _value_text(line, language)
    return say(language, f"menu.{line.item}", *seat_of(line), names=names, value=value)


def _value_text(line: Line, language: str) -> str:
    match line.item, line.value:
        case Item.LANGUAGE, str(chosen):
            return say(chosen, "word.language")
        case Item.GAME, str(game):
            return game.title()
        case _, str(word):
            return say(language, f"word.{word}")
        case Item.HOLD, float(seconds) | int(seconds) if seconds:
            whole, _, fraction = str(round(float(seconds), 2)).partition(".")
            return say(language, "word.seconds", whole=whole, fraction=fraction)
        case Item.SOUND | Item.HOLD | Item.GUIDED_ROUND, on:
            return say(language, "word.on" if on else "word.off")
        case Item.PAYS, True:
            return say(language, "fate.pays")
        case _, bool(yes):
            return say(language, "word.yes" if yes else "word.no")
    return str(line.value)


def title_text(menu: MenuScreen, language: str, names: Names = NAMELESS) -> str:
    asks = any(line.item is Item.YES for line in menu.lines)
    key = f"{'question' if asks else 'title'}.{menu.title.item}"
    if key in phrases(language):
        return say(language, key, *seat_of(menu.title), names=names)
    return line_text(menu.title, language, names) + ("?" if asks else "")
