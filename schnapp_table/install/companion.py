"""The second unit, which serves the page for phones. The table plays without it."""

from pathlib import Path

from schnapp_table.install import units
from schnapp_table.install.host import SERVICE, Host
from schnapp_table.shipped import COMPANION_PORT

NAME = f"{SERVICE}-companion"  # the unit and its user
UNIT = f"/etc/systemd/system/{NAME}.service"
USERS = f"/etc/sysusers.d/{NAME}.conf"
PAIRINGS = f"/var/lib/{NAME}"

FILES = {UNIT: f"{NAME}.service", USERS: "companion-sysusers.conf"}


def install(host: Host, files: dict[str, bytes]) -> str | None:
    """Returns why it does not run."""
    for name, content in files.items():
        host.write(name, content)
    host.run("systemd-sysusers", Path(USERS).name)
    return units.start(host, NAME)


def remove(host: Host) -> None:
    """The pairings go too: a phone from long ago must not be let in by a later installation."""
    installed = host.path(UNIT).exists()
    if installed:
        host.run("systemctl", "disable", "--now", NAME)
    if host.has_user(NAME):
        host.run("userdel", NAME)
    for name in (*FILES, PAIRINGS):
        host.remove(name)
    if installed:
        host.attempt("systemctl", "daemon-reload")


def say_how_to_reach(host: Host) -> None:
    """Not every phone finds a name that ends in .local, so the IPv4 addresses follow it."""
    name = host.text("/etc/hostname").strip().partition(".")[0] or "raspberrypi"
    addresses = host.ask("hostname", "--all-ip-addresses").split()
    host.say("The page for phones, in the same network:")
    for place in (f"{name}.local", *(address for address in addresses if ":" not in address)):
        host.say(f"  http://{place}:{COMPANION_PORT}/")
    host.say("It asks for a code, which the table shows when you pair a phone in its menu.")
