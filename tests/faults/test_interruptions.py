"""Killed processes, full disks and rival writers."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from processes import run_python

from core import jobs
from core.bank.store import Bank
from core.embedding.projection import Projection, stored_layout
from core.errors import StepladderError
from core.learning.checkpoint import read_checkpoint
from core.paths import replacing
from core.problem import Problem
from core.worksheets.sheet import Item, Worksheet

# By then SQLite has spilled part of the change into the file itself.
KILLED_MIDWAY = """
import os, sys
from dataclasses import replace
from core.bank import store
from core.problem import Problem
row, calls = store._row, iter(range(350))
store._row = lambda *given: row(*given) if next(calls, None) is not None else os._exit(9)
bank = store.Bank()
longer = [replace(problem, text=problem.text + "x" * 15000) for problem in bank.own_problems()]
bank.add(longer, "More") if sys.argv[1] == "import" else bank.save(longer)
"""
TRAINING = """
import os, pathlib, sys
from core.learning import loop
from core.training import Request, train
loop._SAVE_EVERY_SECONDS = -1
write = pathlib.Path.write_bytes
def dying(path, data):
    if sys.argv[2] == "die" and path.name.endswith("out.safetensors"):
        write(path, data[: len(data) // 2])
        os._exit(9)
    write(path, data)
pathlib.Path.write_bytes = dying
if sys.argv[2] == "resume":
    loop._take_step = None
train(Request("lstm", steps=2), pathlib.Path(sys.argv[1]))
"""
DISK_FULL = """
import resource, sys
from core.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
main()
"""


@pytest.mark.parametrize("change", ["import", "edit"])
def test_a_kill_during_a_change_loses_nothing_and_adds_nothing(change, home):
    Bank().add([Problem(str(n), f"Problem {n}") for n in range(400)], "Mine")
    before = Bank().own_problems()
    assert run_python(KILLED_MIDWAY, change).returncode == 9
    assert (home / "bank.sqlite-journal").exists()
    assert Bank().own_problems() == before


def test_a_kill_while_a_checkpoint_is_written_keeps_the_old_one_and_the_run(tmp_path):
    out = tmp_path / "out.safetensors"
    out.write_bytes(b"the old one")
    assert run_python(TRAINING, out, "die").returncode == 9
    assert out.read_bytes() == b"the old one"
    assert run_python(TRAINING, out, "resume").returncode == 0
    assert read_checkpoint(out).config["history"]["step"] == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_a_full_disk_gets_a_message_and_changes_nothing(tmp_path):
    Bank().add([Problem("1", "Kept.")], "Mine")
    path = tmp_path / "many.txt"
    path.write_text("".join(f"How far is {n} m?\n" for n in range(2000)))
    out = tmp_path / "set.docx"
    out.write_bytes(b"last week's")
    for arguments in (
        ["import", path],
        ["worksheet", "--count", 2, "--format", "docx", "--out", out],
    ):
        done = run_python(DISK_FULL, *arguments)
        assert "the disk has room" in done.stderr
        assert "Traceback" not in done.stderr
    assert ([p.text for p in Bank().own_problems()], out.read_bytes()) == (
        ["Kept."],
        b"last week's",
    )


def test_a_read_only_folder_gets_a_message(home, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError(13, "Permission denied")

    # Permissions do not bind root, which may be running the tests.
    monkeypatch.setattr("pathlib.Path.mkdir", refuse)
    with pytest.raises(StepladderError, match="folder can be written to"):
        Bank().add([Problem("1", "a")], "Mine")
    with pytest.raises(StepladderError, match="folder can be written to"), replacing(home / "a"):
        pass


def test_eight_writers_each_see_their_own_changes():
    def work(name):
        for n in range(10):
            Bank().add([Problem(str(n), f"{name} {n}")], name)
            own = [problem for problem in Bank().own_problems() if problem.collection == name]
        Bank().remove(own[:3])
        return [problem.text for problem in Bank().own_problems() if problem.collection == name]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, "ABCDEFGH")) == [
            [f"{name} {n}" for n in range(3, 10)] for name in "ABCDEFGH"
        ]


def finished(job):
    while job.is_running:
        time.sleep(0.05)
    return job


def test_a_job_works_in_its_own_process_and_can_fail_or_be_cancelled():
    vectors = np.random.default_rng(0).normal(size=(60, 4)).astype(np.float32)
    job = finished(jobs.start("layout", "lay out", vectors=vectors, seed=4))
    assert (job.fault, job.progress) == (None, ("Laying out the map", 1.0))
    assert stored_layout(vectors, Projection(seed=4)).shape == (60, 2)
    assert "no encoder" in finished(jobs.start("bad", "embed", texts=["a"], encoder="none")).fault

    sheet = Worksheet(items=(Item(Problem("1", "Why?")),)).to_json()
    job = finished(
        jobs.start("set", "publish", sheet=sheet, course={}, form="csv", contents="both")
    )
    assert b"Why?" in job.output()

    job = jobs.start("slow", "train", out="unused", model="lstm")
    assert jobs.start("slow", "train") is job
    job.cancel()
    assert (job.is_running, job.is_cancelled, job.fault) == (False, True, None)
