import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import schnapp_table
from schnapp_table.languages import LANGUAGES, Part, texts


def shape(words, prefix=""):
    """For each key, whether it has one text or a list, and the fields that are filled in."""
    if not isinstance(words, dict):
        return {prefix[:-1]: (type(words), set(re.findall(r"{(\w+)", str(words).lower())))}
    return {k: v for key in words for k, v in shape(words[key], f"{prefix}{key}.").items()}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_language_has_every_text_of_english_with_the_same_fields(language):
    for part in get_args(Part):
        assert shape(texts(language, part)) == shape(texts("en", part))


def test_one_new_file_adds_a_language_everywhere(tmp_path):
    package = shutil.copytree(Path(schnapp_table.__file__).parent, tmp_path / "schnapp_table")
    words = (package / "languages/en.toml").read_text("utf-8")
    for english, french in ("English", "Français"), ("Fox", "Renard"), ("How to play", "Règles"):
        words = words.replace(f'"{english}', f'"{french}')
    (package / "languages/fr.toml").write_text(words, "utf-8-sig", newline="\r\n")
    (tmp_path / "config.toml").write_text('language = "fr"\nspeaker.piper_fr = "/fr.onnx"')
    check = [sys.executable, Path(__file__).with_name("in_french.py")]
    subprocess.run(check, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
