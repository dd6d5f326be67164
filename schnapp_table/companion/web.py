"""The web server, of the page for phones and of the virtual table: listening and answering."""

import fcntl
import logging
import os
import socket
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

from websockets import Headers, Request, Response
from websockets.sync.server import ServerConnection, serve

from schnapp_table.errors import InputError

KEEPALIVE = 20.0  # seconds between pings, and for a page to answer one

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "pdf": "application/pdf",
    "zip": "application/zip",
}
# Safari before 15.4 does not count a page's own WebSocket as 'self'.
_POLICY = (
    "default-src 'self'; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_GET_ADDRESS = 0x8915  # Linux's SIOCGIFADDR

# Browsers open connections that they never use, and phones fall asleep. Each would be logged with
# a traceback.
log = logging.getLogger(__name__)
log.addFilter(lambda record: not record.getMessage().startswith(("opening hand", "keepalive")))
log.setLevel(logging.WARNING)


def listen(host: str | None, port: int) -> socket.socket:
    """None stands for every address of this computer."""
    try:
        if host is None and socket.has_dualstack_ipv6():
            return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
        family, *_, address = socket.getaddrinfo(
            "0.0.0.0" if host is None else host, port, type=socket.SOCK_STREAM
        )[0]
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise InputError(f"--host {host!r} is not an address of this computer") from None
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else error
        place = f"{host} port {port}" if host else f"port {port}"
        raise InputError(
            f"cannot listen on {place}: {cause}. Choose another --port or --host"
        ) from None


@contextmanager
def running(
    listener: socket.socket,
    answer: Callable[[ServerConnection, Request], Response | None],
    converse: Callable[[ServerConnection], None],
    max_message: int,
) -> Iterator[None]:
    """A request that `answer` leaves unanswered becomes a WebSocket, and goes to `converse`."""
    with serve(
        converse,
        sock=listener,
        process_request=answer,
        max_size=max_message,
        compression=None,  # it would take more memory for each page than all the rest
        open_timeout=3,  # these two are also how long Ctrl-C can take
        close_timeout=1,
        ping_interval=KEEPALIVE,
        ping_timeout=KEEPALIVE,
        server_header=None,
        logger=log,
    ) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield


def page_address(listener: socket.socket) -> str:
    """Where a phone finds the page just now. A number, since not every phone finds a name."""
    address, port = listener.getsockname()[:2]
    if ip_address(address).is_unspecified:
        own_name = socket.gethostname().lower().partition(".")[0]
        address = next(_network_addresses(), f"{own_name}.local")
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _network_addresses() -> Iterator[str]:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # this interface has no address
                found = fcntl.ioctl(handle, _GET_ADDRESS, struct.pack("256s", name.encode()))
                address = ip_address(found[20:24])
                if not address.is_loopback and not address.is_link_local:
                    yield str(address)


def file(path: Path) -> Response:
    return response(HTTPStatus.OK, path.read_bytes(), path.suffix[1:])


def response(status: HTTPStatus, content: str | bytes, extension: str = "txt") -> Response:
    body = content.encode() if isinstance(content, str) else content
    headers = {
        "Content-Type": _TYPES.get(extension, "text/plain; charset=utf-8"),
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "max-age=86400" if extension == "svg" else "no-store",
        "Content-Security-Policy": _POLICY,
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status, status.phrase, Headers(headers), body)
