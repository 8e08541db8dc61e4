"""The bank's nearest problems to a given one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.embedding.encoders import Vectors, embed
from core.errors import StepladderError
from core.problem import Origin, Problem


@dataclass(frozen=True)
class Neighbour:
    problem: Problem
    # Cosine similarity in the encoder's full space.
    score: float


def nearest(
    text: str, problems: Sequence[Problem], vectors: Vectors, count: int
) -> list[Neighbour]:
    """`vectors` are those of `problems`. The text itself is not its own neighbour."""
    if not text.strip():
        raise StepladderError("The problem is empty. Type or paste one to compare.")
    scores = vectors @ embed([text])[0]
    seen = {_story_of(problem) for problem in problems if problem.text.split() == text.split()}
    neighbours: list[Neighbour] = []
    for index in np.argsort(-scores, kind="stable"):
        if len(neighbours) == count:
            break
        if (story := _story_of(problems[index])) not in seen:
            seen.add(story)
            neighbours.append(Neighbour(problems[index], float(scores[index])))
    return neighbours


def _story_of(problem: Problem) -> str:
    """A generated story is in the bank several times, with other numbers. Once is enough."""
    story = problem.extra.get("story") if problem.origin is Origin.GENERATED else None
    return str(story or " ".join(problem.text.split()))
