"""Real MicroPython as a process of its own, behind a pty."""

import os
import shutil
import subprocess
import tty
from contextlib import ExitStack
from pathlib import Path

import pytest

from schnapp_table.devices.hub_port import HubPort
from schnapp_table.sim.actions import Fault
from schnapp_table.sim.hub_board import PicoClock
from schnapp_table.sim.spi import SpiBus

needs_micropython = pytest.mark.skipif(
    not shutil.which("micropython"), reason="needs micropython on the PATH (conda-forge has it)"
)
HEAP = "128k"  # a Pico has about 200 kB, and its objects are half the size
ID = b"\xe6\x61picoid".hex()


def start(closing, script, files, *pipes):
    """Returns the name of its port. `closing` kills it."""
    theirs, ours = os.openpty()
    closing.callback(os.close, ours)  # or the other end would hang up between two hosts
    tty.setraw(ours)
    command = ["micropython", "-X", f"heapsize={HEAP}", Path(__file__).parent / "pico" / script]
    process = subprocess.Popen(
        [*command, *map(str, pipes)], cwd=files, stdin=theirs, stdout=theirs, pass_fds=pipes
    )
    closing.callback(process.wait)
    closing.callback(process.kill)
    for descriptor in (theirs, *pipes):
        os.close(descriptor)
    return os.ttyname(ours)


class RealHub:
    """In the place of `SimHubs`. `fail hub1` kills the process, and `mend hub1` starts another."""

    def __init__(self, files, world, config):
        self.starts = 0
        self._files, self._world = files, world
        self._seats = [seat for seat in config.seats if seat.hub]
        self._selects = {reader.select: reader.name for reader in config.readers if reader.hub}
        self._reset_pin = config.hubs[0].reset
        self._clock = PicoClock(world.clock)
        self._running = ExitStack()
        self._start()
        world.watchers.append(self._follow)

    @property
    def leds(self):
        return frozenset(seat.number for seat in self._seats if self._levels.get(seat.led))

    def ports(self):
        return [self._port] if self._port else []

    open = staticmethod(HubPort)

    def close(self):
        self._running.close()
        self._port, self._levels = None, {}

    def _follow(self, action):
        if isinstance(action, Fault) and action.part == "hub1":
            self.close() if action.failed else self._start()

    def _start(self):
        (requests, their_requests), (their_replies, replies) = os.pipe(), os.pipe()
        self._requests = self._running.enter_context(open(requests))  # noqa: SIM115
        self._replies = self._running.enter_context(open(replies, "wb", 0))  # noqa: SIM115
        self._port = start(self._running, "wired.py", self._files, their_requests, their_replies)
        self._bus = SpiBus(self._world, self._selects, self._clock)
        self._levels, self._started = {}, self._clock.now()
        self.starts += 1
        self._run_until_it_sleeps()

    def _reply(self, data=()):
        grounded = sum(1 << seat.button for seat in self._seats if seat.number in self._world.down)
        now = round((self._clock.now() - self._started) * 1e6)
        self._replies.write(f"{now},{grounded},{bytes(data).hex()}\n".encode())

    def _run_until_it_sleeps(self):
        requests = self._requests

        def wake():
            if not requests.closed:
                self._reply()
                self._run_until_it_sleeps()

        for line in requests:
            match line.split():
                case "pin", pin, level if int(pin) == self._reset_pin:
                    self._bus.reset(level == "1")
                case "pin", pin, level:
                    self._levels[int(pin)] = level == "1"
                    self._bus.select(int(pin), level == "1")
                case "spi", data:
                    self._reply(self._bus.xfer(list(bytes.fromhex(data))))
                case "sleep", duration:
                    self._world.clock.at(self._clock.now() + int(duration) / 1e6, wake)
                    self._clock.ahead = 0.0
                    return
        raise AssertionError("the firmware has crashed")
