"""The web server: the page's files, the cards' pictures, the script, and a WebSocket per page."""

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
from websockets.sync.server import ServerConnection, serve

from schnapp_table.companion.gate import is_ours
from schnapp_table.companion.site import Site
from schnapp_table.companion.web import log, page_address, response
from schnapp_table.languages import LANGUAGES
from schnapp_table.printing.svg import back_svg, card_svg
from schnapp_table.rules.cards import DECK
from schnapp_table.virtual.browser_view import Scene
from schnapp_table.virtual.real_time import RealTimeLoop

MAX_MESSAGE = 512  # bytes
KEEPALIVE = 20.0  # seconds between pings, and for a page to answer one
COMPANION = "/companion/"
PAGE = Path(__file__).parent / "page"

_FACES = {f"/cards/{lang}/{card}.svg": (card, lang) for card in DECK for lang in LANGUAGES}


@contextmanager
def serving(loop: RealTimeLoop, listener: socket.socket, host: str) -> Iterator[None]:
    site = Site([loop.virtual.socket], lambda: page_address(listener) + COMPANION[1:], None)
    with (
        closing(site),
        serve(
            partial(_converse, loop, site),
            sock=listener,
            process_request=partial(_answer, loop, site, host),
            max_size=MAX_MESSAGE,
            open_timeout=2,  # these two are also how long Ctrl-C can take
            close_timeout=1,
            ping_interval=KEEPALIVE,
            ping_timeout=KEEPALIVE,
            logger=log,
        ) as server,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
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
    path = request.path.partition("?")[0]
    name = path.removeprefix("/") or "index.html"
    if path == "/table":
        return None  # goes on to the WebSocket's handshake
    if path == "/evening.txt":
        return response(HTTPStatus.OK, loop.virtual.script.text())
    if path == "/cards/back.svg":
        return response(HTTPStatus.OK, back_svg(), "svg")
    if path in _FACES:
        return response(HTTPStatus.OK, card_svg(*_FACES[path]), "svg")
    if name in os.listdir(PAGE):
        return response(HTTPStatus.OK, (PAGE / name).read_text("utf-8"), name.rpartition(".")[2])
    return response(HTTPStatus.NOT_FOUND, "Not found.\n")


def _converse(loop: RealTimeLoop, site: Site, link: ServerConnection) -> None:
    if link.request and link.request.path.startswith(COMPANION):
        with loop.visit():
            return site.converse(link)
    pressed: set[object] = set()
    with loop.visit(), suppress(ConnectionClosed):
        Thread(target=_send_scenes, args=(loop, link), daemon=True).start()
        try:
            for text in link:
                message = _parse(text)
                if message is None:
                    link.close(CloseCode.INVALID_DATA, "a message is a JSON object")
                    break
                if (seat := message.get("button")) in loop.virtual.seats:
                    (pressed.add if message.get("down") else pressed.discard)(seat)
                loop.tell(message)
        finally:
            for seat in pressed:  # a page that is closed lets go
                loop.tell({"button": seat, "down": False})


def _parse(text: str | bytes) -> dict[str, object] | None:
    try:
        message = json.loads(text)
    except ValueError:
        return None
    return message if isinstance(message, dict) else None


def _send_scenes(loop: RealTimeLoop, link: ServerConnection) -> None:
    """A slow page misses scenes, and holds nobody up."""
    sent: Scene = {}
    with suppress(ConnectionClosed):
        while link.state is State.OPEN:
            latest = loop.next_scene(after=sent)
            if news := {k: v for k, v in latest.items() if k not in sent or sent[k] != v}:
                link.send(json.dumps(news))
            sent = latest
