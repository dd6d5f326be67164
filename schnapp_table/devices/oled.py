"""The OLED. It may be missing at boot, be unplugged, lose power, or take a wrong command.

Most of that raises no error. So everything is sent again every few seconds, without blanking it.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

from PIL.Image import Image

from schnapp_table.config.model import Display
from schnapp_table.devices.oled_link import PAGES, WIDTH, OledLink, pages_of
from schnapp_table.devices.ports import Machine

CHECK_EVERY = 0.5  # seconds; a check is three bytes, where a frame is a thousand
RENEW_EVERY = 4.0  # twice within ten seconds, since a renewal can be garbled too
TRIES = 8  # for each piece, before the panel counts as gone
LONGEST_RETRY = 0.5  # on a jammed bus, a single try can take a second

log = logging.getLogger(__name__)


class Oled:
    def __init__(self, display: Display, machine: Machine) -> None:
        self.trouble: str | None = None  # why the last attempt to reach it failed
        self._display = display
        self._machine = machine
        self._worker = machine.worker("display")
        self._waiting: Callable[[], Image] | None = None
        self._check_at = machine.clock.now()
        # From here on, only the worker touches these.
        self._link: OledLink | None = None
        self._tells_status = False
        self._renew_at = -inf
        self._pages = [bytes(WIDTH)] * PAGES
        self._sent: dict[int, bytes] = {}

    def use(self, driver: str) -> None:
        self._display = replace(self._display, driver=driver)

    def show(self, draw: Callable[[], Image]) -> None:
        self._waiting = draw
        self.tend()

    def tend(self) -> None:
        now = self._machine.clock.now()
        if (self._waiting or now >= self._check_at) and not self._worker.pending():
            self._check_at = now + CHECK_EVERY
            self._submit()

    def close(self, *, keep_picture: bool = False) -> None:
        if keep_picture:
            self._submit()
        else:
            self._worker.submit(self._switch_off)
        self._worker.close()
        if self._link is not None:
            self._link.close()

    def _submit(self) -> None:
        draw, self._waiting = self._waiting, None
        self._worker.submit(partial(self._refresh, draw))

    def _refresh(self, draw: Callable[[], Image] | None) -> None:
        if draw:
            self._pages = pages_of(draw(), self._display.upside_down)
        try:
            if self._link is None:
                self._link = OledLink(self._machine.i2c(self._display.bus), self._display)
            if self._link.display != (display := self._display):
                self._link.display, self._renew_at = display, -inf
            self._update(self._link)
        except OSError as error:
            if self.trouble is None:
                log.info("The OLED does not answer (%s); playing on without it", error)
            self._renew_at, self.trouble = -inf, str(error)
        else:
            if self.trouble is not None:
                log.info("The OLED is back")
            self.trouble = None

    def _update(self, link: OledLink) -> None:
        now = self._machine.clock.now()
        renewing = now >= self._renew_at or self._has_restarted(link)
        if renewing:
            self._sent.clear()
            self._retry(link.set_up)
        for page, columns in enumerate(self._pages):
            if self._sent.get(page) != columns:
                self._retry(partial(link.fill, page, columns))
                self._sent[page] = columns
        if renewing:
            self._retry(partial(link.switch, on=True))
            self._tells_status = link.says_off() is False
            self._renew_at = now + RENEW_EVERY

    def _has_restarted(self, link: OledLink) -> bool:
        """After a moment without power, a panel takes frames without complaint and stays dark."""
        off = link.says_off() if self._tells_status else None
        if off is None:
            self._retry(link.ping)
        return bool(off)

    def _retry(self, send: Callable[[], None]) -> None:
        clock = self._machine.clock
        give_up = clock.now() + LONGEST_RETRY
        for _ in range(TRIES - 1):
            try:
                return send()
            except OSError:
                if clock.now() >= give_up:
                    raise
        return send()

    def _switch_off(self) -> None:
        if self._link is not None and self.trouble is None:
            with suppress(OSError):
                self._retry(partial(self._link.switch, on=False))
