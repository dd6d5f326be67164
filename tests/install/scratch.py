"""A Pi's file system in a folder. Commands are recorded, and none touches this machine."""

import os
from pathlib import Path

from schnapp_table.install.host import Host

BOOT = b"dtparam=audio=on\n#dtparam=spi=on\n\n[pi5]\ndtoverlay=nospi10\n"


class ScratchPi(Host):
    def __init__(self, root, *, dry_run=False):
        super().__init__(root, dry_run=dry_run)
        self.commands = []
        self.said = []
        self.failing = lambda command: False
        self.answers = {}
        self.superuser = True
        self.forbidden = set()
        self.state = "inactive"

    @classmethod
    def fresh(cls, root):
        pi = cls(root)
        pi.put("/boot/firmware/config.txt", BOOT)
        pi.put("/proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        pi.put("/proc/device-tree/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
        pi.put("/etc/os-release", 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\n')
        pi.put("/etc/passwd", "root:x:0:0::/root:/bin/sh\n")
        return pi

    def put(self, name, content=""):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    def files(self):
        return {
            f"/{path.relative_to(self.root)}": os.readlink(path)
            if path.is_symlink()
            else path.read_bytes()
            for path in self.root.rglob("*")
            if path.is_symlink() or path.is_file()
        }

    def say(self, text):
        self.said.append(text)

    def is_root(self):
        return self.superuser

    def may_use(self, device):
        return device not in self.forbidden

    def ask(self, *command):
        if command[:2] == ("systemctl", "is-active"):
            return self.state
        return self.answers.get(" ".join(command), "")

    def execute(self, command):
        line = " ".join(command)
        self.commands.append(line)
        if self.failing(line):
            return 1
        self.pretend(command)
        return 0

    def pretend(self, command):
        match command:
            case [*_, "venv", "--system-site-packages", venv]:
                Path(venv, "bin").mkdir(parents=True)
                Path(venv, "bin/schnapp-table").write_text(f"made by command {len(self.commands)}")
            case ["systemctl", "restart" | "start", _]:
                self.state = "active"
            case ["systemctl", "stop" | "disable", *_]:
                self.state = "inactive"
            case ["systemd-sysusers", _] if "schnapp-table" not in self.text("/etc/passwd"):
                self.put("/etc/passwd", self.read("/etc/passwd") + b"schnapp-table:x:999:999:::\n")
            case ["userdel", _]:
                self.put("/etc/passwd", self.text("/etc/passwd").splitlines()[0] + "\n")
