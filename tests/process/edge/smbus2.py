"""As much of smbus2 as luma needs."""

from kernel import Line


class SMBus:
    def __init__(self, bus):
        self._line = Line()
        self._line.ask("open", f"/dev/i2c-{bus}")

    def write_i2c_block_data(self, address, control, block):
        self._line.ask("i2c_write", address, control, block)

    def read_byte_data(self, address, control):
        return self._line.ask("i2c_read", address, control)

    def close(self):
        self._line.close()
