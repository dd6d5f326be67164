"""What `setup` installs: the very code that is running, and never a package of the same name."""

import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from schnapp_table.errors import InputError

PACKAGE = Path(__file__).resolve().parent.parent


class Source(NamedTuple):
    path: Path  # a checkout or a wheel, for pip
    requirements: list[str]


def own_source(scratch: Path) -> Source:
    """The checkout, or else a wheel made again in `scratch`: the first one may be long gone."""
    home = PACKAGE.parent
    if not (PACKAGE / "_shipped").is_dir():
        project = tomllib.loads((home / "pyproject.toml").read_text("utf-8"))["project"]
        return Source(home, project["dependencies"])
    infos = list(home.glob("schnapp_table-*.dist-info"))
    if len(infos) != 1:
        raise InputError(f"{home} must hold exactly one release. Unpack it into an empty folder.")
    requirements = Distribution.at(infos[0]).requires or []
    wheel = scratch / f"{infos[0].stem}-py3-none-any.whl"
    _pack(wheel, infos[0])
    return Source(wheel, [line for line in requirements if "extra ==" not in line])


def _pack(wheel: Path, info: Path) -> None:
    files = [path for path in PACKAGE.rglob("*") if "__pycache__" not in path.parts]
    files += [info / "METADATA", info / "WHEEL", info / "entry_points.txt"]
    files += info.glob("licenses/*")
    record = []
    with ZipFile(wheel, "w") as archive:
        for path in filter(Path.is_file, files):
            name, content = path.relative_to(info.parent).as_posix(), path.read_bytes()
            archive.writestr(name, content)
            digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
            record.append(f"{name},sha256={digest},{len(content)}\n")
        archive.writestr(f"{info.name}/RECORD", "".join(record) + f"{info.name}/RECORD,,\n")
