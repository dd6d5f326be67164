"""The programs that make sound of text, and the one that plays it. Every call here blocks.

They are child processes, so their memory is not the table's and their crashes are their own.
Text reaches them on standard input only, where it cannot be taken for an option.
"""

import os
import re
import select
import subprocess
import wave
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

PATIENCE = 30.0  # seconds for one sentence; Piper has to load its voice before the first
WORDS_PER_MINUTE = 160
LEAD_IN = 0.6  # seconds of silence, in which a USB or HDMI speaker wakes up

# Both engines read [[...]] as phonemes, and espeak-ng obeys commands that start with Ctrl-A.
_MARKUP = re.compile(r"[][<>\x00-\x1f\x7f-\x9f]")
# A line of `aplay -l`, such as "card 1: Device [USB Audio Device], device 0: USB Audio [...]".
_OUTPUT = re.compile(r"(?m)^card \d+: (\S+) \[.*\], device (\d+): (.*)")
_SOUNDLESS = ("Loopback PCM", "Dummy PCM")  # the kernel's make-believe cards, under any name


class SpeechError(Exception):
    """A program is missing or has failed. The message says which, and why."""


def espeak(text: str, language: str) -> IO[bytes]:
    """An open WAV file."""
    voice = ["-v", language, "-s", str(WORDS_PER_MINUTE)]
    command = ["espeak-ng", *voice, "-b", "1", "--stdin", "--stdout"]  # -b 1: UTF-8
    with TemporaryFile() as sound:
        _finish(_start(command, subprocess.PIPE, sound), _plain_line(text))
        sound.seek(0)
        return _with_lead_in(sound)


class Piper:
    """Loading a voice takes seconds, so the program stays, and writes a file for each line."""

    def __init__(self, model: str) -> None:
        if not (os.path.isfile(model) and os.path.isfile(f"{model}.json")):
            raise SpeechError(f"{model} or its .json file is missing")
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        command = ["piper", "--model", model, "--output_dir", self._folder.name]
        try:
            self._process = _start(command, subprocess.PIPE, subprocess.PIPE, subprocess.STDOUT)
        except SpeechError:
            self._folder.cleanup()
            raise

    def sound(self, text: str) -> IO[bytes]:
        lines, answers = self._process.stdin, self._process.stdout
        assert lines and answers
        with suppress(BrokenPipeError):  # its last words, below, say why it has gone
            lines.write(_plain_line(text))
        heard = b""
        while b".wav\n" not in heard:  # it names the file once that is whole
            if not select.select([answers], [], [], PATIENCE)[0]:
                raise SpeechError("piper does not answer")
            if not (more := answers.read(4096)):
                raise SpeechError(f"piper has ended: {_last_line(heard)}")
            heard = heard[-4096:] + more
        for file in Path(self._folder.name).glob("*.wav"):
            with file.open("rb") as sound:
                file.unlink()
                return _with_lead_in(sound)
        raise SpeechError("piper has written no sound")

    def close(self) -> None:
        with self._process:
            self._process.kill()
        self._folder.cleanup()


class Playback:
    """Starts at once."""

    def __init__(self, sound: IO[bytes], device: str, *, aloud: bool = True) -> None:
        command = ["aplay", "--quiet", f"--device={device}", *([] if aloud else ["--samples=1"])]
        self._process = _start(command, sound, subprocess.DEVNULL)
        self._stopped = False

    def wait(self) -> None:
        try:
            _finish(self._process)
        except SpeechError:
            if not self._stopped:
                raise

    def stop(self) -> None:
        """Does not block, and may be called from another thread."""
        self._stopped = True
        self._process.kill()


def likeliest_output() -> str:
    """A speaker that was plugged in, else the Pi's jack. ALSA's default is often a silent HDMI."""
    listing = _finish(_start(["aplay", "-l"], subprocess.DEVNULL, subprocess.PIPE))
    outputs = _OUTPUT.findall(listing.decode(errors="replace"))
    real = [output for output in outputs if not output[2].startswith(_SOUNDLESS)]
    for card, device, label in sorted(real, key=lambda output: output[0] == "Headphones"):
        if "hdmi" not in (card + label).lower():
            return f"plughw:CARD={card},DEV={device}"
    if real != outputs:
        raise SpeechError("ALSA's default may be a loopback or dummy card, which makes no sound")
    return "default"


def _with_lead_in(sound: IO[bytes]) -> IO[bytes]:
    """A copy that begins with silence, so that a sleeping speaker swallows no word."""
    try:
        with wave.open(sound, "rb") as speech:
            longer = TemporaryFile()  # noqa: SIM115 - the caller closes it
            with wave.open(longer, "wb") as copy:
                copy.setparams(speech.getparams()._replace(nframes=0))
                frame = bytes(speech.getsampwidth() * speech.getnchannels())
                copy.writeframes(frame * round(LEAD_IN * speech.getframerate()))
                while frames := speech.readframes(8192):
                    copy.writeframes(frames)
    except (wave.Error, EOFError):
        raise SpeechError("the voice has written no WAV file") from None
    longer.seek(0)
    return longer


def _plain_line(text: str) -> bytes:
    return _MARKUP.sub(" ", text).encode(errors="ignore") + b"\n"


def _start(
    command: Sequence[str],
    stdin: int | IO[bytes],
    stdout: int | IO[bytes],
    stderr: int = subprocess.PIPE,
) -> subprocess.Popen[bytes]:
    # What the programs print is read here, so it must not be translated.
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    environment.pop("NOTIFY_SOCKET", None)
    try:
        return subprocess.Popen(
            command, bufsize=0, stdin=stdin, stdout=stdout, stderr=stderr, env=environment
        )
    except FileNotFoundError:
        raise SpeechError(f"{command[0]} is not installed") from None
    except OSError as error:
        raise SpeechError(f"{command[0]} does not start: {error.strerror}") from None


def _finish(process: subprocess.Popen[bytes], given: bytes | None = None) -> bytes:
    assert isinstance(process.args, list)
    with process:
        try:
            output, complaints = process.communicate(given, PATIENCE)
        except subprocess.TimeoutExpired:
            process.kill()
            raise SpeechError(f"{process.args[0]} does not answer") from None
    if process.returncode:
        raise SpeechError(f"{process.args[0]} has failed: {_last_line(complaints)}")
    return output or b""


def _last_line(output: bytes) -> str:
    lines = output.decode(errors="replace").strip().splitlines()
    return lines[-1][:160].rstrip(".") if lines else "it gave no reason"
