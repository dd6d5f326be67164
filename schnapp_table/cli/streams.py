"""Standard input and output that are closed, full or broken end in a message, not a traceback."""

import errno
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TextIO

import click

from schnapp_table.errors import InputError


class Mistake(click.ClickException):
    exit_code = 2


class _Output(io.FileIO):
    complains = True  # otherwise what cannot be written is dropped

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if not self.complains:
                return len(data)
            if error.errno == errno.EPIPE:  # click ends quietly, as `| head` expects
                raise
            is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
            cause = "the disk is full" if is_full else error.strerror
            raise Mistake(f"the output: {cause}") from None


@contextmanager
def guarded_output() -> Iterator[None]:
    """Leaves streams alone that a calling program has put in place of the real ones."""
    if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        yield
        return
    sys.stdout, output = _reopened(sys.stdout)
    sys.stderr, errors = _reopened(sys.stderr)
    errors.complains = False  # there is nowhere left to say it
    logging.raiseExceptions = False  # a table plays on without its log
    try:
        yield
    finally:
        output.complains = False  # Python tries the rest again as it ends


def _reopened(stream: TextIO | None) -> tuple[TextIO, _Output]:
    """What goes to a closed stream is dropped. What its encoding lacks is written as an escape."""
    raw = _Output(stream.fileno(), "w", closefd=False) if stream else _Output(os.devnull, "w")
    encoding = stream.encoding if stream else "utf-8"
    buffered = io.BufferedWriter(raw)
    return io.TextIOWrapper(buffered, encoding, "backslashreplace", line_buffering=True), raw


@contextmanager
def standard_input() -> Iterator[BinaryIO]:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    try:
        yield sys.stdin.buffer
    except OSError as error:
        raise InputError(f"standard input: cannot be read: {error.strerror}") from None
