"""Finds firmware/, hardware/ and systemd/, in an installed wheel or in a checkout."""

from pathlib import Path


def folder(name: str) -> Path:
    package = Path(__file__).parent
    in_wheel = package / "_shipped" / name
    return in_wheel if in_wheel.is_dir() else package.parent / name
