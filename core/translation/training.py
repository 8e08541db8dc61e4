"""Training the derivation models and the evaluator."""

import ast
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from core.generation.summary import Summary
from core.learning.loop import History, Task, best_device, fit
from core.physics.expression import partial_results
from core.translation.data import epoch_batch, fresh_expressions, fresh_problems, paper_split
from core.translation.evaluator import (
    EvaluatorArchitecture,
    RoughEvaluator,
    cluster_centres,
    signed_log,
)
from core.translation.interface import Architecture, Translator
from core.translation.models import build_translator
from core.translation.presets import Preset
from core.translation.vocabulary import END, PAD, START, encode, padded

_VALIDATION_PROBLEMS = 96
_CLUSTERED_SOLUTIONS = 40_000
# The spread of the evaluator's soft targets: a cluster 6% away is nearly as good as the right one.
_TARGET_WIDTH = 0.06
_CHUNK = 64
_PARTIAL_KIND: dict[type, int] = {ast.Mult: 1, ast.Div: 1, ast.Add: 2, ast.Sub: 2}


def train_translator(preset: Preset[Architecture], seed: int) -> tuple[Translator, History]:
    torch.manual_seed(seed)
    model = build_translator(preset.sizes).to(best_device())
    validation = _validation_set(preset, seed, _VALIDATION_PROBLEMS)
    task = Task(
        name=preset.sizes.family,
        model=model,
        batch_loss=lambda step: _translation_loss(
            model, _batch(preset, step, seed), preset.guidance
        ),
        validation_loss=lambda: _translation_loss(model, validation, 0.0).item(),
        identity=asdict(preset),
    )
    return model, fit(task, preset.recipe, seed)


def train_evaluator(
    preset: Preset[EvaluatorArchitecture], seed: int
) -> tuple[RoughEvaluator, History]:
    torch.manual_seed(seed)
    model = RoughEvaluator(preset.sizes)
    sample = fresh_expressions(f"{seed}/clusters", _CLUSTERED_SOLUTIONS, preset.everyday_share)
    solutions = [summary.answer for summary in sample]
    model.centres = cluster_centres(solutions, preset.sizes.clusters, seed)
    model.to(best_device())
    validation = _validation_set(preset, seed, 10 * _VALIDATION_PROBLEMS)
    task = Task(
        name="evaluator",
        model=model,
        batch_loss=lambda step: _evaluation_loss(
            model, _batch(preset, step, seed), preset.guidance
        ),
        validation_loss=lambda: _evaluation_loss(model, validation, 0.0).item(),
        identity=asdict(preset),
    )
    return model, fit(task, preset.recipe, seed)


def _batch(preset: Preset[Any], step: int, seed: int) -> list[Summary]:
    if preset.problems:
        return epoch_batch(preset.problems, preset.recipe.batch_size, step, seed)
    return _fresh(preset, f"{seed}/{step}", preset.recipe.batch_size)


def _validation_set(preset: Preset[Any], seed: int, count: int) -> list[Summary]:
    if preset.problems:
        return paper_split("validation", count, seed)
    return _fresh(preset, f"{seed}/validation", count)


def _fresh(preset: Preset[Any], stream: str, count: int) -> list[Summary]:
    draw = fresh_problems if isinstance(preset.sizes, Architecture) else fresh_expressions
    return draw(stream, count, preset.everyday_share)


def _translation_loss(model: Translator, batch: Sequence[Summary], guidance: float) -> Tensor:
    device = next(model.parameters()).device
    aligned = [summary.aligned_derivation() for summary in batch]
    source = padded([encode(summary.question) for summary in batch], device)  # (B, S)
    target = padded([[START, *encode(text), END] for text, _ in aligned], device)  # (B, T + 1)
    decoded = model.decode(target[:, :-1], model.encode(source))
    loss = functional.nll_loss(decoded.log_probs.mT, target[:, 1:], ignore_index=PAD)
    if not guidance:
        return loss
    rows = [[sources.get(i, -1) for i in range(len(text) + 1)] for text, sources in aligned]
    copied_from = padded(rows, device, fill=-1)  # (B, T)
    weight = decoded.attention.gather(2, copied_from.clamp(min=0)[..., None])[copied_from >= 0]
    return loss - guidance * (weight + 1e-6).log().mean()


def _evaluation_loss(model: RoughEvaluator, batch: Sequence[Summary], guidance: float) -> Tensor:
    # Short expressions go apart from long ones, so that little work is spent on padding.
    solved = sorted(((s.derivation, s.answer) for s in batch), key=lambda pair: len(pair[0]))
    losses = []
    for start in range(0, len(solved), _CHUNK):
        derivations, answers = zip(*solved[start : start + _CHUNK], strict=True)
        log_probs, states = model(derivations)  # (B, K), (B, T, H)
        scaled = signed_log(log_probs.new_tensor(answers))
        distance = (scaled[:, None] - model.centres) / _TARGET_WIDTH  # (B, K)
        loss = functional.kl_div(log_probs, (-(distance**2) / 2).softmax(-1), reduction="batchmean")
        losses.append(
            loss + guidance * _working_loss(model, derivations, states) if guidance else loss
        )
    return torch.stack(losses).mean()


def _working_loss(model: RoughEvaluator, derivations: Sequence[str], states: Tensor) -> Tensor:
    """Teach the working too: just after each number, product and sum, the state should hold it."""
    wanted = {
        (row, end, _PARTIAL_KIND.get(type(getattr(node, "op", None)), 0)): value
        for row, derivation in enumerate(derivations)
        for node, end, value in partial_results(derivation.partition("=")[2])
    }
    rows, ends, kinds = torch.tensor(list(wanted), device=states.device).T
    values = states.new_tensor(list(wanted.values()))  # (N,)
    read = model.partial_output(states[rows, ends]).unflatten(1, (-1, 2))  # (N, kinds, 2)
    size, sign = read[range(len(values)), kinds].T
    error = 4 * size + 5 - signed_log(values.abs())
    size_loss: Tensor = (error.abs() + _TARGET_WIDTH).log().mean()
    return size_loss + functional.binary_cross_entropy_with_logits(4 * sign, (values < 0).float())
