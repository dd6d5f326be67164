"""Starting a systemd unit, and finding out whether it stays up."""

from schnapp_table.install.host import Host

WATCH = 10  # seconds; a service may report that it is ready and crash just afterwards


def enable(host: Host, unit: str) -> None:
    host.run("systemctl", "daemon-reload")
    host.run("systemctl", "enable", unit)
    host.run("sync")  # people switch this Pi off by its plug


def start(host: Host, unit: str) -> str | None:
    """Restarts the unit. If it does not stay up, shows its log and returns advice."""
    if not (host.has_booted() or host.dry_run):
        return None
    if host.attempt("systemctl", "restart", unit) and (host.dry_run or stays_up(host, unit)):
        return None
    host.say(f"The end of the log of {unit}:")
    for line in host.ask(*log_command(unit)).splitlines():
        host.say(f"  | {line}")
    return f"The log above says why, and `journalctl -u {unit}` has all of it."


def log_command(unit: str) -> tuple[str, ...]:
    return ("journalctl", "--boot", f"--unit={unit}", "--lines=20", "--output=cat", "--no-pager")


def stays_up(host: Host, unit: str, seconds: float = WATCH) -> bool:
    """systemd restarts it after every crash, so "active" alone proves nothing."""
    main_process = ("systemctl", "show", "--property=MainPID", unit)
    first = host.ask(*main_process)
    host.say(f"Watching for {seconds} s whether {unit} stays up.")
    host.wait(seconds)
    return host.service_state(unit) == "active" and host.ask(*main_process) == first
