"""What a reader needs to repeat a run."""

import os
import platform
from pathlib import Path
from typing import Any

import torch

from core.learning.loop import best_device


def provenance(command: str, seed: int) -> dict[str, Any]:
    device = best_device().type
    accelerator = "no GPU" if device == "cpu" else f"{device} GPU"
    hardware = f"{_processor()}, {os.cpu_count()} cores, {accelerator}"
    return {"command": command, "seed": seed, "hardware": hardware, "torch": str(torch.__version__)}


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor() or platform.machine()
