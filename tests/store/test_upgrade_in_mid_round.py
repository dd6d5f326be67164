"""The plug is pulled on the release that wrote format 1, and this one finishes the round.

Each folder of the sample holds that release's state, and the script that it played up to the cut.
"""

import json
from dataclasses import replace
from zipfile import ZipFile

import pytest

from schnapp_table.sim.actions import Lift, Power, Put
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from schnapp_table.store import database
from tests.store.make_sample import EXAMPLE, SAMPLES
from tests.store.test_formats import history
from tests.store.test_store import restart, sql

VERDICT = json.loads(EXAMPLE.with_suffix(".jsonl").read_text())


@pytest.fixture
def go_on(tmp_path):
    """Switches on with the cards where they lay, and plays the example from that moment on."""
    with ZipFile(SAMPLES / "format-1-cuts.zip") as archive:
        archive.extractall(tmp_path)

    def run(cut, example_from, further=""):
        state, before = tmp_path / cut / "state", (tmp_path / cut / "script.txt").read_text()
        assert sql(state, "PRAGMA user_version") == [(1,)]
        played, example = parse(before, cut), parse(EXAMPLE.read_text() + further, "example")
        assert played.lines[-1][1] == Power(on=False)
        lying = [(0, action) for _, action in played.lines if isinstance(action, Put | Lift)]
        rest = [(t - example_from + 4, action) for t, action in example.lines if t > example_from]
        events = play(replace(example, lines=(*lying, *rest)), fast=True, state=state)
        assert restart(state)[1] is None and not list(state.glob("*damaged*"))
        assert sql(state, "PRAGMA user_version") == [(database.FORMAT,)]
        (game,) = json.loads(history(state, "--json"))["games"]
        assert [told["losers"] for told in game["rounds"]] == [VERDICT["losers"]]
        return [{key: value for key, value in e.items() if key != "t"} for e in events]

    return run


def shown_at(time):
    """The example leaves the hands lying where they were dealt, so they are lifted first."""
    held = [(card, seat) for seat, hand in VERDICT["hands"].items() for card in hand]
    lifts = [f"{time} lift {card}\n" for card, _ in held]
    return "".join([*lifts, *(f"{time + 2} put {card} seat{seat}\n" for card, seat in held)])


def only(kind, events):
    return [event for event in events if event["event"] == kind]


@pytest.mark.parametrize(
    ("cut", "at"), [("deal", 10.45), ("play", 22), ("last-lap", 27), ("read-again", 22)]
)
def test_the_round_goes_on_and_everyone_shows(go_on, cut, at):
    events = go_on(cut, at, shown_at(32))
    assert only("show", events)
    assert only("verdict", events) == [VERDICT]


def test_a_verdict_is_not_told_again_and_can_be_scored_again(go_on):
    events = go_on("verdict", 30, "35 score-again\n" + shown_at(36))
    assert events.index(only("show", events)[0]) < events.index(VERDICT)
    assert only("verdict", events) == [VERDICT]
