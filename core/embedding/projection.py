"""The Map's t-SNE, and distances in the space that it projects."""

import hashlib
import itertools
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from core.embedding.shipped import shipped_layout
from core.errors import StepladderError
from core.paths import cache_folder, replacing
from core.progress import Progress, unreported

_LAYOUT_VERSION = 1
_FEWEST_FOR_TSNE = 5
_EARLY_STEPS, _STEPS = 100, 200
_BLOCK = 512
_LARGEST = 1e15


@dataclass(frozen=True)
class Projection:
    seed: int = 0
    perplexity: float = 30.0
    distance: str = "euclidean"


def read_vectors(file: BinaryIO, name: str) -> NDArray[np.float32]:
    try:
        return _checked(np.lib.format.read_array(file, allow_pickle=False))
    except (EOFError, MemoryError, OSError, SyntaxError, TokenError, ValueError) as error:
        raise StepladderError(
            f"Could not read {name} as a .npy array of numbers. Save it with numpy.save."
        ) from error


def project(
    vectors: NDArray[Any], settings: Projection | None = None, on_progress: Progress = unreported
) -> NDArray[np.float32]:
    """(N, D) to (N, 2)."""
    settings = settings or Projection()
    seed, points = settings.seed, _in_space(_checked(vectors), settings.distance)
    if len(points) < _FEWEST_FOR_TSNE or not np.ptp(points, axis=0).any():
        return _principal_plane(points)
    from openTSNE import TSNE
    from openTSNE.affinity import PerplexityBasedNN

    rng = np.random.default_rng(seed)
    start = _principal_plane(points)
    # The jitter parts identical points, and gives data on a line a second axis.
    start = 1e-4 * (start / start[:, 0].std() + rng.normal(0, 0.01, start.shape))
    perplexity = min(settings.perplexity, (len(points) - 1) / 3)
    index = _exact_neighbours(points, min(len(points) - 1, int(3 * perplexity)))
    affinities = PerplexityBasedNN(perplexity=perplexity, knn_index=index, n_jobs=-1)
    rounds = itertools.count(1)
    tsne = TSNE(
        negative_gradient_method="bh",
        theta=0.8,
        early_exaggeration_iter=_EARLY_STEPS,
        n_iter=_STEPS,
        n_jobs=-1,
        random_state=seed,
        callbacks=lambda *_: on_progress(next(rounds), (_EARLY_STEPS + _STEPS) // 50),
    )
    return np.asarray(tsne.fit(affinities=affinities, initialization=start), dtype=np.float32)


def layout_key(vectors: NDArray[np.float32], settings: Projection) -> str:
    digest = hashlib.sha256(np.ascontiguousarray(vectors).data)
    digest.update(repr((_LAYOUT_VERSION, vectors.shape, settings)).encode())
    return digest.hexdigest()[:24]


def stored_layout(vectors: NDArray[np.float32], settings: Projection) -> NDArray[np.float32] | None:
    key = layout_key(vectors, settings)
    with suppress(EOFError, OSError, ValueError):
        return np.asarray(np.load(_path_of(key)), dtype=np.float32).reshape(len(vectors), 2)
    return shipped_layout(key)


def cached_layout(
    vectors: NDArray[np.float32], settings: Projection, on_progress: Progress = unreported
) -> NDArray[np.float32]:
    if (layout := stored_layout(vectors, settings)) is None:
        layout = project(vectors, settings, on_progress)
        with suppress(StepladderError), replacing(_path_of(layout_key(vectors, settings))) as draft:
            np.save(draft, layout)
    return layout


def distances_to(
    vector: NDArray[np.float32], vectors: NDArray[np.float32], distance: str
) -> NDArray[np.float32]:
    products, squares = vectors @ vector, np.einsum("nd,nd->n", vectors, vectors)
    if distance == "cosine":
        return np.asarray(1 - products / np.sqrt(squares * (vector @ vector) + 1e-20))
    return np.asarray(np.sqrt(np.maximum(0, squares - 2 * products + vector @ vector)))


def place(
    vector: NDArray[np.float32],
    vectors: NDArray[np.float32],
    layout: NDArray[np.float32],
    distance: str,
) -> NDArray[np.float32]:
    """Where a problem lands: on its nearest neighbour, since a mean may fall between islands."""
    return np.asarray(layout[distances_to(vector, vectors, distance).argmin()])


def neighbours_within(vectors: NDArray[np.float32], distance: str, count: int) -> NDArray[np.intp]:
    """(N, count): each point's nearest others."""
    return np.asarray(_exact_neighbours(_in_space(vectors, distance), count).indices)


def _path_of(key: str) -> Path:
    return cache_folder() / "layouts" / f"{key}.npy"


def _checked(vectors: NDArray[Any]) -> NDArray[np.float32]:
    if vectors.ndim != 2 or vectors.dtype.kind not in "fiu" or not vectors.size:
        raise StepladderError("Give a table of numbers with one row for each problem.")
    if not (np.abs(vectors) < _LARGEST).all():
        raise StepladderError("The vectors hold NaN, infinity or vast values. Remove those rows.")
    return vectors.astype(np.float32, copy=False)


def _in_space(vectors: NDArray[np.float32], distance: str) -> NDArray[np.float32]:
    """On unit vectors, Euclidean distance ranks as cosine does."""
    if distance == "cosine":
        vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12)
    return np.asarray(vectors - vectors.mean(0), dtype=np.float32)


def _exact_neighbours(points: NDArray[np.float32], count: int) -> Any:
    """A block of rows at a time, so that memory grows with N and not with its square."""
    from openTSNE.nearest_neighbors import PrecomputedNeighbors

    squares = np.einsum("nd,nd->n", points, points)
    indices, distances = [], []
    for start in range(0, len(points), _BLOCK):
        block = squares - 2 * points[start : start + _BLOCK] @ points.T  # (block, N)
        rows = np.arange(len(block))[:, None]
        block[rows, start + rows] = np.inf
        near = block.argpartition(count - 1, axis=1)[:, :count]
        near = near[rows, block[rows, near].argsort(1)]
        indices.append(near)
        distances.append(np.sqrt(np.maximum(0, block[rows, near] + squares[start + rows])))
    return PrecomputedNeighbors(np.concatenate(indices), np.concatenate(distances).astype(float))


def _principal_plane(points: NDArray[np.float32]) -> NDArray[np.float32]:
    centred = points - points.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    plane = np.zeros((len(points), 2), dtype=np.float32)
    plane[:, : axes.shape[1]] = centred @ axes
    return plane
