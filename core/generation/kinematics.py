"""Kinematics problems told from classroom stories."""

import math
from dataclasses import replace
from typing import Any

from core.generation.motions import labelled_quantities, motion_of
from core.generation.stories import Question, StoryError, Telling
from core.physics.expression import value_of
from core.physics.solver import solve
from core.physics.structure import (
    asked_name,
    derivation_of,
    level_of,
    one_equation,
)
from core.problem import Origin, Problem, solved_problem
from core.reading.roles import NO_ROLE


def kinematics_problem(identifier: str, question: Question, telling: Telling) -> Problem:
    """Raises a StepladderError where this draw of numbers makes no fair problem."""
    solution = solve(*motion_of(question, telling))
    derivation = derivation_of(solution)
    # An answer that is the small difference of two large numbers hangs on how one rounds.
    if not math.isclose(value_of(derivation) or 0.0, solution.answer, rel_tol=1e-3):
        raise StoryError("The answer is too sensitive to rounding. Narrow the ranges.")
    extra: dict[str, Any] = {"asked": asked_name(solution), "derivation": derivation}
    if (one := one_equation(solution)) and math.isclose(one.value, solution.answer):
        extra["values"] = {**one.known, one.asked: one.value}
    roles = [slot.role for slot in telling.slots] + [q.role for q in labelled_quantities(telling)]
    return replace(
        solved_problem(identifier, telling.text, solution, Origin.GENERATED),
        level=level_of(solution, NO_ROLE in roles),
        extra=extra | {"story": question.story},
    )
