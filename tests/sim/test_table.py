"""The frame of the simulator: power cuts, faults, a slow disk, and a second run."""

from itertools import pairwise
from pathlib import Path

import pytest

from schnapp_table.datatypes.state import EnrolScreen, PlainScreen, PublicGame
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.present.oled.pictures import draw
from schnapp_table.sim.actions import Power
from schnapp_table.sim.i2c import dark
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import SimTable, play, stage
from tests.present.samples import lobby
from tests.store.disks import full_disk

EXAMPLE = Path(__file__).parents[1].joinpath("scenarios/games/example.txt").read_text()
EXAMPLE_LINES = [row for row in EXAMPLE.splitlines() if row[:1].isdigit()]
both_ways = pytest.mark.parametrize("fast", [True, False], ids=["fast", "chips"])


def time_of(row):
    return float(row.split()[0])


def example(*more, header=""):
    return parse("\n".join([header, *sorted([*EXAMPLE_LINES, *more], key=time_of)]), "example")


def verdicts(events):
    return [(e["losers"], e["stakes"], e["pot"]) for e in events if e["event"] == "verdict"]


def showing(start):
    """The example's last hands, laid anew on their pads."""
    hands = {
        "seat1": "feuer-kobold feuer-fuchs feuer-maus",
        "seat2": "luft-gnom luft-fuchs luft-made",
        "seat3": "feuer-schlange luft-schlange erde-schlange",
    }
    cards = [(card, pad) for pad, hand in hands.items() for card in hand.split()]
    lifts = [f"{start} lift {card}" for card, _ in cards]
    return lifts + [f"{start + 1} put {card} {pad}" for card, pad in cards]


BOTH_PAY = [([1, 2], {"1": 1, "2": 1, "3": 2}, 5)]


@pytest.fixture
def table_for(tmp_path):
    tables = []

    def build(script, **options):
        script = parse(script.replace("; ", "\n"), "x") if isinstance(script, str) else script
        tables.append(SimTable(script.config, stage(script), tmp_path, **options))
        return tables[-1]

    yield build
    for table in tables:
        table.close()


@both_ways
def test_without_power_all_is_dark_and_then_the_lobby_is_as_it_was(table_for, fast):
    table = table_for("1 down 2; 1.1 up 2; 2 power off; 3 power on", fast=fast)
    table.run_until(1.9)
    lobby = table.picture()
    assert (table.leds, lobby) == ({2}, draw(table.state, 0))
    table.run_until(2.5)
    assert (table.leds, table.picture(), table.state.screen) == (set(), dark(), PlainScreen.ASLEEP)
    table.run_until(3.5)
    assert (table.leds, table.picture()) == ({2}, lobby)


def test_the_plug_can_be_pulled_between_two_steps(table_for):
    table = table_for("1 down 2; 1.1 up 2", fast=True)
    table.run_until(2)
    table.world.apply(Power(on=False))
    assert table.leds == set()
    table.world.apply(Power(on=True))
    table.run_until(3)
    assert table.leds == {2}


def test_cuts_all_through_a_boot_leave_nothing_behind(table_for):
    cuts = (f"{n + n * 0.004} power off; {n + 1} power on" for n in range(20))
    table = table_for("seats 5; " + "; ".join(cuts) + "; 21 down 5; 21.1 up 5")
    table.run_until(22)
    assert table.leds == {5}
    table.close()
    assert table.world.watchers == []


def test_a_cut_drops_what_waits_for_the_disk_and_was_never_shown(table_for):
    script = "1 down 1; 1 down 2; 1.1 up 1; 1.3 up 2; 1.45 power off; 2 power on"
    table = table_for(script, fast=True, sync=0.4)
    while table.world.powered:
        assert table.state.screen in (PlainScreen.ASLEEP, PublicGame())
        table.step()
    table.run_until(4)
    assert 2 not in table.state.screen.still_in


@pytest.mark.parametrize("milliseconds", range(110, 170, 6))
def test_a_verdict_is_told_once_wherever_the_cut_falls(milliseconds):
    cut = f"28.{milliseconds} power off", "29 power on"
    script = example(*cut, "32 down 1", "32.1 up 1", *showing(34))
    assert verdicts(play(script, fast=True)) == BOTH_PAY


