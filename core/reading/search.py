"""From the network's scores to whole readings, likeliest first, each put to the solver."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

import torch

from core.physics.motion import Motion, Query
from core.physics.setups import blank_system
from core.physics.solver import Solution, UnsolvableError, solve
from core.reading.asking import query_for, world_of
from core.reading.directions import directed
from core.reading.labels import Labels, LabelSet
from core.reading.network import Scores
from core.reading.quantities import Quantity
from core.reading.roles import NO_ROLE, fact_for

# "What is the acceleration of a car at a steady 20 m/s?" takes no working, on purpose.
_ASKED_AS_A_TRICK = ("a", "dv", "vx", "top.v", "top.a")
_MOST_READINGS = 48
_NEGLIGIBLE = 2e-4
_PLAUSIBLE = 0.25
_SETTLED = 0.9
# Fine-tuned networks are overconfident; this brings the runners-up back into play.
_TEMPERATURE = 1.5

# The choices for one decision as (probability, label), likeliest first.
_Options = list[tuple[float, str]]


@dataclass(frozen=True)
class Candidate:
    probability: float
    motion: Motion
    query: Query
    solution: Solution | None = None
    objection: str = ""


@dataclass
class Evidence:
    """Where the network's belief went. Readings that agree on the answer pool theirs."""

    # Each group is the readings that give one answer; the weightiest group comes first.
    answers: list[list[Candidate]] = field(default_factory=list)
    rejected: list[Candidate] = field(default_factory=list)
    out_of_scope: dict[str, float] = field(default_factory=dict)

    @property
    def is_out_of_scope(self) -> bool:
        """The networks suspect a missing value in any terse text; a full reading answers that."""
        if sum(self.out_of_scope.values()) <= 0.5:
            return False
        is_complete = bool(self.answers) and weight(self.answers[0]) >= _PLAUSIBLE
        return not (is_complete and self.why_out_of_scope == "missing")

    @property
    def is_settled(self) -> bool:
        """Whether another network's opinion would hardly matter."""
        against = sum(belief for why, belief in self.out_of_scope.items() if why != "missing")
        return max([against, *map(weight, self.answers)]) >= _SETTLED

    @property
    def why_out_of_scope(self) -> str:
        return max(self.out_of_scope, key=self.out_of_scope.__getitem__)

    @property
    def likeliest(self) -> Candidate | None:
        everything = [group[0] for group in self.answers] + self.rejected
        return max(everything, key=lambda candidate: candidate.probability, default=None)


def weight(candidates: Sequence[Candidate]) -> float:
    return sum(candidate.probability for candidate in candidates)


def weigh_readings(
    text: str, quantities: Sequence[Quantity], scores: Scores, labels: Labels
) -> Evidence:
    """`scores` are those of this one text, without the batch dimension."""
    beliefs = (scores.setups / _TEMPERATURE).softmax(0).tolist()
    evidence, setups = Evidence(), []
    for number, (setup, belief) in enumerate(zip(labels.setups, beliefs, strict=True)):
        if setup.startswith("decline"):
            evidence.out_of_scope[setup.removeprefix("decline ")] = belief
        else:
            setups.append((belief, number))
    streams = [
        _readings(
            belief, labels.setups[number], _decisions(number, len(quantities), scores, labels)
        )
        for belief, number in sorted(setups, reverse=True)[:4]
    ]
    world = world_of(text)
    merged = heapq.merge(*streams, key=lambda reading: -reading[0])
    for count, (probability, setup, choices) in enumerate(merged):
        if count >= _MOST_READINGS or (count and probability < _NEGLIGIBLE):
            break
        motion, query = _assemble(text, quantities, setup, choices, world or "Earth")
        solution, objection = _tried(motion, query, world is not None)
        _file(evidence, Candidate(probability, motion, query, solution, objection))
    evidence.answers.sort(key=weight, reverse=True)
    return evidence


def _decisions(setup: int, quantities: int, scores: Scores, labels: Labels) -> list[_Options]:
    """What is asked, then each quantity's role, then each condition."""

    def ranked(row: torch.Tensor, group: LabelSet) -> _Options:
        beliefs = (row[group.allowed[setup]] / _TEMPERATURE).softmax(0).tolist()
        return sorted(
            zip(beliefs, map(group.name, group.allowed[setup]), strict=True), reverse=True
        )

    decisions = [ranked(scores.asked, labels.asked)]
    decisions += [ranked(row, labels.roles) for row in scores.roles[:quantities]]
    holds = (scores.conditions / _TEMPERATURE).sigmoid().tolist()
    for number in labels.conditions.allowed[setup]:
        options = [(holds[number], labels.conditions.name(number)), (1 - holds[number], "")]
        decisions.append(sorted(options, reverse=True))
    return [[option for option in options if option[0] > 0] for options in decisions]


