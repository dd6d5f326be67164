import sys

import pytest

from schnapp_table.devices.registers import PackagePort, open_port, package_driver
from schnapp_table.errors import InputError
from schnapp_table.rfid.port import Port


@pytest.fixture(autouse=True)
def fresh_import():
    package_driver.cache_clear()
    yield
    package_driver.cache_clear()


def test_the_package_is_used_and_its_placeholders_do_not_stay(monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", real := object())
    if package_driver() is None:
        pytest.skip("needs mfrc522: pip install --no-deps mfrc522")
    assert isinstance(open_port(list), PackagePort)
    assert sys.modules["spidev"] is real
    assert not {"RPi", "RPi.GPIO", "mfrc522"} & set(sys.modules)


def test_without_the_package_the_plain_port_serves(monkeypatch):
    monkeypatch.setattr(sys, "path", [])
    assert type(open_port(list)) is Port


@pytest.mark.parametrize(
    "source", ["class MFRC522:\n    def write_reg(self): ...", "import a_module_that_it_needs"]
)
def test_another_package_of_that_name_is_named(monkeypatch, tmp_path, source):
    (tmp_path / "mfrc522.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="pip uninstall mfrc522-python"):
        open_port(list)
