"""One MFRC522: its set-up, its field, and one frame on the air at a time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .port import Port, Ticks

COMMAND = 0x01
COM_IRQ = 0x04
ERROR = 0x06
FIFO_DATA = 0x09
FIFO_LEVEL = 0x0A
BIT_FRAMING = 0x0D
COLL = 0x0E
TX_MODE = 0x12
RX_MODE = 0x13
TX_CONTROL = 0x14
TX_ASK = 0x15
MOD_WIDTH = 0x24
RF_CFG = 0x26
T_MODE = 0x2A
T_PRESCALER = 0x2B
T_RELOAD_HIGH = 0x2C
T_RELOAD_LOW = 0x2D
VERSION = 0x37

_IDLE, _TRANSCEIVE, _SOFT_RESET = 0x00, 0x0C, 0x0F
_TIMER_IRQ, _ERROR_IRQ, _RX_IRQ = 0x01, 0x02, 0x20
_COLLISION, _BAD_FRAME, _BAD_CHIP = 0x08, 0x03, 0xD0  # in ERROR
_NO_POSITION = 0x20  # in COLL
_FIELD_OFF, _DRIVERS = 0x80, 0x03  # in TX_CONTROL
_STATUS = (COM_IRQ, ERROR, FIFO_LEVEL, COLL)

GAINS = {18: 0, 23: 1, 33: 4, 38: 5, 43: 6, 48: 7}  # dB to RxGain

POWER_UP = 5000  # a tag needs this much field before it answers
POWER_DOWN = 5000  # and this long without to forget that it was halted
_SILENCE = 500  # a tag answers after 90 µs or never
_TURNAROUND = 180  # the pauses before and after an answer
_LOOKS = 10  # a chip that has neither heard nor timed out after so many is hung


class Dead(Exception):
    """The chip does not answer, or has lost its set-up."""


class Garbled(Exception):
    """Something answered, but not as a tag should."""


def _air_time(length: int) -> int:
    """Nine bits a byte and two a frame, at 106 kbit/s."""
    return (9 * length + 2) * 944 // 100 + 1


class Chip:
    def __init__(self, port: "Port", clock: "Ticks", gain: int = 33) -> None:
        self.port = port
        self.clock = clock
        self._settings = (  # register, value, and the bits that are not reserved
            (TX_MODE, 0x00, 0xF8),  # 106 kbit/s, and the CRC is left to us
            (RX_MODE, 0x00, 0xFC),
            (MOD_WIDTH, 0x26, 0xFF),
            (TX_ASK, 0x40, 0x40),  # type A tags need 100% modulation
            (RF_CFG, GAINS[gain] << 4 | 0x08, 0x70),
            (T_MODE, 0x80, 0xFF),  # the timer starts when a frame has been sent
            (T_PRESCALER, 169, 0xFF),  # and ticks every 25 µs
            (T_RELOAD_HIGH, 0, 0xFF),
            (T_RELOAD_LOW, _SILENCE // 25 - 1, 0xFF),
        )
        self._checked = [setting[0] for setting in self._settings]
        self._checked.append(TX_CONTROL)
        self._is_set_up = False
        self._not_before = 0  # when the tags, or the chip after a reset, are ready

    def version(self) -> int:
        """0x91 or 0x92 from NXP, and nearly anything from a clone. 0x00 and 0xFF are no answer."""
        return self.port.read(VERSION)

    def answers(self) -> bool:
        """Proves the link: writes the set-up, with the field off, and reads it back."""
        self._wait()
        self.port.write(TX_CONTROL, _FIELD_OFF)
        self.port.write(COLL, 0x00)  # as the data sheet asks for anticollision
        for register, value, _ in self._settings:
            self.port.write(register, value)
        return self._reads_back(0)

    def reset(self) -> None:
        """Does not wait for the chip: it is set up again before its next field."""
        self._is_set_up = False
        self._not_before = self.clock.now() + POWER_DOWN
        self.port.write(COMMAND, _SOFT_RESET)

    def field_on(self) -> None:
        if not (self._is_set_up or self.answers()):
            raise Dead
        self._wait()
        self.port.write(TX_CONTROL, _FIELD_OFF | _DRIVERS)
        self._not_before = self.clock.now() + POWER_UP

    def field_off(self) -> None:
        self.port.write(TX_CONTROL, _FIELD_OFF)
        self._not_before = self.clock.now() + POWER_DOWN

    def check(self) -> None:
        """Silence means "no tag" only from a chip that is still set up, with its field on."""
        if not self._reads_back(_DRIVERS):
            raise Dead

    def send(self, frame: bytes) -> None:
        """A frame that no tag answers."""
        self._start(frame, 0)
        # The timer runs on whatever the next command is, and must not speak for the next frame.
        self.clock.sleep(_air_time(len(frame)) + _SILENCE)

    def call(self, command: int) -> bool:
        """Sends seven bits. Did anything answer? What it said is often a collision."""
        self._start(bytes((command,)), 7)
        return self._listen(_air_time(1) + _SILENCE) is not None

    def exchange(self, frame: bytes, length: int, split: int = 0) -> "tuple[bytes, int] | None":
        """The answer of `length` bytes and its CollPos, 0 without a collision; None for silence.

        With a `split`, only so many bits of the last byte are sent, and the tags send the rest.
        """
        self._start(frame, split << 4 | split)
        status = self._listen(_air_time(len(frame)) + _TURNAROUND + _air_time(length))
        if status is None:
            return None
        error, level, coll = status
        position = 0
        if error & _BAD_CHIP:
            raise Garbled
        if error & _COLLISION:  # first, because a collision breaks the parity too
            position = 1 if coll & _NO_POSITION else coll & 0x1F or 32
        elif error & _BAD_FRAME or level != length:
            raise Garbled
        data = bytes(self.port.read_all((FIFO_DATA,) * min(level, length)))
        return data + bytes(length - len(data)), position  # a collision may cut it short

    def _start(self, frame: bytes, framing: int) -> None:
        write = self.port.write
        write(COMMAND, _IDLE)  # Transceive never ends by itself
        write(COM_IRQ, 0x7F)
        write(FIFO_LEVEL, 0x80)
        self.port.write_all(FIFO_DATA, frame)
        write(COMMAND, _TRANSCEIVE)
        self._wait()
        write(BIT_FRAMING, 0x80 | framing)

    def _listen(self, expected: int) -> "tuple[int, int, int] | None":
        self.clock.sleep(expected)
        # Looks are counted, not timed, so that a busy Pi does not take a good chip for hung.
        for _ in range(_LOOKS):
            irq, error, level, coll = self.port.read_all(_STATUS)
            if irq & _RX_IRQ:
                return error, level & 0x7F, coll
            if irq & _TIMER_IRQ and not irq & _ERROR_IRQ:
                return None
            self.clock.sleep(100)
        self._is_set_up = False
        raise Garbled if irq & _ERROR_IRQ else Dead

    def _reads_back(self, drivers: int) -> bool:
        values = self.port.read_all(self._checked)
        self._is_set_up = values[-1] & _DRIVERS == drivers
        for index, (_, value, mask) in enumerate(self._settings):
            if (values[index] ^ value) & mask:
                self._is_set_up = False
        return self._is_set_up

    def _wait(self) -> None:
        early = self._not_before - self.clock.now()
        if early > 0:
            self.clock.sleep(early)
