"""Whole scripts: `games/` holds evenings, and `cases/` one awkward round each."""

import json
from math import inf
from pathlib import Path

from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play

CASES, GAMES = (Path(__file__).with_name(folder) for folder in ("cases", "games"))
SCRIPTS = sorted([*CASES.glob("*.txt"), *GAMES.glob("*.txt")])


def check_verdicts(script, fast):
    """They are in the .jsonl beside it. A field left out is free, and `by` is the latest time."""
    expected = list(map(json.loads, script.with_suffix(".jsonl").read_text().splitlines()))
    events = play(parse(script.read_text(), script.name), fast=fast)
    given = [event for event in events if event["event"] in ("verdict", "winner")]
    assert len(given) == len(expected), given
    for told, wanted in zip(given, expected, strict=True):
        assert told["t"] <= wanted.pop("by", inf), told
        assert told == told | wanted, f"{told} should have {wanted}"
