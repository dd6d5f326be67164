from pathlib import Path

from schnapp_table.cli import options


def test_the_state_folder_is_systemds_else_the_installed_one_else_the_users(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "SYSTEM_STATE", tmp_path / "installed")
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", "/xdg")
    assert options.default_state() == Path("/xdg/schnapp-table")
    (tmp_path / "installed").mkdir()
    assert options.default_state() == tmp_path / "installed"
    monkeypatch.setenv("STATE_DIRECTORY", "/first:/second")
    assert options.default_state() == Path("/first")


def test_the_installed_config_counts_if_it_exists(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "SYSTEM_CONFIG", tmp_path / "config.toml")
    assert options.default_config() is None
    (tmp_path / "config.toml").touch()
    assert options.default_config() == tmp_path / "config.toml"
