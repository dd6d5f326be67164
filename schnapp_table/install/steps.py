"""Installing, upgrading and removing the service.

There are two homes for the program, /opt/schnapp-table/a and b, and a link to the one in use.
A release is built and tried in the other one, so the table keeps working whatever goes wrong.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from schnapp_table import shipped
from schnapp_table.errors import InputError
from schnapp_table.install import companion, units
from schnapp_table.install.boot import BOOT_CONFIG, BUSES, DEVICES, with_buses, without_buses
from schnapp_table.install.host import SERVICE, Host, StepFailed
from schnapp_table.install.source import own_source
from schnapp_table.shipped import CONFIG, SETTINGS, STATE

HOME = "/opt/schnapp-table"
CURRENT = f"{HOME}/current"
NO_COMPANION = f"{HOME}/no-companion"  # so that an upgrade does not open a port unasked
COMMAND = "/usr/local/bin/schnapp-table"
UNIT = "/etc/systemd/system/schnapp-table.service"
USERS = "/etc/sysusers.d/schnapp-table.conf"

FILES = {
    UNIT: "schnapp-table.service",
    USERS: "sysusers.conf",
    "/etc/udev/rules.d/70-schnapp-table.rules": "udev.rules",
    "/etc/polkit-1/rules.d/50-schnapp-table.rules": "polkit.rules",
    "/etc/modules-load.d/schnapp-table.conf": "modules.conf",
    "/etc/NetworkManager/conf.d/schnapp-table.conf": "wifi.conf",
}
# pip has no working lgpio for every Python, and would compile spidev. python3-pil brings the
# libraries that Pillow's 32-bit wheels leave out.
PACKAGES = (
    *("python3-venv", "python3-lgpio", "python3-spidev", "python3-pil", "polkitd"),
    *("espeak-ng", "alsa-utils"),  # the voice, and aplay to play it
)


def set_up(host: Host, *, remove: bool, page: bool | None) -> None:
    """Does what the options of `setup` and of install.sh ask for."""
    if not remove:
        install(host, with_companion=page)
    elif page is None:
        uninstall(host)
    else:
        raise InputError("--uninstall removes everything. For the page alone: --no-companion.")


def install(host: Host, *, with_companion: bool | None = None) -> None:
    """Without `with_companion`, the choice of the last installation holds."""
    with _permission(host):
        if not host.dry_run:
            _require_a_pi(host)
        # Read first: this code may be running from the home that is about to be cleared.
        files, companion_files = _contents(FILES), _contents(companion.FILES)
        example = _example_config()
        if host.has_booted() and host.path("/sys/class/net/wlan0").exists():
            # wifi.conf holds from the next boot, and this very login must not drop meanwhile.
            host.attempt("iw", "dev", "wlan0", "set", "power_save", "off")
        release = _build(host)
        if not os.path.lexists(host.path(CONFIG)):
            host.write(CONFIG, example)
        needs_reboot = _switch_buses_on(host)
        if with_companion is None:
            with_companion = not host.path(NO_COMPANION).exists()
        code = companion.leave_code(host) if with_companion else ""
        failure = _switch_over(host, release, files, start=not needs_reboot)
        if with_companion:
            host.remove(NO_COMPANION)
            companion_failure = companion.install(host, companion_files)
        else:
            host.write(NO_COMPANION, b"")
            companion.remove(host)
            companion_failure = None
        host.run("sync")
    if host.dry_run:
        return
    if failure:
        raise StepFailed(f"the table is installed, but does not run. {failure}")
    running = "is running" if host.has_booted() and not needs_reboot else "is installed"
    host.say(f"The table {running}, and starts at every boot.")
    if not with_companion:
        host.say(f"The page for phones is left out. To add it: sudo {SERVICE} setup --companion")
    elif companion_failure:
        raise StepFailed(f"the page for phones does not run. {companion_failure}")
    else:
        companion.say_how_to_reach(host, code)
    if needs_reboot:
        host.say("The Pi now restarts to switch SPI and I2C on. The table is ready in a minute.")
        host.run("systemctl", "reboot")


def uninstall(host: Host) -> None:
    example = _example_config()
    with _permission(host):
        companion.remove(host)
        if host.path(UNIT).exists():
            host.run("systemctl", "disable", "--now", SERVICE)
        if host.has_user(SERVICE):
            if host.path(STATE).exists():
                # The user's number will be given to somebody else.
                host.run("chown", "-R", "root:root", host.path(STATE))
            host.run("userdel", SERVICE)
        if boot := host.read(BOOT_CONFIG):
            host.write(BOOT_CONFIG, without_buses(boot))
        if host.read(CONFIG) == example and len(os.listdir(host.path(SETTINGS))) == 1:
            host.remove(SETTINGS)
        for name in (*FILES, COMMAND, HOME):
            host.remove(name)
        host.attempt("systemctl", "daemon-reload")
        host.attempt("udevadm", "control", "--reload")
    if host.dry_run:
        return
    host.say("The table is removed.")
    for name, what in ((SETTINGS, "Your settings"), (STATE, "The deck and the games")):
        if host.path(name).exists():
            host.say(f"{what} are still in {name}.")


@contextmanager
def _permission(host: Host) -> Iterator[None]:
    if host.dry_run:
        host.say("A dry run: nothing is changed.")
    elif not host.is_root():
        raise InputError("this changes the system: run it with sudo, or look with --dry-run.")
    umask = os.umask(0o022)  # the service's user must be able to read what root writes
    try:
        yield
    finally:
        os.umask(umask)


def _require_a_pi(host: Host) -> None:
    if host.read(BOOT_CONFIG) is None:
        raise InputError(
            f"there is no {BOOT_CONFIG}: the table needs Raspberry Pi OS, Bookworm or later. "
            "Without a Pi, try `schnapp-table demo`."
        )
    if host.has_overlay():
        raise InputError(
            "the overlay file system is on, so the installation would be gone at the next boot. "
            "Switch it off under Performance Options in `sudo raspi-config`, and reboot."
        )


def _contents(files: dict[str, str]) -> dict[str, bytes]:
    return {name: (shipped.folder("systemd") / own).read_bytes() for name, own in files.items()}


def _example_config() -> bytes:
    return (shipped.folder("hardware") / "config.toml").read_bytes()


def _release_in_use(host: Host) -> Path | None:
    link = host.path(CURRENT)
    return link.readlink() if link.is_symlink() else None


def _build(host: Host) -> Path:
    """Makes a release beside the one in use, and returns its name."""
    release = Path("b" if _release_in_use(host) == Path("a") else "a")
    venv = host.path(HOME) / release
    pip = (venv / "bin/python", "-I", "-m", "pip", "install", "--no-cache-dir", "--prefer-binary")
    with TemporaryDirectory() as folder:
        source = own_source(Path(folder))
        # mfrc522 asks for RPi.GPIO, which needs a compiler and fails on a Pi 5. We never load it.
        alone = [line for line in source.requirements if line.startswith("mfrc522")]
        others = [line for line in source.requirements if line not in alone]
        trial = Path(folder, "trial.txt")
        trial.write_text("seats 2\n")
        apt = ("apt-get", "-o", "DPkg::Lock::Timeout=300", "--yes")
        try:
            host.attempt(*apt, "update")  # one dead mirror need not stop us
            host.run(*apt, "install", "--no-install-recommends", *PACKAGES)
            host.remove(f"{HOME}/{release}")
            host.run("/usr/bin/python3", "-I", "-m", "venv", "--system-site-packages", venv)
            host.run(*pip, *others, "mpremote")  # for `setup hub`
            host.run(*pip, "--no-deps", "--ignore-installed", *alone, source.path)
            # With --json, a table that starts and is left alone prints nothing.
            host.run(venv / "bin" / SERVICE, "simulate", "--json", trial)
            host.run("sync")
        except StepFailed as error:
            host.remove(f"{HOME}/{release}")
            raise StepFailed(
                f"{error} The table is as it was. Check the network, the Pi's date and the free "
                "space, then run this again."
            ) from None
    return release


def _switch_buses_on(host: Host) -> bool:
    """Returns whether the table has to wait for a reboot."""
    host.write(BOOT_CONFIG, with_buses(host.read(BOOT_CONFIG) or b""))
    if not host.has_booted() or _has_buses(host) or host.service_state() == "active":
        return False
    host.attempt("dtparam", *BUSES)  # saves the reboot, where it works
    host.attempt("modprobe", "i2c-dev")
    host.attempt("udevadm", "settle")
    return not (host.dry_run or _has_buses(host))


def _has_buses(host: Host) -> bool:
    return all(host.path(device).exists() for device in DEVICES)


def _switch_over(host: Host, release: Path, files: dict[str, bytes], *, start: bool) -> str | None:
    """Returns why the service does not run. If it ran before and does not now, goes back."""
    old_release = _release_in_use(host)
    old_files = {name: old for name in files if (old := host.read(name)) is not None}
    was_up = host.service_state() == "active"
    try:
        _activate(host, release, files)
        failure = units.start(host, SERVICE) if start else None
        if was_up and failure:
            raise StepFailed(f"the new release does not run. {failure}")
    except StepFailed as error:
        if old_release is None:
            raise
        _activate(host, old_release, old_files)
        units.start(host, SERVICE)
        raise StepFailed(f"{error} The release from before is back in place.") from None
    return failure


def _activate(host: Host, release: Path, files: dict[str, bytes]) -> None:
    host.link(CURRENT, release)
    host.link(COMMAND, host.path(CURRENT) / "bin" / SERVICE)
    for name, content in files.items():
        host.write(name, content)
    host.run("systemd-sysusers", Path(USERS).name)
    host.attempt("udevadm", "control", "--reload")
    subsystems = (f"--subsystem-match={name}" for name in ("spidev", "i2c-dev", "gpio", "tty"))
    host.attempt("udevadm", "trigger", "--settle", *subsystems)
    units.enable(host, SERVICE)
