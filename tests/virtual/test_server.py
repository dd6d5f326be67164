"""The server's edge, on loopback."""

import json
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.client import ClientProtocol
from websockets.sync.client import connect
from websockets.uri import parse_uri

from schnapp_table.virtual.server import MAX_MESSAGE, PAGE

COMMAND = [sys.executable, "-m", "schnapp_table", "virtual"]


def get(address, path="/", **headers):
    link = HTTPConnection(address, timeout=30)
    link.request("GET", path, headers=headers)
    response = link.getresponse()
    return response.status, response.read().decode()


def page(address, **options):
    return connect(f"ws://{address}/table", proxy=None, **options)


def until(link, key, fits):
    for _ in range(500):
        news = json.loads(link.recv(timeout=30))
        if key in news and fits(news[key]):
            return news[key]
    raise AssertionError(f"no such {key} came")


def test_it_serves_the_page_and_the_cards_and_nothing_else(serve):
    address = serve()
    for file in PAGE.iterdir():
        assert get(address, f"/{file.name}") == (200, file.read_text("utf-8"))
    assert "Kobold" in get(address, "/cards/de/feuer-kobold.svg")[1]
    for path in ("/../server.py", "/%2e%2e/server.py", "/cards/en/joker.svg", "/page/"):
        assert get(address, path)[0] == 404


def test_a_foreign_host_or_origin_is_refused(serve):
    address = serve()
    port = address.partition(":")[2]
    assert get(address, Host=f"localhost:{port}")[0] == 200
    assert get(address, Origin=f"http://{address}")[0] == 200
    for host in (
        f"other.example:{port}",
        "localhost.other.example",
        "192.0.2.1",
        "[",
        "a@localhost",
    ):
        assert get(address, "/evening.txt", Host=host)[0] == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert get(address, Origin=origin)[0] == 403
        with pytest.raises(InvalidStatus, match="403"), page(address, origin=origin):
            pass


@pytest.mark.parametrize(
    ("message", "code"),
    [(json.dumps({"offer": "x" * MAX_MESSAGE}), 1009), ("{", 1007), ("[]", 1007), (b"\xff", 1007)],
    ids=["too long", "no JSON", "no object", "no text"],
)
def test_a_bad_message_closes_that_page_alone(serve, message, code):
    address = serve()
    with page(address) as good, page(address) as bad:
        bad.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            until(bad, "nothing", bool)
        assert closed.value.rcvd.code == code
        good.send(json.dumps({"noise": 30}))
        until(good, "mishaps", lambda mishaps: mishaps["noise"] == 30)


def test_two_pages_share_the_table_and_a_closed_one_lets_go_of_its_button(serve):
    address = serve()
    with page(address) as second:
        with page(address) as first:
            first.send(json.dumps({"button": 1, "down": True}))
            until(second, "lights", lambda lights: 1 in lights["down"])
        until(second, "lights", lambda lights: 1 not in lights["down"])


def test_a_hold_that_arrives_all_at_once_keeps_its_length(serve):
    address = serve()
    with page(address) as link:
        link.send(json.dumps({"button": 1, "down": True}))
        link.send(json.dumps({"button": 1, "down": False, "ms": 800}))
        link.send(json.dumps({"noise": 10}))
        until(link, "mishaps", lambda mishaps: mishaps["noise"])
    lines = get(address, "/evening.txt")[1].splitlines()
    down, up = (float(line.split()[0]) for line in lines if line.endswith(("down 1", "up 1")))
    assert up - down > 0.79


def test_a_tab_that_stops_answering_is_dropped_without_a_word(serve, monkeypatch, caplog):
    monkeypatch.setattr("schnapp_table.companion.web.KEEPALIVE", 0.2)
    address = serve()
    host, port = address.split(":")
    protocol = ClientProtocol(parse_uri(f"ws://{address}/table"))
    protocol.send_request(protocol.connect())
    received = b""
    with socket.create_connection((host, int(port)), timeout=30) as tab:
        tab.sendall(b"".join(protocol.data_to_send()))
        while data := tab.recv(1 << 16):
            received += data
    assert b"keepalive ping timeout" in received
    assert get(address)[0] == 200
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_listens_on_loopback_and_stops_cleanly(stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "--port", "0", "--seats", "8"], **pipes) as process:
        try:
            address = process.stdout.readline().split("/")[2]
            assert address.startswith("127.0.0.1:")
            with page(address) as link:
                assert len(until(link, "seats", bool)) == 8
                process.send_signal(stop)
                errors = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert (process.returncode, errors) == (0, "")
