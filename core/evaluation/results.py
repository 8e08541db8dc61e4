"""Results files: what `evaluate` writes and the Research page reads."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import StepladderError
from core.paths import ASSETS, data_folder, replacing

Results = dict[str, Any]
_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    real: Path | None = None
    paper_minutes: float = 0
    transfer: Path | None = None
    glove: Path | None = None
    steps: int | None = None

    def command(self, experiment: str) -> str:
        words = [f"python -m core evaluate {experiment} --seed {self.seed}"]
        files = {"real": self.real, "transfer": self.transfer, "glove": self.glove}
        words += [f"--{option} {path.name}" for option, path in files.items() if path]
        words += [f"--steps {self.steps}"] if self.steps else []
        words += [f"--paper-minutes {self.paper_minutes:g}"] if self.paper_minutes else []
        return " ".join(words)


def own_results_path(experiment: str) -> Path:
    return data_folder() / "results" / f"{experiment}.json"


def write_results(path: Path, results: Results) -> None:
    # Four figures are more than any of these measurements can claim.
    text = json.dumps({"format_version": _FORMAT_VERSION, **results})
    rounded = json.loads(text, parse_float=lambda number: float(f"{float(number):.4g}"))
    with replacing(path) as draft:
        draft.write_text(json.dumps(rounded) + "\n", encoding="utf-8")


def read_results(experiment: str) -> Results:
    """The user's own run if there is one, else the shipped one."""
    own = own_results_path(experiment)
    path = own if own.exists() else ASSETS / "results" / own.name
    try:
        results: Results = json.loads(path.read_text(encoding="utf-8"))
        if results["format_version"] <= _FORMAT_VERSION:
            return results
    except (KeyError, OSError, TypeError, ValueError):
        pass
    raise StepladderError(
        f"{path} is missing or cannot be read. Make it with `python -m core evaluate {experiment}`."
    )
