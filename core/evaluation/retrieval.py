"""Scores for embeddings: how often a problem's nearest neighbours share its label."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import pairwise_distances

from core.embedding.wording import SAME_STORY, content_words

DEPTHS = (3, 5, 10)


def same_story(texts: Sequence[str]) -> NDArray[np.bool_]:
    """(N, N): which pairs share enough content words to be one story."""
    words = CountVectorizer(analyzer=content_words).fit_transform(texts)
    common = (words @ words.T).toarray()
    sizes = common.diagonal()
    return np.asarray(common >= SAME_STORY * np.maximum(1, sizes[:, None] + sizes - common))


def neighbours_of(
    vectors: Any, distance: str, barred: NDArray[np.bool_] | None = None
) -> NDArray[np.intp]:
    """(N, deepest) indices, leaving each problem itself out. Ties break at random."""
    distances = pairwise_distances(vectors, metric=distance).astype(float)
    distances += 1e-9 * np.random.default_rng(0).random(distances.shape)
    np.fill_diagonal(distances, np.inf)
    if barred is not None:
        distances[barred] = np.inf
    return np.argsort(distances, axis=1)[:, : max(DEPTHS)]


def query_scores(
    neighbours: NDArray[np.intp], labels: Sequence[str]
) -> dict[str, NDArray[np.float64]]:
    """Each query's precision and NDCG at each depth.

    Standard NDCG is against the best ranking that the data allows. The "local" form is against the
    best order of what was retrieved, which seems to be the paper's.
    """
    _, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
    scores = {}
    for depth in DEPTHS:
        hits = codes[neighbours[:, :depth]] == codes[:, None]
        discounts = 1 / np.log2(np.arange(hits.shape[1]) + 2)
        ideal = np.concatenate([[np.inf], discounts.cumsum()])
        scores[f"P@{depth}"] = hits.mean(1)
        available = np.minimum(counts[codes] - 1, hits.shape[1])
        scores[f"NDCG@{depth}"] = hits @ discounts / ideal[available]
        scores[f"local NDCG@{depth}"] = hits @ discounts / ideal[hits.sum(1)]
    return scores


def chance(labels: Sequence[str]) -> float:
    """The precision of neighbours drawn at random."""
    counts = np.unique(labels, return_counts=True)[1]
    return float((counts * (counts - 1)).sum() / max(1, len(labels) * (len(labels) - 1)))


def without_numbers(text: str) -> str:
    return " ".join(re.findall("[a-z]+", text.lower()))
