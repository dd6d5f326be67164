"""`schnapp-table run` as its own process, in real time and with its real threads."""

import re
import shutil
import signal
import subprocess
import sys

import pytest

from schnapp_table.datatypes.state import NoticeScreen, PublicState
from schnapp_table.present.oled.pictures import draw
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Fault, Put
from schnapp_table.sim.i2c import dark
from tests.process.evening import Evening
from tests.process.rig import Rig

LOBBY = draw(PublicState(seats=(1, 2, 3, 4)), 0)


@pytest.fixture
def rig():
    with Rig() as rig:
        yield rig


def shows(rig, picture):
    return rig.machine.oled.picture().tobytes() == picture.tobytes()


def test_a_round_is_logged_without_a_hidden_card_and_sigterm_switches_everything_off(rig):
    rig.world.apply(Put(bytes.fromhex("deadbeef"), ("seat3",)))
    evening = Evening(rig, seed=1)
    while evening.game.verdict is None:
        evening.move()
    rig.until(lambda: rig.machine.leds and rig.fields_on and not shows(rig, dark()))

    rig.process.send_signal(signal.SIGTERM)

    assert rig.ended() == 0
    assert (rig.machine.leds, rig.fields_on, rig.machine.buzzing) == (set(), [], False)
    assert shows(rig, dark())
    assert rig.notices[-1] == "STOPPING=1"
    before, verdict = rig.output.split("round 1 ends")
    assert "to move" in before
    assert all(str(card) in verdict for card in evening.game.verdict.hands[1])
    assert not [card for card in DECK if str(card) in before]
    assert not re.search(r"de.?ad.?be.?ef", rig.output, re.IGNORECASE)


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_it_speaks_and_a_speaker_that_hangs_holds_up_neither_the_game_nor_the_end(rig):
    played = rig.folder / "played.wav"
    rig.start(PLAYED=str(played))
    rig.press(1)
    rig.press(2)
    rig.wait(0.7)
    rig.press(2, 0.8)  # "Seat 2 deals."
    rig.until(lambda: played.exists() and played.stat().st_size > 20_000)
    beeps = rig.beeps
    rig.press(3)
    rig.until(lambda: rig.beeps > beeps)
    rig.process.send_signal(signal.SIGTERM)
    assert rig.ended() == 0 and played.read_bytes().startswith(b"RIFF")


def test_it_resumes_after_sigkill_with_nothing_acknowledged_lost(rig):
    """The full count is tests/benchmarks/kills.py."""
    evening = Evening(rig, seed=2, stakes=1, kills=6)
    evening.play_game()
    while evening.kills_left:
        evening.move()
    evening.move()
    assert evening.kills.total() == 6


def test_the_watchdog_is_fed_only_while_the_loop_turns(rig):
    rig.start(WATCHDOG_USEC="200000")
    rig.until(lambda: len(rig.notices) > 3)
    assert rig.notices[:4] == ["READY=1", *["WATCHDOG=1"] * 3]

    rig.hang = True
    rig.until(lambda: rig.unanswered)
    rig.wait(0.05)
    fed = len(rig.notices)
    rig.wait(0.5)
    assert len(rig.notices) == fed

    rig.resume()
    rig.until(lambda: len(rig.notices) > fed)


def test_a_second_service_is_refused_and_the_first_plays_on(rig):
    rig.start()
    rig.press(1)
    rig.until(lambda: rig.machine.leds == {1})
    by_hand = rig.environment | {"NOTIFY_SOCKET": ""}
    second = subprocess.run(rig.command, env=by_hand, capture_output=True, text=True)
    assert second.returncode == 2
    assert re.fullmatch(r"Error: .*another schnapp-table is using this state .*\n", second.stderr)
    rig.press(2)
    rig.until(lambda: rig.machine.leds == {1, 2})


def test_a_late_bus_a_late_oled_and_a_dead_reader_do_not_stop_it(rig):
    rig.devices.clear()
    rig.world.apply(Fault("seat4", failed=True))
    rig.start()
    rig.until(lambda: "No /dev/spidev0.0" in rig.output and "OLED does not answer" in rig.output)
    rig.devices |= {"/dev/spidev0.0", "/dev/i2c-1"}
    heard = set()
    rig.until(lambda: heard.update(rig.fields_on) or len(heard) == 6)
    rig.world.apply(Fault("seat4", failed=False))
    rig.until(lambda: rig.fields_on == ["seat4"])
    rig.until(lambda: shows(rig, LOBBY))
    assert rig.output.count("No /dev/spidev0.0") == 1


def test_a_broken_config_is_one_message_and_stays_on_the_oled(rig):
    config = rig.folder / "config.toml"
    config.write_text('langauge = "de"\n')
    rig.launch("--config", config)
    assert rig.ended() == 2
    [message] = rig.output.splitlines()
    cause = message.removeprefix(f"Error: {config}, ")
    assert cause.startswith("line 1: ") and "language" in cause
    assert shows(rig, draw(PublicState(overlay=NoticeScreen("config.toml", cause)), 0))
    assert rig.notices == []


def test_a_busy_pin_is_one_message_and_stays_on_the_oled(rig):
    rig.busy.add(4)  # as with the 1-Wire overlay
    rig.launch()
    assert rig.ended() == 2
    assert re.fullmatch(r"Error: cannot claim GPIO 4 \(GPIO busy\): .*\n", rig.output)
    cause = rig.output.strip().removeprefix("Error: ")
    assert shows(rig, draw(PublicState(overlay=NoticeScreen("Cannot start", cause)), 0))


@pytest.mark.parametrize("ready", [False, True], ids=["at the start", "in play"])
def test_an_unexpected_error_stays_on_the_oled_without_its_own_words(rig, ready):
    (rig.start if ready else rig.launch)()
    rig._transfer = lambda data: None  # no spidev answers like this
    rig.until(lambda: rig.process.stdout.closed)
    assert rig.process.wait() == 1 and "Traceback" in rig.output
    notice = NoticeScreen("Error", "The table restarts. See its log: TypeError")
    rig.wait(0.02)  # for the calls that it left behind
    assert shows(rig, draw(PublicState(overlay=notice), 0))


@pytest.mark.parametrize(
    ("lgpio", "missing"),
    [
        ("raise ImportError", "lgpio is missing"),
        ("", "lgpio is missing"),  # the empty stub that pip may install
        ("error = KeyError\ndef gpiochip_open(number): raise error", "(GPIO chip|/dev/gpiochip)"),
    ],
)
def test_off_a_pi_it_says_in_one_line_what_is_missing(tmp_path, lgpio, missing):
    (tmp_path / "lgpio.py").write_text(lgpio)
    command = [sys.executable, "-m", "schnapp_table", "run", "--state", "state"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (2, "")
    assert re.fullmatch(f"Error: .*{missing}.*`schnapp-table demo`\n", run.stderr)
    assert not (tmp_path / "state").exists()
