"""Keeps a table going on a thread of its own, since the browser's calls block the test's."""

import shutil
from concurrent.futures import Future
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from threading import Barrier, Thread

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


class Backstage:
    """Calls `idle` again and again, and in between whatever it is given to do."""

    def __init__(self, idle):
        self._idle, self._jobs = idle, SimpleQueue()
        self._thread = Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._jobs.put(None)
        self._thread.join()

    def __call__(self, job, *arguments):
        self._jobs.put((outcome := Future(), job, arguments))
        return outcome.result()

    @contextmanager
    def paused(self):
        meeting = Barrier(2)
        self._jobs.put((Future(), lambda: (meeting.wait(), meeting.wait()), ()))
        meeting.wait()
        try:
            yield
        finally:
            meeting.wait()

    def _run(self):
        while True:
            try:
                order = self._jobs.get_nowait()
            except Empty:
                self._idle()
                continue
            if order is None:
                return
            outcome, job, arguments = order
            try:
                outcome.set_result(job(*arguments))
            except BaseException as error:
                outcome.set_exception(error)
