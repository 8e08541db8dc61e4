"""Training the reader's network on our stories, then calibrating its confidence."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from itertools import chain
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from core.generation.motions import motion_of
from core.generation.stories import Question, StoryError, tell
from core.learning.checkpoint import Checkpoint, fingerprint, write_checkpoint
from core.learning.loop import History, Task, best_device, fit
from core.learning.optimiser import Recipe
from core.physics.solver import Solution, UnsolvableError, solve
from core.reading.confidence import calibrate
from core.reading.corpus import Example, example_of, reworded, setup_label, split_corpus
from core.reading.labels import Labels, labels_for
from core.reading.masking import tokenizer
from core.reading.model import PANEL_CALIBRATION, Panel, ReaderModel, load_panel, shipped_models
from core.reading.network import ReaderNetwork, deep_network, relabelled
from core.reading.search import same_answer

RECIPE = Recipe("adam", 2.5e-4, "linear", batch_size=24, steps=3000, warmup_steps=60)
_WORD_DROPOUT = 0.07
# A word is rare if a smaller share of the stories than this has it.
_RARE_BELOW = 0.004
_FEWEST_QUESTIONS = 8
_VALIDATION_QUESTIONS = 120


def train_reader(
    recipe: Recipe, seed: int, start: Path | None = None, deep: bool = False
) -> tuple[ReaderModel, History]:
    """From MiniLM, or onwards from the reader at `start`, which gains any labels that it lacks."""
    training, held_out = split_corpus()
    torch.manual_seed(seed)
    earlier = load_panel(start).models[0].network if start else None
    labels = _labels(training, earlier.labels.setups if earlier else ())
    if earlier:
        network = relabelled(earlier, labels)
    else:
        network = deep_network(labels) if deep else ReaderNetwork(labels)
    network.to(best_device())
    sample = Random(seed).sample(held_out, _VALIDATION_QUESTIONS)
    validation = [example_of(question, labels, Random(seed)) for question in sample]
    rare = _rare_tokens(training)

    @lru_cache(maxsize=1)
    def epoch(number: int) -> list[list[Question]]:
        return _batches(training, recipe.batch_size, Random(f"{seed}/epoch/{number}"))

    def batch_loss(step: int) -> Tensor:
        number, position = divmod(step, len(training) // recipe.batch_size)
        rng = Random(f"{seed}/{step}")
        examples = []
        for question in epoch(number)[position]:
            # An aside's speed can leave "half that speed" without a value.
            with suppress(StoryError):
                examples.append(example_of(question, labels, rng, _WORD_DROPOUT, rare))
        return _loss(network, examples)

    corpus = repr([(q.template, q.setup, q.asked, sorted(q.conditions)) for q in training])
    identity: dict[str, object] = {"labels": asdict(labels)}
    identity["corpus"] = hashlib.sha256(corpus.encode()).hexdigest()
    identity |= {"start": fingerprint(start)} if start else {}
    identity |= {"deep": True} if deep else {}
    task = Task(
        "reader", network, batch_loss, lambda: _loss(network, validation).item(), identity, True
    )
    history = fit(task, recipe, seed)
    return ReaderModel(network, _calibration([ReaderModel(network, [])], held_out, seed)), history


def calibrate_panel() -> None:
    """Pooled evidence has a calibration of its own, stored as a checkpoint without weights."""
    config = {"calibration": _calibration(shipped_models(), split_corpus()[1], seed=0)}
    write_checkpoint(PANEL_CALIBRATION, Checkpoint({}, config))


def told_with_answers(
    questions: Sequence[Question], seed: int
) -> list[tuple[str, Solution | None]]:
    """Each question as a text with its true solution; None where it should be declined."""
    told: list[tuple[str, Solution | None]] = []
    for question in questions:
        telling = tell(question, Random(f"{seed}/{question.story}/{question.line}"))
        try:
            declined = question.asked.startswith("decline")
            told.append((telling.text, None if declined else solve(*motion_of(question, telling))))
        except (StoryError, UnsolvableError):
            continue
    return told


def _labels(training: Sequence[Question], known_setups: Sequence[str]) -> Labels:
    counts = Counter(map(setup_label, training))
    setups = {name for name in counts if counts[name] >= _FEWEST_QUESTIONS} | set(known_setups)
    return labels_for([name for name in sorted(setups) if not name.startswith("decline")])


def _rare_tokens(questions: Sequence[Question]) -> set[int]:
    of_story: dict[str, set[int]] = defaultdict(set)
    for question in questions:
        of_story[question.story].update(tokenizer().encode(question.template).ids)
    counts = Counter(chain(*of_story.values()))
    return {token for token, count in counts.items() if count < _RARE_BELOW * len(of_story)}


def _calibration(models: list[ReaderModel], held_out: Sequence[Question], seed: int) -> list[float]:
    told = told_with_answers(held_out, seed)
    weighed = Panel(models, []).weigh([text for text, _ in told])
    answered = [(e, truth) for e, (_, truth) in zip(weighed, told, strict=True) if e.answers]
    right = [
        bool(truth and (found := evidence.answers[0][0].solution) and same_answer(found, truth))
        for evidence, truth in answered
    ]
    return calibrate([evidence for evidence, _ in answered], right)


def _batches(questions: list[Question], size: int, rng: Random) -> list[list[Question]]:
    """Questions of like length go together, so that little of the work is spent on padding."""
    kept = [reworded(q, rng) for q in rng.sample(questions, len(questions) // size * size)]
    kept.sort(
        key=lambda question: (
            len(tokenizer().encode(tell(question, rng).text)) * rng.uniform(0.98, 1.02)
        )
    )
    batches = [kept[start : start + size] for start in range(0, len(kept), size)]
    return rng.sample(batches, len(batches))


def _loss(network: ReaderNetwork, batch: Sequence[Example]) -> Tensor:
    """The negative log-likelihood of each whole reading, averaged over the batch."""
    scores, labels = network([example.masked for example in batch]), network.labels
    setups = torch.tensor([example.setup for example in batch], device=scores.setups.device)
    loss = functional.cross_entropy(scores.setups, setups, reduction="sum")
    for row, example in enumerate(batch):
        if example.asked is None:
            continue
        asked, roles = labels.asked.allowed[example.setup], labels.roles.allowed[example.setup]
        loss = loss - scores.asked[row, asked].log_softmax(0)[asked.index(example.asked)]
        chosen = [roles.index(role) for role in example.roles]
        loss = loss - scores.roles[row][:, roles].log_softmax(1)[range(len(chosen)), chosen].sum()
        offered = labels.conditions.allowed[example.setup]
        holds = scores.conditions.new_tensor([n in example.conditions for n in offered])
        loss = loss + functional.binary_cross_entropy_with_logits(
            scores.conditions[row, offered], holds, reduction="sum"
        )
    return loss / len(batch)
