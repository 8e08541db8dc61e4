"""Tuning our encoder with a supervised contrastive loss at each level of structure."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import chain, count, groupby, islice
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from core.embedding.corpus import Labelled, labelled_corpus
from core.embedding.levels import LEVELS, OTHER
from core.embedding.structural import StructureEncoder, ranked
from core.learning.checkpoint import Checkpoint
from core.learning.loop import History, Task, best_device, fit
from core.learning.optimiser import Recipe

RECIPE = Recipe("adam", 2e-4, "linear", batch_size=32, steps=1700, warmup_steps=60)
_SHARPNESS = 12.0
_WORD_DROPOUT = 0.08
_FEWEST_QUESTIONS = 10
# Of every three batches, two are arithmetic: its structures are the harder to tell apart.
_IS_ARITHMETIC = (True, False, True)
_VALIDATION_QUESTIONS = 128


def train_encoder(recipe: Recipe, seed: int) -> tuple[Checkpoint, History]:
    training, held_out = labelled_corpus()
    labels = {}
    for index, level in enumerate(LEVELS):
        counts = Counter(item.labels[index] for item in training)
        labels[level.name] = sorted({OTHER, *(k for k in counts if counts[k] >= _FEWEST_QUESTIONS)})
    torch.manual_seed(seed)
    model = StructureEncoder(labels).to(best_device())
    streams = {
        subject: _batches([i for i in training if i.is_arithmetic == subject], recipe, seed)
        for subject in (True, False)
    }
    batches = [next(streams[_IS_ARITHMETIC[step % 3]]) for step in range(recipe.steps)]
    sample = Random(seed).sample(held_out, _VALIDATION_QUESTIONS)
    corpus = repr([(item.question.template, item.labels) for item in training])
    task = Task(
        "encoder",
        model,
        lambda step: _loss(model, batches[step], Random(f"{seed}/{step}"), _WORD_DROPOUT),
        lambda: _loss(model, sample, Random(seed)).item(),
        {"corpus": hashlib.sha256(corpus.encode()).hexdigest()},
        halves=True,
    )
    history = fit(task, recipe, seed)
    config = {"labels": labels, "recipe": asdict(recipe), "questions": len(training)}
    config |= {"sharpness": _calibrated(model, held_out, seed)}
    return Checkpoint(model.trained_weights(), config), history


def _batches(items: list[Labelled], recipe: Recipe, seed: int) -> Iterator[list[Labelled]]:
    """A story's questions stay together as hard negatives, among stories of like length."""
    stories = [list(group) for _, group in groupby(items, lambda item: item.question.story)]
    for epoch in count():
        rng = Random(f"{seed}/epoch/{epoch}")
        stories.sort(
            key=lambda story: max(len(item.told(rng)) for item in story) * rng.uniform(0.85, 1.15)
        )
        stream = chain.from_iterable(stories)
        batches = [list(islice(stream, recipe.batch_size)) for _ in items[:: recipe.batch_size]]
        yield from rng.sample(batches, len(batches))


def _loss(
    model: StructureEncoder, batch: Sequence[Labelled], rng: Random, word_dropout: float = 0.0
) -> Tensor:
    """Khosla et al. (2020), with a learned prototype of every label added to each batch."""
    blocks = model([ranked(item.told(rng, word_dropout)) for item in batch])
    losses = []
    for index, (level, block) in enumerate(zip(LEVELS, blocks, strict=True)):
        targets = _targets(model, batch, index).to(block.device)  # (B,)
        prototypes = functional.normalize(model.prototypes[level.name])  # (labels, width)
        with torch.autocast(block.device.type, enabled=False):
            to_prototypes = _SHARPNESS * block @ prototypes.T
            to_batch = (_SHARPNESS * block @ block.T).fill_diagonal_(-1e4)
        beliefs = torch.cat([to_prototypes, to_batch], 1).log_softmax(1)  # (B, labels + B)
        peers = (targets[:, None] == targets).fill_diagonal_(False)
        alike = torch.cat([functional.one_hot(targets, len(prototypes)), peers], 1)
        losses.append(-((beliefs * alike).sum(1) / alike.sum(1)).mean())
        losses.append(functional.cross_entropy(to_prototypes, targets))
    return torch.stack(losses).sum()


def _targets(model: StructureEncoder, items: Sequence[Labelled], index: int) -> Tensor:
    names = model.labels[LEVELS[index].name]
    own = (item.labels[index] for item in items)
    return torch.tensor([names.index(label if label in names else OTHER) for label in own])


@torch.inference_mode()
def _calibrated(model: StructureEncoder, held_out: list[Labelled], seed: int) -> dict[str, float]:
    """For each level, the sharpness under which the held-out labels are likeliest."""
    texts = [ranked(item.told(Random(seed))) for item in held_out]
    encoded = [model(texts[start : start + 32]) for start in range(0, len(texts), 32)]
    sharpness = {}
    for index, level in enumerate(LEVELS):
        prototypes = functional.normalize(model.prototypes[level.name])
        cosines = (torch.cat([blocks[index] for blocks in encoded]) @ prototypes.T).cpu()
        targets = _targets(model, held_out, index)
        losses = {n / 2: functional.cross_entropy(n / 2 * cosines, targets) for n in range(2, 50)}
        sharpness[level.name] = min(losses, key=lambda scale: losses[scale].item())
    return sharpness
