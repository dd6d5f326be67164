"""A table finds the readers that its config does not name."""

from dataclasses import replace
from random import Random

import pytest
from click.testing import CliRunner

from schnapp_table.checks import selftest
from schnapp_table.cli import main
from schnapp_table.companion.parts_report import health
from schnapp_table.config.load import parse_config
from schnapp_table.datatypes.commands import SelfTest, SetUp, StopMode
from schnapp_table.sim.actions import Fault
from tests.checks.workshop import Workshop, expect
from tests.first_start.newcomer import DEFAULTS, FULL_SH1106, STARTER, is_picture_right

OTHERS = frozenset(DEFAULTS.fitted[1:])


def troubled(table):
    table.sends(StopMode(), then=4)
    return {trouble.part for trouble in table.table.state.troubles}


def test_a_reader_is_no_fault_until_it_has_answered_and_can_be_forgotten(switch_on):
    table = switch_on(replace(DEFAULTS, readers=DEFAULTS.readers[:1]))
    assert not troubled(table) and table.table.state.unfitted == OTHERS
    table.table._wiring = replace(DEFAULTS, readers=DEFAULTS.readers[:2])
    table.world.apply(Fault("centre2", True))
    table.restart()
    table.mend("centre2")  # it is plugged into the running table
    assert table.table.state.unfitted == OTHERS - {"centre2"}
    table.fail("centre2")
    assert troubled(table) == {"centre2"}
    table.restart()
    assert troubled(table) == {"centre2"}
    table.sends(SetUp(), then=1.5)
    assert "No answer from centre 2" in table.text
    table.hold(1)
    assert not troubled(table)
    table.restart()
    assert not troubled(table)


def test_readers_that_never_answered_add_few_transfers(switch_on):
    def transfers(config):
        table = switch_on(config=config)
        table.wait(1)
        before = table.table.machine.bus.transfers
        table.wait(5)
        made = table.table.machine.bus.transfers - before
        table.table.close()
        return made

    assert transfers(DEFAULTS) - transfers(parse_config('readers = "one"', "")) < 5 * 20


@pytest.mark.parametrize("floating", ["high", "the pattern", "noise"])
def test_a_floating_miso_is_no_reader(switch_on, floating):
    table, random = switch_on(), Random(0)
    for _ in range(100):
        levels = {"high": 0xFF, "the pattern": 0x5A, "noise": random.randrange(256)}
        table.table.machine.bus.floating = levels[floating]
        table.wait(0.05)
    assert table.table.state.unfitted == OTHERS


@pytest.mark.parametrize("text", ['readers = ["centre1", "seat2"]', "[seat2]\nselect = 13"])
def test_a_reader_that_the_config_names_is_expected(switch_on, text):
    assert troubled(switch_on(config=parse_config(text, ""))) == {"seat2"}


def test_a_table_that_was_in_use_before_expects_every_reader(switch_on):
    assert troubled(switch_on(enrolled=True)) == OTHERS


def test_doctor_expects_the_readers_that_the_table_does(switch_on, tmp_path):
    shop = Workshop(tmp_path / "pi", DEFAULTS, wiring=STARTER)
    expect(shop.doctor())
    switch_on(replace(DEFAULTS, readers=DEFAULTS.readers[:2])).table.close()
    shop.state = tmp_path
    expect(shop.doctor(), "FAULT Reader, centre 2: It does not answer")


def test_the_self_test_misses_no_reader_that_never_answered(switch_on, monkeypatch):
    table, found = switch_on(), []
    monkeypatch.setattr(selftest, "guided_checks", lambda bench, broken: found.append(broken) or ())
    table.sends(StopMode())
    table.sends(SelfTest())
    assert found == [set()]


def test_a_backup_from_another_table_changes_nothing_about_the_parts(switch_on, tmp_path):
    def run(*words):
        assert CliRunner().invoke(main, [*words, "--state", str(tmp_path)]).exit_code == 0

    switch_on(enrolled=True, guided=False).table.close()
    run("backup", str(backup := tmp_path / "backup.zip"))
    table = switch_on(FULL_SH1106)
    table.sends(SetUp(), then=1.5)
    table.pass_the_panel()
    table.table.close()
    run("restore", str(backup))
    table = switch_on(FULL_SH1106)
    assert is_picture_right(table) and table.table.state.seats == (1, 2)


def test_a_table_without_any_reader_says_so_until_one_answers(switch_on):
    table = switch_on(replace(DEFAULTS, readers=()))
    assert troubled(table) == {"centre1"}
    table.table._wiring = replace(DEFAULTS, readers=DEFAULTS.readers[1:2])
    table.restart()
    assert not troubled(table)


def test_a_hub_is_missed_before_it_has_ever_answered_and_its_readers_are_found(switch_on):
    config = parse_config("seats = 6", "")
    table = switch_on(config=config)
    table.sends(StopMode(), then=4)
    parts = health(table.table.state, [(each.name, each.hub) for each in config.readers], "en")
    assert [part["name"] for part in parts if part["trouble"]] == ["Hub"]
    table.table.close()
    readers = tuple(reader for reader in config.readers if reader.name != "seat6")
    table = switch_on(replace(config, readers=readers), config=config)
    assert not troubled(table) and table.table.state.unfitted == {"seat6"}
