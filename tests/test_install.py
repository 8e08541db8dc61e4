"""A wheel, installed apart from this folder and run from another."""

import json
import os
import subprocess
import sys

import pytest

from core.paths import ROOT

PAGE = """
import sys
from streamlit.testing.v1 import AppTest
from core.paths import ROOT
sys.path.insert(0, str(ROOT))
app = AppTest.from_string("import app; app.main()", default_timeout=120).run()
app.switch_page(str(ROOT / "pages" / "map.py")).run()
print(ROOT, len(app.get("plotly_chart")), len(app.exception), (ROOT / ".streamlit/config.toml").exists())
"""


def test_the_installed_command_works_from_any_folder(tmp_path, filled_home):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-compile",
        "--target",
        site,
        ROOT,
    ]
    built = subprocess.run(pip, capture_output=True, text=True)
    if "No matching distribution" in built.stderr:
        pytest.skip("The wheel's builder could not be downloaded")
    assert built.returncode == 0, built.stderr
    elsewhere.mkdir()
    (elsewhere / "a.txt").write_text(
        "A plum is dropped from a 44.1 m tower. How long does it fall?"
    )
    before = set(site.rglob("*"))

    def run(*command):
        environment = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.check_output(command, cwd=elsewhere, env=environment, text=True)

    stepladder = next((site / "bin").glob("stepladder*"))
    assert json.loads(run(stepladder, "solve", "a.txt", "--json"))["value"] == pytest.approx(3)
    run(stepladder, "worksheet", "--count", "2", "--out", "set.pdf")
    assert (elsewhere / "set.pdf").read_bytes().startswith(b"%PDF")
    assert run(sys.executable, "-c", PAGE).strip() == f"{site / 'core' / 'bundle'} 1 0 True"
    assert set(site.rglob("*")) == before
