"""A command acts once and on the state that it was meant for, and nobody holds the table up."""

import os
import re
import socket
import subprocess
import sys
from contextlib import closing

from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.companion import web
from schnapp_table.datatypes.commands import Rename
from schnapp_table.remote import listener, wire
from tests.companion.house import Phone


def test_two_phones_that_undo_the_same_move_undo_it_once(house):
    first, second = house.phone().open(), house.phone().open()
    kitchen = house.kitchen.deal()
    kitchen.hold(1)
    kitchen.hold(2)
    seen = first.catch_up(house.table)["version"]
    assert [phone.send("Undo", seen) for phone in (first, second)] == ["done", "stale"]
    assert kitchen.turn == 2
    assert second.send("Rename", seen, seat=1, name="Anna") == "done"  # right in any state


def test_a_page_from_before_a_restart_changes_nothing(house):
    phone = house.phone().open()
    boot = phone.scene["version"].partition("-")[0]
    house.kitchen.power(False)
    house.kitchen.power(True)
    phone.sees(lambda scene: not scene["version"].startswith(boot))
    assert phone.send("Join", f"{boot}-{house.table.state.version}", seat=1) == "stale"
    assert phone.send("Join", seat=1) == "done"


def test_a_companion_that_stops_reading_is_dropped(house, monkeypatch):
    monkeypatch.setattr(listener, "MAX_UNSENT", 10_000)
    house.stop_companion()
    with socket.socket(socket.AF_UNIX) as deaf:
        deaf.connect(str(house.socket))
        deaf.sendall(wire.line({"watch": "http://deaf/"}))
        house.until(lambda: house.table.remote.page_address)
        for number in range(2000):
            if house.table.remote.page_address:
                house.table.command(Rename(1, f"Anna {number}"))
                house.table.step()
        assert not house.table.remote.page_address


def test_a_port_that_is_taken_is_one_clear_message(tmp_path):
    with web.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        options = f"--host 127.0.0.1 --port {port} --state {tmp_path} --socket {tmp_path}/none"
        done = CliRunner().invoke(main, ["companion", *options.split()])
    assert done.exit_code == 2 and f"port {port}: address already in use" in done.output


def test_the_virtual_table_serves_the_page_paired_and_links_to_it():
    command = [sys.executable, "-m", "schnapp_table", "virtual", "--port", "0"]
    headless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=headless, text=True) as virtual:
        try:
            phone = Phone(int(re.search(r":(\d+)/", virtual.stdout.readline())[1]))
            assert b'href="companion/"' in phone.get("/").body
            assert b"main.js" in phone.get("/companion/").body
            with closing(phone.open("/companion/live").socket):
                assert phone.send("Rename", seat=1, name="Anna") == "done"
                assert phone.sees(lambda scene: scene["seats"][0]["label"] == "Anna")
        finally:
            virtual.terminate()
