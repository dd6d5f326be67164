import pytest

from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from tests.scenarios.scripts import CASES, GAMES, SCRIPTS, check_verdicts

# The cards that a case must not name, each with one that could have been dealt in its place.
HIDDEN = {
    "early-presses-of-the-dealer-name-no-packet": {
        "feuer-schlange": "feuer-habicht",
        "luft-schlange": "luft-pulp",
        "erde-schlange": "wasser-fee",
    },
    "a-hovering-card-is-not-named": {"feuer-kobold": "luft-pulp"},
    "a-passing-card-is-no-part-of-the-last-swap": {"luft-gnom": "feuer-pulp"},
}

# The chips are slow to simulate, and what happens in the other games is in the cases too.
THROUGH_THE_CHIPS = [
    *sorted(CASES.glob("*.txt")),
    *(GAMES / f"{name}.txt" for name in ("example", "bad-hardware", "eight-seats")),
]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_gives_its_verdicts(script):
    check_verdicts(script, fast=True)


@pytest.mark.parametrize("script", THROUGH_THE_CHIPS, ids=lambda path: path.stem)
def test_a_script_gives_the_same_verdicts_through_the_chips(script):
    check_verdicts(script, fast=False)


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


@pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])
@pytest.mark.parametrize("case", HIDDEN)
def test_another_hidden_card_changes_no_picture_and_no_event_before_the_verdict(case, fast):
    text = other = (CASES / f"{case}.txt").read_text()
    for card, stand_in in HIDDEN[case].items():
        assert card in text and stand_in not in text
        other = other.replace(card, stand_in)
    assert before_the_verdict(text, fast) == before_the_verdict(other, fast)


def test_every_case_that_keeps_a_card_secret_has_a_stand_in_for_it():
    assert {path.stem for path in SCRIPTS if "not be named" in path.read_text()} <= HIDDEN.keys()
