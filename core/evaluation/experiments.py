"""Every experiment, by name."""

from collections.abc import Callable
from pathlib import Path

from core.evaluation import dataset, derivations, embeddings, reading, rough, training_runs
from core.evaluation.results import Results, Settings, own_results_path, write_results
from core.learning.provenance import provenance

_EXPERIMENTS: dict[str, Callable[[Settings], Results]] = {
    "dataset": dataset.describe,
    "scaling": training_runs.scaling,
    "paper-settings": training_runs.paper_settings,
    "derivations": derivations.compare,
    "evaluator": rough.measure,
    "reading": reading.measure,
    "embeddings": embeddings.compare,
}


def run_experiment(name: str, settings: Settings, out: Path | None = None) -> Path:
    path = out or own_results_path(name)
    results = _EXPERIMENTS[name](settings)
    write_results(path, provenance(settings.command(name), settings.seed) | results)
    return path
