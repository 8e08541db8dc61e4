import tomllib

import pytest

import start


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A project folder whose commands are recorded, not run. Set `fails` to make pip fail."""
    (tmp_path / "requirements.txt").write_text("one")
    (tmp_path / ".venv").mkdir()
    state = {"calls": [], "fails": False}

    def run(module, *arguments):
        state["calls"].append((module, arguments[0]))
        return int(state["fails"])

    for name, value in {"ROOT": tmp_path, "ENVIRONMENT": tmp_path / ".venv", "run": run}.items():
        monkeypatch.setattr(start, name, value)
    return state


def test_an_install_is_repeated_only_after_a_failure_or_a_change(project, tmp_path):
    project["fails"] = True
    with pytest.raises(SystemExit, match="install failed"):
        start.install("requirements.txt")
    project["fails"] = False
    start.install("requirements.txt")
    start.install("requirements.txt")
    assert len(project["calls"]) == 2
    (tmp_path / "requirements.txt").write_text("two")
    start.install("requirements.txt")
    assert len(project["calls"]) == 3


def test_a_half_made_environment_is_made_again(project, tmp_path, monkeypatch):
    python = tmp_path / start.PYTHON.relative_to(start.PYTHON.parents[2])
    monkeypatch.setattr(start, "PYTHON", python)
    assert start.main([]) == 0
    assert python.exists()
    assert project["calls"] == [("pip", "install"), ("core", "setup"), ("core", "app")]


def test_the_server_is_private():
    config = tomllib.loads((start.ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
