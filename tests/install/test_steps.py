import os
import re

import pytest
from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.config.load import load_config
from schnapp_table.config.model import Config
from schnapp_table.errors import InputError
from schnapp_table.install import steps, units
from schnapp_table.install.boot import BOOT_CONFIG, with_buses, without_buses
from schnapp_table.install.companion import CODE
from schnapp_table.install.host import StepFailed
from schnapp_table.install.steps import COMMAND, UNIT, install, uninstall
from schnapp_table.shipped import CONFIG, STATE
from tests.install.scratch import BOOT, ScratchPi


@pytest.fixture
def pi(tmp_path):
    return ScratchPi.fresh(tmp_path)


def test_a_fresh_pi_gets_a_running_table(pi):
    install(pi)
    assert pi.state == "active"
    assert "systemctl enable schnapp-table" in pi.commands
    assert load_config(pi.path(CONFIG)) == Config()
    program = re.search(r"ExecStart=(\S+)", pi.text(UNIT))[1]
    assert pi.path(program).samefile(pi.path(COMMAND))
    ours = pi.text(BOOT_CONFIG).rpartition("[all]")[2].split()
    assert {"dtparam=spi=on", "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"} < set(ours)
    assert "systemctl reboot" not in pi.commands


def test_wifi_stays_awake_from_before_the_long_downloads_until_the_table_is_removed(pi):
    pi.put("/sys/class/net/wlan0/operstate", "up")
    install(pi)
    assert pi.commands[0] == "iw dev wlan0 set power_save off"
    (file,) = pi.path("/etc/NetworkManager/conf.d").glob("*.conf")
    assert file.read_text().splitlines()[-2:] == ["[connection]", "wifi.powersave=2"]
    uninstall(pi)
    assert not file.exists()


def test_twice_and_then_undone_leaves_the_pi_as_it_was(pi):
    before = pi.files()
    install(pi)
    once = pi.files()
    install(pi)
    assert pi.read(COMMAND) != once["/opt/schnapp-table/a/bin/schnapp-table"]
    outside = [name for name in pi.files() if not name.startswith(("/opt/", CODE))]
    assert all(pi.files()[name] == once[name] for name in outside)
    uninstall(pi)
    assert (pi.files(), pi.state) == (before, "inactive")
    uninstall(pi)
    assert pi.files() == before


def test_upgrade_and_uninstall_keep_settings_and_games(pi):
    install(pi)
    pi.put(CONFIG, 'language = "de"\n')
    pi.put(f"{STATE}/table.db", "games")
    for step in (install, install, uninstall, install):
        step(pi)
        assert (pi.text(CONFIG), pi.text(f"{STATE}/table.db")) == ('language = "de"', "games")
    assert sorted(os.listdir(pi.path(steps.HOME))) == ["a", "current"]


def test_pip_never_gets_our_name_nor_the_dependencies_of_mfrc522(pi):
    install(pi)
    apt, others, ours = (line.split() for line in pi.commands if " install " in line)
    assert {"python3-lgpio", "python3-spidev", "espeak-ng", "alsa-utils"} < set(apt)
    assert any(word.startswith("gpiozero") for word in others)
    assert not any(word.startswith(("mfrc522", "schnapp")) for word in others)
    assert "--no-deps" in ours and any(word.startswith("mfrc522==") for word in ours)
    assert os.path.isfile(f"{ours[-1]}/pyproject.toml")


@pytest.mark.parametrize(
    "failing", ["--yes install", "-m venv", "gpiozero", "--no-deps", " simulate ", " restart "]
)
def test_a_failed_upgrade_leaves_the_working_table(pi, failing):
    install(pi)
    pi.put(UNIT, "the unit of the old release")
    program = pi.read(COMMAND)
    pi.failing = lambda line: failing in line
    with pytest.raises(StepFailed, match=r"as it was|back in place"):
        install(pi)
    assert (pi.read(COMMAND), pi.text(UNIT)) == (program, "the unit of the old release")
    if failing == " restart ":
        assert pi.commands[-1] == "systemctl restart schnapp-table"


def test_buses_that_need_a_reboot_get_one_after_the_code_has_been_printed(pi):
    pi.failing = lambda line: line.startswith("dtparam")
    install(pi)
    assert "systemctl enable schnapp-table" in pi.commands and pi.state == "inactive"
    assert pi.commands[-2:] == ["sync", "systemctl reboot"]
    assert any(pi.text(CODE) in line for line in pi.said[:-1])


def test_a_table_that_runs_is_never_rebooted(pi):
    install(pi)
    pi.path("/dev/spidev0.0").rmdir()
    install(pi)
    assert pi.state == "active" and "systemctl reboot" not in pi.commands


