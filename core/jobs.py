"""Long work in a process of its own, so that it survives a page change and can be cancelled.

`python -m core.jobs FOLDER` is that process. The folder holds its order, progress and outcome.
"""

import atexit
import json
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from core.embedding.encoders import Vectors, embed
from core.embedding.projection import Projection, cached_layout
from core.errors import StepladderError
from core.export.formats import Format, publish
from core.export.layout import Contents
from core.paths import PACKAGE, replacing
from core.physics.course import Course
from core.progress import Progress
from core.worksheets.sheet import Worksheet

_JOBS: dict[str, "Job"] = {}
_LOCK = threading.Lock()


class Job:
    def __init__(self, task: str, arguments: dict[str, Any]) -> None:
        try:
            self._scratch = tempfile.TemporaryDirectory(prefix="stepladder-")
            self._folder = Path(self._scratch.name)
            if (vectors := arguments.pop("vectors", None)) is not None:
                np.save(self._folder / "vectors.npy", vectors)
            (self._folder / "order").write_text(json.dumps([task, arguments]), encoding="utf-8")
            command = [sys.executable, "-m", "core.jobs", str(self._folder)]
            self._process = subprocess.Popen(command, cwd=PACKAGE.parent)
        except OSError as error:
            raise StepladderError(
                f"The work could not be started ({error}). Check that the disk has room."
            ) from error
        self.is_cancelled = False
        atexit.register(self.cancel)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def progress(self) -> tuple[str, float]:
        """What it is doing, and the share of that which is done."""
        stage, share = self._read("progress") or ("Starting", 0.0)
        return stage, share

    @property
    def fault(self) -> str | None:
        if self.is_running or self.is_cancelled or not self._process.returncode:
            return None
        return str(
            self._read("fault") or "The work stopped early, perhaps for lack of memory. Try again."
        )

    def output(self) -> bytes:
        return (self._folder / "output").read_bytes()

    def cancel(self) -> None:
        if self.is_running:
            self.is_cancelled = True
            self._process.kill()
            self._process.wait()

    def _read(self, name: str) -> Any:
        with suppress(OSError, ValueError):
            return json.loads((self._folder / name).read_text(encoding="utf-8"))


def start(name: str, task: str, **arguments: Any) -> Job:
    """Every tab that asks for the job of this name while it runs gets the same one."""
    with _LOCK:
        if name not in _JOBS or not _JOBS[name].is_running:
            _JOBS[name] = Job(task, arguments)
        return _JOBS[name]


def find(name: str) -> Job | None:
    return _JOBS.get(name)


def _embed(stage: Callable[[str], Progress], texts: list[str], encoder: str) -> None:
    embed(texts, encoder, stage("Reading the new problems"))


def _lay_out(stage: Callable[[str], Progress], vectors: Vectors, **settings: Any) -> None:
    stage("Finding each problem's neighbours")(0, 1)
    cached_layout(vectors, Projection(**settings), stage("Laying out the map"))


def _publish(
    stage: Callable[[str], Progress],
    sheet: dict[str, Any],
    course: dict[str, Any],
    form: str,
    contents: str,
) -> bytes:
    choices = Worksheet.from_json(sheet), Course(**course), Format(form), Contents(contents)
    return publish(*choices, stage("Making the class set"))[1]


def _train(stage: Callable[[str], Progress], out: str, **request: Any) -> None:
    stage("Parsing the problems and applying the operators")(0, 1)
    from core.training import Request, train

    train(Request(**request), Path(out), stage("Training"))


def _work(folder: Path) -> None:
    def write(name: str, value: object) -> None:
        with suppress(StepladderError), replacing(folder / name) as draft:
            draft.write_text(json.dumps(value), encoding="utf-8")

    def stage(label: str) -> Progress:
        return lambda done, total: write("progress", [label, min(1.0, done / total)])

    task, arguments = json.loads((folder / "order").read_text(encoding="utf-8"))
    if (folder / "vectors.npy").exists():
        arguments["vectors"] = np.load(folder / "vectors.npy")
    tasks: dict[str, Callable[..., bytes | None]] = {
        "embed": _embed,
        "lay out": _lay_out,
        "train": _train,
        "publish": _publish,
    }
    try:
        with replacing(folder / "output") as draft:
            draft.write_bytes(tasks[task](stage, **arguments) or b"")
    except StepladderError as error:
        write("fault", str(error))
        sys.exit(1)


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
