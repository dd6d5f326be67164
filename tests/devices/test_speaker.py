"""The real speaker, with stand-ins for its programs on the PATH; and `doctor`'s findings."""

import json
import os
import shutil
import sys
import time
import wave
from contextlib import closing

import pytest

from schnapp_table.checks.findings import Grade
from schnapp_table.checks.voice import check_voice
from schnapp_table.config.load import load_config
from schnapp_table.config.model import Config, Speech
from schnapp_table.devices import speech_programs
from schnapp_table.devices.pi import Pi
from schnapp_table.errors import InputError

HDMI = "card 0: vc4hdmi [vc4-hdmi], device 0: MAI PCM i2s-hifi-0 [MAI PCM i2s-hifi-0]\n"
JACK = "card 1: Headphones [bcm2835 Headphones], device 0: bcm2835 Headphones [bcm2835]\n"
USB = "card 2: UACDemoV10 [UACDemoV1.0], device 0: USB Audio [USB Audio]\n"
LOOPBACK = "card 0: Renamed [Loopback], device 0: Loopback PCM [Loopback PCM]\n"
DUMMY = "card 0: Dummy [Dummy], device 0: Dummy PCM [Dummy PCM]\n"

# The stand-ins' WAV files have the text for samples.
WAV = """
import wave
def write(file, text):
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 100, 0, "NONE", ""))
        sound.writeframes(text.encode())
def read(file):
    return wave.open(file).readframes(1000).decode().lstrip(chr(0))
"""
ESPEAK = WAV + "text = sys.stdin.read(); note(text); write(sys.stdout.buffer, 'espeak:' + text)"
APLAY = WAV + "print({cards!r}) if '-l' in sys.argv else (note(read(sys.stdin.buffer)), {then})"
PIPER = (
    WAV
    + """
for number, line in enumerate(sys.stdin):
    note(line)
    write(name := f"{sys.argv[-1]}/{number}.wav", "piper:" + line)
    print("INFO:__main__:Wrote", name, file=sys.stderr, flush=True)
"""
)


class Programs:
    def __init__(self, folder):
        self.folder = folder
        self.install("espeak-ng", ESPEAK)
        self.aplay()

    def install(self, name, code):
        notes = self.folder / f"{name}.calls"
        (self.folder / name).write_text(
            f"#!{sys.executable} -IS\nimport json, os, sys, time\n"
            f"def note(given):\n    with open({str(notes)!r}, 'a') as file:\n"
            "        print(json.dumps([sys.argv[1:], given, os.getpid()]), file=file)\n" + code
        )
        (self.folder / name).chmod(0o755)

    def aplay(self, cards=USB, then="None"):
        self.install("aplay", APLAY.format(cards=cards, then=then))

    def piper(self, code=PIPER):
        self.install("piper", code)
        for name in ("voice.onnx", "voice.onnx.json"):
            (self.folder / name).touch()
        return Speech(pipers={"de": str(self.folder / "voice.onnx")})

    def calls(self, name):
        notes = self.folder / f"{name}.calls"
        lines = notes.read_text().split("\n")[:-1] if notes.exists() else []
        return [json.loads(line) for line in lines]

    def played(self):
        return [sound.strip() for _, sound, _ in self.calls("aplay")]


@pytest.fixture
def programs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    return Programs(tmp_path)


