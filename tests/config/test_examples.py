"""Holds the manual and the example files to the real keys and defaults."""

import re
import tomllib
from pathlib import Path

import pytest

from schnapp_table.config.load import KEYS, TIME_RANGES, load_config
from schnapp_table.config.model import Config, standard_build

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/settings.md").read_text("utf-8")
EXAMPLE = (ROOT / "hardware/config.toml").read_text("utf-8")
FIRST_OF_ITS_KIND = {name: set(keys) for name, keys in KEYS.items() if not re.search("[2-8]", name)}


def manual_as_toml():
    lines = re.findall(r"^## (\[\w+\])$|^\| `(\w+)` \| `(.+?)` \|", MANUAL, re.MULTILINE)
    return "\n".join(section or f"{key} = {default}" for section, key, default in lines)


@pytest.mark.parametrize(
    "text", [manual_as_toml(), re.sub(r"(?m)^#(?=\w)", "", EXAMPLE)], ids=["manual", "example"]
)
def test_every_key_is_shown_with_its_default(tmp_path, text):
    values = tomllib.loads(text)
    shown = {name: set(values.get(name, ())) for name in FIRST_OF_ITS_KIND}
    shown[""] = {key for key, value in values.items() if not isinstance(value, dict)}
    assert shown == FIRST_OF_ITS_KIND
    assert values["seats"] == len(Config().seats)
    (tmp_path / "all.toml").write_text(text.replace("seats = 4", "seats = 8"), "utf-8")
    assert load_config(tmp_path / "all.toml") == standard_build(8)


def test_the_manual_gives_the_range_of_every_time():
    assert tuple(TIME_RANGES) == KEYS["times"]
    for name, (low, high) in TIME_RANGES.items():
        assert re.search(rf"\| `{name}` \| \S+ \| {low} to {high} \|", MANUAL), name


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_load(tmp_path, text):
    (tmp_path / "example.toml").write_text(text)
    assert load_config(tmp_path / "example.toml") != Config()


@pytest.mark.parametrize(("name", "seats"), [("config", 4), ("two-seats", 2), ("four-seats", 4)])
def test_the_example_files_are_the_standard_builds(name, seats):
    assert load_config(ROOT / f"hardware/{name}.toml") == standard_build(seats)


def test_the_commented_example_takes_fewer_seats_by_one_line(tmp_path):
    (tmp_path / "two.toml").write_text(EXAMPLE.replace("#seats = 4", "seats = 2"), "utf-8")
    assert load_config(tmp_path / "two.toml") == standard_build(2)
