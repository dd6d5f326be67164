import subprocess
import sys
import tomllib

from tests.install import guide


def test_what_the_guide_copies_is_all_that_the_installer_and_the_wheel_need(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    guide.copy_to(home)
    (tmp_path / "python3").symlink_to(sys.executable)
    sudo, *install = guide.INSTALL
    environment = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    said = subprocess.check_output([*install, "--dry-run"], cwd=home, env=environment, text=True)
    assert sudo == "sudo" and f" {home.resolve()}\n" in said  # pip is given the copy

    settings = tomllib.loads((home / "pyproject.toml").read_text("utf-8"))
    project, wheel = settings["project"], settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = project["readme"], *project["license-files"], *wheel["force-include"]
    assert [name for name in needed if not (home / name).exists()] == []


def test_the_german_guide_has_the_same_commands():
    assert guide.commands("docs/anleitung.md") == guide.commands()
