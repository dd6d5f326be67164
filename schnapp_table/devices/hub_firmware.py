"""The files that make a Pico a hub."""

from binascii import crc32
from pathlib import Path

from schnapp_table import protocol, shipped


def sources() -> dict[str, bytes]:
    """By their path on the Pico."""
    package = Path(protocol.__file__).parent
    shared = [package / "protocol.py", *sorted((package / "rfid").glob("*.py"))]
    files = {path.relative_to(package.parent).as_posix(): path for path in shared}
    files |= {path.name: path for path in sorted(shipped.folder("firmware").glob("*.py"))}
    return {name: path.read_bytes() for name, path in files.items()}


def build() -> str:
    """Changes with any of the sources, so that `doctor` can tell an outdated hub."""
    return f"{crc32(b''.join(sources().values())):08x}"


def write_image(folder: Path) -> None:
    """Fills a folder with what belongs in the root of the Pico's file system."""
    for name, content in (sources() | {"build.txt": build().encode()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
