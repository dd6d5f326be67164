"""The web server: the page's files and words, the script, and a WebSocket for each page."""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Thread

from websockets import CloseCode, ConnectionClosed, Request, Response, State
from websockets.sync.server import ServerConnection

from schnapp_table.companion.gate import is_ours
from schnapp_table.companion.site import Site, open_to_all
from schnapp_table.companion.web import file, page_address, response, running
from schnapp_table.companion.words import page_words
from schnapp_table.languages import texts
from schnapp_table.remote.wire import parse_request
from schnapp_table.rules.games import DIALECTS
from schnapp_table.virtual.browser_view import Scene
from schnapp_table.virtual.real_time import RealTimeLoop

MAX_MESSAGE = 512  # bytes
COMPANION = "/companion/"
PAGE = Path(__file__).parent / "page"

_WORDS = {f"words/{language}.json": language for language in DIALECTS}


@contextmanager
def serving(loop: RealTimeLoop, listener: socket.socket, host: str) -> Iterator[None]:
    site = Site([loop.virtual.socket], lambda: page_address(listener) + COMPANION[1:], None)
    answer, converse = partial(_answer, loop, site, host), partial(_converse, loop, site)
    with closing(site), running(listener, answer, converse, MAX_MESSAGE):
        try:
            yield
        finally:
            loop.stop()


def _answer(
    loop: RealTimeLoop, site: Site, host: str, link: ServerConnection, request: Request
) -> Response | None:
    if not is_ours(request.headers, link.local_address[0], host):
        return response(HTTPStatus.FORBIDDEN, "Open the address that the command printed.\n")
    if request.path.startswith(COMPANION[:-1]):
        return site.answer(request, COMPANION)
    name = request.path.partition("?")[0].removeprefix("/") or "index.html"
    if name == "table":
        return None  # goes on to the WebSocket's handshake
    if name == "evening.txt":
        return response(HTTPStatus.OK, loop.virtual.script.text())
    if language := _WORDS.get(name):
        words = page_words(language) | {"virtual": texts(language, "virtual")}
        return response(HTTPStatus.OK, json.dumps(words), "json")
    return file(PAGE / name) if name in os.listdir(PAGE) else open_to_all(name)


def _converse(loop: RealTimeLoop, site: Site, link: ServerConnection) -> None:
    if link.request and link.request.path.startswith(COMPANION):
        with loop.visit():
            return site.converse(link)
    pressed: set[object] = set()
    with loop.visit(), suppress(ConnectionClosed):
        Thread(target=_send_scenes, args=(loop, link), daemon=True).start()
        try:
            for text in link:
                message = parse_request(text)
                if message is None:
                    link.close(CloseCode.INVALID_DATA, "a message is a JSON object")
                    break
                if (seat := message.get("button")) in loop.virtual.seats:
                    (pressed.add if message.get("down") else pressed.discard)(seat)
                loop.tell(message)
        finally:
            for seat in pressed:  # a page that is closed lets go
                loop.tell({"button": seat, "down": False})


def _send_scenes(loop: RealTimeLoop, link: ServerConnection) -> None:
    """A slow page misses scenes, and holds nobody up. An empty message is a sign of life."""
    sent: Scene = {}
    with suppress(ConnectionClosed):
        while link.state is State.OPEN:
            latest = loop.next_scene(after=sent)
            news = {k: v for k, v in latest.items() if k not in sent or sent[k] != v}
            link.send(json.dumps(news))
            sent = latest
