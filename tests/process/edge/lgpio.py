"""As much of lgpio as gpiozero needs, with the habits that have tripped other builders."""

import os
import threading
from types import SimpleNamespace

from kernel import Line, pins_and_spi

RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
_IS_OUTPUT = 2
_HEADER = 15
_CHIPS = {10: "gpio-brcmstb@107d508500", _HEADER: "pinctrl-rp1"}  # as on a Pi 5

_modes, _callbacks = {}, {}


class error(Exception):
    def __init__(self, value):
        self.value = value


def gpiochip_open(chip):
    if chip not in _CHIPS:
        raise error("can not open gpiochip")
    return chip << 16


def gpiochip_close(handle):
    return 0


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle >> 16}", _CHIPS[handle >> 16]]


def gpio_claim_input(handle, gpio, flags=0):
    _claim(handle, gpio, flags)


def gpio_claim_output(handle, gpio, level=0):
    _claim(handle, gpio, _IS_OUTPUT)
    gpio_write(handle, gpio, level)


def gpio_claim_alert(handle, gpio, edges, flags=0):
    _claim(handle, gpio, flags)


def gpio_free(handle, gpio):
    del _modes[gpio]


def gpio_get_mode(handle, gpio):
    return _modes[gpio]


def gpio_read(handle, gpio):
    return pins_and_spi.ask("read", gpio)


def gpio_write(handle, gpio, level):
    pins_and_spi.tell("write", gpio, level)


def gpio_set_debounce_micros(handle, gpio, microseconds):
    pins_and_spi.tell("debounce", gpio, microseconds / 1e6)


def callback(handle, gpio, edge, function):
    _callbacks[gpio] = function
    return SimpleNamespace(cancel=lambda: _callbacks.pop(gpio))


def _claim(handle, gpio, mode):
    if handle >> 16 != _HEADER:
        raise error("bad GPIO number")
    try:
        pins_and_spi.ask("claim", gpio, mode == _IS_OUTPUT, bool(mode & SET_PULL_UP))
    except OSError:
        raise error("GPIO busy") from None
    _modes[gpio] = mode


def _deliver(alerts):
    """One exception in a callback ends this thread, and every button with it."""
    while True:
        gpio, level, nanoseconds = alerts.hear()
        if function := _callbacks.get(gpio):
            function(_HEADER, gpio, level, nanoseconds)


os.chdir(os.environ.get("LG_WD", "."))
os.mkfifo(".lgd-nfy0")
_alerts = Line()
_alerts.tell("listen")
threading.Thread(target=_deliver, args=[_alerts], daemon=True).start()
