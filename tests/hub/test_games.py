"""The referee cannot tell a hub's seat, or a hub's centre, from a local one."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

from schnapp_table.config.load import load_config
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Lift, Put
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from tests.hub.rig import ALL_ON_A_HUB, CARD, EIGHT, running, two_hubs, uids

ROOT = Path(__file__).parents[2]


def game(name):
    path = ROOT / "tests" / "scenarios" / "games" / f"{name}.txt"
    return path.read_text(), list(
        map(json.loads, path.with_suffix(".jsonl").read_text().splitlines())
    )


def results(text, config=None):
    script = parse(text, "game")
    events = play(replace(script, config=config or script.config))
    return [
        {key: value for key, value in event.items() if key != "t"}
        for event in events
        if event["event"] in ("verdict", "winner")
    ]


def with_lines(text, *lines):
    """Merges further lines into a script, by their times."""
    old = [line for line in text.splitlines() if line and not line.startswith("#")]
    header = [line for line in old if line[0].isalpha()]
    timed = sorted([*old[len(header) :], *lines], key=lambda line: float(line.split()[0]))
    return "\n".join([*header, *timed])


def test_the_eight_seat_config_is_the_standard_build():
    assert load_config(ROOT / "hardware" / "eight-seats.toml") == EIGHT


def test_bad_hardware_with_everything_on_a_hub():
    text, expected = game("bad-hardware")
    assert results(text, ALL_ON_A_HUB) == expected


def test_eight_seats_on_two_hubs_that_are_unplugged_in_the_deal_and_in_play():
    text, expected = game("eight-seats")
    text = with_lines(text, "14.8 fail hub1", "14.9 mend hub1", "62 fail hub1", "62.5 mend hub1")
    assert results(text, two_hubs()) == expected


def test_no_card_that_rests_half_a_second_in_the_deal_is_missed_beside_full_pads():
    rig, random = running(), Random(0)
    for number, card in enumerate(DECK[1:10]):
        rig.world.apply(Put(card, (f"seat{5 + number // 3}",)))
    for _ in range(30):
        rig.later(laid := random.uniform(0.1, 0.3), Put(CARD, ("seat8",)))
        rig.later(laid + 0.5, Lift(CARD))
        heard = [uids(s) for s in rig.run(1.6, Focus.PADS) if s.reader == "seat8"]
        assert [rig.world.deck[CARD]] in heard
        assert heard[-1] == []
