"""The groups that colour the Map, and how well an encoder keeps them together."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from core.embedding.clusters import named_clusters
from core.embedding.labelling import unknown_of
from core.embedding.projection import neighbours_within
from core.physics.structure import LEVELS
from core.problem import Problem
from core.scaffolding.reasons import structure_in_words
from pages.widgets.map_scene import Scene
from pages.widgets.text import sentence_case

NO_LABEL, OTHER = "No label", "Other"
_CLUSTER, _COLUMN = "Discovered cluster", "Column: "
_MOST_GROUPS = 24
_NEIGHBOURS = 5
_LABELS: dict[str, Callable[[Problem], str | None]] = {
    "Kind of problem": lambda problem: sentence_case(problem.schema or ""),
    "Method": lambda problem: problem.structure and structure_in_words(problem.structure),
    "Unknown": lambda problem: sentence_case(unknown_of(problem) or ""),
    "Level": lambda problem: LEVELS.get(problem.level or 0),
    "Collection": lambda problem: problem.collection,
    "Source of the answer": lambda problem: sentence_case(problem.origin or ""),
    "Tags": lambda problem: ", ".join(problem.tags),
}


def colourings(problems: Sequence[Problem]) -> list[str]:
    columns = dict.fromkeys(
        name for problem in problems if not problem.level for name in problem.extra
    )
    return [*_LABELS, _CLUSTER, *(_COLUMN + name for name in columns)]


def groups_of(scene: Scene, colouring: str) -> list[str]:
    if colouring == _CLUSTER:
        return named_clusters(scene.problems, scene.vectors)
    labels = [_label(problem, colouring) or NO_LABEL for problem in scene.problems]
    common = {label for label, _ in Counter(labels).most_common(_MOST_GROUPS)}
    return [label if label in common else OTHER for label in labels]


def precisions(scene: Scene) -> list[str]:
    """Among the problems whose label is known. A predicted label would flatter its own encoder."""
    remarks = []
    for level, noun in (("schema", "kind"), ("structure", "method")):
        rows = [
            r
            for r, p in enumerate(scene.problems)
            if getattr(p, level) and level not in p.predicted
        ]
        if len(rows) > _NEIGHBOURS:
            labels = np.unique(
                [getattr(scene.problems[row], level) for row in rows], return_inverse=True
            )[1]
            near = neighbours_within(
                scene.vectors[rows], scene.view.projection.distance, _NEIGHBOURS
            )
            share = (labels[near] == labels[:, None]).mean()
            remarks.append(f"{share:.2f} for {noun} ({len(rows):,} labelled)")
    return remarks


def _label(problem: Problem, colouring: str) -> str | None:
    if colouring in _LABELS:
        return _LABELS[colouring](problem)
    value = None if problem.level else problem.extra.get(colouring.removeprefix(_COLUMN))
    return None if value is None else str(value)[:60]
