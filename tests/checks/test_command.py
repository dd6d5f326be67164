"""`schnapp-table doctor`: its report and its exit status."""

import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from schnapp_table.cli import doctor, main
from schnapp_table.config.model import standard_build
from schnapp_table.rules.cards import name
from schnapp_table.sim.actions import Fault
from schnapp_table.sim.machine import SimMachine
from tests.checks.workshop import CARDS, TWO, Workshop
from tests.install.scratch import ScratchPi


@pytest.fixture
def shop(tmp_path, monkeypatch):
    shop = Workshop(tmp_path)
    monkeypatch.setattr(doctor, "Host", lambda: shop.pi)
    monkeypatch.setattr(doctor, "Pi", lambda: shop.machine)
    shop.pi.put("config.toml", 'seats = 2\nreaders = "all"\n')
    return shop


def run(shop, *options):
    where = ("--config", str(shop.pi.root / "config.toml"), "--state", str(shop.state))
    return CliRunner().invoke(main, ["doctor", *where, *options], catch_exceptions=False)


def test_the_exit_status_tells_well_from_faulty_from_misconfigured(shop):
    assert run(shop, "--quick").exit_code == 0
    shop.pi.answers["vcgencmd get_throttled"] = "throttled=0x10000"
    assert run(shop, "--quick").exit_code == 0
    shop.pi.state = "active"
    assert run(shop, "--quick").exit_code == 1
    shop.pi.state = "inactive"
    shop.world.apply(Fault("seat1", failed=True))
    result = run(shop, "--quick")
    assert result.exit_code == 1
    assert re.search(r"FAULT Reader, seat 1 .*\n +-> Check its plug", result.stdout)
    shop.pi.put("config.toml", "seets = 2\n")
    result = run(shop)
    assert result.exit_code == 2 and "seets" in result.stderr


def test_the_report_holds_no_card_no_uid_and_no_prompt(shop, monkeypatch):
    prompt = doctor._prompt
    monkeypatch.setattr(doctor, "load_config", lambda _: replace(TWO, readers=TWO.readers[:1]))
    monkeypatch.setattr(doctor, "_prompt", lambda text: (prompt(text), shop.builder.follow(text)))
    result = run(shop)
    assert result.exit_code == 0 and "100%, 100%, 100%" in result.stdout
    assert "Lay one on centre 1" in result.stderr and "Lay" not in result.stdout
    plain = re.sub(r"[ :]", "", result.output.lower())
    for card in CARDS:
        assert shop.world.deck[card].hex()[:6] not in plain
        assert not any(name(card.rank, language) in result.output for language in ("en", "de"))


def test_off_a_pi_that_is_the_one_fault_and_only_hubs_are_tried(shop, tmp_path):
    shop.pi = ScratchPi(tmp_path / "laptop")
    shop.machine = SimMachine(shop.world, standard_build(5))
    shop.pi.put("config.toml", "seats = 5")
    result = run(shop)
    assert result.exit_code == 1
    for told in ("no Raspberry Pi", "schnapp-table demo", "ok    Reader, seat 5", "Faults: 1."):
        assert told in result.stdout
    assert (shop.machine.bus.transfers, shop.machine.oled.data_bytes) == (0, 0)
