"""The bytes that set an OLED up and fill it, in pieces that can each be sent again.

luma.oled knows each controller's set-up. Its own way of sending is not used: it blanks the panel
to set it up, and a frame that fails in the middle can only be started again from the top.
"""

from functools import cache
from types import SimpleNamespace
from typing import Any

import luma.core.device
import luma.oled.device
from PIL.Image import Image, Transpose

from schnapp_table.config.model import Display

WIDTH, PAGES = 128, 8  # a page is a band of eight rows, with one byte for each column

_COMMANDS, _DATA = 0x00, 0x40  # the control byte
_BLOCK = 32  # the most that SMBus sends at once
_OFF, _ON, _NO_OPERATION = 0xAE, 0xAF, 0xE3
_SAYS_OFF = 0x40  # in the status byte
_MOST_ARGUMENTS = 6  # that a garbled command can leave the controller waiting for
# A flipped bit can also change what luma leaves as it is after a power-up.
_SSD1306_DEFAULTS = (0x2E, 0x23, 0x00, 0xD6, 0x00)  # no scrolling, no fading, no zoom
_SH1106_DEFAULTS = (0xAD, 0x8B)  # the converter for its high voltage is on

# luma would keep each device ever built alive in an exit hook.
luma.core.device.atexit = SimpleNamespace(register=lambda hook: None)


def pages_of(picture: Image, upside_down: bool) -> list[bytes]:
    turn = Transpose.TRANSVERSE if upside_down else Transpose.TRANSPOSE
    columns = picture.transpose(turn).tobytes("raw", "1;R")
    return [columns[page::PAGES] for page in range(PAGES)]


@cache
def _set_up(driver: str) -> list[int]:
    """luma's commands for this controller, up to where it would clear the panel."""
    commands: list[int] = []

    class Recording(getattr(luma.oled.device, driver)):  # type: ignore[misc]
        def clear(self) -> None:
            """The picture is to stay."""

        def show(self) -> None:
            """It is switched on once it holds a picture."""

    Recording(SimpleNamespace(command=lambda *sent: commands.extend(sent)))
    if commands[0] == _OFF:
        del commands[0]
    defaults = _SH1106_DEFAULTS if driver == "sh1106" else _SSD1306_DEFAULTS
    return [*[_NO_OPERATION] * _MOST_ARGUMENTS, *defaults, *commands]


class OledLink:
    """`bus` is an `smbus2.SMBus`. Whatever sends raises OSError if a transfer fails."""

    def __init__(self, bus: Any, display: Display) -> None:
        self._bus, self.display = bus, display
        self._in_doubt = False  # a command may have been cut short

    def set_up(self) -> None:
        """Leaves the picture as it is."""
        self._in_doubt = True
        self._send(_COMMANDS, _set_up(self.display.driver))
        self._in_doubt = False

    def fill(self, page: int, columns: bytes) -> None:
        if self.display.driver == "sh1106":  # its glass shows columns 2 to 129
            self._command(0xB0 + page, 0x02, 0x10)
        else:
            self._command(0x21, 0, WIDTH - 1, 0x22, page, page)
        self._send(_DATA, list(columns))

    def switch(self, on: bool) -> None:
        self._command(_ON if on else _OFF)

    def ping(self) -> None:
        self._command(_NO_OPERATION)

    def says_off(self) -> bool | None:
        """None if it cannot be read, as many panels cannot. Others always say the same."""
        try:
            return bool(self._bus.read_byte_data(self.display.address, 0) & _SAYS_OFF)
        except OSError:
            return None

    def close(self) -> None:
        self._bus.close()

    def _command(self, *command: int) -> None:
        if self._in_doubt:
            self.set_up()
        self._in_doubt = True
        self._send(_COMMANDS, list(command))
        self._in_doubt = False

    def _send(self, control: int, data: list[int]) -> None:
        address = self.display.address
        for start in range(0, len(data), _BLOCK):
            self._bus.write_i2c_block_data(address, control, data[start : start + _BLOCK])
