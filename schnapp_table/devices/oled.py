"""The OLED on luma.oled. It may be missing at boot, be unplugged, and come back."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

import luma.core.device
import luma.oled.device
from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c
from PIL.Image import Image

from schnapp_table.config.model import Display
from schnapp_table.devices.ports import Machine

CHECK_EVERY = 0.5  # seconds; a check is three bytes, where a frame is a thousand

_NO_OPERATION = 0xE3
_SWITCHED_OFF = 0x40  # in the status byte

log = logging.getLogger(__name__)

# luma would keep each device ever built alive in an exit hook, and blank the panel from there.
luma.core.device.atexit = SimpleNamespace(register=lambda hook: None)


class Oled:
    def __init__(self, display: Display, machine: Machine) -> None:
        self.trouble: str | None = None  # why the last attempt to reach it failed
        self._display = display
        self._machine = machine
        self._worker = machine.worker("display")
        self._waiting: Callable[[], Image] | None = None
        self._check_at = machine.clock.now()
        # From here on, only the worker touches these.
        self._bus: Any = None
        self._device: Any = None
        self._tells_status = False
        self._picture: Image | None = None
        self._sent = b""

    def show(self, draw: Callable[[], Image]) -> None:
        self._waiting = draw
        self.tend()

    def tend(self) -> None:
        now = self._machine.clock.now()
        if (self._waiting or now >= self._check_at) and not self._worker.pending():
            self._check_at = now + CHECK_EVERY
            self._submit()

    def close(self, *, keep_picture: bool = False) -> None:
        if keep_picture:
            self._submit()
        else:
            self._worker.submit(self._switch_off)
        self._worker.close()
        if self._bus is not None:
            self._bus.close()

    def _submit(self) -> None:
        draw, self._waiting = self._waiting, None
        self._worker.submit(partial(self._refresh, draw))

    def _refresh(self, draw: Callable[[], Image] | None) -> None:
        if draw:
            self._picture = draw()
        try:
            if self._device is None or self._has_restarted():
                self._start()
            if self._picture and (frame := self._picture.tobytes()) != self._sent:
                self._device.display(self._picture)
                self._sent = frame
        except (OSError, LumaError) as error:
            if self.trouble is None:
                log.info("The OLED does not answer (%s); playing on without it", error)
            self._device, self.trouble = None, str(error)
        else:
            if self.trouble is not None:
                log.info("The OLED is back")
            self.trouble = None

    def _start(self) -> None:
        if self._bus is None:
            self._bus = self._machine.i2c(self._display.bus)
        link = i2c(self._bus, address=self._display.address)
        link.command(_NO_OPERATION)  # fails before the costly part, if nothing is there
        driver = getattr(luma.oled.device, self._display.driver)
        self._device = driver(link, rotate=2 if self._display.upside_down else 0)
        self._sent = b""
        # Not every panel can be read, so trust the status only if it follows the switch.
        self._device.hide()
        dark = self._says_off()
        self._device.show()
        self._tells_status = (dark, self._says_off()) == (True, False)

    def _has_restarted(self) -> bool:
        """After a moment without power, a panel takes frames without complaint and stays dark."""
        if self._tells_status:
            return self._says_off() is not False
        self._device.command(_NO_OPERATION)
        return False

    def _says_off(self) -> bool | None:
        try:
            return bool(self._bus.read_byte_data(self._display.address, 0) & _SWITCHED_OFF)
        except OSError:
            return None

    def _switch_off(self) -> None:
        if self._device is not None:
            with suppress(OSError, LumaError):
                self._device.hide()
