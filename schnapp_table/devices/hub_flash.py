"""Puts the firmware on a Pico that already runs MicroPython, with mpremote."""

import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from schnapp_table.devices.hub_firmware import build, sources, write_image
from schnapp_table.devices.hub_port import picos
from schnapp_table.errors import InputError

_NO_PICO = (
    "no Pico with MicroPython is plugged in. A new one needs MicroPython first: plug it into your "
    "computer with BOOTSEL held, and copy the .uf2 file from "
    "https://micropython.org/download/RPI_PICO/ onto the drive that appears. Plug it into the Pi "
    "while that is off. Some USB cables carry only power."
)
_PRINT_ID = "import binascii, machine; print('id', binascii.hexlify(machine.unique_id()).decode())"
RESTART = 1.5  # by then a Pico that was told to reset has left the bus


def flash(port: str | None, dry_run: bool) -> list[str]:
    """Returns the lines that say what was done."""
    plugged_in = picos()
    if port is None and len(plugged_in) > 1:
        raise InputError(f"several Picos are plugged in, so name one: {', '.join(plugged_in)}")
    port = port or next(iter(plugged_in), None)
    if dry_run:
        target = f"the Pico at {port}" if port else "a Pico (none is plugged in)"
        return [f"Would copy firmware {build()} to {target}:", *(f"  {n}" for n in sources())]
    if port is None:
        raise InputError(_NO_PICO)
    if not Path(port).exists():
        raise InputError(f"{port}: there is no such port")
    if not find_spec("mpremote"):
        raise InputError(f"mpremote is missing. Run: {sys.executable} -m pip install mpremote")

    # A hub's watchdog would strike in mid-copy, and only a reset switches it off.
    usb_id = plugged_in.get(str(Path(port).resolve()))
    _mpremote(port, "reset")
    port = _after_reset(port, usb_id)
    with TemporaryDirectory() as folder:
        write_image(Path(folder))
        code = sorted(path.name for path in Path(folder).iterdir() if path.name != "build.txt")
        # build.txt goes last, so that a copy that was cut short does not pass for current.
        said = _mpremote(
            port,
            *("cp", "-r", *code, ":", "+"),
            *("cp", "build.txt", ":", "+"),
            *("exec", _PRINT_ID, "+"),
            "reset",
            cwd=folder,
        )
    return [f"The Pico at {port} now runs firmware {build()}. Its id is {said.split()[-1]}."]


def _after_reset(port: str, usb_id: str | None) -> str:
    """It may come back under another name."""
    time.sleep(RESTART)
    for _ in range(50):
        names = [name for name, its_id in picos().items() if its_id == usb_id] if usb_id else [port]
        if names and Path(names[0]).exists():
            return names[0]
        time.sleep(0.2)
    raise InputError(f"{port}: the Pico did not come back from its reset. Switch off and on.")


def _mpremote(port: str, *words: str, cwd: str | None = None) -> str:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{Path(port).absolute()}", *words]
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=90)
    except subprocess.TimeoutExpired:
        raise InputError(f"{port}: the Pico does not answer. Switch off and on.") from None
    if done.returncode:
        cause = (done.stderr.strip() or done.stdout.strip() or "it failed").splitlines()[-1]
        raise InputError(f"{port}: {cause}")
    return done.stdout
