"""The connection to the table. It is made again, for as long as it takes, whenever it breaks."""

import json
import logging
import socket
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import Condition, Lock, Thread
from threading import Event as Flag

from schnapp_table.companion.moves import moves_after
from schnapp_table.datatypes.events import Event, Restored
from schnapp_table.datatypes.state import PublicState
from schnapp_table.remote import wire
from schnapp_table.remote.wire import Message, Outcome

RETRY = 0.5  # seconds
PATIENCE = 8.0  # for an answer, which the table gives only once the command is on its disk
ADDRESS_EVERY = 5.0  # Wi-Fi may come up long after the companion
REMEMBERED = 16  # updates; a page that is further behind is not read the older ones aloud

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Update:
    serial: int = 0
    state: PublicState | None = None  # None: the table is away
    before: PublicState | None = None
    events: tuple[Event, ...] = ()
    version: str = ""
    readers: tuple[tuple[str, str | None], ...] = ()  # each with its hub
    moves: tuple[Event, ...] = ()  # the latest of this round
    restores: tuple[bool, ...] = ()  # whether each so far has worked
    scenes: dict[str, Message] = field(default_factory=dict)  # by language, once a page has asked


def connect(paths: Sequence[Path]) -> socket.socket:
    """To the first table that listens. Raises the most telling OSError if none does."""
    errors = []
    for path in paths:
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(ADDRESS_EVERY)
        try:
            connection.connect(str(path))
        except OSError as error:
            connection.close()
            errors.append(OSError(error.errno, f"{path}: {error.strerror or error}"))
        else:
            return connection
    raise min(errors, key=lambda error: isinstance(error, FileNotFoundError))


class TableLink:
    """`on_epoch` is called before the state that came with it can be seen."""

    def __init__(
        self, paths: Sequence[Path], address: Callable[[], str], on_epoch: Callable[[str], None]
    ) -> None:
        self._paths, self._address, self._on_epoch = paths, address, on_epoch
        self._changed = Condition()
        self._updates = deque([Update()], maxlen=REMEMBERED)
        self._outcomes: dict[int, Outcome | None] = {}
        self._ids = count(1)
        self._connection: socket.socket | None = None
        self._sending = Lock()
        self._closed = Flag()
        self._told = ""
        self._thread = Thread(target=self._keep_connected, name="table", daemon=True)
        self._thread.start()

    @property
    def latest(self) -> Update:
        return self._updates[-1]

    def updates_after(self, serial: int, timeout: float) -> list[Update]:
        """Empty if nothing happens for that long, or `wake` is called."""
        with self._changed:
            if self.latest.serial <= serial:
                self._changed.wait(timeout)
            return [update for update in self._updates if update.serial > serial]

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def ask(self, request: Message) -> Outcome:
        """Waits for the table's answer."""
        number, connection = next(self._ids), self._connection
        text = wire.line({**request, "id": number})
        if len(text) > wire.MAX_REQUEST:
            return Outcome.INVALID
        with self._changed:
            self._outcomes[number] = None
        is_sent = self._send(text)
        with self._changed:
            self._changed.wait_for(
                lambda: not is_sent or self._outcomes[number] or self._connection is not connection,
                PATIENCE,
            )
            return self._outcomes.pop(number) or Outcome.AWAY

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self._thread.join(1)

    def _send(self, text: bytes) -> bool:
        with self._sending, suppress(OSError):
            if connection := self._connection:
                connection.sendall(text)
                return True
        return False

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            try:
                with connect(self._paths) as self._connection:
                    self._follow(self._connection)
            except OSError as error:
                self._tell(f"Waiting for the table: {error.strerror}")
            except (ValueError, LookupError, TypeError):
                self._tell("The table runs another version of schnapp-table: restart both")
            with self._changed:
                self._connection = None
                if self.latest.state:
                    self._updates.append(Update(self.latest.serial + 1))
                self._changed.notify_all()
            self._closed.wait(RETRY)

    def _follow(self, connection: socket.socket) -> None:
        unread, told = b"", None
        while not self._closed.is_set():
            if (address := self._address()) != told:
                self._send(wire.line({"watch": (told := address)}))
            try:
                received = connection.recv(65536)
            except TimeoutError:
                continue
            if not received:
                return
            *lines, unread = (unread + received).split(b"\n")
            for text in lines:
                self._hear(json.loads(text))

    def _hear(self, message: Message) -> None:
        if "outcome" in message:
            with self._changed:
                if message["id"] in self._outcomes:
                    self._outcomes[message["id"]] = Outcome(message["outcome"])
                    self._changed.notify_all()
            return
        self._on_epoch(message["epoch"])
        state, events, readers = (wire.decode(message[k]) for k in ("state", "events", "readers"))
        last, version = self.latest, message["version"]
        moves = moves_after(last.moves, state, events)
        restores = (*last.restores, *(e.is_done for e in events if isinstance(e, Restored)))
        news = events, version, readers, moves, restores
        update = Update(last.serial + 1, state, last.state, *news)
        with self._changed:
            self._updates.append(update)
            self._changed.notify_all()
        self._tell("Connected to the table")

    def _tell(self, news: str) -> None:
        if news != self._told:
            self._told = news
            _log.info(news)
