"""The problems most like a given one in structure, and why."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from core.arithmetic import SCHEMAS
from core.embedding.encoders import Vectors, embed
from core.embedding.labelling import with_predictions
from core.embedding.projection import distances_to
from core.embedding.wording import SAME_STORY, story_overlap
from core.errors import StepladderError
from core.physics.structure import schema_of, structure_of
from core.problem import Problem
from core.reading.quantities import find_quantities
from core.reading.reader import read_problems
from core.scaffolding.reasons import reasons_for

# How many of the embedding's best are looked at again, for each result that is wanted.
_SHORTLIST = 12
# Reading takes a while, so only this many unsolved problems are read for each result.
_READ = 2
_NEAR_DUPLICATE = 0.75
_SOLVED_BONUS = 0.25


class Match(StrEnum):
    NEAREST = "nearest"
    OTHER_STORY = "other-story"
    OTHER_STRUCTURE = "other-structure"


@dataclass(frozen=True)
class Neighbour:
    problem: Problem
    # Cosine similarity in the encoder's full space.
    score: float
    reasons: tuple[str, ...] = ()
    # Near-duplicates that this one stands for.
    folded: tuple[Problem, ...] = ()


def understood(problem: Problem) -> Problem:
    """With the structure that solving it gives, or failing that, the one our encoder predicts."""
    if not problem.text.strip():
        raise StepladderError("The problem is empty. Type or paste one to compare.")
    (labelled,) = with_predictions([problem], embed([problem.text]))
    return _read(labelled)


def similar_to(
    problem: Problem,
    problems: Sequence[Problem],
    vectors: Vectors,
    count: int,
    match: Match = Match.NEAREST,
) -> list[Neighbour]:
    """`vectors` are our encoder's, for `problems`. A problem is not its own neighbour."""
    query = understood(problem)
    scores = vectors @ embed([query.text])[0] if problems else np.zeros(0, np.float32)
    found = list(islice(_candidates(query, problems, vectors, scores, match), _SHORTLIST * count))
    unread = [n for n in found if "structure" in n.problem.predicted][: _READ * count]
    read = {id(neighbour): _read(neighbour.problem) for neighbour in unread}
    found = [replace(n, problem=read.get(id(n), n.problem)) for n in found]
    found = [
        neighbour for neighbour in found if _has_the_structure(query, neighbour.problem, match)
    ]
    if match is not Match.OTHER_STRUCTURE:
        found.sort(key=lambda n: -n.score - _SOLVED_BONUS * _solved_agreement(query, n.problem))
    return [replace(n, reasons=reasons_for(query, n.problem)) for n in _folded(found)[:count]]


def nearest(
    vector: Vectors, vectors: Vectors, distance: str, count: int
) -> list[tuple[int, float]]:
    """The true neighbours in any encoder's full space: each one's index and its distance."""
    distances = distances_to(vector, vectors, distance)
    return [(index, float(distances[index])) for index in islice(_best_first(-distances), count)]


def _candidates(
    query: Problem, problems: Sequence[Problem], vectors: Vectors, scores: Vectors, match: Match
) -> Iterator[Neighbour]:
    order = scores
    if match is Match.OTHER_STRUCTURE:
        order = np.array([story_overlap(query, problem) for problem in problems], np.float32)
    for index in _best_first(order):
        problem = problems[index]
        if match is Match.OTHER_STRUCTURE and order[index] < SAME_STORY:
            return
        is_retold = match is Match.OTHER_STORY and story_overlap(query, problem) >= SAME_STORY
        if not is_retold and problem.text.split() != query.text.split():
            (labelled,) = with_predictions([problem], vectors[[index]])
            yield Neighbour(labelled, float(scores[index]))


def _best_first(scores: NDArray[np.float32]) -> Iterator[int]:
    """Sorts only as much as is asked for."""
    scores, size = scores.copy(), 256
    for start in range(0, len(scores), size):
        left = min(size, len(scores) - start)
        best = np.sort(np.argpartition(-scores, left - 1)[:left])
        yield from best[np.argsort(-scores[best], kind="stable")].tolist()
        scores[best] = -np.inf


def _read(problem: Problem) -> Problem:
    if "structure" not in problem.predicted and problem.structure:
        return problem
    solved = None if problem.schema in SCHEMAS else _solved_labels(problem.text)
    if solved is None:
        return problem
    # A schema that the teacher or the source gave stands.
    schema = problem.schema if problem.schema and "schema" not in problem.predicted else solved[0]
    return replace(problem, schema=schema, structure=solved[1], predicted={})


@lru_cache(maxsize=4096)
def _solved_labels(text: str) -> tuple[str, str] | None:
    solution = read_problems([text])[0][0].solution if find_quantities(text[:3000]) else None
    return (schema_of(solution), structure_of(solution)) if solution else None


def _has_the_structure(query: Problem, problem: Problem, match: Match) -> bool:
    is_same = problem.structure == query.structure
    return {Match.OTHER_STORY: is_same, Match.OTHER_STRUCTURE: not is_same}.get(match, True)


def _solved_agreement(query: Problem, problem: Problem) -> int:
    """From −2 to 2. Predicted labels count for nothing, since the score holds them already."""
    known = [
        level
        for level in ("schema", "structure")
        if all(getattr(p, level) and level not in p.predicted for p in (query, problem))
    ]
    return sum(1 if getattr(query, level) == getattr(problem, level) else -1 for level in known)


def _folded(neighbours: list[Neighbour]) -> list[Neighbour]:
    kept: list[Neighbour] = []
    for neighbour in neighbours:
        twin = next(
            (i for i, k in enumerate(kept) if _are_twins(k.problem, neighbour.problem)), None
        )
        if twin is None:
            kept.append(neighbour)
        else:
            kept[twin] = replace(kept[twin], folded=(*kept[twin].folded, neighbour.problem))
    return kept


def _are_twins(first: Problem, second: Problem) -> bool:
    if re.sub(r"[\d.,\s]", "", first.text) == re.sub(r"[\d.,\s]", "", second.text):
        return True
    return first.structure == second.structure and story_overlap(first, second) >= _NEAR_DUPLICATE
