"""Runs main.py under real MicroPython, with its pins and its clock at the end of two pipes.

The test process holds the chips and the simulated time, so a busy machine changes nothing.
"""

import sys

import micropython

requests, replies = open(int(sys.argv[1]), "wb"), open(int(sys.argv[2]), "rb")  # noqa: SIM115
WRAP = 1 << 30


class World:
    now = 0  # µs
    grounded = 0  # a bit for each pin
    interrupts = {}  # noqa: RUF012


def call(request):
    requests.write(request + "\n")
    now, grounded, data = replies.readline().split(b",")
    changed = World.grounded ^ int(grounded)
    World.now, World.grounded = int(now), int(grounded)
    for pin, handler in World.interrupts.values() if changed else ():
        if changed >> pin.number & 1:
            micropython.heap_lock()  # as in a hard interrupt
            handler(pin)
            micropython.heap_unlock()
    return bytes.fromhex(data.strip().decode())


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number, mode=0, pull=0, *, value=None):
        self.number = number
        self.value(value)

    def value(self, level=None):
        if level is not None:
            requests.write(f"pin {self.number} {int(level)}\n")
        return 1 - (World.grounded >> self.number & 1)

    def irq(self, handler, trigger=0, hard=False):
        World.interrupts.pop(self.number, None)
        if handler:
            World.interrupts[self.number] = (self, handler)


class SPI:
    def __init__(self, block, baudrate, *, sck, mosi, miso):
        assert (block, sck.number, mosi.number, miso.number) == (0, 2, 3, 4)

    def write_readinto(self, data, answer):
        answer[:] = call("spi " + bytes(data).hex())


class WDT:
    def __init__(self, *, timeout):
        assert timeout <= 8388
        self._timeout, self._fed = timeout * 1000, World.now

    def feed(self):
        assert World.now - self._fed < self._timeout
        self._fed = World.now


class Machine:
    Pin, SPI, WDT = Pin, SPI, WDT
    unique_id = staticmethod(lambda: b"\xe6\x61picoid")
    disable_irq = staticmethod(lambda: 0)
    enable_irq = staticmethod(lambda state: None)


class Time:
    """Both kinds of ticks wrap five seconds after the start."""

    ticks_us = staticmethod(lambda: (World.now - 5_000_000) % WRAP)
    ticks_ms = staticmethod(lambda: (World.now // 1000 - 5000) % WRAP)
    ticks_add = staticmethod(lambda ticks, delta: (ticks + delta) % WRAP)
    ticks_diff = staticmethod(lambda new, old: (new - old + WRAP // 2) % WRAP - WRAP // 2)
    sleep_us = staticmethod(lambda duration: call(f"sleep {duration}"))


sys.modules["machine"], sys.modules["time"] = Machine, Time
sys.path[:] = [""]
try:
    __import__("main")
except BaseException as error:
    sys.print_exception(error, sys.stderr)