def never_starts(pi):
    pi.failing = lambda line: line == "systemctl restart schnapp-table"


def starts_and_is_caught_between_two_tries(pi):
    pi.meanwhile = lambda: pi.states.update({"schnapp-table": "activating"})


def starts_and_is_found_started_again(pi):
    pi.meanwhile = lambda: pi.processes.update({"schnapp-table": 4711})


CRASH_LOOPS = [
    never_starts,
    starts_and_is_caught_between_two_tries,
    starts_and_is_found_started_again,
]


@pytest.mark.parametrize("crash", CRASH_LOOPS)
def test_a_crash_loop_fails_with_the_log_and_does_not_blame_the_wiring(pi, crash):
    pi.answers[" ".join(units.log_command("schnapp-table"))] = "KeyError: 3"
    crash(pi)
    with pytest.raises(StepFailed, match="installed, but does not run") as failure:
        install(pi)
    said = "\n".join([*pi.said, str(failure.value)])
    assert "KeyError: 3" in said and "journalctl -u schnapp-table" in said
    assert "wiring" not in said and "is running" not in said
    assert pi.path(COMMAND).exists()


@pytest.mark.parametrize("crash", CRASH_LOOPS)
def test_an_upgrade_that_crashes_in_a_loop_is_taken_back(pi, crash):
    install(pi)
    program = pi.read(COMMAND)
    crash(pi)
    with pytest.raises(StepFailed, match="back in place"):
        install(pi)
    assert pi.read(COMMAND) == program


def test_in_a_chroot_it_is_enabled_and_not_said_to_run(pi):
    pi.path("/run/systemd/system").rmdir()
    install(pi)
    assert "systemctl enable schnapp-table" in pi.commands and pi.state == "inactive"
    assert "The table is installed, and starts at every boot." in pi.said


def test_the_trial_of_a_good_release_prints_nothing(pi):
    trials = []

    def try_for_real(line):
        if " simulate " in line:
            trials.append(CliRunner().invoke(main, line.split()[1:]))

    pi.failing = try_for_real
    install(pi)
    assert [(trial.exit_code, trial.output) for trial in trials] == [(0, "")]


def test_the_service_can_read_what_a_secretive_root_writes(pi):
    umask = os.umask(0o077)
    try:
        install(pi)
    finally:
        os.umask(umask)
    assert pi.path(CONFIG).stat().st_mode & 0o777 == 0o644
    assert pi.path(steps.HOME).stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize("step", [install, uninstall])
def test_a_dry_run_changes_nothing_and_lists_what_a_real_one_does(pi, step):
    def listed(host):
        return [re.sub(r"\S+trial.txt", "", line) for line in host.said if line.startswith("  ")]

    if step is uninstall:
        install(pi)
    dry, real = ScratchPi(pi.root, dry_run=True), ScratchPi(pi.root)
    dry.superuser = False
    before = pi.files()
    step(dry)
    assert (pi.files(), dry.commands) == (before, [])
    step(real)
    assert len(listed(dry)) > 8
    assert listed(dry) == [line for line in listed(real) if not re.search("sudo|http", line)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda pi: setattr(pi, "superuser", False), "sudo"),
        (lambda pi: pi.path(BOOT_CONFIG).unlink(), "needs Raspberry Pi OS"),
        (lambda pi: pi.put("/proc/mounts", "overlayroot / overlay rw 0 0"), "overlay"),
    ],
)
def test_the_wrong_place_is_refused_before_any_change(pi, spoil, message):
    spoil(pi)
    before = pi.files()
    with pytest.raises(InputError, match=message):
        install(pi)
    assert (pi.files(), pi.commands) == (before, [])


def test_a_file_that_cannot_be_written_is_named(pi):
    pi.put("/etc/udev", "not a folder")
    with pytest.raises(StepFailed, match="cannot write /etc/udev/rules"):
        install(pi)


@pytest.mark.parametrize(
    "config", [BOOT, BOOT.rstrip(), BOOT.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf# f\xfcr\n", b""]
)
def test_config_txt_comes_back_byte_for_byte(config):
    changed = with_buses(config)
    assert b"dtparam=spi=on" in changed.splitlines()
    assert with_buses(changed) == changed
    assert without_buses(changed) == config


def test_the_builders_own_lines_in_config_txt_keep_their_meaning():
    slower = with_buses(BOOT).replace(b"400000", b"100000")
    assert with_buses(slower) == slower
    assert without_buses(slower + b"gpu_mem=16\n").endswith(b"[all]\ngpu_mem=16\n")
    torn = slower.replace(b"# schnapp-table: end", b"gpu_mem=16")
    assert without_buses(with_buses(torn)) == torn