def until(done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def speak(settings, *lines):
    with closing(Pi().speaker(settings)) as speaker:
        for line in lines:
            speaker.say(*line)
            until(lambda: not speaker.busy())


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def findings(settings=None, **options):
    config = Config(speaker=settings or Speech(), **options)
    return [(f.grade, f"{f.says} {f.advice}") for f in check_voice(config, Pi(), aloud=False)]


def test_a_name_reaches_the_engine_as_text_only(programs):
    speak(Speech(), ("-w x $(id) [[a]] <b> \x0199S\nJörg zahlt.", "de"), ("Hello.", "en"))
    (german, text, _), (english, _, _) = programs.calls("espeak-ng")
    assert text.split() == ["-w", "x", "$(id)", "a", "b", "99S", "Jörg", "zahlt."]
    assert [pair for pair in zip(german, english, strict=True) if len(set(pair)) > 1] == [
        ("de", "en")
    ]
    assert programs.played()[1] == "espeak:Hello."


@pytest.mark.parametrize(
    ("setting", "cards", "device"),
    [
        ("auto", HDMI + JACK + USB, "plughw:CARD=UACDemoV10,DEV=0"),
        ("auto", HDMI + JACK, "plughw:CARD=Headphones,DEV=0"),
        ("auto", LOOPBACK + DUMMY + JACK, "plughw:CARD=Headphones,DEV=0"),
        ("auto", HDMI, "default"),
        ("bluealsa", USB, "bluealsa"),
    ],
)
def test_it_finds_the_speaker(programs, setting, cards, device):
    programs.aplay(cards)
    speak(Speech(setting), ("Hello.", "en"))
    assert f"--device={device}" in programs.calls("aplay")[0][0]


@pytest.mark.parametrize("cards", [LOOPBACK, DUMMY, LOOPBACK + HDMI])
def test_a_card_that_makes_no_sound_is_no_speaker(programs, cards):
    programs.aplay(cards)
    ((grade, says),) = findings()
    assert grade is Grade.WARNING and "makes no sound" in says and not programs.played()


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_a_sleeping_speaker_gets_half_a_second_before_the_first_word():
    with speech_programs.espeak("Anna pays.", "en") as file, wave.open(file, "rb") as sound:
        half_a_second = sound.getframerate() // 2
        assert not any(sound.readframes(half_a_second)) and any(sound.readframes(half_a_second))


def test_an_engine_that_writes_no_sound_is_named(programs):
    programs.install("espeak-ng", "print('no voice')")
    ((grade, says),) = findings()
    assert grade is Grade.WARNING and "no WAV file" in says


@pytest.mark.parametrize("end", ["hush", "close"])
def test_a_sentence_that_never_ends_holds_nobody_up_and_can_be_broken_off(programs, caplog, end):
    caplog.set_level("INFO")
    programs.aplay(then="time.sleep(600)")
    with closing(Pi().speaker(Speech())) as speaker:
        speaker.say("Hello.", "en")
        until(programs.played)
        assert speaker.busy()
        getattr(speaker, end)()
        until(lambda: not speaker.busy())
    assert not is_running(programs.calls("aplay")[0][2])
    assert not caplog.records


def test_a_player_that_hangs_is_ended(programs, monkeypatch):
    monkeypatch.setattr(speech_programs, "PATIENCE", 0.05)
    programs.install("aplay", "time.sleep(600)")
    with (
        open(os.devnull, "rb") as sound,
        pytest.raises(speech_programs.SpeechError, match="answer"),
    ):
        speech_programs.Playback(sound, "default").wait()


def test_a_missing_speaker_is_logged_once_and_taken_when_it_comes(programs, caplog):
    caplog.set_level("INFO")
    programs.install("aplay", "'-l' in sys.argv or sys.exit('audio open error')")
    with closing(Pi().speaker(Speech())) as speaker:
        for line in ("One.", "Two.", "Three."):
            if line == "Three.":
                programs.aplay()
            speaker.say(line, "en")
            until(lambda: not speaker.busy())
    assert programs.played() == ["espeak:Three."]
    assert ["audio open error" in message for message in caplog.messages] == [True]


def test_piper_speaks_its_language_and_is_started_once(programs):
    speak(programs.piper(), ("Eins.", "de"), ("Two.", "en"), ("Drei\n[[a]].", "de"))
    assert programs.played() == ["piper:Eins.", "espeak:Two.", "piper:Drei   a  ."]
    (pid,) = {pid for _, _, pid in programs.calls("piper")}
    assert not is_running(pid)


def test_espeak_takes_over_from_a_piper_that_fails(programs):
    settings = programs.piper("note(''); sys.exit('bad model')")
    speak(settings, ("Eins.", "de"), ("Zwei.", "de"))
    assert programs.played() == ["espeak:Eins.", "espeak:Zwei."]
    assert len(programs.calls("piper")) == 1
    (piper, says), (voice, _) = findings(settings)
    assert (piper, voice) == (Grade.WARNING, Grade.OK) and "bad model" in says


def test_doctor_names_the_engine_and_the_speaker(programs):
    _, (grade, says) = findings(programs.piper(), language="de")
    assert grade is Grade.OK and "Piper plays on plughw:CARD=UACDemoV10" in says


@pytest.mark.parametrize("name", ["espeak-ng", "aplay"])
def test_doctor_warns_of_a_missing_program(programs, name):
    (programs.folder / name).unlink()
    ((grade, says),) = findings()
    assert grade is Grade.WARNING and f"{name} is not installed" in says and "apt install" in says


def test_doctor_warns_of_a_missing_piper_voice(programs):
    (grade, says), _ = findings(Speech(pipers={"en": str(programs.folder / "none.onnx")}))
    assert grade is Grade.WARNING and "none.onnx or its .json file is missing" in says


@pytest.mark.skipif(
    not (shutil.which("espeak-ng") and shutil.which("aplay")), reason="needs espeak-ng and aplay"
)
def test_the_real_programs_play_on_an_output_that_exists_and_on_no_other():
    assert findings(Speech("null")) == [(Grade.OK, "espeak-ng plays on null. ")]
    ((grade, says),) = findings(Speech("plughw:CARD=Unplugged"))
    assert grade is Grade.WARNING and "USB speaker" in says


@pytest.mark.parametrize(
    "line",
    [
        'device = "-l"',
        "device = 1",
        'device = "a\\u0000"',
        'piper_de = "a.onnx"',
        "piper_en = true",
    ],
)
def test_a_wrong_setting_is_named_with_its_line(tmp_path, line):
    (tmp_path / "config.toml").write_text(f"[speaker]\n{line}")
    with pytest.raises(InputError, match=rf"line 2: speaker\.{line.split()[0]} must be"):
        load_config(tmp_path / "config.toml")


def test_the_settings_keep_their_letter_case(tmp_path):
    (tmp_path / "config.toml").write_text('speaker = {device = "hw:Device", piper_de = "/A.onnx"}')
    assert load_config(tmp_path / "config.toml").speaker == Speech("hw:Device", {"de": "/A.onnx"})
