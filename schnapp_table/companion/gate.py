"""Keeps out other sites' pages, also those whose name has been pointed at this computer."""

import re
import socket
from collections.abc import Collection
from ipaddress import IPv6Address, ip_address

from websockets import Headers

from schnapp_table.errors import InputError

# What mDNS and home routers append to a computer's name. No stranger's site can have such a name.
_HOME_DOMAINS = (
    *(".local", ".lan", ".home", ".home.arpa", ".internal", ".intranet", ".private"),
    *(".localdomain", ".fritz.box", ".speedport.ip"),
)
_HOST = re.compile(r"(?:([a-z0-9_.-]+?)\.?|\[([0-9a-f:.]+)\])(?::[0-9]{1,5})?")


def origin(address: str) -> str:
    """An address that somebody has typed, as a browser would name it in `Origin`."""
    scheme, _, rest = address.lower().partition("://")
    host = rest.partition("/")[0]
    if scheme not in ("http", "https") or not _name(host):
        raise InputError(f"--also-at {address!r} is no address such as https://cards.example.org")
    return f"{scheme}://{host.removesuffix(':80' if scheme == 'http' else ':443')}"


def is_ours(
    headers: Headers, reached_at: str, host: str | None, also_at: Collection[str] = ()
) -> bool:
    """`also_at` holds origins. What a proxy says in X-Forwarded-Host is not believed."""
    match [asked.lower() for asked in headers.get_all("Host")]:
        case [asked] if name := _name(asked):
            pages = {*headers.get_all("Origin"), *headers.get_all("Page-Origin")}
            is_allowed = name in {_name(each.partition("://")[2]) for each in also_at}
            is_own_page = pages <= {f"http://{asked}", f"https://{asked}", *also_at}
            return is_own_page and (is_allowed or _is_our_name(name, reached_at, host))
    return False


def _name(host: str) -> str | None:
    found = _HOST.fullmatch(host)
    return found[1] or found[2] if found else None


def _is_our_name(name: str, reached_at: str, host: str | None) -> bool:
    address = ip_address(reached_at.partition("%")[0])
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if name in (str(address), (host or "localhost").lower(), "localhost"):
        return True
    if host is not None and address.is_loopback:  # it serves this computer alone
        return False
    own = socket.gethostname().lower()
    return name in (own, own.partition(".")[0]) or name.endswith(_HOME_DOMAINS)
