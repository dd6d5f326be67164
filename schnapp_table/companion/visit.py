"""One open page: what it is sent, and what it may say.

from the page                              to the page
{"language": "de", or null: the table's}   {"scene": SCENE, "say": [LINE, ...]}
{"id", "command", "fields", "version"}     {"id", "outcome"}
{"id", "backup": SIZE}, then the bytes     {"id", "outcome"}
                                           {}, every few seconds, as a sign of life
"""

import json
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from websockets import CloseCode, ConnectionClosed, State
from websockets.sync.server import ServerConnection

from schnapp_table.companion import upload
from schnapp_table.companion.archive_link import ArchiveLink
from schnapp_table.companion.link import TableLink, Update
from schnapp_table.companion.phone_view import scene, spoken
from schnapp_table.languages import LANGUAGES
from schnapp_table.remote import wire
from schnapp_table.remote.wire import Message

UNPAIRED = 4401  # the code with which the WebSocket of a revoked device is closed
SIGN_OF_LIFE = 4.0  # seconds
GIVE_UP = 30_000  # milliseconds for which a page may leave what it is sent unread


class Visit:
    """Each has a thread that sends, so a page that has stopped reading holds up only itself."""

    def __init__(
        self,
        page: ServerConnection,
        table: TableLink,
        archive: ArchiveLink | None,
        is_paired: Callable[[], bool],
    ) -> None:
        """Without `archive`, it takes no backup."""
        self._archive = archive
        self._page, self._table, self._is_paired = page, table, is_paired
        self._language: str | None = None

    def run(self) -> None:
        with suppress(AttributeError, OSError):  # only Linux has this option
            self._page.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, GIVE_UP)
        Thread(target=self._send_scenes, daemon=True).start()
        with suppress(ConnectionClosed):
            for text in self._page:
                if self._is_paired():
                    self._hear(wire.parse_request(text))
        self._table.wake()

    def _hear(self, message: Message | None) -> None:
        match message:
            case {"language": language} if language is None or language in LANGUAGES:
                self._language = language
                self._table.wake()
            case {"id": int(number), "command": str(name), "fields": fields, "version": str(seen)}:
                request = {"command": name, "fields": fields, "version": seen}
                is_valid = wire.read_command(request) is not None
                outcome = self._table.ask(request) if is_valid else wire.Outcome.INVALID
                self._page.send(json.dumps({"id": number, "outcome": outcome}))
            case {"id": int(number), "backup": int(size)} if self._archive:
                checked = upload.pass_on(self._page, size, self._archive)
                self._page.send(json.dumps({"id": number, "outcome": checked}))
            case _:
                self._page.close(CloseCode.INVALID_DATA, "not a message of this page")

    def _send_scenes(self) -> None:
        update, news = self._table.latest, list[Update]()
        shown, sent_at = None, time.monotonic()
        with suppress(ConnectionClosed):
            while self._page.state is State.OPEN:
                if not self._is_paired():
                    self._page.close(UNPAIRED, "not paired")
                    return
                chosen = self._language
                message = self._message(update, news, chosen)
                if message["scene"] == shown and not message["say"]:
                    message = {}
                if message or time.monotonic() - sent_at >= SIGN_OF_LIFE:
                    self._page.send(json.dumps(message))
                    shown, sent_at = message.get("scene", shown), time.monotonic()
                wait = 1.0 if chosen == self._language else 0.0
                news = self._table.updates_after(update.serial, wait)
                update = news[-1] if news else update

    def _message(self, update: Update, news: list[Update], chosen: str | None) -> Message:
        if update.state is None:
            return {"scene": {"away": True}, "say": []}
        language = chosen or update.state.options.language
        if language not in update.scenes:
            shown = scene(update, update.state, language)
            update.scenes[language] = shown | {"can_restore": self._archive is not None}
        lines = [line for each in news for line in spoken(each, language)]
        return {"scene": update.scenes[language], "say": lines}
