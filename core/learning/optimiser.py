"""Optimisers and learning-rate schedules."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import nn


@dataclass(frozen=True)
class Recipe:
    """How a model is trained."""

    optimiser: Literal["muon", "adam", "rmsprop"]
    learning_rate: float
    schedule: Literal["constant", "inverse-sqrt", "linear"]
    batch_size: int
    steps: int
    warmup_steps: int = 0
    # Validation runs this often; on a fixed set of problems, once an epoch.
    validate_every: int = 250
    # Stop after this many validations without a new best, and keep the best weights.
    patience: int | None = None
    minutes: float | None = None

    def rate_at(self, step: int) -> float:
        if step < self.warmup_steps:
            return self.learning_rate * (step + 1) / self.warmup_steps
        if self.schedule == "inverse-sqrt":
            return float(self.learning_rate * (self.warmup_steps / (step + 1)) ** 0.5)
        if self.schedule == "linear":
            return self.learning_rate * (self.steps - step) / (self.steps - self.warmup_steps)
        return self.learning_rate


def build_optimisers(model: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    if recipe.optimiser == "rmsprop":
        return [torch.optim.RMSprop(trained.values(), alpha=0.9, eps=1e-7)]  # Keras's defaults
    # Muon is for hidden matrices only: lookup tables and output layers stay with Adam.
    hidden = {
        name: parameter
        for name, parameter in trained.items()
        if recipe.optimiser == "muon"
        and parameter.ndim == 2
        and min(parameter.shape) > 1
        and not any(word in name for word in ("embedding", "output"))
    }
    rest = [parameter for name, parameter in trained.items() if name not in hidden]
    adam = torch.optim.Adam(rest, betas=(0.9, 0.98), eps=1e-9, fused=True)
    return [adam, _Muon(hidden.values(), {"lr": 0.0})] if hidden else [adam]


class _Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised (Jordan et al., 2024), and scaled to share Adam's learning rate.

    `torch.optim.Muon` always computes in bf16, which is ten times slower on a CPU without it.
    """

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.05)
            update = _orthogonalised(weight.grad.lerp(momentum, 0.95))
            weight.mul_(1 - 0.02 * group["lr"])
            weight.sub_(update, alpha=0.2 * max(weight.shape) ** 0.5 * group["lr"])


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """Five Newton-Schulz steps, which bring every singular value near 1."""
    if matrix.size(0) > matrix.size(1):
        return _orthogonalised(matrix.T).T
    matrix = matrix / (torch.linalg.norm(matrix) + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
