"""The code that the installer prints, typed into the page of a table whose OLED nobody reads."""

import shutil

import pytest

from schnapp_table.datatypes.commands import ForgetPhones
from schnapp_table.install.steps import install
from schnapp_table.remote.pairing import GUESSES, PrintedCode
from schnapp_table.shipped import STATE
from tests.companion.house import House
from tests.install.scratch import ScratchPi


@pytest.fixture
def installed(tmp_path):
    pi = ScratchPi.fresh(tmp_path)
    install(pi)
    with House(prepare=lambda state: shutil.copytree(pi.path(STATE), state)) as house:
        yield house, pi.said[-1].split()[-1]


def outlasts_a_restart(house):
    return PrintedCode(house.state).is_valid(0)


def test_it_pairs_one_device_also_while_the_oled_has_a_code(installed):
    house, code = installed
    house.show_code()
    first, second = house.phone(paired=False), house.phone(paired=False)
    assert outlasts_a_restart(house)
    assert first.pair(code) == "done" and first.get("/paired").status == 200
    assert second.pair(code) == "no_code" and not outlasts_a_restart(house)


def test_guesses_are_limited(installed):
    house, code = installed
    phone, wrong = house.phone(paired=False), f"{(int(code) + 1) % 10**6:06}"
    assert [phone.pair(wrong) for _ in range(GUESSES)][-2:] == ["refused", "no_code"]
    assert phone.pair(code) == "no_code" and not outlasts_a_restart(house)


def test_it_is_forgotten_with_the_phones(installed):
    house, code = installed
    house.obeys(ForgetPhones())
    house.until(lambda: not outlasts_a_restart(house))
    assert house.phone(paired=False).pair(code) == "no_code"


def test_a_spent_code_on_the_oled_gives_no_free_guesses(installed):
    house, code = installed
    house.show_code()
    for _ in range(2 * GUESSES):  # all in one pass of the loop
        house.table.remote._check_code("wrong")
    assert house.phone(paired=False).pair(code) == "no_code"
