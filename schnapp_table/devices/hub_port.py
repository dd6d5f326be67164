"""The USB serial ports of MicroPython boards, on pyserial."""

import os
import termios
from contextlib import suppress

import serial
from serial.tools.list_ports import comports

MICROPYTHON_ON_A_PICO = (0x2E8A, 0x0005)


def picos() -> dict[str, str]:
    """The unique id of each Pico, by its port. USB gives it as the serial number."""
    try:
        ports = comports()
    except (OSError, TypeError, ValueError):  # pyserial trips over a device that is just leaving
        return {}
    return {
        port.device: (port.serial_number or "").lower()
        for port in sorted(ports)
        if (port.vid, port.pid) == MICROPYTHON_ON_A_PICO
    }


class HubPort:
    """A `SerialPort`. Nothing here waits for the other end, and every failure is an OSError."""

    def __init__(self, name: str) -> None:
        try:
            self._serial = serial.Serial(name, baudrate=115200, timeout=0, exclusive=True)
        except termios.error as error:
            raise OSError(*error.args) from None

    def read(self, size: int, /) -> bytes:
        return self._serial.read(size)

    def write(self, data: bytes, /) -> int:
        # With the buffer full, pyserial's own write spins until there is room, whatever its
        # write_timeout=0 promises.
        try:
            return os.write(self._serial.fileno(), data)
        except BlockingIOError:
            return 0

    def close(self) -> None:
        # The kernel would wait up to 30 s for a hung board to take what is still unsent.
        with suppress(OSError, termios.error):
            self._serial.reset_output_buffer()
        with suppress(OSError):
            self._serial.close()
