"""As much of spidev as a table needs."""

from kernel import pins_and_spi


class SpiDev:
    __slots__ = ("max_speed_hz", "mode")  # setting no_cs must fail

    def open(self, bus, device):
        pins_and_spi.ask("open", f"/dev/spidev{bus}.{device}")

    def xfer(self, data):
        if self.mode != 0 or self.max_speed_hz > 10_000_000:
            return [0] * len(data)
        data[:] = pins_and_spi.ask("transfer", data)  # in place, as spidev does
        return data

    def close(self):
        pass
