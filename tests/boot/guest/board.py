"""The simulated readers, cards and OLED, behind the kernel's devices. See ../fake_header.c."""

import os
import struct
import time
from pathlib import Path
from threading import Thread

from schnapp_table.config.model import Config
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Lift, Put
from schnapp_table.sim.i2c import I2cBus
from schnapp_table.sim.spi import SpiBus
from schnapp_table.sim.world import World

EVENT = struct.Struct("QHHI")
PIN, SPI, I2C_WRITE, I2C_READ = range(4)
GROUNDED = Path("/sys/module/fake_header/parameters/grounded")
CARDS = {str(card): card for card in DECK}


class KernelClock:
    """The time at which the kernel saw the event in hand."""

    seconds = 0.0

    def now(self):
        return self.seconds

    def sleep(self, seconds):
        """A transfer takes as long as it really takes."""


class Board:
    """Wired as the default config says."""

    def __init__(self):
        self._config = config = Config()
        self._world, self._clock = World(), KernelClock()
        selects = {reader.select: reader.name for reader in config.readers}
        self._spi = SpiBus(self._world, selects, self._clock)
        self._oled = I2cBus(config.display)
        self._levels = {}
        self._device = os.open("/dev/fake-header", os.O_RDWR)
        Thread(target=self._serve, daemon=True).start()

    def put(self, card, place):
        self._world.apply(Put(CARDS[card], (place,)))

    def lift(self, card):
        self._world.apply(Lift(CARDS[card]))

    def press(self, seat, seconds=0.15):
        GROUNDED.write_text(str(1 << self._config.seats[seat - 1].button))
        time.sleep(seconds)
        GROUNDED.write_text("0")
        time.sleep(0.8)  # any sooner, and the next press would count as the same one

    def hold(self, seat):
        self.press(seat, 1.0)

    def lit(self):
        return {seat.number for seat in self._config.seats if self._levels.get(seat.led)}

    def picture(self):
        return self._oled.picture()

    def _serve(self):
        while True:
            message = os.read(self._device, 16384)
            for start in range(0, len(message), EVENT.size):
                nanoseconds, kind, address, length = EVENT.unpack_from(message, start)
                self._clock.seconds = max(self._clock.seconds, nanoseconds / 1e9)
                if kind != PIN:
                    break
                self._drive(address, bool(length))
            try:
                answer = [True, *self._transfer(kind, address, list(message[start + EVENT.size :]))]
            except OSError:
                answer = [False]
            os.write(self._device, bytes(answer))

    def _drive(self, pin, level):
        self._levels[pin] = level
        if pin == self._config.spi.reset:
            self._spi.reset(level)
        else:
            self._spi.select(pin, level)

    def _transfer(self, kind, address, data):
        if kind == SPI:
            return self._spi.xfer(data)
        if kind == I2C_READ:
            return [self._oled.read_byte_data(address, 0)]
        self._oled.write_i2c_block_data(address, data[0], data[1:])
        return []
