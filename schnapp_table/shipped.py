"""Where things are: the files that come with the package, and the places of an installed table."""

from pathlib import Path

SETTINGS = "/etc/schnapp-table"
CONFIG = f"{SETTINGS}/config.toml"
STATE = "/var/lib/schnapp-table"
PRINTED_CODE = "pairing-code"  # a file in the state folder, from `setup` to the table
COMPANION_PORT = 8044


def folder(name: str) -> Path:
    """firmware/, hardware/ or systemd/, in an installed wheel or in a checkout."""
    package = Path(__file__).parent
    in_wheel = package / "_shipped" / name
    return in_wheel if in_wheel.is_dir() else package.parent / name
