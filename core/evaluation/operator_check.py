"""Sundaram et al.'s check that the operators leave a problem well formed."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from core.embedding.siamese.graphs import Parsed
from core.embedding.siamese.training import Corpus

_TRAINING_SHARE = 0.8
_ADDED = 0.1


def perplexities(corpus: Corpus, seed: int) -> dict[str, float]:
    """Of the held-out problems and their rewritings, under a bigram model of the rest.

    The paper names no model. The shuffled words show what ill-formed text would score.
    """
    rng = Random(seed)
    pairs = rng.sample(corpus.pairs, len(corpus.pairs))
    split = int(_TRAINING_SHARE * len(pairs))
    known, rest = [_bigrams(pair.problem) for pair in pairs[:split]], pairs[split:]
    bigrams = Counter(bigram for problem in known for bigram in problem)
    contexts = Counter(first for problem in known for first, _ in problem)

    def perplexity(problems: Sequence[Parsed]) -> float:
        chances = [
            (bigrams[bigram] + _ADDED) / (contexts[bigram[0]] + _ADDED * (len(contexts) + 1))
            for problem in problems
            for bigram in _bigrams(problem)
        ]
        return math.exp(-sum(map(math.log, chances)) / len(chances))

    originals = [pair.problem for pair in rest]
    return {
        "original": perplexity(originals),
        "schema preserving": perplexity(
            [p.problem.replacing(rng.choice(p.preserving)) for p in rest]
        ),
        "schema agnostic": perplexity([p.problem.replacing(rng.choice(p.agnostic)) for p in rest]),
        "shuffled": perplexity(
            [Parsed(tuple(rng.sample(p.words, len(p.words)))) for p in originals]
        ),
    }


def _bigrams(problem: Parsed) -> list[tuple[str, str]]:
    words = ("0" if word.part == "NUM" else word.text.lower() for word in problem.words)
    return list(pairwise(["<s>", *words, "</s>"]))