def _readings(
    belief: float, setup: str, decisions: list[_Options]
) -> Iterator[tuple[float, str, list[str]]]:
    """Every combination of choices, in falling order of probability."""

    def entry(ranks: tuple[int, ...], last_changed: int) -> tuple[float, tuple[int, ...], int]:
        chances = (options[rank][0] for options, rank in zip(decisions, ranks, strict=True))
        return -belief * math.prod(chances), ranks, last_changed

    frontier = [entry((0,) * len(decisions), 0)]
    while frontier:
        negated, ranks, last_changed = heapq.heappop(frontier)
        yield -negated, setup, [options[r][1] for options, r in zip(decisions, ranks, strict=True)]
        # Changing only this decision or later ones reaches each combination once.
        for index in range(last_changed, len(decisions)):
            if ranks[index] + 1 < len(decisions[index]):
                bumped = (*ranks[:index], ranks[index] + 1, *ranks[index + 1 :])
                heapq.heappush(frontier, entry(bumped, index))


def _assemble(
    text: str, quantities: Sequence[Quantity], setup: str, choices: list[str], world: str
) -> tuple[Motion, Query]:
    variables = blank_system(setup).variables
    asked, roles = choices[0], choices[1 : 1 + len(quantities)]
    facts = tuple(
        fact_for(quantity, variables[role.removeprefix("-")], role.startswith("-"))
        for quantity, role in zip(quantities, roles, strict=True)
        if role != NO_ROLE
    )
    conditions = frozenset(filter(None, choices[1 + len(quantities) :]))
    motion = directed(text, Motion(setup, facts, conditions, world))
    return motion, query_for(text, variables[asked])


# A panel's networks mostly propose the same readings.
@lru_cache(maxsize=4096)
def _tried(motion: Motion, query: Query, one_world: bool) -> tuple[Solution | None, str]:
    try:
        solution = solve(motion, query)
    except UnsolvableError as error:
        return None, str(error)
    objection = ""
    if _is_idle(solution):
        objection = "What is asked seems to be given already."
    elif _ignores_a_clock(solution):
        objection = "Two times are given, and it is unclear which value goes with which."
    elif solution.is_tied and abs(solution.other_answer or 0) != abs(solution.answer):
        objection = "Two different answers fit these values equally well."
    elif not one_world and any(a.variable == "g" for a in solution.assumptions):
        objection = "The problem names another world, and it is unclear which gravity applies."
    return None if objection else solution, objection


def _is_idle(solution: Solution) -> bool:
    """Few problems ask for what they state or assume, so such a reading is nearly always wrong."""
    name = solution.query.variable
    if any(fact.variable == name for fact in solution.motion.facts):
        return True
    worked = any(step.relation.law.effort > 0.1 for step in solution.working)
    return not (worked and solution.facts) and name not in _ASKED_AS_A_TRICK


def _ignores_a_clock(solution: Solution) -> bool:
    """In "at t = 2 s … and at t = 8 s …", the first values belong to 2 s and not to the start."""
    stated = {fact.variable for fact in solution.motion.facts} | {solution.query.variable}
    is_alone = {name for name in stated if name.startswith("at.")} == {"at.t"}
    used = {fact.variable for fact in solution.facts}
    leans_on_the_start = "t" in used and bool(used & {"v0", "x0"})
    return solution.motion.setup == "line" and is_alone and leans_on_the_start


def _file(evidence: Evidence, candidate: Candidate) -> None:
    if candidate.solution is None:
        evidence.rejected.append(candidate)
        return
    for group in evidence.answers:
        if group[0].solution and same_answer(group[0].solution, candidate.solution):
            group.append(candidate)
            return
    evidence.answers.append([candidate])


def same_answer(first: Solution, second: Solution) -> bool:
    alike = first.asked.dimension is second.asked.dimension
    return alike and math.isclose(first.answer, second.answer, rel_tol=0.01)


def pooled(opinions: Sequence[Evidence]) -> Evidence:
    """The mean of several networks' beliefs about one text."""
    evidence = Evidence()
    for opinion in opinions:
        for candidate in chain(*opinion.answers, opinion.rejected):
            _file(evidence, replace(candidate, probability=candidate.probability / len(opinions)))
        for reason, belief in opinion.out_of_scope.items():
            share = belief / len(opinions)
            evidence.out_of_scope[reason] = evidence.out_of_scope.get(reason, 0.0) + share
    for group in evidence.answers:
        group.sort(key=lambda candidate: candidate.probability, reverse=True)
    evidence.answers.sort(key=weight, reverse=True)
    return evidence
