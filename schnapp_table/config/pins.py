"""Which GPIO of the Pi or of a hub may be used, and by whom."""

from schnapp_table.config.document import Document, Key
from schnapp_table.config.model import Config

PI_RESERVED = {
    **dict.fromkeys((0, 1), "is kept for the Pi's HAT EEPROM"),
    **dict.fromkeys((2, 3), "is the I2C bus of the OLED"),
    **dict.fromkeys((7, 8), "is a chip select that the SPI driver keeps for itself"),
    **dict.fromkeys((9, 10, 11), "is the SPI bus of the readers"),
}
PICO_RESERVED = {
    23: "runs the Pico's own regulator",
    24: "senses the Pico's USB power",
    25: "is the Pico's own LED",
    29: "measures the Pico's supply",
}
PULLED_UP_AT_BOOT = (4, 5, 6)
SERIAL_CONSOLE = (14, 15)
PICO_SPI = {"sck": 2, "mosi": 3, "miso": 0}  # each line's pin number, modulo 4


def console_warning(config: Config) -> tuple[str, str] | None:
    """What is wrong and what to do. It is no error, since the console can be switched off."""
    taken = " and ".join(str(pin) for pin in SERIAL_CONSOLE if (None, pin) in config.pins)
    if not taken:
        return None
    return (
        f"The config uses GPIO {taken} of the serial console, which may send or listen there.",
        "Use other pins, or switch the serial port and its login shell off in `sudo raspi-config`.",
    )


class Pins:
    """Hands out each pin once."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._owners: dict[tuple[str | None, int], Key] = {}

    def claim(self, key: Key, default: int, hub: str | None = None) -> int:
        return self.claim_value(key, self._document.get(key, default), hub)

    def claim_value(self, key: Key, pin: object, hub: str | None = None) -> int:
        reserved, last = (PICO_RESERVED, 28) if hub else (PI_RESERVED, 27)
        if type(pin) is not int or not (0 <= pin <= last or pin in reserved):
            wanted = f"a GPIO number from 0 to {last} (not a pin's place on the header)"
            raise self._document.wrong(key, pin, wanted)
        gpio = f"GPIO {pin} of {hub}" if hub else f"GPIO {pin}"
        if pin in reserved:
            cause = f"{'.'.join(key)} cannot be {gpio}, which {reserved[pin]}"
            raise self._document.error(cause, key)
        if other := self._owners.get((hub, pin)):
            cause = f"{gpio} is used by both {self._owner(other)} and {self._owner(key)}"
            raise self._document.error(cause, other, key)
        self._owners[hub, pin] = key
        return pin

    def _owner(self, key: Key) -> str:
        if self._document.get(key, None) is None:
            return f"{'.'.join(key)} (by default)"
        return f"{'.'.join(key)} (line {self._document.line(key)})"

    def claim_second_spi(self, device: int) -> None:
        """SPI 1 takes its three lines, and every chip select up to the device's."""
        for pin in range(18 - device, 22):
            self.claim_value(("spi", "bus"), pin)

    def claim_buzzer(self, default: int | None) -> int | None:
        key = ("buzzer",)
        value = self._document.get(key, default)
        if value is False:
            return None
        if type(value) is int and value in PULLED_UP_AT_BOOT:
            cause = f"buzzer cannot be GPIO {value}, which is high at boot and would sound it"
            raise self._document.error(cause, key)
        return self.claim_value(key, value)

    def claim_hub_spi(self, hub: str, defaults: dict[str, int]) -> dict[str, int]:
        pins = {line: self.claim((hub, line), defaults[line], hub) for line in PICO_SPI}
        for line, pin in pins.items():
            able = [n for n in range(PICO_SPI[line], 29, 4) if n not in PICO_RESERVED]
            self._document.one_of((hub, line), pin, able)
        # The Pico's two SPI blocks take turns every eight pins.
        if len({pin // 8 % 2 for pin in pins.values()}) > 1:
            cause = (
                f"sck, mosi and miso of {hub} must be on one SPI block of the Pico: "
                "all in GPIO 0-7 and 16-22, or all in 8-15 and 26-28"
            )
            raise self._document.error(cause, *((hub, line) for line in pins))
        return pins
