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
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, cwd=PACKAGE.parent, stdout=subprocess.DEVNULL) as child:
        peak = wait_for_peak(child)
    if child.returncode:
        raise StepladderError(f"`{' '.join(command[1:4])}` failed. Its message is above.")
    return time.perf_counter() - started, peak


def wait_for_peak(child: "subprocess.Popen[bytes]") -> float:
    if sys.platform == "win32":
        child.wait()
        return float("nan")
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