@both_ways
@pytest.mark.parametrize("seat", [1, 5])
def test_a_button_that_went_down_in_the_dark_is_no_press(table_for, fast, seat):
    script = f"seats 5; 1 power off; 1.9 down {seat}; 2 power on; 2.3 up {seat}"
    table = table_for(f"{script}; 4 down {seat}; 4.1 up {seat}", fast=fast)
    table.run_until(3.9)
    assert table.state.screen.still_in == ()
    table.run_until(4.5)
    assert table.state.screen.still_in == (seat,)


def test_a_button_that_is_stuck_at_boot_is_named(table_for):
    table = table_for("1 power off; 1.5 down 3; 2 power on", fast=True)
    table.run_until(13)
    assert table.state.screen == PublicGame()
    assert table.state.warning == Trouble(Problem.BUTTON_STUCK, seat=3)


@both_ways
def test_a_script_finds_the_table_awake_from_its_first_instant(fast):
    pictures = []
    script = parse("seats 5\n0 down 1\n0 down 5\n0.1 up 1\n0.1 up 5", "x")
    play(script, fast=fast, on_picture=pictures.append)
    assert pictures[-1] == draw(lobby((1, 2, 3, 4, 5), (1, 5)), 0)


@both_ways
def test_a_failed_hub_has_no_buttons_and_no_leds(table_for, fast):
    table = table_for(
        "seats 7; 1 down 5; 1.1 up 5; 1.9 down 7; 2 fail hub1; 2.1 up 7; 3 down 6; 3.1 up 6; "
        "3.5 down 1; 3.6 up 1; 7 mend hub1; 10 down 6; 10.1 up 6",
        fast=fast,
    )
    table.run_until(6.9)
    assert (table.leds, table.state.screen.still_in) == ({1}, (1, 5))
    table.run_until(11)
    assert table.leds == {1, 5, 6}


def test_the_pictures_are_new_ones_and_tell_of_an_unplugged_oled(table_for):
    pictures = []
    table = table_for("1 fail display; 2 mend display", fast=True, on_picture=pictures.append)
    table.run_until(3)
    assert pictures == [draw(table.state, 0), dark(), draw(table.state, 0)]


def test_an_empty_store_can_be_left_to_enrolment(table_for):
    table = table_for("", fast=True, enrolled=False)
    table.run_until(1)
    assert isinstance(table.state.screen, EnrolScreen)


def test_a_slow_disk_stops_no_polling_and_makes_no_hold_of_a_press(table_for):
    # Seat 2's knock ends while the swap before it is being synced, and is 0.05 s short of a hold.
    rows = [row for row in EXAMPLE_LINES if not row.startswith("23.")]
    rows += ["20.5 down 2", "20.95 up 2"]
    events, polls = [], []
    table = table_for("\n".join(sorted(rows, key=time_of)), sync=0.4, report=events.append)
    transfer = table.machine.bus.xfer
    table.machine.bus.xfer = lambda data: polls.append(table.world.clock.now()) or transfer(data)
    table.run_until(30)
    assert verdicts(events) == BOTH_PAY
    assert [event["seat"] for event in events if event["event"] == "knock"] == [2]
    assert max(b - a for a, b in pairwise(polls) if 19 < a < 28) < 0.2  # half of a sync


def test_a_second_run_resumes_the_game_with_the_stored_deck_whatever_its_seed(tmp_path):
    first = [row for row in EXAMPLE_LINES if time_of(row) < 24]
    assert not verdicts(play(parse("\n".join(first), "x"), fast=True, state=tmp_path))
    centre = "0 put wasser-made centre1\n0 put erde-fee centre2\n0 put wasser-wiesel centre3"
    last_lap = "2 down 3", "3 up 3", "5 down 1", "5.1 up 1"
    second = parse("\n".join(["seed 9", centre, *last_lap, *showing(7)]), "x")
    assert verdicts(play(second, fast=True, state=tmp_path)) == BOTH_PAY


def test_the_header_sets_the_house_rules():
    events = play(example(header="stakes 5\nante 0"), fast=True)
    assert verdicts(events) == [([1, 2], {"1": 4, "2": 4, "3": 5}, 2)]


def test_a_new_folder_that_takes_no_writes_is_named_and_the_script_plays_from_memory(tmp_path):
    script = example("0.1 power off", "0.2 power on")
    with full_disk():
        events = play(script, fast=True, state=tmp_path)
    assert (events[0]["event"], verdicts(events)) == ("hint", BOTH_PAY)
