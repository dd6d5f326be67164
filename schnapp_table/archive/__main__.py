"""`python -m schnapp_table.archive STATE`, with the companion's connection as standard input.

A question is a line {"ask": NAME, "game": N, ...}. An answer is a line {"size": N, "failed": BOOL}
and that many bytes: the file of that name, or why there is none. An empty answer is the greeting.
The question {"ask": "offer", "size": N} is followed by so many bytes of a backup.
"""

import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from schnapp_table.archive import offers
from schnapp_table.archive.answers import answer
from schnapp_table.archive.results import Results
from schnapp_table.errors import InputError
from schnapp_table.remote import wire

IDLE = 120.0  # seconds after which it ends, and gives its memory back


def main(folder: Path) -> None:
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())  # tidies a backup away
    with suppress(OSError):
        os.nice(10)
        Path("/proc/self/oom_score_adj").write_text("1000")  # it goes before the referee
    results = Results(folder)
    with suppress(OSError), socket.socket(fileno=0) as link, link.makefile("rb") as questions:
        link.settimeout(IDLE)
        _reply(link, b"")
        while (question := wire.parse_request(questions.readline(wire.MAX_REQUEST))) is not None:
            try:
                match question:
                    case {"ask": "offer", "size": int(size)} if size >= 0:
                        body = offers.take(folder, questions, size)
                    case _:
                        body = answer(folder, results, question)
            except InputError as error:
                _reply(link, str(error).encode(), failed=True)
            except Exception as error:
                # Only its kind: the error's own words might name a hidden card.
                _reply(link, f"the archive met a {type(error).__name__}".encode(), failed=True)
            else:
                _reply(link, body)


def _reply(link: socket.socket, body: bytes, failed: bool = False) -> None:
    link.sendall(wire.line({"size": len(body), "failed": failed}))
    link.sendall(body)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
