"""The Pi's register port, built on the `mfrc522` package.

The package does the single reads and writes. Its constructor, its polling and its pins are not
used: it knows one reader and one 4-byte tag, and takes RPi.GPIO, which no Pi 5 has.
"""

import importlib
import importlib.util
import sys
from functools import cache
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from schnapp_table.errors import InputError
from schnapp_table.rfid.port import Port

if TYPE_CHECKING:
    from schnapp_table.rfid.port import Transfer

_PLACEHOLDERS = ("RPi", "RPi.GPIO", "spidev")
_OTHER_PACKAGE = (
    "The installed mfrc522 is not mfrc522 0.0.7; mfrc522-python uses the same folder. Run "
    "`pip uninstall mfrc522-python`, then `pip install --force-reinstall --no-deps mfrc522==0.0.7`."
)


class PackagePort(Port):
    def __init__(self, transfer: "Transfer", driver: type[Any]) -> None:
        super().__init__(transfer)
        self._driver = object.__new__(driver)  # its constructor would leave the field on
        self._driver.spi = SimpleNamespace(xfer2=transfer)

    def read(self, register: int) -> int:
        return int(self._driver.Read_MFRC522(register))

    def write(self, register: int, value: int) -> None:
        self._driver.Write_MFRC522(register, value)


def open_port(transfer: "Transfer") -> Port:
    """On the package where it is installed, as on every Pi; a laptop gets the plain port."""
    driver = package_driver()
    return Port(transfer) if driver is None else PackagePort(transfer, driver)


@cache
def package_driver() -> type[Any] | None:
    """The package's MFRC522 class, or None if it is not installed."""
    if importlib.util.find_spec("mfrc522") is None:
        return None
    try:
        driver = getattr(import_package(), "MFRC522", None)
    except ImportError as error:
        raise InputError(_OTHER_PACKAGE) from error
    if not isinstance(driver, type) or not hasattr(driver, "Write_MFRC522"):
        raise InputError(_OTHER_PACKAGE)
    return driver


def import_package() -> ModuleType:
    """Imports `mfrc522` with empty modules for its pins and its bus, and leaves no trace."""
    before = {name: sys.modules.pop(name) for name in list(sys.modules) if _is_borrowed(name)}
    sys.modules.update({name: ModuleType(name) for name in _PLACEHOLDERS})
    try:
        return importlib.import_module("mfrc522")
    finally:
        for name in list(filter(_is_borrowed, sys.modules)):
            del sys.modules[name]
        sys.modules.update(before)


def _is_borrowed(module: str) -> bool:
    return module in _PLACEHOLDERS or module.partition(".")[0] == "mfrc522"
