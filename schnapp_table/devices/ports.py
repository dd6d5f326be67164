"""The two seams of the table: what the loop needs, and what the operating system gives.

The service talks to a `Board` and a `Screen`. The drivers build those from a `Machine`, which is
the Pi or the simulator, so both run the same drivers.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from schnapp_table.config.model import Speech
from schnapp_table.datatypes.inputs import Edge, Focus, Sighting

if TYPE_CHECKING:
    from PIL.Image import Image


class Clock(Protocol):
    def now(self) -> float:
        """Monotonic seconds."""

    def sleep(self, seconds: float) -> None: ...


class Worker(Protocol):
    """Runs slow jobs beside the loop, one at a time and in order."""

    def submit(self, job: Callable[[], None]) -> None: ...

    def pending(self) -> int:
        """How many jobs are not complete. Raises what a job raised."""

    def wait(self, seconds: float) -> None:
        """Returns when no job is pending, or after that long."""

    def close(self) -> None:
        """Completes the pending jobs, unless one of them hangs."""


class Scanner(Protocol):
    def scan(self, focus: Focus) -> list[Sighting]:
        """Makes one poll of one reader, or sleeps and polls for 70 ms at most: never spins.

        Every reader is reported on again and again, a dead one too: the centre at least twice a
        second unless asleep.
        """

    def close(self) -> None:
        """Leaves every field off."""


class Board(Scanner, Protocol):
    """All readers, buttons and LEDs, on the Pi or on hubs, and the buzzer."""

    def edges(self) -> list[Edge]:
        """The edges since the last call, oldest first."""

    def unplugged(self) -> frozenset[int]:
        """The seats whose hub does not answer."""

    def light(self, seats: frozenset[int]) -> None:
        """Lights these LEDs and no others."""

    def buzz(self, on: bool) -> None: ...


class Screen(Protocol):
    trouble: str | None  # why the last attempt to reach it failed

    def use(self, driver: str) -> None:
        """From the next picture on, it is taken to have this controller."""

    def show(self, draw: "Callable[[], Image]") -> None:
        """Never blocks: the newest picture is drawn and sent beside the loop."""

    def tend(self) -> None:
        """Called on every pass of the loop: sends what waits, takes a lost OLED back."""

    def close(self) -> None: ...


class SpeechTrial(NamedTuple):
    """How one sentence went. A fault is empty if there was none."""

    engine: str
    device: str
    piper_fault: str = ""  # espeak-ng has spoken in its place
    engine_fault: str = ""
    output_fault: str = ""

    @property
    def fault(self) -> str:
        return self.engine_fault or self.output_fault or self.piper_fault


class Speaker(Protocol):
    def say(self, text: str, language: str) -> None:
        """Never blocks. Call it only while the speaker is not busy."""

    def busy(self) -> bool: ...

    def hush(self) -> None:
        """Breaks off the sentence. Never blocks, so the speaker may stay busy for a moment."""

    def try_out(self, text: str, language: str, *, aloud: bool) -> SpeechTrial:
        """For `doctor`: waits until it is said. Unless `aloud`, only one sample is played."""

    def close(self) -> None: ...


class SpiDevice(Protocol):
    """As `spidev.SpiDev`."""

    def xfer(self, data: list[int], /) -> list[int]: ...

    def close(self) -> None: ...


class SerialPort(Protocol):
    """As a `serial.Serial` that never blocks. Raises OSError once it is unplugged."""

    def read(self, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


class Machine(Protocol):
    @property
    def clock(self) -> Clock: ...

    def spi(self, bus: int, device: int, speed_hz: int) -> SpiDevice: ...

    def pin_factory(self) -> Any:
        """A gpiozero factory, the same one each time."""

    def i2c(self, bus: int) -> Any:
        """As `smbus2.SMBus`."""

    def serial_ports(self) -> list[str]:
        """The ports that may be hubs."""

    def serial(self, port: str) -> SerialPort: ...

    def worker(self, name: str) -> Worker:
        """`name` is "disk" or "display"."""

    def speaker(self, settings: Speech) -> Speaker: ...

    def power_off(self) -> None: ...
