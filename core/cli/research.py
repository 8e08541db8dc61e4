"""Training models and measuring them."""

import os
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from core.cli.common import AsJson, Seed, emit

commands = typer.Typer()
_Out = Annotated[Path | None, typer.Option(help="Default: in your data folder.")]
_Glove = Annotated[Path | None, typer.Option(help="GloVe vectors, in place of spaCy's.")]


class Benchmark(StrEnum):
    PAGES = "pages"
    SOLVING = "solving"
    GENERATING = "generating"
    PROJECTING = "projecting"
    SEARCHING = "searching"
    EXPORTING = "exporting"
    SCALING = "scaling"


@commands.command()
def train(
    model: Literal["lstm", "transformer", "pointer", "evaluator", "reader", "encoder", "siamese"],
    preset: Literal["compact", "paper"] = "compact",
    seed: Seed = 0,
    steps: Annotated[int | None, typer.Option(min=1)] = None,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="Stop after this long.")] = None,
    learning_rate: Annotated[float | None, typer.Option(min=1e-9)] = None,
    clusters: Annotated[int | None, typer.Option(min=2, max=4096, help="Evaluator only.")] = None,
    size: Annotated[
        int | None, typer.Option(min=2, max=1024, help="Siamese: its vectors'.")
    ] = None,
    collection: Annotated[str | None, typer.Option(help="Siamese: what it learns from.")] = None,
    glove: _Glove = None,
    out: _Out = None,
    as_json: AsJson = False,
    start_from: Annotated[
        Path | None, typer.Option(help="Reader: a trained one to go on from.")
    ] = None,
    deep: Annotated[bool, typer.Option("--deep", help="Reader: twelve layers, not six.")] = False,
) -> None:
    """Train a model. Run the same command again to go on after an interruption."""
    from core import training
    from core.learning.checkpoint import own_path

    out = out or own_path(model, preset)
    vectors = str(glove.resolve()) if glove else None
    start = str(start_from) if start_from else None
    own_options = (clusters, size, collection, vectors, start, deep)
    request = training.Request(model, preset, seed, steps, minutes, learning_rate, *own_options)
    history = training.train(request, out)
    row = {"out": str(out), "steps": history.step, "seconds": history.seconds}
    emit(row, f"Wrote {out} after {history.step} steps ({history.seconds / 60:.1f} min).", as_json)


@commands.command()
def evaluate(
    experiment: Literal[
        "dataset", "scaling", "derivations", "evaluator", "paper-settings", "reading", "embeddings"
    ],
    real: Annotated[
        Path | None, typer.Option(help="Real problems; docs/results.md lists the columns.")
    ] = None,
    seed: Seed = 0,
    paper_minutes: Annotated[
        float, typer.Option(min=0, help="derivations: train a paper-size Transformer this long.")
    ] = 0,
    transfer: Annotated[Path | None, typer.Option(help="embeddings: a second set.")] = None,
    glove: _Glove = None,
    steps: Annotated[int | None, typer.Option(min=1, help="embeddings: for each run.")] = None,
    out: _Out = None,
    as_json: AsJson = False,
) -> None:
    """Run an experiment, and write the results file that the Research page shows."""
    from core.evaluation.experiments import run_experiment
    from core.evaluation.results import Settings

    path = run_experiment(
        experiment, Settings(seed, real, paper_minutes, transfer, glove, steps), out
    )
    emit({"out": str(path)}, f"Wrote {path}", as_json)


@commands.command()
def benchmark(
    parts: Annotated[list[Benchmark] | None, typer.Argument(help="Default: all.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure speed and memory, in a scratch folder that leaves your bank alone."""
    from core.benchmark import dashboard, work
    from core.embedding.siamese.language import fetch_pipeline

    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(STEPLADDER_HOME=f"{scratch}/home", STEPLADDER_CACHE=f"{scratch}/cache")
        for part in parts or Benchmark:
            if part is Benchmark.PAGES:
                fetch_pipeline()
            for figure in getattr(dashboard if part is Benchmark.PAGES else work, part)(
                Path(scratch)
            ):
                emit(vars(figure), f"{figure.work}: {figure.value:.4g} {figure.unit}", as_json)
