"""Timing calls and whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from core.errors import StepladderError
from core.paths import PACKAGE


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str


def seconds(call: Callable[[], object], repeats: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return median(times)


def process(*arguments: object) -> tuple[float, float]:
    """Seconds and peak megabytes of a fresh Python. Windows does not report the memory."""
    words = list(map(str, arguments))
    # A child's peak starts at its parent's, so a small process in between starts it.
    between = subprocess.run(
        [sys.executable, "-m", __name__, *words],
        cwd=PACKAGE.parent,
        stdout=subprocess.PIPE,
        check=False,
    )
    if between.returncode:
        raise StepladderError(f"`{' '.join(words[:3])}` failed. Its message is above.")
    taken, peak = map(float, between.stdout.split())
    return taken, peak


def wait_for_peak(child: "subprocess.Popen[bytes]") -> float:
    if sys.platform == "win32":
        child.wait()
        return float("nan")
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _report_on(arguments: list[str]) -> int:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as child:
        peak = wait_for_peak(child)
    sys.stdout.write(f"{time.perf_counter() - started} {peak}")
    return child.returncode


if __name__ == "__main__":
    sys.exit(_report_on(sys.argv[1:]))
