"""The Pi itself: its buses, who may use them, its disk and its power."""

import re

from schnapp_table.checks.findings import Finding, Grade
from schnapp_table.config.model import Config
from schnapp_table.install.host import SERVICE, Host

GROUPS = ("spi", "i2c", "gpio", "dialout")
_LOW_NOW, _LOW_SINCE_BOOT = 1 << 0, 1 << 16  # in `vcgencmd get_throttled`


def check_computer(host: Host) -> Finding:
    model = host.text("/proc/device-tree/model")
    if not model.startswith("Raspberry Pi"):
        advice = "A table needs one. Without, try `schnapp-table demo` or `schnapp-table virtual`."
        return Finding(Grade.FAULT, "Computer", "This is no Raspberry Pi.", advice)
    system = re.search(r'(?m)^PRETTY_NAME="?([^"\n]*)', host.text("/etc/os-release"))
    return Finding(Grade.OK, "Computer", f"{model}, {system[1] if system else 'unknown system'}.")


def check_spi(config: Config, host: Host) -> Finding:
    spi = config.spi
    switch = "dtparam=spi=on" if spi.bus == 0 else f"dtoverlay=spi1-{spi.device + 1}cs"
    return _bus(host, "SPI", f"/dev/spidev{spi.bus}.{spi.device}", switch)


def check_i2c(config: Config, host: Host) -> Finding:
    number = config.display.bus
    finding = _bus(host, "I2C", f"/dev/i2c-{number}", "dtparam=i2c_arm=on")
    clock = host.read(f"/sys/bus/i2c/devices/i2c-{number}/of_node/clock-frequency")
    if finding.grade is Grade.OK and clock and (hertz := int.from_bytes(clock)) < 400_000:
        advice = "Set dtparam=i2c_arm_baudrate=400000 in /boot/firmware/config.txt, and reboot."
        says = f"It runs at {hertz // 1000} kHz, so the OLED lags."
        return Finding(Grade.WARNING, "I2C", says, advice)
    return finding


def _bus(host: Host, part: str, device: str, switch: str) -> Finding:
    if not host.path(device).exists():
        advice = f"Run `sudo {SERVICE} setup` and reboot. /boot/firmware/config.txt needs {switch}."
        return Finding(Grade.FAULT, part, f"It is switched off: there is no {device}.", advice)
    if not host.may_use(device):
        advice = f"Use sudo, or run `sudo adduser $USER {part.lower()}` and log in again."
        return Finding(Grade.FAULT, part, f"You may not open {device}.", advice)
    return Finding(Grade.OK, part, f"{device} is there.")


def check_groups(host: Host) -> Finding:
    joined = host.ask("id", "--groups", "--name", SERVICE).split()
    advice = f"Run `sudo {SERVICE} setup`."
    if not joined:
        says = "The service is not installed, so the table will not start at boot."
        return Finding(Grade.WARNING, "Groups", says, advice)
    if missing := [group for group in GROUPS if group not in joined]:
        says = f"The service's user is not in {', '.join(missing)}."
        return Finding(Grade.FAULT, "Groups", says, advice)
    return Finding(Grade.OK, "Groups", f"The service's user is in {', '.join(GROUPS)}.")


def check_disk(host: Host) -> Finding:
    if not host.has_overlay():
        return Finding(Grade.OK, "Disk", "No overlay file system.")
    says = "The overlay file system is on: the deck and the games vanish at the next boot."
    advice = "Switch it off under Performance Options in `sudo raspi-config`."
    return Finding(Grade.WARNING, "Disk", says, advice)


def check_power(host: Host) -> Finding:
    flags = _power_flags(host)
    advice = "Use the Pi's own power supply, and give the readers a 3.3 V regulator of their own."
    if flags is None:
        return Finding(Grade.WARNING, "Power", "The voltage cannot be read.", "Use sudo.")
    if flags & _LOW_NOW:
        return Finding(Grade.FAULT, "Power", "The voltage is too low.", advice)
    if flags & _LOW_SINCE_BOOT:
        return Finding(Grade.WARNING, "Power", "The voltage has been too low since boot.", advice)
    return Finding(Grade.OK, "Power", "No under-voltage.")


def _power_flags(host: Host) -> int | None:
    if told := re.fullmatch(r"throttled=(0x[0-9a-f]+)", host.ask("vcgencmd", "get_throttled")):
        return int(told[1], 16)
    # Anyone may read the kernel's sensor, but it only knows the last two seconds.
    for sensor in host.path("/sys/class/hwmon").glob("hwmon*"):
        folder = f"/sys/class/hwmon/{sensor.name}"
        if host.text(f"{folder}/name") == "rpi_volt":
            return _LOW_NOW if host.text(f"{folder}/in0_lcrit_alarm") == "1" else 0
    return None
