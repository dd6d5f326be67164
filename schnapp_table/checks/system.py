"""The Pi itself: its buses, who may use them, its disk and its power."""

import re

from schnapp_table.checks.findings import ENGLISH, Finding, Grade, Words
from schnapp_table.config.model import Config
from schnapp_table.install.host import SERVICE, Host

GROUPS = ("spi", "i2c", "gpio", "dialout")
_LOW_NOW, _LOW_SINCE_BOOT = 1 << 0, 1 << 16  # in `vcgencmd get_throttled`


def check_computer(host: Host) -> Finding:
    if not host.is_pi():
        advice = "A table needs one. Without, try `schnapp-table demo` or `schnapp-table virtual`."
        return Finding(Grade.FAULT, "Computer", "This is no Raspberry Pi.", advice)
    system = re.search(r'(?m)^PRETTY_NAME="?([^"\n]*)', host.text("/etc/os-release"))
    says = f"{host.model()}, {system[1] if system else 'unknown system'}."
    return Finding(Grade.OK, "Computer", says)


def check_spi(config: Config, host: Host, words: Words) -> Finding:
    spi = config.spi
    switch = "dtparam=spi=on" if spi.bus == 0 else f"dtoverlay=spi1-{spi.device + 1}cs"
    return _bus(host, "SPI", f"/dev/spidev{spi.bus}.{spi.device}", switch, words)


def check_i2c(config: Config, host: Host) -> Finding:
    number = config.display.bus
    finding = _bus(host, "I2C", f"/dev/i2c-{number}", "dtparam=i2c_arm=on", ENGLISH)
    clock = host.read(f"/sys/bus/i2c/devices/i2c-{number}/of_node/clock-frequency")
    if finding.grade is Grade.OK and clock and (hertz := int.from_bytes(clock)) < 400_000:
        advice = "Set dtparam=i2c_arm_baudrate=400000 in /boot/firmware/config.txt, and reboot."
        says = f"It runs at {hertz // 1000} kHz, so the OLED lags."
        return Finding(Grade.WARNING, "I2C", says, advice)
    return finding


def _bus(host: Host, part: str, device: str, switch: str, words: Words) -> Finding:
    if not host.path(device).exists():
        return words.finding(Grade.FAULT, part, "bus_off", device=device, switch=switch)
    if not host.may_use(device):
        return words.finding(Grade.FAULT, part, "bus_barred", device=device, group=part.lower())
    return words.finding(Grade.OK, part, "bus_on", device=device)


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


def check_disk(host: Host, words: Words) -> Finding:
    if host.has_overlay():
        return words.finding(Grade.WARNING, words.say("disk"), "overlay")
    return words.finding(Grade.OK, words.say("disk"), "no_overlay")


def check_power(host: Host, words: Words) -> Finding:
    flags, part = _power_flags(host), words.say("power")
    if flags is None:
        return words.finding(Grade.WARNING, part, "volts_unknown")
    if flags & _LOW_NOW:
        return words.finding(Grade.FAULT, part, "volts_low")
    if flags & _LOW_SINCE_BOOT:
        return words.finding(Grade.WARNING, part, "volts_were_low")
    return words.finding(Grade.OK, part, "volts_good")


def _power_flags(host: Host) -> int | None:
    if told := re.fullmatch(r"throttled=(0x[0-9a-f]+)", host.ask("vcgencmd", "get_throttled")):
        return int(told[1], 16)
    # Anyone may read the kernel's sensor, but it only knows the last two seconds.
    for sensor in host.path("/sys/class/hwmon").glob("hwmon*"):
        folder = f"/sys/class/hwmon/{sensor.name}"
        if host.text(f"{folder}/name") == "rpi_volt":
            return _LOW_NOW if host.text(f"{folder}/in0_lcrit_alarm") == "1" else 0
    return None
