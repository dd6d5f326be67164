"""The lines between the Pi and a hub, as in docs/readers.md. The Pico runs this same source."""

from binascii import crc32

VERSION = 1

# The marks tell the directions apart, because a Pico at its prompt echoes what it is sent. To
# that prompt, the host's lines are comments.
TO_HUB = b"#"
TO_HOST = b"!"
MAX_LINE = {TO_HUB: 1024, TO_HOST: 4096}

HOLD_MS = 50  # a hub with no news keeps a question for this long before it answers
ABANDONED_MS = 3000  # a hub that is not asked for this long goes dark and forgets its session

SETTLED = 1
SURE = 2
FAULT = 4  # times the number of the reader's fault; a hub that names none sends 0


def frame(mark: bytes, text: str) -> bytes:
    body = mark + text.encode()
    return body + _seal(body) + b"\r\n"


def _seal(body: bytes) -> bytes:
    return f"*{crc32(body):08x}".encode()


class Receiver:
    """Picks the whole frames of one direction out of any bytes at all."""

    def __init__(self, mark: bytes) -> None:
        self._mark = mark
        self._partial = b""

    def feed(self, data: bytes) -> "list[list[str]]":
        """The words of each frame that these bytes complete."""
        lines = (self._partial + data).split(b"\n")
        self._partial = self._from_mark(lines.pop())
        frames = []
        for line in lines:
            line = self._from_mark(line).rstrip(b"\r")
            body = line[:-9]
            if body and line[-9:] == _seal(body) and max(body) < 128:
                frames.append(body[1:].decode().split(" "))
        return frames

    def _from_mark(self, line: bytes) -> bytes:
        """No frame holds a mark, so all before the last one is noise."""
        start = line.rfind(self._mark)
        return line[start:] if start >= 0 and len(line) - start < MAX_LINE[self._mark] else b""
