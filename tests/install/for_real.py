"""Installs into a scratch root with the real venv and pip: `python -m tests.install.for_real`.

From the checkout, then from the installed copy, then from an unpacked wheel. It needs a package
index and a minute or so. Commands that would change this machine are only recorded.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from schnapp_table.install.host import Host
from schnapp_table.install.steps import COMMAND, CURRENT, uninstall
from tests.install import scratch

CHECKOUT = Path(__file__).parents[2]


class RealPip(scratch.ScratchPi):
    def execute(self, command):
        if command[0] == "/usr/bin/python3" or Path(command[0]).is_relative_to(self.root):
            return Host.execute(self, command)
        return super().execute(command)


def install_by(python, package_home, pi):
    """In a process that finds schnapp_table only in `package_home`."""
    code = (
        f"import sys; sys.path[:0] = [{str(package_home)!r}, {str(CHECKOUT)!r}]\n"
        "from tests.install.for_real import Path, RealPip\n"
        "from schnapp_table.install.steps import install\n"
        "from schnapp_table.install.source import PACKAGE\n"
        f"assert PACKAGE.is_relative_to({str(package_home)!r})\n"
        f"install(RealPip(Path({str(pi.root)!r})))"
    )
    subprocess.run([python, "-I", "-B", "-c", code], check=True)
    subprocess.run([pi.path(COMMAND), "--version"], check=True)
    return pi.path(CURRENT).readlink().name


def main():
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        pi = RealPip.fresh(folder / "root")
        before = pi.files()
        homes = [install_by("/usr/bin/python3", CHECKOUT, pi)]
        venv = pi.path(CURRENT).resolve()
        homes.append(install_by(venv / "bin/python", next(venv.glob("lib/*/site-packages")), pi))
        build = ["-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT]
        subprocess.run([sys.executable, *build], check=True)
        ZipFile(next(folder.glob("*.whl"))).extractall(folder / "unpacked")
        homes.append(install_by("/usr/bin/python3", folder / "unpacked", pi))
        uninstall(pi)
        assert homes == ["a", "b", "a"] and pi.files() == before
        print("Installed three times, and undone.")


if __name__ == "__main__":
    main()
