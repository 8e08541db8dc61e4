"""The seeded, resumable training loop."""

import hashlib
import json
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import nn
from tqdm import tqdm

from core.errors import StepladderError
from core.learning.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from core.learning.optimiser import Recipe, build_optimisers
from core.paths import data_folder
from core.progress import Progress, unreported

_SAVE_EVERY_SECONDS = 60


@dataclass(frozen=True)
class Task:
    """What to train. A batch depends on its step alone, so a resumed run repeats exactly."""

    name: str
    model: nn.Module
    batch_loss: Callable[[int], torch.Tensor]
    validation_loss: Callable[[], float]
    # Everything besides the recipe and the seed that makes this run differ from another.
    identity: dict[str, Any]
    # Whether the model is big enough to gain from bf16, on a processor that has it.
    halves: bool = False


@dataclass
class History:
    step: int = 0
    seconds: float = 0.0
    stopped_by: str = ""
    # One row per validation: step, train (the mean since the last row) and validation.
    losses: list[dict[str, float]] = field(default_factory=list)

    @property
    def rows_since_best(self) -> int:
        validation = [row["validation"] for row in self.losses]
        return len(validation) - 1 - validation.index(min(validation))


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fit(task: Task, recipe: Recipe, seed: int, on_progress: Progress = unreported) -> History:
    """Train `task.model` in place, going on from an earlier run with the same settings."""
    model, optimisers = task.model, build_optimisers(task.model, recipe)
    path = _run_path(task, recipe, seed)
    history, best = _resume(path, model, optimisers)
    # Sharp attention fills the gradients with denormal floats, which are very slow on a CPU.
    torch.set_flush_denormal(True)
    recent: list[float] = []
    saved_at = time.monotonic()
    with tqdm(desc=task.name, total=recipe.steps, initial=history.step, mininterval=2) as bar:
        while not history.stopped_by:
            started = time.monotonic()
            torch.manual_seed(Random(f"{seed}/{history.step}").getrandbits(32))
            recent.append(_take_step(task, optimisers, recipe.rate_at(history.step), history.step))
            history.step += 1
            history.seconds += time.monotonic() - started
            history.stopped_by = _spent_budget(history, recipe)
            bar.update()
            on_progress(history.step, recipe.steps)
            if history.step % recipe.validate_every and not history.stopped_by:
                continue
            history.losses.append(_validate(task, history.step, recent))
            recent.clear()
            bar.set_postfix(history.losses[-1], refresh=False)
            if recipe.patience is not None and history.rows_since_best == 0:
                best = {name: tensor.clone() for name, tensor in model.state_dict().items()}
            if recipe.patience is not None and history.rows_since_best >= recipe.patience:
                history.stopped_by = "early stopping"
            if history.stopped_by or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                _save(path, model, optimisers, history, best)
                saved_at = time.monotonic()
    torch.set_flush_denormal(False)
    if best:
        model.load_state_dict(best)
    model.eval()
    return history


def _take_step(
    task: Task, optimisers: list[torch.optim.Optimizer], rate: float, step: int
) -> float:
    task.model.train()
    task.model.zero_grad()
    with torch.autocast("cpu", torch.bfloat16, enabled=task.halves and _has_fast_bf16()):
        loss = task.batch_loss(step)
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(task.model.parameters(), 1.0)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = rate
        optimiser.step()
    return loss.item()


def _has_fast_bf16() -> bool:
    return best_device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def _validate(task: Task, step: int, recent: list[float]) -> dict[str, float]:
    task.model.eval()
    with torch.no_grad():
        loss = task.validation_loss()
    validation = math.inf if math.isnan(loss) else loss
    return {"step": step, "train": sum(recent) / len(recent), "validation": validation}


def _spent_budget(history: History, recipe: Recipe) -> str:
    if history.step >= recipe.steps:
        return "steps"
    return "time" if recipe.minutes and history.seconds >= 60 * recipe.minutes else ""


def _run_path(task: Task, recipe: Recipe, seed: int) -> Path:
    settings = json.dumps([task.identity, asdict(recipe), seed], sort_keys=True)
    digest = hashlib.sha256(settings.encode()).hexdigest()[:12]
    return data_folder() / "runs" / f"{task.name}-{digest}.safetensors"


def _save(
    path: Path,
    model: nn.Module,
    optimisers: list[torch.optim.Optimizer],
    history: History,
    best: dict[str, torch.Tensor],
) -> None:
    tensors = {f"model/{name}": tensor for name, tensor in model.state_dict().items()}
    tensors |= {f"best/{name}": tensor for name, tensor in best.items()}
    for number, optimiser in enumerate(optimisers):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser{number}/{index}/{key}": value for key, value in state.items()}
    write_checkpoint(path, Checkpoint(tensors, asdict(history)))


def _resume(
    path: Path, model: nn.Module, optimisers: list[torch.optim.Optimizer]
) -> tuple[History, dict[str, torch.Tensor]]:
    try:
        saved = read_checkpoint(path)
    except StepladderError:
        # The run is seeded, so starting again loses nothing but time.
        return History(), {}

    def under(prefix: str) -> dict[str, torch.Tensor]:
        return {k.removeprefix(prefix): v for k, v in saved.tensors.items() if k.startswith(prefix)}

    model.load_state_dict(under("model/"))
    for number, optimiser in enumerate(optimisers):
        state: dict[int, dict[str, torch.Tensor]] = {}
        for name, tensor in under(f"optimiser{number}/").items():
            index, key = name.split("/")
            state.setdefault(int(index), {})[key] = tensor
        optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
    return History(**saved.config), under("best/")
