import os
import pty
import re
import signal
import subprocess
import sys
import termios

import pytest
from click.testing import CliRunner
from PIL import Image

from schnapp_table.cli import demo, main
from schnapp_table.cli.demo_output import draw
from schnapp_table.datatypes.state import PublicGame, PublicState, Stage
from schnapp_table.present.oled import pictures
from schnapp_table.sim.world import StackLimit, World

DEMO = [sys.executable, "-m", "schnapp_table", "demo", "--seats", "2", "--seed", "5"]


@pytest.fixture(scope="module")
def first():
    return CliRunner().invoke(main, ["demo", "--seats", "2"])


def test_a_whole_game_is_told_and_its_seed_repeats_it(first):
    assert first.exit_code == 0
    assert re.search(r"^Seat [12] wins the pot of [3-6]\.$", first.output, re.MULTILINE)
    assert first.output.count(" deals.") == first.output.count("  Seat 1: ") >= 3
    assert "\x1b" not in first.output
    seed = re.search(r"--seed (\d+)", first.output)[1]
    assert CliRunner().invoke(main, ["demo", "--seats", "2", "--seed", seed]).output == first.output


def test_the_last_picture_is_the_winners(first):
    lines = first.output.splitlines()
    winner, pot = map(int, re.findall(r"\d+", lines[-2]))
    screen = PublicGame(Stage.WON, pot=pot, winner=winner)
    assert lines[-20:-16] == draw(pictures.draw(PublicState(screen)), large=False)[:4]  # headline


def test_a_whole_game_is_played_on_the_weakest_readers(monkeypatch):
    worlds = []
    monkeypatch.setattr(demo, "World", lambda *given: worlds.append(World(*given)) or worlds[0])
    result = CliRunner().invoke(main, [*DEMO[3:], "--stack-limit", "1 Silent"])
    assert worlds[0].stack_limit == StackLimit(1)
    assert '(--seed 5 --stack-limit "1 silent")' in result.output
    assert "wins the pot" in result.output


@pytest.mark.parametrize("command", ["demo", "virtual"])
@pytest.mark.parametrize(("wrong", "cause"), [("2 near", "did you mean nearest?"), ("", "number")])
def test_a_wrong_stack_limit_is_refused_with_its_cause(command, wrong, cause):
    result = CliRunner().invoke(main, [command, "--stack-limit", wrong])
    assert result.exit_code == 2
    assert "--stack-limit" in result.output and cause in result.output


def test_each_pixel_has_its_place_in_the_terminal():
    picture = Image.new("1", (128, 64))
    for pixel in ((0, 0), (1, 3), (127, 63)):
        picture.putpixel(pixel, 1)
    small, large = draw(picture, large=False), draw(picture, large=True)
    assert (len(small), small[1][:3], small[-2][-2:]) == (18, "│⢁⠀", "⢀│")
    assert (len(large), large[1][:3], large[2][:3], large[-2][-2:]) == (34, "│▀ ", "│ ▄", "▄│")


def test_an_ascii_terminal_gets_ascii():
    result = subprocess.run(
        DEMO, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.isascii() and b"wins the pot" in result.stdout and b"|\n" in result.stdout


def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen(DEMO, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_is_redrawn_in_place_until_ctrl_c():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = {"PATH": os.environ["PATH"], "TERM": "xterm", "PYTHONUTF8": "1"}
    env["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
    with subprocess.Popen(DEMO, stdout=theirs, stderr=subprocess.PIPE, env=env) as process:
        os.close(theirs)
        shown = b""
        while b"[1]" not in shown.partition(b" deals.")[2]:  # the dealer's LED
            shown += os.read(ours, 1 << 16)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[1] == b""
    os.close(ours)
    assert process.returncode == 130
    assert b"\x1b[19F" in shown
