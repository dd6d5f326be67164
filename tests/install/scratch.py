"""A Pi's file system in a folder. Commands are recorded, and none touches this machine."""

import os
from pathlib import Path

from schnapp_table.install.boot import DEVICES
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
        self.states = {}  # by unit
        self.processes = {}  # each unit's main process
        self.meanwhile = lambda: None  # what happens while the installer waits

    @property
    def state(self):
        return self.states.get("schnapp-table", "inactive")

    @state.setter
    def state(self, state):
        self.states["schnapp-table"] = state

    @classmethod
    def fresh(cls, root):
        pi = cls(root)
        pi.put("/boot/firmware/config.txt", BOOT)
        pi.put("/proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        pi.put("/proc/device-tree/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
        pi.put("/etc/os-release", 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\n')
        pi.put("/etc/passwd", "root:x:0:0::/root:/bin/sh\n")
        pi.put("/etc/hostname", "kitchen\n")
        pi.path("/run/systemd/system").mkdir(parents=True, exist_ok=True)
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
            return self.states.get(command[2], "inactive")
        if command[:3] == ("systemctl", "show", "--property=MainPID"):
            return f"MainPID={self.processes.get(command[3], 0)}"
        return self.answers.get(" ".join(command), "")

    def wait(self, seconds):
        self.meanwhile()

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
            case ["dtparam", *_]:
                for device in DEVICES:
                    self.path(device).mkdir(parents=True, exist_ok=True)  # no file, for `files`
            case ["systemctl", "restart" | "start", unit]:
                self.states[unit], self.processes[unit] = "active", len(self.commands)
            case ["systemctl", "stop" | "disable", *_, unit]:
                self.states[unit] = "inactive"
            case ["systemd-sysusers", file] if not self.has_user(user := Path(file).stem):
                self.put("/etc/passwd", self.read("/etc/passwd") + f"{user}:x:9:9:::\n".encode())
            case ["userdel", user]:
                lines = self.read("/etc/passwd").decode().splitlines(keepends=True)
                self.put("/etc/passwd", "".join(x for x in lines if not x.startswith(f"{user}:")))
