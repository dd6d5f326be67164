"""Asks the table's archive about the past. See schnapp_table.archive for the other end."""

import json
import socket
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from threading import Lock
from typing import IO

from schnapp_table.companion.link import connect
from schnapp_table.errors import InputError
from schnapp_table.remote import wire
from schnapp_table.remote.wire import Message

PATIENCE = 120.0  # seconds; a backup of many years takes a while on a Pi Zero


class ArchiveLink:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._lock = Lock()
        self._open: tuple[socket.socket, BufferedReader] | None = None

    def ask(self, question: Message, file: IO[bytes] | None = None) -> bytes:
        """Raises InputError if there is no such thing, and OSError if the table is away."""
        with self._lock:
            if self._open:
                with suppress(ConnectionError):  # an idle archive ends, and is started again
                    return self._exchange(question, file)
            return self._exchange(question, file)

    def close(self) -> None:
        for end in self._open or ():
            end.close()
        self._open = None

    def _exchange(self, question: Message, file: IO[bytes] | None) -> bytes:
        try:
            connection, answers = self._open or self._start()
            connection.sendall(wire.line(question))
            if file and question["size"]:
                connection.sendfile(file, 0, question["size"])
            head = _head(answers)
            body = answers.read(head["size"])
            if len(body) < head["size"]:
                raise ConnectionError
        except OSError:
            self.close()
            raise
        if head["failed"]:
            raise InputError(body.decode())
        return body

    def _start(self) -> tuple[socket.socket, BufferedReader]:
        connection = connect(self._paths)
        connection.settimeout(PATIENCE)
        self._open = connection, connection.makefile("rb")
        connection.sendall(wire.line({"archive": True}))
        _head(self._open[1])  # the greeting: until then, the table itself would read the question
        return self._open


def _head(answers: BufferedReader) -> Message:
    text = answers.readline()
    if not text.endswith(b"\n"):
        raise ConnectionError
    head: Message = json.loads(text)
    return head
