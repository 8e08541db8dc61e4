"""What an import would do, worked out before anything is added."""

import math
from dataclasses import dataclass

from core.arithmetic import solve_equation
from core.bank.records import Rejected
from core.bank.store import Bank
from core.physics.answer import agrees, answer_of
from core.physics.figures import rounded_text
from core.problem import Problem
from core.progress import Progress, unreported
from core.reading.quantities import find_quantities
from core.reading.reader import read_problems
from core.reading.tidy import tidy

_CHUNK = 32


@dataclass(frozen=True)
class Review:
    new: list[Problem]
    duplicates: list[Problem]
    rejected: list[Rejected]


@dataclass(frozen=True)
class Disagreement:
    problem: Problem
    ours: str


def review(bank: Bank, rows: list[Problem | Rejected]) -> Review:
    problems = [row for row in rows if isinstance(row, Problem)]
    repeats = set(bank.duplicates(problems))
    return Review(
        [problem for index, problem in enumerate(problems) if index not in repeats],
        [problem for index, problem in enumerate(problems) if index in repeats],
        [row for row in rows if isinstance(row, Rejected)],
    )


def needing_the_reader(problems: list[Problem]) -> list[Problem]:
    """Those with an answer that only reading the text can check."""
    keyed = (p for p in problems if p.answer is not None and not p.equation and not p.motion)
    return [problem for problem in keyed if find_quantities(tidy(problem.text))]


def equation_disagreements(problems: list[Problem]) -> list[Disagreement]:
    solved = ((p, solve_equation(p.equation)) for p in problems if p.equation)
    return [
        Disagreement(problem, f"{rounded_text(ours, 6)} (from its equation)")
        for problem, ours in solved
        if ours is not None and not math.isclose(ours, problem.answer or 0, rel_tol=0.02)
    ]


def reading_disagreements(
    problems: list[Problem], on_progress: Progress = unreported
) -> list[Disagreement]:
    found = []
    for start in range(0, len(problems), _CHUNK):
        on_progress(start, len(problems))
        chunk = problems[start : start + _CHUNK]
        for problem, parts in zip(chunk, read_problems([p.text for p in chunk]), strict=True):
            # With several parts, the key may belong to any of them.
            solutions = [part.solution for part in parts if part.solution]
            if len(solutions) == len(parts) and not any(
                agrees(solution, problem.answer or 0, problem.unit) for solution in solutions
            ):
                found.append(Disagreement(problem, f"{answer_of(solutions[0])} (machine-read)"))
    return found
