"""Every setting of a table. The defaults are the four-seat build."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from schnapp_table.datatypes.inputs import CENTRE, place_of
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.times import Times
from schnapp_table.rules.log import HouseRules


@dataclass(frozen=True)
class Reader:
    name: str  # centre1 to centre3, seat1 to seat8; a seat's further readers are seat1b, seat1c
    select: int
    gain: int = 33  # dB
    hub: str | None = None  # its pins are this hub's; None: the Pi's

    @property
    def place(self) -> str:
        return place_of(self.name)


@dataclass(frozen=True)
class Seat:
    number: int
    button: int
    led: int
    hub: str | None = None
    push_button: int | None = None  # a second button, which pushes

    @property
    def buttons(self) -> dict[bool, int]:
        """The pin of each button, by whether it is the second one."""
        return {False: self.button} | ({} if self.push_button is None else {True: self.push_button})


@dataclass(frozen=True)
class Hub:
    name: str  # hub1, hub2, ...
    id: str = ""  # the Pico's unique id in hex; a table's only hub needs none
    sck: int = 2
    mosi: int = 3
    miso: int = 4
    reset: int = 5


@dataclass(frozen=True)
class Spi:
    bus: int = 0
    device: int = 0
    speed_hz: int = 1_000_000
    reset: int = 25


@dataclass(frozen=True)
class Display:
    driver: str = "ssd1306"  # or sh1106, ssd1309
    bus: int = 1
    address: int = 0x3C
    upside_down: bool = False


@dataclass(frozen=True)
class Speech:
    device: str = "auto"  # or ALSA's name for an output
    # The paths of Piper's voices, by language. Where there is none, espeak-ng speaks.
    pipers: Mapping[str, str] = field(default_factory=dict)


_READERS = (
    Reader("centre1", select=4),
    Reader("centre2", select=5),
    Reader("centre3", select=6),
    Reader("seat1", select=12),
    Reader("seat2", select=13),
    Reader("seat3", select=16),
    Reader("seat4", select=17),
    *(Reader(f"seat{5 + n}", select=6 + n, hub="hub1") for n in range(4)),
)
_SEATS = (
    Seat(1, button=19, led=22),
    Seat(2, button=20, led=23),
    Seat(3, button=21, led=24),
    Seat(4, button=26, led=27),
    *(Seat(5 + n, button=10 + n, led=18 + n, hub="hub1") for n in range(4)),
)


@dataclass(frozen=True)
class Config:
    language: str = "en"
    sound: bool = True
    voice: str = Options.voice
    hold_to_push: bool = True  # False: in play, a hold is a press like any other
    suits: str = Options.suits
    rules: HouseRules = field(default_factory=HouseRules)
    times: Times = field(default_factory=Times)
    spi: Spi = field(default_factory=Spi)
    display: Display = field(default_factory=Display)
    speaker: Speech = field(default_factory=Speech)
    buzzer: int | None = 18
    readers: tuple[Reader, ...] = _READERS[:7]
    seats: tuple[Seat, ...] = _SEATS[:4]
    hubs: tuple[Hub, ...] = ()
    # What the file does not name, the table finds out.
    unnamed_readers: frozenset[str] = field(default=frozenset(), compare=False)
    names_seats: bool = field(default=True, compare=False)

    @property
    def places(self) -> list[str]:
        """With a reader or without."""
        return [*CENTRE, *(f"seat{seat.number}" for seat in self.seats)]

    @property
    def fitted(self) -> list[str]:
        """The places that have a reader."""
        return list(dict.fromkeys(reader.place for reader in self.readers))

    @property
    def pins(self) -> set[tuple[str | None, int | None]]:
        """Those in use, each after its hub, or after None on the Pi."""
        used = {(None, self.buzzer), *((reader.hub, reader.select) for reader in self.readers)}
        used |= {(None, self.spi.reset) for reader in self.readers if reader.hub is None}
        used |= {(s.hub, pin) for s in self.seats for pin in (s.led, *s.buttons.values())}
        return used | {(h.name, pin) for h in self.hubs for pin in (h.sck, h.mosi, h.miso, h.reset)}

    @property
    def options(self) -> Options:
        """What the options are until somebody changes them at the table."""
        hold = self.times.hold if self.hold_to_push else 0.0
        return Options(
            self.language, self.sound, self.voice, hold, self.suits, **asdict(self.rules)
        )


def standard_build(seats: int) -> Config:
    """Two to eight seats, wired as in hardware/: four on the Pi and the rest on one hub."""
    hubs = (Hub("hub1"),) if seats > 4 else ()
    return Config(readers=_READERS[: 3 + seats], seats=_SEATS[:seats], hubs=hubs)
