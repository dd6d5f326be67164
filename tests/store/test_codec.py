import json
import shutil
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, StrEnum
from pathlib import Path

import pytest

from schnapp_table.datatypes.typed_json import MISFITS, plain, reader
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.store import codec


class Mood(StrEnum):
    GLAD = "glad"


class Side(Enum):
    LEFT = 1


@dataclass(frozen=True)
class Player:
    name: str
    stakes: int = 3


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (str, "feuer-made"),
        (Card, DECK[0]),
        (Card | None, None),
        (Cards | None, frozenset(DECK[:3])),
        (frozenset[int], frozenset({8, 1})),
        (tuple[Card, ...], DECK[5:1:-1]),
        (Mapping[int, Cards], {2: frozenset(DECK[:3])}),
        (dict[Card, bytes], {DECK[0]: b"\x04\xff"}),
        (Mapping[str, float], {"7": 0.5}),
        (Mapping[Mood, Side], {Mood.GLAD: Side.LEFT}),
        (str | int | bool, True),
        (Player | None, Player("feuer-made", 0)),
    ],
)
def test_a_value_comes_back_with_its_type(kind, value):
    back = reader(kind)(json.loads(json.dumps(plain(value))))
    assert (back, type(back)) == (value, type(value))


def test_a_field_that_was_added_later_takes_its_default():
    assert reader(Player)({"name": "Ada"}) == Player("Ada", 3)


@pytest.mark.parametrize(
    "data", [{}, [], {"name": 1}, {"name": "Ada", "stakes": True}, {"name": "Ada", "age": 9}]
)
def test_what_does_not_fit_the_type_is_refused(data):
    with pytest.raises(MISFITS):
        reader(Player)(data)


def test_a_type_that_would_not_come_back_is_refused_before_anything_is_stored():
    @dataclass(frozen=True)
    class Guest(Player):
        pass

    for kind in (list[int], Path, Player | Guest):
        with pytest.raises(TypeError, match="cannot be stored"):
            reader(kind)


def test_what_the_sample_holds_is_written_the_same_but_for_new_fields(tmp_path):
    def within(old, new):
        if isinstance(old, dict):
            return all(within(value, new[key]) for key, value in old.items())
        return old == new

    copy = shutil.copy(Path(__file__).parent / "samples/format-3.db", tmp_path)
    with closing(sqlite3.connect(copy)) as sample:
        entries = [text for (text,) in sample.execute("SELECT entry FROM log")]
        (kept,) = sample.execute("SELECT memory FROM kept").fetchone()
    assert len(entries) > 40
    for text in entries:
        again = codec.dump_entry(codec.load_entry(text))
        assert within(dict([json.loads(text)]), dict([json.loads(again)]))
    assert within(json.loads(kept), json.loads(codec.dump_kept(codec.load_kept(kept))))
