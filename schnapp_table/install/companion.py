"""The second unit, which serves the page for phones. The table plays without it."""

import secrets
from pathlib import Path

from schnapp_table.install import units
from schnapp_table.install.host import SERVICE, Host
from schnapp_table.shipped import COMPANION_PORT, PRINTED_CODE, STATE

NAME = f"{SERVICE}-companion"  # the unit and its user
UNIT = f"/etc/systemd/system/{NAME}.service"
USERS = f"/etc/sysusers.d/{NAME}.conf"
PAIRINGS = f"/var/lib/{NAME}"
CODE = f"{STATE}/{PRINTED_CODE}"

FILES = {UNIT: f"{NAME}.service", USERS: "companion-sysusers.conf"}


def install(host: Host, files: dict[str, bytes]) -> str | None:
    """Returns why it does not run."""
    for name, content in files.items():
        host.write(name, content)
    host.run("systemd-sysusers", Path(USERS).name)
    units.enable(host, NAME)
    return units.start(host, NAME)


def leave_code(host: Host) -> str:
    """A code that pairs one phone without the OLED. The table reads it when it starts."""
    code = f"{secrets.randbelow(1_000_000):06}"
    host.write(CODE, code.encode())
    return code


def remove(host: Host) -> None:
    """The pairings go too: a phone from long ago must not be let in by a later installation."""
    installed = host.path(UNIT).exists()
    if installed:
        host.run("systemctl", "disable", "--now", NAME)
    if host.has_user(NAME):
        host.run("userdel", NAME)
    for name in (*FILES, PAIRINGS, CODE):
        host.remove(name)
    if installed:
        host.attempt("systemctl", "daemon-reload")


def say_how_to_reach(host: Host, code: str) -> None:
    """Not every phone finds a name that ends in .local, so the IPv4 addresses follow it."""
    name = host.text("/etc/hostname").strip().partition(".")[0] or "raspberrypi"
    addresses = host.ask("hostname", "--all-ip-addresses").split()
    host.say("Go on at the table, or open its page on a phone or computer in the same network:")
    for place in (f"{name}.local", *(address for address in addresses if ":" not in address)):
        host.say(f"  http://{place}:{COMPANION_PORT}/")
    host.say(f"The page asks for a code. This one pairs one device: {code}")
