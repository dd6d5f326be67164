"""The socket itself, served by one thread. The table's loop only ever touches two queues."""

import logging
import os
import selectors
import socket
import stat
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread

from schnapp_table.remote import wire
from schnapp_table.remote.wire import Message

MAX_CLIENTS = 8
MAX_UNSENT = 256_000  # bytes; a client that is further behind is dropped, and connects again
MAX_WAITING = 32  # requests that the loop has yet to take

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Client:
    connection: socket.socket
    address: str | None = None  # of its page; None: it does not watch the table
    unread: bytes = b""
    unsent: bytearray = field(default_factory=bytearray)


class Listener:
    """Raises OSError if it cannot listen."""

    def __init__(self, path: Path, state_folder: Path) -> None:
        self.requests: deque[tuple[Client, Message]] = deque()
        self._path, self._state_folder = path, state_folder
        self._socket = _bind(path)
        self._jobs: deque[Callable[[], None]] = deque()
        self._clients: list[Client] = []
        self._current: Callable[[], Message] | None = None
        self._archive: subprocess.Popen[bytes] | None = None
        self._running = True
        self._wake_up, self._waker = socket.socketpair()
        self._selector = selectors.DefaultSelector()
        for end in (self._socket, self._wake_up):
            self._selector.register(end, selectors.EVENT_READ)
        self._waker.setblocking(False)
        self._thread = Thread(target=self._serve, name="socket", daemon=True)
        self._thread.start()

    @property
    def address(self) -> str:
        """Of the page, or empty while no companion is connected."""
        return next((client.address for client in list(self._clients) if client.address), "")

    def broadcast(self, news: Callable[[], Message], current: Callable[[], Message]) -> None:
        """`news` goes to those who watch, and `current` to those who come later.

        Both are called on the socket's thread, and only if there is somebody to tell.
        """
        self.later(lambda: self._broadcast(news, current))

    def answer(self, client: Client, message: Message) -> None:
        self.later(lambda: self._send(client, wire.line(message)))

    def later(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)
        with suppress(OSError):  # the thread is being woken already
            self._waker.send(b"!")

    def close(self) -> None:
        self.later(lambda: setattr(self, "_running", False))
        self._thread.join(2)
        self._end_archive()
        with suppress(OSError):
            self._path.unlink()
        for end in (self._socket, self._wake_up, self._waker):
            end.close()
        for client in self._clients:
            client.connection.close()
        self._selector.close()

    def _serve(self) -> None:
        while self._running:
            try:
                self._attend()
            except Exception as error:
                # Only its kind: the error's own words might name a card.
                _log.warning("The socket for the companion met a %s", type(error).__name__)

    def _attend(self) -> None:
        while self._jobs:
            self._jobs.popleft()()
        if self._archive and self._archive.poll() is not None:
            self._archive = None
        for key, ready in self._selector.select(5) if self._running else ():
            if key.fileobj is self._wake_up:
                self._wake_up.recv(4096)
            elif key.fileobj is self._socket:
                self._accept()
            elif ready & selectors.EVENT_READ:
                self._read(key.data)
            else:
                self._send(key.data, b"")

    def _accept(self) -> None:
        client = Client(self._socket.accept()[0])
        client.connection.setblocking(False)
        if len(self._clients) >= MAX_CLIENTS:
            # One that has said nothing goes first, so that idle ones cannot lock the rest out.
            self._drop(min(self._clients, key=lambda other: other.address is not None))
        self._clients.append(client)
        self._selector.register(client.connection, selectors.EVENT_READ, client)

    def _drop(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            self._selector.unregister(client.connection)
            client.connection.close()

    def _read(self, client: Client) -> None:
        try:
            received = client.connection.recv(4096)
        except OSError:
            received = b""
        *lines, client.unread = (client.unread + received).split(b"\n")
        for text in lines:
            if client in self._clients:
                self._hear(client, wire.parse_request(text) or {})
        if not received or len(client.unread) > wire.MAX_REQUEST:
            self._drop(client)

    def _hear(self, client: Client, message: Message) -> None:
        match message:
            case {"watch": str(address)} if _is_address(address):
                is_new, client.address = client.address is None, address
                if is_new and self._current:
                    self._send(client, wire.line(self._current()))
            case {"archive": True} if client.address is None:
                self._hand_to_archive(client)
            case {"id": int(number)} if len(self.requests) >= MAX_WAITING:
                self._send(client, wire.line({"id": number, "outcome": wire.Outcome.AWAY}))
            case {"id": int()}:
                self.requests.append((client, message))
            case _:
                self._drop(client)

    def _broadcast(self, news: Callable[[], Message], current: Callable[[], Message]) -> None:
        self._current = current
        if watching := [client for client in self._clients if client.address is not None]:
            text = wire.line(news())
            for client in watching:
                self._send(client, text)

    def _send(self, client: Client, text: bytes) -> None:
        if client not in self._clients:
            return
        client.unsent += text
        try:
            with suppress(BlockingIOError):
                del client.unsent[: client.connection.send(client.unsent)]
        except OSError:
            self._drop(client)
            return
        if len(client.unsent) > MAX_UNSENT:
            self._drop(client)
            return
        writing = selectors.EVENT_WRITE if client.unsent else 0
        self._selector.modify(client.connection, selectors.EVENT_READ | writing, client)

    def _hand_to_archive(self, client: Client) -> None:
        """Past games are folded by a process of its own, which takes the connection over.

        A thread would compete with the loop for the interpreter, and its memory would stay.
        """
        self._end_archive()
        try:
            client.connection.setblocking(True)
            self._archive = subprocess.Popen(
                [sys.executable, "-m", "schnapp_table.archive", self._state_folder],
                stdin=client.connection.fileno(),
                process_group=0,  # Ctrl-C is for the table, which then ends it
            )
        finally:
            self._drop(client)

    def _end_archive(self) -> None:
        if archive := self._archive:
            archive.terminate()
            with suppress(subprocess.TimeoutExpired):
                archive.wait(1)


def _is_address(text: str) -> bool:
    return len(text) <= 80 and text.isascii() and text.isprintable()


def _bind(path: Path) -> socket.socket:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if os.path.lexists(path) and stat.S_ISSOCK(path.lstat().st_mode):
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(1)
            try:
                probe.connect(str(path))
            except ConnectionRefusedError:  # left by a table that was killed
                path.unlink()
    listening = socket.socket(socket.AF_UNIX)
    try:
        listening.bind(str(path))
        path.chmod(0o660)
        listening.listen()
    except OSError:
        listening.close()
        raise
    listening.setblocking(False)
    return listening
