import json
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

from core.bank.store import Bank
from core.cli import app
from core.evaluation.results import read_results
from core.paths import ROOT
from core.worksheets.class_set import version_finder

BRAKING = "A coach doing 72 km/h brakes at 4 m/s². How far does it go before it stops?"


def run(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def problems(tmp_path):
    path = tmp_path / "mine.jsonl"
    rows = [{"id": "a", "text": BRAKING, "answer": 50, "page": 3}, {"id": "b", "text": "Why?"}]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("style", ["paper", "classroom"])
def test_generate(style):
    rows = run("generate", "--style", style, "--count", 3, "--seed", 1)
    assert len(rows) == 3
    assert {"id", "text", "asked", "answer", "unit", "derivation", "schema", "values"} <= set(
        rows[0]
    )


def test_solve_gives_a_row_for_every_row(problems):
    problems.write_text(problems.read_text() + "broken\n")
    solved, declined, broken = run("solve", problems)
    assert (solved["status"], solved["unit"], solved["display"]) == ("solved", "m", "50 m")
    assert solved["value"] == pytest.approx(50)
    assert solved["agrees"]
    assert (declined["id"], declined["status"], declined["value"]) == ("b", "declined", None)
    assert "Line 3" in broken["reason"]


def test_derive_from_the_summary(problems):
    derived, declined = run("derive", problems, "--model", "pointer", "--summarise")
    assert derived["derivation"] == "x=(0^2-20^2+2*(-4)*0)/(2*(-4))"
    assert derived["value"] == 50
    assert declined["derivation"] is None


def test_import_list_and_similar(problems, filled_home):
    assert run("import", problems, "--collection", "Year 10") == [
        {"added": 2, "duplicates": 0, "rejected": []}
    ]
    first, _ = run("list")
    assert (first["id"], first["collection"], first["page"]) == ("a", "Year 10", 3)
    assert run("similar", BRAKING.replace("72", "54"), "--count", 2)[0]["id"] == "a"


def test_embed_then_project(problems, tmp_path):
    run("embed", problems, "--out", tmp_path / "x.npy")
    run("project", tmp_path / "x.npy", "--out", tmp_path / "xy.npy")
    assert (np.load(tmp_path / "x.npy").shape, np.load(tmp_path / "xy.npy").shape) == (
        (2, 128),
        (2, 2),
    )


def test_export_and_ladder(problems, filled_home, tmp_path):
    run("import", problems)
    run("export", "--out", tmp_path / "bank.jsonl")
    assert run("import", tmp_path / "bank.jsonl")[0]["duplicates"] == 2
    assert [rung["role"] for rung in run("ladder", BRAKING)][-2:] == ["target", "transfer"]


def test_mark(tmp_path):
    responses = [(BRAKING, "50 m"), (BRAKING, 648), (BRAKING, "far"), ("Why?", "3 m")]
    path = tmp_path / "answers.jsonl"
    path.write_text("\n".join(json.dumps({"text": text, "response": r}) for text, r in responses))
    rows = run("mark", path)
    assert [row["verdict"] for row in rows] == ["right", "wrong", "unreadable", "unsolved"]
    assert rows[1]["mistakes"] == ["not converted a unit"]


@pytest.mark.parametrize("form", ["pdf", "docx", "moodle", "gift", "qti", "csv"])
def test_worksheet(form, tmp_path):
    (row,) = run(
        "worksheet", "--count", 2, "--versions", 3, "--format", form, "--out", tmp_path / "set"
    )
    assert (tmp_path / "set").stat().st_size > 1000
    assert len(version_finder(Bank())(row["codes"][2]).parts) == 2


def test_evaluate_records_how_to_repeat_it(problems, monkeypatch):
    monkeypatch.setattr("core.evaluation.derivations._TEST_PROBLEMS", 10)
    run("evaluate", "derivations", "--real", problems, "--seed", 5)
    results = read_results("derivations")
    assert results["command"] == "python -m core evaluate derivations --seed 5 --real mine.jsonl"
    assert results["hardware"]
    scores = {(row["model"], row["set"]): row["answer_accuracy"] for row in results["scores"]}
    assert (scores["Pointer", "real, summarised"], scores["Constant string", "synthetic"]) == (1, 0)


def test_a_mistake_gets_a_message_and_no_traceback():
    done = subprocess.run(
        [sys.executable, "-m", "core", "solve", "nowhere.csv"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.startswith("Error: Could not read nowhere.csv")


def test_core_needs_no_streamlit_and_generating_needs_no_torch():
    code = "import sys, core.cli; sys.exit(bool({'streamlit', 'torch'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
