"""The Map's t-SNE, and the clusters that it can be coloured by."""

import hashlib
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import StepladderError
from core.paths import cache_folder, replacing

_LAYOUT_VERSION = 1
_FEWEST_FOR_TSNE = 5


def project(vectors: NDArray[Any], seed: int = 0, perplexity: float = 30.0) -> NDArray[np.float32]:
    """(N, D) to (N, 2), by Euclidean distance; on unit vectors that ranks as cosine does."""
    if vectors.ndim != 2 or vectors.dtype.kind not in "fiu" or not vectors.size:
        raise StepladderError("Give a table of numbers with one row for each problem.")
    if not np.isfinite(vectors).all():
        raise StepladderError("The vectors hold NaN or infinity. Remove those rows.")
    points = vectors.astype(np.float64)
    if len(points) < _FEWEST_FOR_TSNE or not np.ptp(points, axis=0).any():
        return _principal_plane(points)
    from openTSNE import TSNE

    rng = np.random.default_rng(seed)
    start = _principal_plane(points)
    # The jitter parts identical points, and gives data on a line a second axis.
    start = 1e-4 * (start / start[:, 0].std() + rng.normal(0, 0.01, start.shape))
    tsne = TSNE(
        perplexity=min(perplexity, (len(points) - 1) / 3),
        initialization=start,
        neighbors="exact",
        negative_gradient_method="bh",
        theta=0.7,
        early_exaggeration_iter=100,
        n_iter=250,
        random_state=seed,
    )
    return np.asarray(tsne.fit(points), dtype=np.float32)


def cached_layout(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    digest = hashlib.sha256(vectors.tobytes()).hexdigest()[:24]
    path = cache_folder() / "layouts" / f"{_LAYOUT_VERSION}-{digest}.npy"
    with suppress(EOFError, OSError, ValueError):
        return np.asarray(np.load(path), dtype=np.float32).reshape(len(vectors), 2)
    layout = project(vectors)
    with suppress(StepladderError), replacing(path) as draft:
        np.save(draft, layout)
    return layout


def place(
    vector: NDArray[np.float32], vectors: NDArray[np.float32], layout: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Where a problem lands: on its nearest neighbour, since a mean may fall between islands."""
    return np.asarray(layout[np.argmax(vectors @ vector)])


def clusters(vectors: NDArray[np.float32], count: int = 10) -> list[int]:
    """k-means in the full space, not on the map."""
    from sklearn.cluster import KMeans

    distinct = len(np.unique(vectors, axis=0))
    labels = KMeans(min(count, distinct), n_init=1, random_state=0).fit_predict(vectors)
    return [int(label) for label in labels]


def _principal_plane(points: NDArray[np.float64]) -> NDArray[np.float32]:
    centred = points - points.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    plane = np.zeros((len(points), 2), dtype=np.float32)
    plane[:, : axes.shape[1]] = centred @ axes
    return plane
