"""Reads the config file. What it leaves out is as in the standard build."""

import re
from contextlib import suppress
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from schnapp_table.config.document import Document
from schnapp_table.config.model import (
    Config,
    Display,
    Hub,
    Reader,
    Seat,
    Speech,
    Spi,
    standard_build,
)
from schnapp_table.config.pins import Pins
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.options import CHOICES
from schnapp_table.datatypes.times import Times
from schnapp_table.errors import InputError
from schnapp_table.languages import LANGUAGES
from schnapp_table.rfid.chip import GAINS
from schnapp_table.rules.games import GAMES, OWN_RULES
from schnapp_table.rules.log import MAX_STAKES, HouseRules
from schnapp_table.rules.people import MAX_SEATS
from schnapp_table.textfile import read_text

SIZE_LIMIT = 64_000  # bytes
DRIVERS = ("ssd1306", "sh1106", "ssd1309")
HUBS = tuple(f"hub{number}" for number in range(1, 9))
SEATS = tuple(f"seat{number}" for number in range(1, MAX_SEATS + 1))
TIME_RANGES = {
    "rest": (0.05, 0.3),
    "read": (0.2, 2),
    "passing": (0.2, 2),
    "pile_rest": (0.2, 10),
    "dropout": (0.5, 10),
    "debounce": (0.001, 0.05),
    "contact_break": (0, 0.1),
    "hold": (0.2, 3),
    "long_hold": (1, 15),
    "double_press": (0, 2),
    "stuck": (2, 120),
    "early_press": (0, 2),
    "kept_press": (0.5, 10),
    "after_swap": (0, 10),
    "question": (2, 60),
    "patience": (0.5, 60),
    "thinking": (3, 120),
    "gathered": (3, 120),
    "schnapp_wait": (0.5, 60),
    "last_lap_wait": (0.5, 60),
    "page": (1, 60),
    "menu": (3, 600),
    "sleep": (10, 86400),
}
_SHORTER = (("hold", "long_hold"), ("long_hold", "stuck"), ("long_hold", "menu"), ("menu", "sleep"))


def _names(model: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(model) if field.name != "name")


KEYS = {
    "": ("seats", "readers", "language", "sound", "voice", "hold_to_push", "suits", "buzzer"),
    "rules": _names(HouseRules),
    "times": _names(Times),
    "display": _names(Display),
    "speaker": ("device", *(f"piper_{language}" for language in LANGUAGES)),
    "spi": _names(Spi),
    **dict.fromkeys(SEATS, (*_names(Reader), "button", "push_button", "led")),
    **dict.fromkeys(CENTRE, _names(Reader)),
    **dict.fromkeys(HUBS, _names(Hub)),
}


def load_config(path: Path | None) -> Config:
    return parse_config(read_text(path, SIZE_LIMIT) if path else "", str(path))


def parse_config(text: str, name: str) -> Config:
    document = Document(text, name)
    document.refuse_unknown(KEYS)
    standard = standard_build(document.whole(("seats",), len(Config().seats), 2, MAX_SEATS))
    return replace(
        _wired(document, standard),
        language=document.choice(("language",), standard.language, LANGUAGES),
        sound=document.choice(("sound",), standard.sound, (True, False)),
        voice=str(document.choice(("voice",), standard.voice, CHOICES["voice"])),
        hold_to_push=document.choice(("hold_to_push",), standard.hold_to_push, (True, False)),
        suits=str(document.choice(("suits",), standard.suits, CHOICES["suits"])),
        rules=_rules(document),
        times=_times(document),
        display=_display(document),
        speaker=_speaker(document),
        unnamed_readers=_unnamed(document, standard),
        names_seats="seats" in document.values,
    )


def _unnamed(document: Document, standard: Config) -> frozenset[str]:
    """A reader is named by `readers`, or by its own `select`."""
    places = [] if "readers" in document.values else standard.places
    return frozenset(place for place in places if document.get((place, "select"), None) is None)


def salvage_display(path: Path | None) -> Display:
    """The OLED of a broken config as far as can be told, so that it can show the mistake.

    It goes by single words, since the mistake is often in the very line that names the driver.
    """
    text = ""
    with suppress(InputError):
        text = re.sub("#.*", "", read_text(path, SIZE_LIMIT)).lower() if path else ""
    usual = Display()
    drivers = re.findall("|".join(DRIVERS), text)
    bus = re.search(r"(?:\[ *display *\][^\[]*?\b|display\.)bus *= *(\d\d?)\b", text)
    return Display(
        drivers[-1] if drivers else usual.driver,
        int(bus[1]) if bus else usual.bus,
        0x3D if re.search(r"\b0x(3d|7a)\b|address\W*61\b", text) else usual.address,
        bool(re.search(r"upside.?down\W*(true|yes|1)\b", text)),
    )


