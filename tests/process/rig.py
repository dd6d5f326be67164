"""Starts `schnapp-table run` as its own process, with only spidev, lgpio and smbus2 faked.

The fakes in edge/ pass each call on to the rig, which holds the cards, the chips and the OLED. So
the table outlives the service, as a real one does, and none of it counts as the service's memory.
"""

import errno
import marshal
import os
import re
import selectors
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from schnapp_table.config.model import Config
from schnapp_table.datatypes.memory import NewDeck
from schnapp_table.sim.actions import Button
from schnapp_table.sim.machine import SimMachine
from schnapp_table.sim.world import World
from schnapp_table.store.store import Store

EDGE = Path(__file__).with_name("edge")
DEBOUNCE = Config().times.debounce
PATIENCE = 60  # only a failing test waits this long


def megabytes(pid, field):
    """VmRSS is a process's resident memory, and VmHWM the most that it has been."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


class Rig:
    def __init__(self):
        self.world = World()
        self.machine = SimMachine(self.world, Config())
        self.devices = {"/dev/spidev0.0", "/dev/i2c-1"}
        self.busy = set(range(7, 12))
        self.hang = False  # transfers are never answered, as in a stuck driver
        self.beeps = 0
        self.meanwhile = lambda: None  # called again and again while the rig waits
        self.notices = []  # what systemd was told
        self.process, self.output = None, ""
        self._closing = ExitStack()
        # Not pytest's folder: a socket's path has at most 107 bytes.
        self.folder = Path(self._closing.enter_context(TemporaryDirectory(prefix="rig-")))
        self.state = self.folder / "state"
        self.command = [sys.executable, "-m", "schnapp_table", "run", "--state", self.state]
        self.environment = os.environ | {
            "PYTHONPATH": os.pathsep.join([str(EDGE), *filter(None, [os.getenv("PYTHONPATH")])]),
            "PATH": os.pathsep.join([str(EDGE), os.environ["PATH"]]),  # for its aplay
            "RIG": str(self.folder / "kernel"),
            "NOTIFY_SOCKET": str(self.folder / "systemd"),
            "RUNTIME_DIRECTORY": str(self.folder),
        }
        self._events = self._closing.enter_context(selectors.DefaultSelector())
        self._alerts, self.unanswered = [], []
        self._pins, self._watching = {}, {}  # gpiozero holds a callback only weakly
        self._then = self._stamp = time.monotonic()
        self._bind("kernel", socket.SOCK_SEQPACKET, self._accept).listen()
        self._bind("systemd", socket.SOCK_DGRAM, lambda s: self.notices.append(s.recv(99).decode()))
        self.machine.pins.wires[Config().buzzer] = self._buzzer
        store = Store(self.state)
        store.write([NewDeck(self.world.deck)])
        store.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._closing.close()

    def launch(self, *options, **environment):
        self.output, self.notices = "", []
        self.process = subprocess.Popen(
            [*self.command, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self.environment | environment,
        )
        self._closing.enter_context(self.process)
        self._closing.callback(self.process.kill)
        self._events.register(self.process.stdout, selectors.EVENT_READ, self._log)

    def start(self, *options, **environment):
        self.launch(*options, **environment)
        self.until(lambda: "READY=1" in self.notices)

    def ended(self):
        """Waits for the process to end, and gives its exit status."""
        self.until(lambda: self.process.stdout.closed and self.process.poll() is not None)
        self.wait(0.02)  # for the calls that it left behind
        return self.process.returncode

    def until(self, condition):
        end = time.monotonic() + PATIENCE
        while not condition():
            crashed = self.process.stdout.closed and "Traceback" in self.output
            assert time.monotonic() < end and not crashed, f"waited in vain:\n{self.output}"
            self.serve()

    def wait(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.serve()

    def press(self, seat, seconds=0.05):
        """The edges are stamped as planned, so a busy test machine makes no hold of a press."""
        began = time.monotonic()
        for down, at in ((True, began), (False, began + seconds)):
            self._stamp = at
            self.world.apply(Button(seat, down))
            self.wait(at + DEBOUNCE - time.monotonic())
            self.world.clock.sleep(DEBOUNCE)
            self.wait(began + seconds - time.monotonic())

    @property
    def fields_on(self):
        return [name for name, chip in self.machine.bus.chips.items() if chip.field.on]

    def megabytes(self, field):
        return megabytes(self.process.pid, field)

    def serve(self):
        for key, _ in self._events.select(0.002):
            # The chips charge their own time on top, so their clock runs a little fast.
            now = time.monotonic()
            self.world.clock.sleep(now - self._then)
            self._then = now
            key.data(key.fileobj)
        self.meanwhile()

    def resume(self):
        self.hang = False
        while self.unanswered:
            self._carry_out(*self.unanswered.pop())

    def _bind(self, name, kind, handle):
        bound = self._closing.enter_context(socket.socket(socket.AF_UNIX, kind))
        bound.bind(str(self.folder / name))
        self._events.register(bound, selectors.EVENT_READ, handle)
        return bound

    def _log(self, pipe):
        if text := os.read(pipe.fileno(), 65536):
            self.output += text.decode()
        else:
            self._events.unregister(pipe)
            pipe.close()

    def _accept(self, listener):
        line = self._closing.enter_context(listener.accept()[0])
        self._events.register(line, selectors.EVENT_READ, self._hear)

    def _hear(self, line):
        message = b""
        with suppress(ConnectionError):
            message = line.recv(4096)
        if not message:
            self._events.unregister(line)
            line.close()
            return
        answered, name, *arguments = marshal.loads(message)
        if name == "listen":
            self._alerts.append(line)
        elif name == "transfer" and self.hang:
            self.unanswered.append((line, answered, name, arguments))
        else:
            self._carry_out(line, answered, name, arguments)

    def _carry_out(self, line, answered, name, arguments):
        try:
            answer = 0, getattr(self, f"_{name}")(*arguments)
        except OSError as error:
            answer = error.errno, None
        if answered:
            with suppress(OSError):  # it was killed
                line.send(marshal.dumps(answer))

    def _buzzer(self, level):
        self.beeps += self.machine.buzzing

    def _alert(self, gpio, ticks, level):
        stamp = self._stamp + self._pins[gpio].bounce
        for line in self._alerts:
            with suppress(OSError):
                line.send(marshal.dumps((gpio, int(level), int(stamp * 1e9))))

    # What the fakes call

    def _open(self, device):
        if device not in self.devices:
            raise OSError(errno.ENOENT, device)

    def _claim(self, gpio, output, pull_up):
        if gpio in self.busy:
            raise OSError(errno.EBUSY, gpio)
        pin = self._pins[gpio] = self.machine.pins.pin(gpio)
        if output:
            pin.function = "output"
        else:
            pin.close()
        if pull_up:
            pin.pull = "up"
            pin.when_changed = self._watching[gpio] = partial(self._alert, gpio)

    def _debounce(self, gpio, seconds):
        self._pins[gpio].bounce = seconds

    def _read(self, gpio):
        return int(self._pins[gpio].state)

    def _write(self, gpio, level):
        self._pins[gpio].state = level

    def _transfer(self, data):
        return self.machine.bus.xfer(data)

    def _i2c_write(self, *arguments):
        self.machine.oled.write_i2c_block_data(*arguments)

    def _i2c_read(self, *arguments):
        return self.machine.oled.read_byte_data(*arguments)
