"""`doctor --write-config`: names the readers that answer, and loses no other setting."""

from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from schnapp_table.cli import doctor, main
from schnapp_table.config.load import load_config
from schnapp_table.config.model import standard_build
from schnapp_table.sim.actions import Fault
from tests.checks.workshop import Workshop

HARDWARE = Path(__file__).parents[2] / "hardware"
ALL = standard_build(4).places


@pytest.fixture
def build(tmp_path, monkeypatch):
    def table_with(*fitted, seats=4):
        shop = Workshop(tmp_path / "pi", standard_build(seats))
        for place in set(shop.config.places) - set(fitted):
            shop.world.apply(Fault(place, failed=True))
        monkeypatch.setattr(doctor, "Host", lambda: shop.pi)
        monkeypatch.setattr(doctor, "Pi", lambda: shop.machine)
        return shop

    return table_with


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config.toml"


def write(target, config=HARDWARE / "four-seats.toml"):
    options = ["--config", config, "--state", target.parent / "state", "--write-config", target]
    return CliRunner().invoke(main, ["doctor", *map(str, options)], catch_exceptions=False)


@pytest.mark.parametrize("fitted", [ALL[:1], ALL[:3], ["centre2", "seat4"], ALL])
def test_a_new_file_is_the_present_config_with_the_readers_that_answer(build, file, fitted):
    build(*fitted)
    starter = HARDWARE / "starter.toml"
    assert write(file, starter).exit_code == 0
    assert load_config(file).fitted == fitted
    old, new = (set(path.read_text().splitlines()) for path in (starter, file))
    assert all(line.startswith("readers =") and "# add each" in line for line in old ^ new)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        'language = "de"\n[seat2]\ngain = 38',
        "[rules]\nstakes = 5\n",
        '\ufeffREADERS="one"\r\nlanguage = "de"\r\n',
        'readers = [ # the first]\n  "centre1",\n  "seat1",\n]\nsound = false\n',
        "readers = \u201cone\u201d # as a word processor has it\n",
        (HARDWARE / "config.toml").read_text(),
    ],
    ids=range(8),
)
def test_an_existing_file_keeps_every_other_setting(build, file, text):
    build("centre1", "centre3")
    file.write_bytes(text.encode())
    file.chmod(0o640)
    before = load_config(file)
    assert write(file).exit_code == 0
    after = load_config(file)
    assert after.fitted == ["centre1", "centre3"]
    assert replace(after, readers=before.readers) == before
    assert ("gain = 38" in text) == ("gain = 38" in file.read_text())
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_reader_that_has_gone_is_named_and_a_link_stays_a_link(build, file):
    build(*ALL[:-1])
    file.write_text("")
    (link := file.with_name("link.toml")).symlink_to(file)
    assert "do not answer well: seat4." in write(link).stdout
    assert link.is_symlink() and load_config(file).fitted == ALL[:-1]


def test_a_select_that_the_config_uses_for_a_button_is_not_driven(build, file):
    build(*ALL)
    file.write_text('readers = "one"\n[seat1]\npush_button = 5\n')
    assert write(file).exit_code == 0
    assert load_config(file).fitted == [place for place in ALL if place != "centre2"]


def test_readers_on_a_hub_are_found_but_a_missing_hub_changes_nothing(build, file):
    shop = build("centre1", "seat6", seats=6)
    file.write_text('seats = 6\nreaders = "one"\n')
    assert write(file).exit_code == 0
    assert load_config(file).fitted == ["centre1", "seat6"]
    shop.world.apply(Fault("hub1", failed=True))
    result = write(file)
    assert result.exit_code == 1 and "It was not found" in result.stdout
    assert load_config(file).fitted == ["centre1", "seat6"]


@pytest.mark.parametrize(("fitted", "service"), [([], "inactive"), (ALL, "active")])
def test_nothing_is_written_without_an_answer(build, file, fitted, service):
    build(*fitted).pi.state = service
    result = write(file)
    assert result.exit_code == 1 and "Nothing was written" in result.stdout
    assert not file.exists()


def test_a_file_that_is_no_config_or_cannot_be_written_is_left_alone(build, file):
    build(*ALL)
    file.write_text("Dear diary")
    for target, cause in ((file, "line 1"), (file / "x", "be written"), (file.parent, "be read")):
        result = write(target)
        assert result.exit_code == 2 and cause in result.stderr
    assert file.read_text() == "Dear diary"
