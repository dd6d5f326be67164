"""All that this package needs from the machine it runs on: registers and a clock."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Protocol

    # One SPI transfer to one chip, with its select low for just that long.
    Transfer = Callable[[list[int]], Sequence[int]]

    class Ticks(Protocol):
        def now(self) -> int:
            """Microseconds from any start. Never wraps: a Pico adds up `ticks_diff`."""

        def sleep(self, microseconds: int) -> None: ...


class Port:
    """One chip's registers, as section 8.1.2 of the data sheet frames them on SPI."""

    def __init__(self, transfer: "Transfer") -> None:
        self._transfer = transfer

    def read(self, register: int) -> int:
        return self.read_all((register,))[0]

    def write(self, register: int, value: int) -> None:
        self._transfer([register << 1, value])

    def read_all(self, registers: "Sequence[int]") -> "Sequence[int]":
        """Several registers, or one several times, in a single transfer."""
        frame = [0x80 | register << 1 for register in registers]
        frame.append(0)
        return self._transfer(frame)[1:]

    def write_all(self, register: int, values: bytes) -> None:
        frame = [register << 1]
        frame.extend(values)
        self._transfer(frame)
