"""Which names and proxies lead to the page. Nothing here opens a connection."""

import socket

import pytest
from click.testing import CliRunner
from websockets import Headers

from schnapp_table.cli import main
from schnapp_table.companion.gate import is_ours, origin

PI = "192.168.178.20"
PROXY = "https://cards.example.org"


@pytest.fixture(autouse=True)
def named_pi(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Pi")


def lets_in(host, page=None, also_at=(), **more):
    headers = Headers({"Host": host} | ({"Origin": page} if page else {}) | more)
    return is_ours(headers, f"::ffff:{PI}", None, also_at)


@pytest.mark.parametrize(
    "name", [PI, "pi", "pi.local", "pi.local.", "pi.speedport.ip", "kitchen.fritz.box", "pi.lan"]
)
def test_the_names_of_a_home_network_need_no_setting(name):
    assert lets_in(f"{name}:8044") and lets_in(f"{name}:8044", f"http://{name}:8044")
    assert lets_in(name, f"https://{name}")  # through a proxy on the Pi
    for page in ("http://other.example", "http://other.lan:8044", f"http://{name}:81", "null"):
        assert not lets_in(f"{name}:8044", page)


@pytest.mark.parametrize(
    "name",
    [
        *("other.example", "pi.other.example", "pi.local.other.example", "pi.box", "pi.notlan"),
        *("pi.myfritz.box", "other.example#.lan", "other.example@pi.lan", "other", "[", ""),
        "cards.example.org.other.example",
    ],
)
def test_a_name_that_a_stranger_could_point_at_the_pi_is_refused(name):
    assert not lets_in(name, also_at=[PROXY])
    assert not lets_in(name, f"http://{name}", [PROXY], **{"X-Forwarded-Host": "pi.local"})


@pytest.mark.parametrize("host", ["cards.example.org", f"{PI}:8044"], ids=["kept", "replaced"])
def test_a_proxy_with_a_public_name_has_to_be_named(host):
    assert lets_in(host, PROXY, [PROXY])
    assert not lets_in(host, PROXY, **{"X-Forwarded-Host": "cards.example.org"})
    assert not lets_in(host, "https://other.example.org", [PROXY])
    assert not lets_in(host, f"{PROXY}:8443", [PROXY])


def test_a_server_for_this_computer_alone_takes_no_name_of_the_network():
    assert not is_ours(Headers({"Host": "pi.local"}), "127.0.0.1", "127.0.0.1")


def test_an_address_is_taken_as_people_type_it():
    assert origin("HTTPS://Cards.example.org:443/schnapp/#table") == PROXY
    assert origin(f"{PROXY}:8443") == f"{PROXY}:8443"
    for typed in ("cards.example.org", "https://*.example.org", "https://"):
        done = CliRunner().invoke(main, ["companion", "--also-at", typed])
        assert done.exit_code == 2 and "such as https://" in done.output
