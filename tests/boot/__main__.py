"""`make test-boot`: the installed table under a real kernel and systemd, and the install on ARM.

Name parts to run only those: `python -m tests.boot guest arm64 armhf`. docs/testing.md has more.
"""

import os
import platform
import shutil
import signal
import sys

from schnapp_table.install.host import StepFailed
from tests.boot import arm, image, kernel, qemu
from tests.boot.cache import FOLDER, LOG, Failed, emptied, say
from tests.install import guide

PARTS = ("guest", *arm.BOARDS)
PROGRAMS = {
    "mmdebstrap": "mmdebstrap",
    "mke2fs": "e2fsprogs",
    "unshare": "util-linux",
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-aarch64-static": "qemu-user-static",
}


def refusal(parts):
    if unknown := set(parts) - set(PARTS):
        return f"There is no part {min(unknown)!r}. The parts are {', '.join(PARTS)}."
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        return "The boot test needs Debian on x86-64."
    if os.geteuid() != 0:
        return "The boot test needs root, to build Debian systems in its folder."
    if missing := [package for name, package in PROGRAMS.items() if not shutil.which(name)]:
        return f"The boot test needs: apt-get install {' '.join(missing)}"
    if FOLDER.exists() and not LOG.exists() and any(FOLDER.iterdir()):
        return f"{FOLDER} holds other things. Set BOOT_CACHE to a folder for this test alone."
    return None


def main(parts):
    if reason := refusal(parts):
        print(reason, file=sys.stderr)
        return 2
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that QEMU ends with us
    FOLDER.mkdir(parents=True, exist_ok=True)
    LOG.write_text("")
    emptied("tmp")
    try:
        guide.copy_to(source := emptied("source"))
        for part in parts:
            if part == "guest":
                system, disk = kernel.build(image.SUITE), image.build(source)
                qemu.boot(system, disk, "before-the-cut")
                qemu.boot(system, disk, "after-the-cut")
            else:
                arm.check(arm.BOARDS[part], source)
    except (Failed, StepFailed, KeyboardInterrupt) as failure:
        print(str(failure) or "Interrupted.", file=sys.stderr)
        return 1
    say(f"Passed: {', '.join(parts)}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or PARTS))
