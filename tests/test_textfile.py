import os
from itertools import product

import pytest

from schnapp_table.errors import InputError
from schnapp_table.textfile import read_text, save

TEXTS = ["", "seats = 2", "# Schöpfung\nseats 4\n", "1 name 1 äJrü\n", "1 name 1 ÖÖÜ\n", "# ß €\n"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_even_a_short_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    for text, newline in product(TEXTS, ["\n", "\r\n", "\r"]):
        (tmp_path / "file").write_bytes(text.replace("\n", newline).encode(encoding))
        assert read_text(tmp_path / "file", 1000) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04\x14\x00\x06\x00", "not a text file"),
        (b"\xff\xfea\x00b", "not a text file"),
        (b"x" * 101, "limit of 100 bytes"),
    ],
)
def test_what_is_no_small_text_is_refused(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=f"file: .*{cause}"):
        read_text(tmp_path / "file", 100)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="absent: cannot be read: No such file"):
        read_text(tmp_path / "absent", 100)
    with pytest.raises(InputError, match="Is a directory"):
        read_text(tmp_path, 100)


def test_saving_replaces_nothing_but_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="pipe: cannot be written: it is not a file"):
        save(pipe, b"x")
    assert pipe.is_fifo()
