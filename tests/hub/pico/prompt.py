"""Under real MicroPython, the raw REPL of a hub whose watchdog is running. Files go to the cwd."""

import os
import sys

BANNER = b"raw REPL; CTRL-B to exit\r\n>"
read, write = sys.stdin.buffer.read, sys.stdout.buffer.write


class Machine:
    watchdog = True
    unique_id = staticmethod(lambda: b"\xe6\x61picoid")

    @staticmethod
    def reset():
        Machine.watchdog = False


def run(code, names):
    write(b"OK")
    try:
        if Machine.watchdog and "machine.reset()" not in code:
            raise OSError("the watchdog has struck")
        exec(code, names)
        write(b"\x04")
    except Exception as error:
        write(b"\x04")
        sys.print_exception(error)
    write(b"\x04>")


flash = os.VfsPosix(os.getcwd())
os.umount("/")
os.mount(flash, "/")
os.chdir("/")
sys.modules["machine"] = Machine
code, names = b"", {}
while True:
    byte = read(1)
    if code == b"\x05A":  # raw paste, which a board may decline
        write(b"R\x00")
    elif byte == b"\x01":
        write(BANNER)
    elif byte == b"\x04" and code:
        run(code.decode(), names)
    elif byte == b"\x04":
        names = {}
        write(b"OK\r\nMPY: soft reboot\r\n" + BANNER)
    elif byte not in b"\x02\x03":
        code += byte
        continue
    code = b""
