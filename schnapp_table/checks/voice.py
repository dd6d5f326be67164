"""The voice. The table is whole without it, so the worst finding is a warning."""

from collections.abc import Iterator
from contextlib import closing

from schnapp_table.checks.findings import Finding, Grade, Words
from schnapp_table.config.model import Config
from schnapp_table.devices.ports import Machine

_INSTALL = "Run `sudo apt install espeak-ng alsa-utils`."
_PLUG_IN = (
    "The table plays without. For a voice, switch the Pi off and plug in a USB speaker, or set "
    "device under [speaker] to a name from `aplay -L`. Without sudo, you must be in the group "
    "audio."
)
_HIDDEN_FROM_SERVICE = ("/home/", "/root/")  # by ProtectHome in its unit


def check_voice(config: Config, machine: Machine, *, aloud: bool) -> Iterator[Finding]:
    with closing(machine.speaker(config.speaker)) as speaker:
        sample = Words(config.language).say("voice_sample")
        trial = speaker.try_out(sample, config.language, aloud=aloud)
        for language, model in config.speaker.pipers.items():
            fault = speaker.try_out(sample, language, aloud=False).piper_fault
            yield _check_piper(model, language, fault)
    if fault := trial.engine_fault or trial.output_fault:
        unplugged = trial.output_fault and not fault.endswith("is not installed")
        says = f"No speaker at {trial.device} ({fault})." if unplugged else f"Silent: {fault}."
        yield Finding(Grade.WARNING, "Voice", says, _PLUG_IN if unplugged else _INSTALL)
    else:
        advice = "It has just spoken. If you heard nothing, raise the volume in `alsamixer`."
        says = f"{trial.engine} plays on {trial.device}."
        yield Finding(Grade.OK, "Voice", says, advice if aloud else "")


def _check_piper(model: str, language: str, fault: str) -> Finding:
    part = f"Piper, {language}"
    if fault:
        advice = f"espeak-ng speaks in its place. Check piper_{language} under [speaker]."
        return Finding(Grade.WARNING, part, f"It does not speak: {fault}.", advice)
    if model.startswith(_HIDDEN_FROM_SERVICE):
        says = f"The service may not look into home folders, so it will not find {model}."
        return Finding(Grade.WARNING, part, says, "Move the voice to /usr/local/share/piper.")
    return Finding(Grade.OK, part, f"{model} speaks.")
