"""Frames to and from one serial port."""

import logging
from typing import NamedTuple

from schnapp_table.devices.ports import Machine
from schnapp_table.protocol import MAX_LINE, TO_HOST, TO_HUB, VERSION, Receiver, frame

_LEAVE_THE_PROMPT = b"\x02\x04"  # Ctrl-B and Ctrl-D: MicroPython starts main.py again

log = logging.getLogger(__name__)


class Greeting(NamedTuple):
    """A hub's answer to `hello`."""

    version: int
    id: str
    build: str


class Link:
    """Opening may raise OSError. After that, a port that fails is only `broken`."""

    def __init__(self, machine: Machine, name: str) -> None:
        self.name = name
        self.broken = False
        self.greeting: Greeting | None = None
        self.at_prompt = False  # MicroPython echoed our hello: no firmware is running
        self._clock = machine.clock
        self._port = machine.serial(name)
        self._receiver = Receiver(TO_HOST)
        self._echoes = Receiver(TO_HUB)
        self._stamp = 0

    def send(self, kind: str, *words: object) -> int:
        """Returns the frame's stamp: our clock in ms, which the answer repeats."""
        self._stamp = max(self._stamp + 1, int(self._clock.now() * 1000))
        self._write(frame(TO_HUB, " ".join(map(str, (kind, self._stamp, *words)))))
        return self._stamp

    def receive(self) -> list[tuple[str, int, list[str]]]:
        """Kind, stamp and further words of each answer to a frame of ours."""
        data = self._read()
        if not data:
            return []
        if self.greeting is None and self._echoes.feed(data):
            self.at_prompt = True
        return [
            (words[0], int(words[1]), words[2:])
            for words in self._receiver.feed(data)
            if len(words) > 1 and words[1].isdigit() and int(words[1]) <= self._stamp
        ]

    def greet(self) -> None:
        if self.at_prompt:
            self._write(_LEAVE_THE_PROMPT)
        self.send("hello")

    def hear_greeting(self) -> Greeting | None:
        for kind, _, words in self.receive():
            if kind == "hub" and len(words) >= 3 and words[0].isdigit():
                if self.greeting is None and int(words[0]) != VERSION:
                    log.info("The hub at %s is outdated: run `schnapp-table setup hub`", self.name)
                self.greeting = Greeting(int(words[0]), words[1], words[2])
                self.at_prompt = False
        return self.greeting

    def close(self) -> None:
        self._port.close()

    def _read(self) -> bytes:
        try:
            return self._port.read(MAX_LINE[TO_HOST])
        except OSError:
            self.broken = True
            return b""

    def _write(self, data: bytes) -> None:
        try:
            self._port.write(data)  # what does not fit is a lost frame, and is asked again
        except OSError:
            self.broken = True
