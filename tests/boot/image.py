"""The guest's disk: Debian, made to look like a Pi, after the real install.sh has run in it.

The installer runs in a chroot, because pip takes over ten minutes on an emulated processor.
"""

import re
import shutil
import sys
import tomllib
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from schnapp_table.install.steps import PACKAGES
from schnapp_table.shipped import CONFIG, STATE
from schnapp_table.sim.world import World
from tests.boot import debian
from tests.boot.cache import CHECKOUT, FOLDER, Failed, emptied, run, say, stage
from tests.install import guide

SUITE, PYTHON = "trixie", "3.13"
SYSTEM = ("systemd", "systemd-sysv", "udev", "dbus", "kmod", "python3")
LGPIO = "python3-lgpio"  # only Raspberry Pi OS has it
SITE = "usr/lib/python3/dist-packages"
GUEST = Path(__file__).with_name("guest")
HOME, HOSTNAME = f"home/{guide.USER}", guide.ADDRESS.removesuffix(".local")

FILES = {
    "boot/firmware/config.txt": "",
    "etc/hostname": f"{HOSTNAME}\n",
    "etc/hosts": f"127.0.0.1 localhost {HOSTNAME}\n",
    "etc/apt/sources.list": "",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /wheels\n",
    # As slow as polkit has been seen to start on demand, and slower than a five-second limit.
    "etc/systemd/system/polkit.service.d/slow.conf": "[Service]\nExecStartPre=sleep 6\n",
    "etc/systemd/system/boot-test.service": """
[Unit]
Before=schnapp-table.service
[Service]
Type=notify
ExecStart=/opt/schnapp-table/current/bin/python -u -m guest
WorkingDirectory=/srv
StandardOutput=file:/dev/ttyS1
StandardError=inherit
[Install]
WantedBy=multi-user.target
""",
}


def build(source):
    """`source` is what the guide's first command has copied. Returns the disk image."""
    packages = sorted({*SYSTEM, *PACKAGES} - {LGPIO})
    install = partial(debian.bootstrap, suite=SUITE, architecture="amd64", packages=packages)
    clean = stage("guest-root", (SUITE, packages), partial(install, configured=True))
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    needed = [*project["project"]["dependencies"], *project["build-system"]["requires"], "mpremote"]
    wheels = stage("wheels", (PYTHON, needed), partial(_download, needed))

    say("Running install.sh in the guest's root")
    root = emptied("root")
    run("cp", "-a", f"{clean}/.", root)
    shutil.copytree(wheels, root / "wheels")
    shutil.copytree(source, root / HOME)
    shutil.copytree(GUEST, root / "srv/guest")
    for name, content in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    _add_pi_packages(root, wheels)
    _sudo, *command = guide.INSTALL  # the chroot is root's already
    said = debian.inside(root, "SYSTEMD_OFFLINE=1", "env", f"--chdir=/{HOME}", *command)
    code = re.search(r"pairs one device: (\d{6})", said)
    if not code or f"http://{guide.ADDRESS}:8044/" not in said or "without a verdict" in said:
        raise Failed(f"install.sh has not said what it should:\n{said[-2000:]}")
    (root / "srv/printed-code").write_text(code[1])
    # By itself, the table never chooses the guest's sound card, which plays to nobody.
    (root / CONFIG.lstrip("/")).write_text('speaker.device = "plughw:CARD=Dummy"\n')

    deck = "".join(f"{card},{uid.hex(':')}\n" for card, uid in World().deck.items())
    (root / "srv/deck.csv").write_text(deck)
    debian.inside(root, "schnapp-table", "deck", "import", "--state", STATE, "/srv/deck.csv")
    debian.inside(root, "systemctl", "--root=/", "enable", "boot-test")
    debian.inside(root, "rm", "-r", f"/{HOME}", "/wheels")

    disk = FOLDER / "disk.img"
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, disk, "1G")
    return disk


def _download(needed, folder):
    pip = (sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--dest", folder)
    glibcs = ("2014", *(f"_2_{minor}" for minor in range(17, 42)))
    pip += tuple(f"--platform=manylinux{glibc}_x86_64" for glibc in glibcs)
    run(*pip, f"--python-version={PYTHON}", *needed)
    # PyPI's lgpio ends at Python 3.12. That build works on 3.13 too.
    run(*pip, "--python-version=3.12", "--no-deps", "lgpio>=0.2", "mfrc522==0.0.7")


def _add_pi_packages(root, wheels):
    """lgpio, as a package for apt to find. mfrc522 comes with it, since pip skips that on x86."""
    package = root / "tmp/package"
    for pattern in ("lgpio-*.whl", "mfrc522-*.whl"):
        with ZipFile(next(wheels.glob(pattern))) as wheel:
            wheel.extractall(package / SITE)
    next((package / SITE).glob("_lgpio.*.so")).rename(package / SITE / "_lgpio.so")
    (package / "DEBIAN").mkdir()
    control = f"Package: {LGPIO}\nVersion: 0.2\nArchitecture: amd64\nDescription: from PyPI\n"
    (package / "DEBIAN/control").write_text(control)
    debian.inside(root, "dpkg-deb", "--build", "-Znone", "/tmp/package")
    debian.inside(root, "dpkg", "--install", "/tmp/package.deb")
