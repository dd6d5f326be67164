"""Whole scripts: `games/` holds evenings, and `cases/` one awkward round each."""

import json
from math import inf
from pathlib import Path

import pytest

from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play

HERE = Path(__file__).parent
SCRIPTS = sorted([*HERE.glob("cases/*.txt"), *HERE.glob("games/*.txt")])

# The cards that a case must not name, each with one that could have been dealt in its place.
HIDDEN = {
    "dealer-presses-twice-too-soon": {
        "feuer-schlange": "feuer-habicht",
        "luft-schlange": "luft-pulp",
        "erde-schlange": "wasser-fee",
    },
    "hovering-card": {"feuer-kobold": "luft-pulp"},
    "passing-card-in-the-last-swap": {"luft-gnom": "feuer-pulp"},
}

both_ways = pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])


@both_ways
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_gives_its_verdicts(script, fast):
    """A field that the .jsonl leaves out is free. `by` is the latest time of the verdict."""
    expected = list(map(json.loads, script.with_suffix(".jsonl").read_text().splitlines()))
    events = play(parse(script.read_text(), script.name), fast=fast)
    given = [event for event in events if event["event"] in ("verdict", "winner")]
    assert len(given) == len(expected)
    for told, wanted in zip(given, expected, strict=True):
        assert told["t"] <= wanted.pop("by", inf)
        assert told == told | wanted


def before_the_verdict(text, fast):
    """Every picture and event. The chips take longer over some UIDs, so their times are dropped."""
    seen = []
    play(
        parse(text, "case"),
        fast=fast,
        report=lambda event: seen.append(event if fast else {**event, "t": None}),
        on_picture=lambda picture: seen.append(picture.tobytes()),
    )
    kinds = [item["event"] if isinstance(item, dict) else "picture" for item in seen]
    end = kinds.index("verdict")
    assert {"picture", "turn"} <= set(kinds[:end])
    return seen[:end]


@both_ways
@pytest.mark.parametrize("case", HIDDEN)
def test_another_hidden_card_changes_no_picture_and_no_event_before_the_verdict(case, fast):
    text = other = (HERE / "cases" / f"{case}.txt").read_text()
    for card, stand_in in HIDDEN[case].items():
        assert card in text and stand_in not in text
        other = other.replace(card, stand_in)
    assert before_the_verdict(text, fast) == before_the_verdict(other, fast)


def test_every_case_that_keeps_a_card_secret_has_a_stand_in_for_it():
    assert {path.stem for path in SCRIPTS if "not be named" in path.read_text()} <= HIDDEN.keys()
