"""Predicted labels for problems that came without any."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.embedding.encoders import Vectors
from core.embedding.levels import predict
from core.physics.units import Dimension, ascii_unit
from core.problem import Problem

_DIMENSION_OF = {ascii_unit(dimension): dimension.value for dimension in Dimension}


def with_predictions(problems: Sequence[Problem], vectors: Vectors) -> list[Problem]:
    """Fills in only what is missing, and says so in `predicted`. `vectors` are our encoder's."""
    labelled = list(problems)
    for level in ("schema", "structure"):
        missing = [index for index, problem in enumerate(labelled) if not getattr(problem, level)]
        for index, guess in zip(
            missing, predict(vectors[missing], level) if missing else (), strict=True
        ):
            problem = labelled[index]
            if guess.label:
                changes: dict[str, Any] = {level: guess.label}
                predicted = {**problem.predicted, level: guess.confidence}
                labelled[index] = replace(problem, predicted=predicted, **changes)
    return labelled


def unknown_of(problem: Problem) -> str | None:
    """What a problem is known to ask for: a kind of quantity, or a place in its schema."""
    if problem.unit:
        return _DIMENSION_OF.get(problem.unit)
    asked = problem.extra.get("asked") if problem.level else None
    return f"{problem.schema} {asked}" if asked else None