def _rules(document: Document) -> HouseRules:
    usual = GAMES[document.choice(("rules", "game"), HouseRules.game, tuple(GAMES))].usual
    stakes = document.whole(("rules", "stakes"), usual.stakes, 1, MAX_STAKES)
    ante = document.whole(("rules", "ante"), usual.ante, 0, MAX_STAKES)
    if ante > stakes:
        cause = f"the ante ({ante}) is paid out of the stakes ({stakes}), so it cannot be more"
        raise document.error(cause, ("rules", "ante"), ("rules", "stakes"))
    knock = document.choice(("rules", "first_lap_knock"), usual.first_lap_knock, (True, False))
    own = {key: document.choice(("rules", key), each[0], each) for key, each in OWN_RULES.items()}
    return HouseRules(stakes, ante, knock, usual.game, **own)


def _times(document: Document) -> Times:
    times = {
        name: document.seconds(("times", name), usual, *TIME_RANGES[name])
        for name, usual in asdict(Times()).items()
    }
    for short, long in _SHORTER:
        if times[short] >= times[long]:
            cause = f"{short} ({times[short]:g} s) must be shorter than {long} ({times[long]:g} s)"
            raise document.error(cause, ("times", short), ("times", long))
    return Times(**times)


def _display(document: Document) -> Display:
    usual = Display()
    address = document.get(("display", "address"), usual.address)
    if type(address) is not int or address not in (0x3C, 0x3D):
        # Panels are often printed with the address shifted left: 0x78 or 0x7A.
        wanted = "0x3C or 0x3D (printed on some panels as 0x78 or 0x7A)"
        raise document.wrong(("display", "address"), address, wanted)
    return Display(
        document.choice(("display", "driver"), usual.driver, DRIVERS),
        document.whole(("display", "bus"), usual.bus, 0, 99),
        address,
        document.choice(("display", "upside_down"), usual.upside_down, (True, False)),
    )


def _speaker(document: Document) -> Speech:
    def text(name: str, usual: str, shape: str, wanted: str) -> str:
        value = document.get(("speaker", name), usual)
        if not (type(value) is str and value.isprintable() and re.fullmatch(shape, value.strip())):
            raise document.wrong(("speaker", name), value, wanted)
        return usual if value.strip().lower() == usual else value.strip()

    device = text("device", Speech.device, r"\w.*", '"auto", or a name from `aplay -L` in quotes')
    path = r"(/.*\.onnx)?", "the whole path of a Piper voice, from / to .onnx"
    pipers = {language: text(f"piper_{language}", "", *path) for language in LANGUAGES}
    return Speech(device, {language: model for language, model in pipers.items() if model})


def _wired(document: Document, standard: Config) -> Config:
    for name in SEATS[len(standard.seats) :]:
        if document.values.get(name):
            cause = f"there is no {name} with seats = {len(standard.seats)}; raise `seats`"
            raise document.error(cause, (name,))
    pins = Pins(document)
    buzzer = pins.claim_buzzer(standard.buzzer)
    fitted = _fitted(document, standard)
    boards = {
        reader.name: _board(document, reader, reader in fitted)
        for reader in standard.readers
        if reader in fitted or reader.name in SEATS  # a seat without a reader still has a button
    }
    hubs = _hubs(document, pins, {hub for hub in boards.values() if hub})
    spi = _spi(document, pins if None in boards.values() else Pins(document))
    readers = [
        reader
        for usual in fitted
        for reader in _readers(document, pins, replace(usual, hub=boards[usual.name]))
    ]
    seats = []
    for name, seat in zip(SEATS, standard.seats, strict=False):
        button = pins.claim((name, "button"), seat.button, boards[name])
        led = pins.claim((name, "led"), seat.led, boards[name])
        push = document.get((name, "push_button"), False)
        second = (
            None if push is False else pins.claim_value((name, "push_button"), push, boards[name])
        )
        seats.append(Seat(seat.number, button, led, boards[name], second))
    return Config(spi=spi, buzzer=buzzer, readers=tuple(readers), seats=tuple(seats), hubs=hubs)


