"""Our lines in the Pi's config.txt. They stand in one marked block, so they can be taken out."""

import re

BOOT_CONFIG = "/boot/firmware/config.txt"
# At 100 kHz a frame would take the OLED 95 ms.
BUSES = ("spi=on", "i2c_arm=on", "i2c_arm_baudrate=400000")
DEVICES = ("/dev/spidev0.0", "/dev/i2c-1")

_BLOCK = re.compile(
    rb"(\r?\n)?# schnapp-table: begin((?!# schnapp-table).)*# schnapp-table: end(\r?\n)?", re.DOTALL
)


def with_buses(config: bytes) -> bytes:
    """A block that is there already stays as it is: the builder may have tuned it."""
    if _BLOCK.search(config):
        return config
    settings = (f"dtparam={bus}" for bus in BUSES)
    lines = ("", "# schnapp-table: begin", "[all]", *settings, "# schnapp-table: end", "")
    return config + ("\r\n" if b"\r\n" in config else "\n").join(lines).encode()


def without_buses(config: bytes) -> bytes:
    block = _BLOCK.search(config)
    if block is None:
        return config
    before, after = config[: block.start()], config[block.end() :]
    # Lines that were added later count on our [all].
    return before + b"\n[all]\n" + after if after.strip() else before
