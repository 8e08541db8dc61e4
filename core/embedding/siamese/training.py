"""Training on a problem paired with its rewritten self. No label is used."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from random import Random

import torch
from torch import Tensor

from core.embedding.siamese.graphs import Parsed, parse
from core.embedding.siamese.language import word_vectors, wordnet_antonyms
from core.embedding.siamese.model import SiameseModel
from core.embedding.siamese.networks import (
    Autoencoder,
    Sizes,
    batch_of,
    build_network,
    contrastive_loss,
)
from core.embedding.siamese.operators import Changes, Lexicon, Operator, apply, lexicon_of
from core.errors import StepladderError
from core.learning.checkpoint import read_arrays, shipped_path
from core.learning.loop import History, Task, best_device, fit
from core.learning.optimiser import Recipe
from core.progress import Progress, unreported

_FEWEST_PROBLEMS = 20
_MOST_PROBLEMS = 5000


@dataclass(frozen=True)
class Preset:
    sizes: Sizes
    # A batch is counted in pairs: half of them schema-preserving, half schema-agnostic.
    recipe: Recipe
    applications: int


PRESETS = {
    # 870 batches of 32 are the paper's 27,852 pairs.
    "paper": Preset(Sizes("siamese", 256, 200, 128), Recipe("adam", 1e-3, "constant", 32, 870), 50),
    "compact": Preset(Sizes("siamese", 96, 96, 64), Recipe("adam", 2e-3, "linear", 32, 600, 20), 5),
}


@dataclass(frozen=True)
class Pairs:
    """A problem, with the distinct rewritings that each kind of operator made of it."""

    problem: Parsed
    preserving: list[Changes]
    agnostic: list[Changes]


@dataclass(frozen=True)
class Corpus:
    lexicon: Lexicon
    # Shortest first, so that neighbours in this list make a batch with little padding.
    pairs: list[Pairs]


def augmented(texts: Sequence[str], applications: int, seed: int) -> Corpus:
    rng, distinct = Random(seed), list(dict.fromkeys(texts))
    problems = parse(rng.sample(distinct, min(len(distinct), _MOST_PROBLEMS)))
    lexicon = lexicon_of(problems, wordnet_antonyms() or _shipped_antonyms())

    def rewritings(problem: Parsed, preserving: bool) -> list[Changes]:
        operators = [op for op in Operator if op.preserves_schema == preserving] * applications
        found = (apply(operator, problem, lexicon, rng) for operator in operators)
        return list({tuple(changes.items()): changes for changes in found if changes}.values())

    pairs = [Pairs(p, rewritings(p, True), rewritings(p, False)) for p in problems]
    usable = [pair for pair in pairs if pair.preserving and pair.agnostic]
    if len(usable) < _FEWEST_PROBLEMS:
        raise StepladderError(
            f"Only {len(usable)} of these problems can be rewritten by the operators. "
            f"Train on {_FEWEST_PROBLEMS} or more English word problems."
        )
    return Corpus(lexicon, sorted(usable, key=lambda pair: len(pair.problem.words)))


def train_siamese(
    corpus: Corpus,
    preset: Preset,
    seed: int,
    glove: str | None = None,
    on_progress: Progress = unreported,
) -> tuple[SiameseModel, History]:
    vectors, device = word_vectors(glove), best_device()
    torch.manual_seed(seed)
    network = build_network(preset.sizes, len(vectors("the"))).to(device)
    half = preset.recipe.batch_size // 2

    def loss(rng: Random) -> Tensor:
        middle = rng.randrange(len(corpus.pairs))
        near = corpus.pairs[max(0, middle - 2 * half) : middle + 2 * half]
        chosen = rng.choices(near, k=half)
        variants = [pair.problem.replacing(rng.choice(pair.preserving)) for pair in chosen]
        variants += [pair.problem.replacing(rng.choice(pair.agnostic)) for pair in chosen]
        batch = batch_of([pair.problem for pair in chosen] + variants, vectors, device)
        if isinstance(network, Autoencoder):
            return network.loss(batch)
        originals, rewritten = network(batch).split([half, 2 * half])
        alike = torch.arange(2 * half, device=device) < half
        return contrastive_loss(originals.repeat(2, 1), rewritten, alike)

    texts = "\n".join(pair.problem.text for pair in corpus.pairs)
    digest = hashlib.sha256(texts.encode()).hexdigest()
    task = Task(
        preset.sizes.architecture,
        network,
        lambda step: loss(Random(f"{seed}/{step}")),
        lambda: loss(Random("validation")).item(),
        {"preset": asdict(preset), "texts": digest, "glove": glove},
        halves=True,
    )
    history = fit(task, preset.recipe, seed, on_progress)
    return SiameseModel(network, preset.sizes, corpus.lexicon, glove), history


def _shipped_antonyms() -> dict[str, list[str]]:
    """Without WordNet, the part of it that the shipped checkpoint carries will do."""
    antonyms: dict[str, list[str]] = read_arrays(shipped_path("siamese"))[1]["lexicon"]["antonyms"]
    return antonyms
