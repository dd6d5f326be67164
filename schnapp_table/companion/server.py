"""The web server of `schnapp-table companion`."""

import socket
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path

from websockets import Request, Response
from websockets.sync.server import ServerConnection

from schnapp_table.companion import web
from schnapp_table.companion.gate import is_ours
from schnapp_table.companion.pairings import Pairings
from schnapp_table.companion.site import Site
from schnapp_table.companion.words import refusal
from schnapp_table.remote.wire import MAX_REQUEST


@contextmanager
def serving(
    listener: socket.socket,
    host: str | None,
    sockets: Sequence[Path],
    state: Path,
    also_at: Collection[str] = (),
) -> Iterator[None]:
    def answer(link: ServerConnection, request: Request) -> Response | None:
        if not is_ours(request.headers, link.local_address[0], host, also_at):
            return web.response(HTTPStatus.FORBIDDEN, refusal())
        return site.answer(request)

    site = Site(sockets, partial(web.page_address, listener), Pairings(state))
    with closing(site), web.running(listener, answer, site.converse, MAX_REQUEST):
        yield
