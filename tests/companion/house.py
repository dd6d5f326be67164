"""A simulated table and its companion in this process, joined by the real socket, and phones."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

from schnapp_table.companion import web
from schnapp_table.companion.server import serving
from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.commands import PairPhone
from tests.scenarios.kitchen import Kitchen

PATIENCE = 60  # only a failing test waits this long


class House:
    """The table's loop runs on the test's thread, so it stands still unless the test steps it."""

    def __init__(self, seats=4, prepare=lambda state: None, also_at=(), config=None, **options):
        self._closing, self._companion = ExitStack(), ExitStack()
        # Not pytest's folder: a socket's path has at most 107 bytes.
        self.folder = Path(self._closing.enter_context(TemporaryDirectory(prefix="house-")))
        self.state, self.socket = self.folder / "state", self.folder / "table.sock"
        prepare(self.state)
        self.kitchen = Kitchen(
            self.state, config or standard_build(seats), socket=self.socket, **options
        )
        self.table = self._closing.enter_context(self.kitchen.table)
        self._pool = self._closing.enter_context(ThreadPoolExecutor(2))
        self._closing.push(self._companion)
        self.port, self._also_at = 0, also_at
        self.start_companion()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._closing.close()

    def start_companion(self):
        listener = self._companion.enter_context(web.listen("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        pairings = self.folder / "pairings"
        server = serving(listener, "127.0.0.1", [self.socket], pairings, self._also_at)
        self._companion.enter_context(server)
        self.until(lambda: self.table.remote.page_address)

    def stop_companion(self):
        self._companion.close()
        self.until(lambda: not self.table.remote.page_address)

    def until(self, condition):
        """Lets the table run, at no more than its real speed."""
        end = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < end, "waited in vain"
            began = self.kitchen.world.clock.now()
            self.table.step()
            time.sleep(min(0.01, self.kitchen.world.clock.now() - began))
        return found

    def meanwhile(self, job):
        """Does something that waits for the table's answer."""
        future = self._pool.submit(job)
        self.until(future.done)
        return future.result()

    def obeys(self, command):
        self.table.command(command)
        self.kitchen.wait(0.2)

    def show_code(self):
        self.obeys(PairPhone())
        return self.table.state.overlay.code

    def phone(self, paired=True):
        phone = Phone(self.port, self.meanwhile)
        self._companion.callback(phone.hang_up)
        if paired:
            assert phone.pair(self.show_code()) == "done"
        return phone


class Phone:
    """Keeps every byte that it is sent in `received`."""

    def __init__(self, port, meanwhile=lambda job: job()):
        self.port, self.cookie, self.received, self.said = port, "", [], []
        self.scene = self.socket = None
        self._meanwhile, self._ids = meanwhile, count(1)

    def get(self, path, **headers):
        headers = {"Cookie": self.cookie} | {k.replace("_", "-"): v for k, v in headers.items()}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as link:
            link.request("GET", path, headers=headers)
            answer = link.getresponse()
            answer.body = answer.read()
        self.received.append(answer.body)
        self.cookie = answer.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return answer

    def json(self, path):
        answer = self.get(path)
        assert answer.status == 200, answer.body
        return json.loads(answer.body)

    def pair(self, code):
        return self._meanwhile(lambda: self.get("/pair", Pairing_Code=code)).body.decode()

    def open(self, path="/live"):
        self.hang_up()
        address, headers = f"ws://127.0.0.1:{self.port}{path}", {"Cookie": self.cookie}
        link = connect(address, additional_headers=headers, proxy=None, max_queue=None)
        self.socket, self.scene = link.__enter__(), None
        self.sees(lambda scene: True)
        return self

    def hang_up(self):
        if self.socket:
            self.socket.close()

    def hear(self):
        text = self.socket.recv(PATIENCE)
        message = json.loads(text)
        if message:
            self.received.append(text.encode())
        self.scene = message.get("scene", self.scene)
        self.said += message.get("say", [])
        return message

    def sees(self, condition):
        end = time.monotonic() + PATIENCE
        while not (self.scene and "version" in self.scene and condition(self.scene)):
            assert time.monotonic() < end, self.scene
            self.hear()
        return self.scene

    def catch_up(self, table):
        return self.sees(lambda scene: scene["version"].endswith(f"-{table.state.version}"))

    def send(self, command, version=None, **fields):
        number, version = next(self._ids), version or self.scene["version"]
        request = {"id": number, "command": command, "fields": fields, "version": version}
        self.socket.send(json.dumps(request))

        def outcome():
            while (message := self.hear()).get("id") != number:
                pass
            return message["outcome"]

        return self._meanwhile(outcome)
