"""The files in systemd/, judged by the programs that will read them."""

import json
import shutil
import subprocess

import pytest

from schnapp_table import shipped
from schnapp_table.install import companion
from schnapp_table.install.steps import UNIT, USERS, install
from schnapp_table.shipped import STATE
from tests.install.scratch import ScratchPi

SYSTEMD = shipped.folder("systemd")


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)


@pytest.fixture
def pi(tmp_path):
    pi = ScratchPi.fresh(tmp_path)
    install(pi)
    pi.path("/opt/schnapp-table/current/bin/schnapp-table").chmod(0o755)
    pi.put("/usr/lib/systemd/system/sysinit.target", "[Unit]\n")
    return pi


def verify(pi, unit=UNIT):
    options = ("--recursive-errors=no", "--man=no", f"--root={pi.root}")
    return run("systemd-analyze", "verify", *options, pi.path(unit))


def exposure(unit):
    """Whether it is rated 3.0 or less, and the settings that would take its devices away."""
    options = ("--offline=true", "--threshold=30", "--json=short")
    done = run("systemd-analyze", "security", *options, unit)
    applied = {row["json_field"] for row in json.loads(done.stdout) if row["set"]}
    blocking = {"PrivateDevices", "DeviceAllow", "ProtectClock", "PrivateUsers", "ProcSubset"}
    return done.returncode == 0, applied & blocking


def settings(pi, unit):
    lines = [line for line in pi.text(unit).splitlines() if "=" in line and line[0] != "#"]
    return dict(line.split("=", 1) for line in lines)


@pytest.mark.parametrize("unit", [UNIT, companion.UNIT])
def test_the_installed_unit_passes_verify_and_a_misspelt_one_would_not(pi, unit):
    done = verify(pi, unit)
    assert (done.returncode, done.stderr) == (0, "")
    pi.put(unit, pi.text(unit).replace("RestartSec", "RestartSecs"))
    assert verify(pi, unit).returncode != 0


def test_the_companion_is_locked_down_and_kept_from_the_store(pi):
    assert exposure(pi.path(companion.UNIT))[0]
    table, page = settings(pi, UNIT), settings(pi, companion.UNIT)
    assert page["User"] != table["User"] == page["SupplementaryGroups"]
    assert table["StateDirectoryMode"] == "0700" and f"-{STATE}" in page["InaccessiblePaths"]
    assert (table["RestrictAddressFamilies"], table["IPAddressDeny"]) == ("AF_UNIX", "any")


def test_the_unit_is_locked_down_and_still_reaches_its_devices(pi):
    assert exposure(pi.path(UNIT)) == (True, set())
    pi.put(UNIT, pi.text(UNIT).replace("ProtectHome=yes", "PrivateDevices=yes"))
    assert "PrivateDevices" in exposure(pi.path(UNIT))[1]
    pi.put(UNIT, "[Service]\nExecStart=/bin/true\n")
    assert not exposure(pi.path(UNIT))[0]


def test_the_unit_is_watched_restarts_for_ever_and_waits_for_nothing(pi):
    unit = settings(pi, UNIT)
    assert (unit["Type"], unit["User"], unit["Restart"]) == ("notify", "schnapp-table", "always")
    assert unit["StartLimitIntervalSec"] == "0" and int(unit["WatchdogSec"]) > 0
    assert f"LG_WD=/run/{unit['RuntimeDirectory']}" in unit["Environment"].split()
    assert not {"After", "Wants", "Requires", "SupplementaryGroups"} & set(unit)


def test_the_user_joins_the_device_groups_even_where_they_were_missing(pi):
    pi.put("/etc/passwd", "root:x:0:0::/root:/bin/sh\n")
    pi.put("/etc/group", "root:x:0:\ndialout:x:20:pi\n")
    done = run("systemd-sysusers", f"--root={pi.root}", pi.path(USERS).name)
    assert done.returncode == 0, done.stderr
    groups = [line.split(":") for line in pi.text("/etc/group").splitlines()]
    joined = {group[0] for group in groups if "schnapp-table" in group[3].split(",")}
    assert joined == {"spi", "i2c", "gpio", "dialout", "audio"}


@pytest.mark.parametrize(
    ("user", "action", "answer"),
    [
        ("schnapp-table", "login1.power-off", "yes"),
        ("schnapp-table", "login1.power-off-multiple-sessions", "yes"),
        ("schnapp-table", "systemd1.manage-units", "undefined"),
        ("guest", "login1.power-off", "undefined"),
    ],
)
def test_polkit_lets_the_table_power_off_and_no_more(tmp_path, user, action, answer):
    script = tmp_path / "rule.js"
    script.write_text(
        'var rule, polkit = {Result: {YES: "yes"}, addRule: function (r) { rule = r; }};\n'
        + (SYSTEMD / "polkit.rules").read_text()
        + f'print(rule({{id: "org.freedesktop.{action}"}}, {{user: "{user}"}}));'
    )
    assert run("duk", script).stdout.strip() == answer  # Duktape is polkit's own engine
