"""The three commands, as the guide prints them."""

import re
import shlex
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def commands(page="docs/build.md"):
    """Copy, log in and install, each as its words."""
    lines = re.findall(r"(?m)^    ((?:scp|ssh|sudo) .*)", (CHECKOUT / page).read_text("utf-8"))
    return [shlex.split(line) for line in lines[:3]]


COPY, LOG_IN, INSTALL = commands()
USER, _, ADDRESS = LOG_IN[1].partition("@")


def copy_to(home):
    """Does the first command, with a folder for the home on the Pi. No execute bit survives."""
    program, *arguments, target = COPY
    assert (program, target) == ("scp", f"{USER}@{ADDRESS}:")
    subprocess.run(["cp", "--no-preserve=mode", *arguments, home], cwd=CHECKOUT, check=True)
