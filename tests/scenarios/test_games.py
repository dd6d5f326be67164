import json
from pathlib import Path

import pytest

from tests.scenarios.evening import Evening
from tests.scenarios.results import results

GAMES = sorted((Path(__file__).parent / "games").glob("*.txt"))


@pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])
@pytest.mark.parametrize("script", GAMES, ids=lambda path: path.stem)
def test_a_recorded_game_gives_its_verdicts(script, fast):
    expected = map(json.loads, script.with_suffix(".jsonl").read_text().splitlines())
    assert results(script.read_text(), fast) == list(expected)


@pytest.mark.parametrize("seed", range(7))
def test_restless_players_get_their_verdicts(seed):
    evening = Evening(seed)
    assert results(evening.table.script()) == evening.events
