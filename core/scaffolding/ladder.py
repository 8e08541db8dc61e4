"""A ladder up to a problem: easier rungs, an example, a faded example, the target, a transfer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import chain, pairwise
from random import Random

import networkx as nx

from core.arithmetic import SCHEMAS
from core.bank.editing import solved_parts
from core.embedding.encoders import embed
from core.embedding.labelling import unknown_of
from core.embedding.levels import predict
from core.embedding.wording import SAME_STORY, story_overlap
from core.errors import StepladderError
from core.generation.classroom import one_of_each
from core.generation.versions import other_versions
from core.problem import Origin, Problem
from core.scaffolding.neighbours import understood
from core.scaffolding.plain import PLAIN_ID, plain_versions
from core.scaffolding.skills import Skill, Skills, skills_of

_MOST_EASIER = 4
Shelves = dict[Skills, list[Problem]]


class Role(StrEnum):
    EASIER = "easier"
    WORKED = "worked example"
    FADED = "faded example"
    TARGET = "target"
    TRANSFER = "transfer"


@dataclass(frozen=True)
class Rung:
    role: Role
    problem: Problem
    skills: Skills
    # The one skill that the rung below did not need.
    adds: Skill | None = None
    # For an arithmetic problem, the place of its unknown, which its diagram shows.
    unknown: str | None = None


def shelved(problems: Iterable[Problem]) -> Shelves:
    """Problems with a gold, worked answer, by the skills that they take."""
    shelves: Shelves = defaultdict(list)
    for problem in problems:
        is_gold = problem.origin not in (None, Origin.MACHINE_READ) and not problem.predicted
        if is_gold and (problem.motion or problem.equation):
            shelves[skills_of(problem, unknown_of(problem))].append(problem)
    return dict(shelves)


def ladder_to(
    problem: Problem, bank: Shelves, focus: Skill | None = None, seed: int = 0
) -> list[Rung]:
    """`bank` has been `shelved`. If it can, the ladder has a rung that brings in `focus`."""
    target, unknown = _as_target(problem)
    skills, rng = skills_of(target, unknown), Random(f"{seed}/{target.text}")
    sources = [bank, _generated(target.motion is None)]
    if target.solution:
        sources.append(shelved(plain_versions(target.solution)))
    climb = _climb(skills, sources, focus)
    used = [target]

    def pick(wanted: Skills, role: Role) -> Problem | None:
        shelves = (rng.sample(s.get(wanted, []), len(s.get(wanted, []))) for s in sources)
        fresh = [p for p in chain.from_iterable(shelves) if all(p.text != u.text for u in used)]
        best = max(fresh, key=lambda p: _merit(p, role, used, unknown), default=None)
        used.extend(filter(None, [best]))
        return best

    rungs = [
        Rung(Role.EASIER, easier, own) for own in climb[:-1] if (easier := pick(own, Role.EASIER))
    ]
    transfer, example = pick(skills, Role.TRANSFER), pick(skills, Role.WORKED)
    if transfer and transfer.id == PLAIN_ID:
        transfer = _retold(transfer, f"{seed}/transfer") or transfer
    # Where no other story has the method, the example is the target with other numbers.
    if not example or not _is_like(example, target) or example.id == PLAIN_ID:
        example = _retold(target, f"{seed}/example") or example or transfer
    faded = _retold(example, f"{seed}/faded") or example
    ends = {Role.WORKED: example, Role.FADED: faded, Role.TARGET: target, Role.TRANSFER: transfer}
    rungs += [Rung(role, found, skills) for role, found in ends.items() if found]
    added = [None, *(next(iter(b.skills - a.skills), None) for a, b in pairwise(rungs))]
    return [
        replace(
            rung, adds=adds, unknown=unknown if rung.problem is target else unknown_of(rung.problem)
        )
        for rung, adds in zip(rungs, added, strict=True)
    ]


def _as_target(problem: Problem) -> tuple[Problem, str | None]:
    """Bare arithmetic is not solved; its skills come from the structure that is predicted."""
    labelled = understood(problem)
    if labelled.schema in SCHEMAS and labelled.structure and not problem.motion:
        return labelled, unknown_of(problem) or predict(embed([problem.text]), "unknown")[0].label
    first, *_ = solved_parts(
        replace(problem, answer=None, extra={}) if not problem.motion else problem
    )
    if not first.solution:
        raise StepladderError(
            "A ladder needs the problem's method, and this one could not be read. "
            "Open it on Solve, correct and confirm the reading, and send it back here."
        )
    return first, None


@cache
def _generated(is_arithmetic: bool) -> Shelves:
    folders = ("arithmetic", "arithmetic-voices") if is_arithmetic else ("classroom",)
    return shelved(problem for folder in folders for problem in one_of_each(folder))


def _climb(skills: Skills, sources: Sequence[Shelves], focus: Skill | None) -> list[Skills]:
    """The best run of skill sets that ends at `skills`, each one skill more than the last."""
    stocked = {own for source in sources for own in source if own and own < skills} | {skills}
    graph: nx.DiGraph[Skills] = nx.DiGraph()
    graph.add_nodes_from(sorted(stocked, key=lambda own: sorted(skill.name for skill in own)))
    graph.add_edges_from(
        (a, b) for a in list(graph) for b in list(graph) if b < a and len(a - b) == 1
    )

    def runs(top: Skills, rungs_left: int) -> Iterator[list[Skills]]:
        yield [top]
        for below in graph.successors(top) if rungs_left else ():
            yield from ([*run, top] for run in runs(below, rungs_left - 1))

    def merit(run: list[Skills]) -> tuple[bool, int, list[int]]:
        """Of runs that are equally long, the one that leaves the later skills until last."""
        added = [max(map(list(Skill).index, above - below)) for below, above in pairwise(run)]
        return focus in skills - run[0], len(run), added[::-1]

    return max(runs(skills, _MOST_EASIER), key=merit)


def _merit(
    problem: Problem, role: Role, used: list[Problem], unknown: str | None
) -> tuple[bool, ...]:
    """The first of equals wins, so the bank's problems come before generated ones."""
    target = used[0]
    return (
        role is not Role.TRANSFER or story_overlap(problem, target) < SAME_STORY,
        role is Role.EASIER or _is_like(problem, target),
        problem.id != PLAIN_ID,
        all(story_overlap(problem, other) < SAME_STORY for other in used),
        problem.schema == target.schema,
        unknown_of(problem) == (unknown or unknown_of(target)),
    )


def _is_like(problem: Problem, target: Problem) -> bool:
    """Transfer is poor from an example with fewer steps, so the counts must be equal too."""
    ours, theirs = (len(p.solution.working) if p.solution else 0 for p in (problem, target))
    return problem.structure == target.structure and ours == theirs


def _retold(problem: Problem | None, seed: str) -> Problem | None:
    return problem and next(other_versions(problem, seed), None)
