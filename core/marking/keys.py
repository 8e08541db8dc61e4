"""What a problem's answer is, and which other numbers are acceptable or are known mistakes."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from core.arithmetic import solve_equation
from core.bank.answers import typed_answer
from core.marking.responses import parse_response
from core.physics.answer import answer_of
from core.physics.course import DEFAULT_COURSE, Course
from core.physics.expression import partial_results
from core.physics.figures import with_unit
from core.physics.mistakes import Mistake, Slip, replayed, slips_of
from core.physics.solver import Solution
from core.physics.units import from_si
from core.problem import Problem

TOLERANCE = 0.02
_USUAL_GRAVITIES = {"9.8": 9.8, "9.81": 9.81, "10": 10.0, "32 ft/s²": 9.7536}


@dataclass(frozen=True)
class Key:
    """Every number here is in `unit`, the one that the answer is printed in."""

    # As printed; empty where the problem has no answer.
    text: str
    # None for an answer in words.
    number: float | None = None
    unit: str = ""
    # Absolute.
    tolerance: float = 0.0
    # Numbers that right working can also reach, each with the reason.
    alternatives: tuple[tuple[float, str], ...] = ()
    slips: tuple[Slip, ...] = ()
    solution: Solution | None = None
    # The fewest and the most significant figures that fit the data, or the course's rule.
    figures: tuple[int, int] | None = None
    # What follows the unit in a typed answer, such as "north".
    words: str = ""


def key_of(problem: Problem, course: Course = DEFAULT_COURSE) -> Key:
    if problem.solution:
        return _solved_key(problem.solution, course)
    if typed := typed_answer(problem):
        response = parse_response(typed, course.decimal_comma)
        if response is None:
            return Key(typed)
        text, number, unit, words = typed, response.number, response.unit, response.words
    elif problem.answer is None:
        return Key("")
    else:
        number, unit = problem.answer, (problem.unit or "").replace("^2", "²").replace("deg", "°")
        text, words = course.punctuated(with_unit(number, unit, 10 if problem.equation else 6)), ""
    # A count or a price is exact. Only a measurement can be rounded on the way.
    is_exact = bool(problem.equation or not unit) and abs(number - round(number, 2)) < 1e-9
    is_exact &= bool(problem.equation) or float(number).is_integer()
    slips = _arithmetic_slips(problem.equation, number) if problem.equation else ()
    return Key(
        text, number, unit, 0.0 if is_exact else TOLERANCE * abs(number), slips=slips, words=words
    )


def _solved_key(solution: Solution, course: Course) -> Key:
    answer = answer_of(solution, course)
    others = [(replayed(solution, figures=n), "rounded steps") for n in (3, 2)]
    if solution.motion.world == "Earth" and 9.7 < solution.values.get("g", 0) < 10.1:
        others += [(replayed(solution, {"g": g}), f"g = {n}") for n, g in _USUAL_GRAVITIES.items()]
    # Two-figure steps can cancel badly, and an answer that far out is no longer the same answer.
    near = [(v, why) for v, why in others if v and abs(v - solution.answer) < 0.1 * abs(v)]
    return Key(
        answer.in_words,
        answer.number,
        answer.unit,
        TOLERANCE * abs(answer.number),
        tuple((from_si(value, answer.unit), why) for value, why in near),
        tuple(replace(s, value=from_si(s.value, answer.unit)) for s in slips_of(solution)),
        solution,
        (course.figures or max(2, min(answer.data_figures or 2, answer.figures)), answer.figures),
    )


def _arithmetic_slips(equation: str, answer: float) -> tuple[Slip, ...]:
    found: list[tuple[Mistake, float | None]] = []
    for sign in re.finditer(r"(?<=[\d)\s])[-+*/]", equation):
        found += [
            (
                Mistake.WRONG_OPERATION,
                solve_equation(equation[: sign.start()] + other + equation[sign.end() :]),
            )
            for other in {"+": "-*", "-": "+", "*": "+/", "/": "*-"}[sign[0]]
        ]
    with suppress(ArithmeticError, LookupError, ValueError):
        expression = equation.rpartition("=")[2].strip()
        steps = [value for node, _, value in partial_results(expression) if hasattr(node, "left")]
        found += [(Mistake.STOPPED_EARLY, value) for value in steps[:-1]]
    found += [(Mistake.POWER_OF_TEN, answer * 10), (Mistake.POWER_OF_TEN, answer / 10)]
    slips = (Slip(mistake, abs(value)) for mistake, value in found if value is not None)
    return tuple(dict.fromkeys(slip for slip in slips if abs(slip.value - answer) > 1e-9))
