"""Train any of the models by name, and write its checkpoint."""

import shlex
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from core.bank.builtin import BUILT_IN
from core.bank.store import Bank
from core.embedding import structural_training
from core.embedding.siamese.training import PRESETS, augmented, train_siamese
from core.errors import StepladderError
from core.learning.checkpoint import Checkpoint, halved, packed, read_arrays, write_checkpoint
from core.learning.loop import History
from core.learning.optimiser import Recipe
from core.learning.provenance import provenance
from core.progress import Progress, unreported
from core.reading import training as reader_training
from core.translation.presets import EVALUATORS, TRANSLATORS
from core.translation.training import train_evaluator, train_translator

_OPTIONS = {"clusters": "evaluator", "size": "siamese", "collection": "siamese", "glove": "siamese"}
_OPTIONS |= {"start_from": "reader", "deep": "reader"}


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
    # The Siamese network's: its embedding size, what it learns from, and its word vectors.
    size: int | None = None
    collection: str | None = None
    glove: str | None = None
    # The reader's: a checkpoint to go on from, or whether to start with twelve layers.
    start_from: str | None = None
    deep: bool = False

    @property
    def command(self) -> str:
        options = {k: v for k, v in asdict(self).items() if k != "model" and v is not None}
        switches = ["--deep"] if options.pop("deep") else []
        flags = switches + [
            f"--{name.replace('_', '-')} {shlex.quote(str(value))}"
            for name, value in options.items()
        ]
        return f"python -m core train {self.model} {' '.join(flags)}"

    def adjusted(self, recipe: Recipe) -> Recipe:
        return replace(
            recipe,
            steps=self.steps or recipe.steps,
            minutes=self.minutes or recipe.minutes,
            learning_rate=self.learning_rate or recipe.learning_rate,
        )


def train(request: Request, out: Path, on_progress: Progress = unreported) -> History:
    for option, model in _OPTIONS.items():
        if getattr(request, option) and request.model != model:
            flag = option.replace("_", "-")
            raise StepladderError(f"--{flag} is for the {model} only. Leave it out.")
    if request.model == "siamese":
        checkpoint, history = _train_siamese(request, on_progress)
    elif request.model in ("reader", "encoder"):
        checkpoint, history = _train_on_stories(request)
    else:
        checkpoint, history = _train(request)
    config = {"model": request.model, "history": asdict(history)} | checkpoint.config
    config |= provenance(request.command, request.seed)
    shrunk = packed if request.model == "reader" else halved
    write_checkpoint(out, Checkpoint(shrunk(checkpoint.tensors), config))
    return history


def _train(request: Request) -> tuple[Checkpoint, History]:
    preset: Any = (TRANSLATORS | {"evaluator": EVALUATORS})[request.model][request.preset]
    preset = replace(preset, recipe=request.adjusted(preset.recipe))
    if request.clusters:
        preset = replace(preset, sizes=replace(preset.sizes, clusters=request.clusters))
    trainer = train_evaluator if request.model == "evaluator" else train_translator
    model, history = trainer(preset, request.seed)
    return Checkpoint(model.state_dict(), asdict(preset)), history


def _train_on_stories(request: Request) -> tuple[Checkpoint, History]:
    if request.preset != "compact":
        raise StepladderError(f"The {request.model} is not from a paper. Leave --preset out.")
    if request.model == "encoder":
        return structural_training.train_encoder(
            request.adjusted(structural_training.RECIPE), request.seed
        )
    if request.deep and request.start_from:
        raise StepladderError("A reader keeps the depth that it has. Leave --deep out.")
    recipe = request.adjusted(reader_training.RECIPE)
    start = Path(request.start_from) if request.start_from else None
    origin = {"started_from": _how_it_was_trained(start)} if start else {}
    model, history = reader_training.train_reader(recipe, request.seed, start, request.deep)
    checkpoint = model.checkpoint()
    config = checkpoint.config | {"recipe": asdict(recipe)} | origin
    return replace(checkpoint, config=config), history


def _how_it_was_trained(path: Path) -> dict[str, Any]:
    config = read_arrays(path)[1]
    return {key: config[key] for key in ("command", "recipe", "started_from") if key in config}


def _train_siamese(request: Request, on_progress: Progress) -> tuple[Checkpoint, History]:
    preset = PRESETS[request.preset]
    sizes = replace(preset.sizes, embedding=request.size or preset.sizes.embedding)
    preset = replace(preset, sizes=sizes, recipe=request.adjusted(preset.recipe))
    collection = request.collection or BUILT_IN
    texts = [problem.text for problem in Bank().problems() if problem.collection == collection]
    if not texts:
        raise StepladderError(f"The bank has no collection '{collection}'. Import one first.")
    corpus = augmented(texts, preset.applications, request.seed)
    model, history = train_siamese(corpus, preset, request.seed, request.glove, on_progress)
    checkpoint = model.checkpoint()
    return replace(
        checkpoint, config=checkpoint.config | {"recipe": asdict(preset.recipe)}
    ), history
