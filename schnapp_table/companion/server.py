"""The web server of `schnapp-table companion`."""

import socket
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Thread

from websockets import Request, Response
from websockets.sync.server import ServerConnection, serve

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

    with (
        closing(Site(sockets, partial(web.page_address, listener), Pairings(state))) as site,
        serve(
            site.converse,
            sock=listener,
            process_request=answer,
            max_size=MAX_REQUEST,
            compression=None,  # it would take more memory for each page than all the rest
            open_timeout=3,
            close_timeout=1,
            server_header=None,
            logger=web.log,
        ) as server,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        yield
