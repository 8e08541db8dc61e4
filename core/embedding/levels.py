"""How our encoder's vector is laid out, and the labels that can be read back from it.

A vector is three unit blocks, one for each level of structure, scaled so that the cosine of two
problems is a weighted mean of their agreement at each level.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.learning.checkpoint import read_arrays, shipped_path

# The label of out-of-scope text, and of structures too rare to learn.
OTHER = "other"


@dataclass(frozen=True)
class Level:
    name: str
    columns: slice
    weight: float


LEVELS = (
    Level("schema", slice(0, 32), 0.5),
    Level("structure", slice(32, 96), 0.25),
    Level("unknown", slice(96, 128), 0.25),
)
SIZE = 128


@dataclass(frozen=True)
class Prediction:
    """A model's guess. The label is None for a problem unlike any kind that it knows."""

    label: str | None
    confidence: float


def predict(vectors: NDArray[np.float32], level_name: str) -> list[Prediction]:
    """The nearest prototype to each of our encoder's vectors. Needs no torch."""
    level = next(level for level in LEVELS if level.name == level_name)
    labels, prototypes = _prototypes(level_name)
    scores = vectors[:, level.columns] @ prototypes.T / level.weight**0.5  # (N, labels)
    confidence = 1 / np.exp(scores - scores.max(1, keepdims=True)).sum(1)
    return [
        Prediction(None if labels[best] == OTHER else labels[best], share)
        for best, share in zip(scores.argmax(1).tolist(), confidence.tolist(), strict=True)
    ]


@cache
def _prototypes(level: str) -> tuple[list[str], NDArray[np.float32]]:
    """Scaled by the sharpness that was calibrated on held-out stories."""
    arrays, config = read_arrays(shipped_path("encoder"), [f"prototypes.{level}"])
    prototypes = arrays[0].astype(np.float32)
    prototypes /= np.linalg.norm(prototypes, axis=1, keepdims=True)
    return config["labels"][level], config["sharpness"][level] * prototypes
