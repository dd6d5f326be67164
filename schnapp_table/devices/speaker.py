"""The speaker: one sentence at a time, beside the loop. It may be missing, and come later."""

import logging
from functools import partial
from threading import Event
from typing import IO

from schnapp_table.config.model import Speech
from schnapp_table.devices.ports import SpeechTrial
from schnapp_table.devices.speech_programs import (
    Piper,
    Playback,
    SpeechError,
    espeak,
    likeliest_output,
)
from schnapp_table.devices.worker import ThreadWorker

log = logging.getLogger(__name__)


class AlsaSpeaker:
    def __init__(self, settings: Speech) -> None:
        self._settings = settings
        self._worker = ThreadWorker("voice")
        self._hushed = Event()  # each sentence gets its own
        self._playback: Playback | None = None
        # From here on, only the worker touches these.
        self._pipers: dict[str, Piper] = {}  # by language
        self._piper_faults: dict[str, str] = {}
        self._last: SpeechTrial | None = None

    def say(self, text: str, language: str) -> None:
        self._hushed = Event()
        self._worker.submit(partial(self._say, text, language, self._hushed))

    def busy(self) -> bool:
        return self._worker.pending() > 0

    def hush(self) -> None:
        self._hushed.set()
        if playback := self._playback:
            playback.stop()

    def try_out(self, text: str, language: str, *, aloud: bool) -> SpeechTrial:
        return self._speak(text, language, Event(), aloud)

    def close(self) -> None:
        self.hush()
        self._worker.close()
        while self._pipers:
            self._pipers.popitem()[1].close()

    def _say(self, text: str, language: str, hushed: Event) -> None:
        trial = self._speak(text, language, hushed, aloud=True)
        if not hushed.is_set():
            if trial != self._last and (fault := trial.fault):
                log.info("The voice is not as it should be (%s); `doctor` says more", fault)
            self._last = trial

    def _speak(self, text: str, language: str, hushed: Event, aloud: bool) -> SpeechTrial:
        device, engine_fault, output_fault = self._settings.device, "", ""
        try:
            with self._sound(text, language) as sound:
                try:
                    device = likeliest_output() if device == "auto" else device
                    self._play(sound, device, hushed, aloud)
                except SpeechError as error:
                    output_fault = str(error)
        except (SpeechError, OSError) as error:
            engine_fault = str(error)
        engine = "Piper" if language in self._pipers else "espeak-ng"
        piper_fault = self._piper_faults.get(language, "")
        return SpeechTrial(engine, device, piper_fault, engine_fault, output_fault)

    def _sound(self, text: str, language: str) -> IO[bytes]:
        """A Piper that has failed is not tried again: each try may cost seconds of silence."""
        model = self._settings.pipers.get(language)
        if model and language not in self._piper_faults:
            try:
                if language not in self._pipers:
                    self._pipers[language] = Piper(model)
                return self._pipers[language].sound(text)
            except SpeechError as error:
                self._piper_faults[language] = str(error)
                if piper := self._pipers.pop(language, None):
                    piper.close()
        return espeak(text, language)

    def _play(self, sound: IO[bytes], device: str, hushed: Event, aloud: bool) -> None:
        if hushed.is_set():
            return
        self._playback = playback = Playback(sound, device, aloud=aloud)
        if hushed.is_set():  # `hush` came while the player was starting, and could not reach it
            playback.stop()
        playback.wait()