def _fitted(document: Document, standard: Config) -> list[Reader]:
    """The standard build's readers that this table has."""
    key = ("readers",)
    names = document.get(key, "all")
    if isinstance(names, str) and names.strip().lower() == "all":
        return list(standard.readers)
    if isinstance(names, str) and names.strip().lower() == "one":
        names = [CENTRE[0]]
    if not isinstance(names, list) or not names:
        raise document.wrong(key, names, '"all", "one", or a list of places such as ["centre1"]')
    places = [reader.name for reader in standard.readers]
    chosen = {document.one_of(key, name, places) for name in names}
    return [reader for reader in standard.readers if reader.name in chosen]


def _board(document: Document, usual: Reader, has_reader: bool) -> str | None:
    """The hub that a place is wired to, or None for the Pi."""
    name = usual.name
    key = (name, "hub")
    chosen = document.choice(key, usual.hub or "none", ("none", *HUBS))
    hub = None if chosen == "none" else chosen
    # The Pi's usual pins mean nothing on a Pico, and the other way round.
    pins = (["select"] if has_reader else []) + (["button", "led"] if name in SEATS else [])
    missing = [pin for pin in pins if pin not in document.values.get(name, {})]
    if bool(hub) != bool(usual.hub) and missing:
        cause = f"{name} has no usual pins on {hub or 'the Pi'}; set its {', '.join(missing)}"
        raise document.error(cause, key)
    return hub


def _readers(document: Document, pins: Pins, usual: Reader) -> list[Reader]:
    name, hub = usual.name, usual.hub
    selects = document.get((name, "select"), usual.select)
    if name in CENTRE or not isinstance(selects, list):
        selects = [selects]
    if not 1 <= len(selects) <= 3:
        raise document.wrong((name, "select"), selects, "one pin, or a list of up to three")
    gains = document.get((name, "gain"), usual.gain)
    if not isinstance(gains, list):
        gains = [gains] * len(selects)
    if len(gains) != len(selects):
        raise document.wrong(
            (name, "gain"), gains, "one number, or a list with one for each select"
        )
    return [
        Reader(
            name + letter,
            pins.claim_value((name, "select"), select, hub),
            document.one_of((name, "gain"), gain, GAINS),
            hub,
        )
        for letter, select, gain in zip(("", "b", "c"), selects, gains, strict=False)
    ]


def _spi(document: Document, pins: Pins) -> Spi:
    usual = Spi()
    bus = document.choice(("spi", "bus"), usual.bus, (0, 1))
    device = document.whole(("spi", "device"), usual.device, 0, 1 + bus)
    if bus == 1:
        pins.claim_second_spi(device)
    speed = document.whole(("spi", "speed_hz"), usual.speed_hz, 100_000, 10_000_000)
    return Spi(bus, device, speed, pins.claim(("spi", "reset"), usual.reset))


def _hubs(document: Document, pins: Pins, used: set[str]) -> tuple[Hub, ...]:
    hubs: list[Hub] = []
    for name in HUBS:
        if name in used:
            usual = Hub(name)
            lines = pins.claim_hub_spi(name, asdict(usual))
            reset = pins.claim((name, "reset"), usual.reset, name)
            hubs.append(Hub(name, _hub_id(document, name, hubs), reset=reset, **lines))
        elif document.values.get(name):
            cause = f'nothing is wired to {name}; give a seat hub = "{name}", or remove it'
            raise document.error(cause, (name,))
    for hub in hubs:
        if len(hubs) > 1 and not hub.id:
            cause = f"with several hubs, [{hub.name}] needs the id of its Pico"
            users = [(place, "hub") for place in (*CENTRE, *SEATS)]
            keys = [(hub.name,)] if hub.name in document.values else users
            raise document.error(f"{cause}; `schnapp-table setup hub` prints it", *keys)
    return tuple(hubs)


def _hub_id(document: Document, name: str, others: list[Hub]) -> str:
    key = (name, "id")
    given = document.get(key, "")
    if not isinstance(given, str) or not re.fullmatch("([0-9a-fA-F]{2}){0,16}", given):
        raise document.wrong(key, given, 'hex digits in quotes, such as "e6614103e7452d2f"')
    for other in others:
        if given and other.id == given.lower():
            raise document.error(f"{other.name} and {name} have the same id", key)
    return given.lower()
