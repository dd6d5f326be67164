"""Junk at the table's socket and at the companion's port changes nothing, and stops neither."""

import json
import logging
import socket
from contextlib import suppress
from dataclasses import fields
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets import ConnectionClosed

from schnapp_table.datatypes.commands import Command, Rename, SetOption
from schnapp_table.datatypes.names import MAX_NAME
from schnapp_table.remote import wire

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
KINDS = {kind.__name__: [field.name for field in fields(kind)] for kind in get_args(Command)}
KEYS = ["id", "command", "fields", "version", "code", "watch", "language", "ask"]

text = st.text(st.characters(), max_size=20) | st.sampled_from(["\ud800", "\0", "x" * 2000])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=2),
    max_leaves=4,
)


def commands(names):
    def request(name):
        given_fields = st.fixed_dictionaries(dict.fromkeys(KINDS[name], values)) | values
        parts = {"id": st.integers(), "command": st.just(name), "version": text}
        return st.fixed_dictionaries(parts | {"fields": given_fields})

    return st.sampled_from(sorted(names)).flatmap(request)


# The commands that need no version are left out, since a well-formed one is no junk.
messages = st.one_of(
    commands(KINDS.keys() - {"Rename", "SetOption", "PairPhone"}),
    st.dictionaries(st.sampled_from(KEYS), values),
    values,
).map(lambda value: json.dumps(value).encode())
junk = messages | st.binary(max_size=60) | st.sampled_from([b"[" * 1000, b"9" * 5000, b"{}" * 9000])


@pytest.fixture
def unharmed(house, caplog):
    phone = house.phone().open()
    house.kitchen.deal()
    before = house.table.state.game
    yield phone
    assert house.table.state.game == before
    phone.open().catch_up(house.table)
    assert phone.send("SetOption", key="sound", value=False) == "done"
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_junk_at_the_tables_socket_harms_nothing(house, unharmed):
    @SEEDED
    @given(st.lists(junk, max_size=4))
    def throw(lines):
        with socket.socket(socket.AF_UNIX) as link, suppress(ConnectionError):
            link.connect(str(house.socket))
            link.sendall(b"\n".join(lines) + b"\n")
            link.shutdown(socket.SHUT_WR)
            while link.recv(65536):
                pass
        house.table.step()

    throw()


def test_junk_from_a_paired_page_harms_nothing(house, unharmed):
    @SEEDED
    @given(junk, st.booleans())
    def throw(message, as_text):
        with suppress(ConnectionClosed):
            unharmed.open().socket.send(message.decode(errors="replace") if as_text else message)
            assert unharmed.send("Undo", version="an old one") == "stale"

    throw()


def test_junk_in_place_of_a_request_harms_nothing(house, unharmed):
    names = st.sampled_from([b"pair", b"round.json?game=", b"games.json?before=", b"../", b"live"])
    tails = st.binary(max_size=12) | st.text("0123456789&=%/.[x", max_size=12).map(str.encode)

    @SEEDED
    @given(names, tails, tails)
    def throw(name, tail, code):
        head = f"Host: 127.0.0.1\r\nCookie: {unharmed.cookie}\r\nPairing-Code: ".encode() + code
        with socket.create_connection(("127.0.0.1", house.port)) as link:
            link.sendall(b"GET /%s%s HTTP/1.1\r\n%s\r\n\r\n" % (name, tail, head))
            with suppress(ConnectionError):
                assert not house.meanwhile(lambda: link.recv(99)).startswith(b"HTTP/1.1 500")

    throw()


@settings(SEEDED, max_examples=300)
@given(commands(KINDS))
def test_whatever_is_read_as_a_command_is_within_the_limits(request):
    match wire.read_command(json.loads(json.dumps(request))):
        case Rename(seat, name):
            assert 1 <= seat <= 8 and len(name) <= MAX_NAME and name == " ".join(name.split())
        case command if command:
            assert wire.decode(json.loads(wire.line({"": wire.encode(command)}))[""]) == command


@pytest.mark.parametrize(
    ("command", "given_fields", "read"),
    [
        ("Rename", {"seat": 1, "name": " Zoe\u0308\n B "}, Rename(1, "Zoë B")),
        ("Rename", {"seat": 1, "name": "x" * 17}, None),
        ("Rename", {"seat": 1, "name": "\x1b[2J"}, None),
        ("Rename", {"seat": 1, "name": "\u202eannA"}, None),
        ("Rename", {"seat": True, "name": "Anna"}, None),
        ("Rename", {"seat": 9, "name": "Anna"}, None),
        ("SetOption", {"key": "hold", "value": 2}, SetOption("hold", 2.0)),
        ("SetOption", {"key": "stakes", "value": True}, None),
        ("SetOption", {"key": "rules", "value": 1}, None),
    ],
)
def test_a_command_is_read_up_to_its_limits_and_no_further(command, given_fields, read):
    assert repr(wire.read_command({"command": command, "fields": given_fields})) == repr(read)
