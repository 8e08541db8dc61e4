"""Train any of the models by name, and write its checkpoint."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from core.errors import StepladderError
from core.learning.checkpoint import Checkpoint, halved, write_checkpoint
from core.learning.loop import History
from core.learning.optimiser import Recipe
from core.learning.provenance import provenance
from core.translation.presets import EVALUATORS, TRANSLATORS
from core.translation.training import train_evaluator, train_translator


@dataclass(frozen=True)
class Request:
    """None leaves a setting as the preset has it."""

    model: str
    preset: str = "compact"
    seed: int = 0
    steps: int | None = None
    minutes: float | None = None
    learning_rate: float | None = None
    clusters: int | None = None

    @property
    def command(self) -> str:
        options = {k: v for k, v in asdict(self).items() if k != "model" and v is not None}
        flags = (f"--{name.replace('_', '-')} {value}" for name, value in options.items())
        return f"python -m core train {self.model} {' '.join(flags)}"

    def adjusted(self, recipe: Recipe) -> Recipe:
        return replace(
            recipe,
            steps=self.steps or recipe.steps,
            minutes=self.minutes or recipe.minutes,
            learning_rate=self.learning_rate or recipe.learning_rate,
        )


def train(request: Request, out: Path) -> History:
    if request.clusters and request.model != "evaluator":
        raise StepladderError("Only the evaluator has clusters. Leave --clusters out.")
    checkpoint, history = _train_reader(request) if request.model == "reader" else _train(request)
    config = {"model": request.model, "history": asdict(history)} | checkpoint.config
    config |= provenance(request.command, request.seed)
    write_checkpoint(out, Checkpoint(halved(checkpoint.tensors), config))
    return history


def _train(request: Request) -> tuple[Checkpoint, History]:
    preset: Any = (TRANSLATORS | {"evaluator": EVALUATORS})[request.model][request.preset]
    preset = replace(preset, recipe=request.adjusted(preset.recipe))
    if request.clusters:
        preset = replace(preset, sizes=replace(preset.sizes, clusters=request.clusters))
    trainer = train_evaluator if request.model == "evaluator" else train_translator
    model, history = trainer(preset, request.seed)
    return Checkpoint(model.state_dict(), asdict(preset)), history


def _train_reader(request: Request) -> tuple[Checkpoint, History]:
    from core.reading.training import RECIPE, train_reader

    if request.preset != "compact":
        raise StepladderError("The reader is not from a paper. Leave --preset out.")
    recipe = request.adjusted(RECIPE)
    model, history = train_reader(recipe, request.seed)
    checkpoint = model.checkpoint()
    return replace(checkpoint, config=checkpoint.config | {"recipe": asdict(recipe)}), history
