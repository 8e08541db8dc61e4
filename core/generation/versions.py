"""Any problem with other numbers, or in the units and numbers of a teacher's course."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from core.arithmetic import solve_equation
from core.errors import StepladderError
from core.generation.variations import needs_no_calculator, retold, variations
from core.physics.course import DEFAULT_COURSE, Course
from core.physics.figures import plain
from core.physics.solver import Solution, UnsolvableError, solve
from core.problem import Origin, Problem, resolved
from core.reading.numbers import find_numbers

_TRIES = 1500
_TRIES_FOR_ROUND_NUMBERS = 120
_MOST_SKIPPED = 150
_TO_US = {"m": "ft", "km": "mi", "cm": "in", "m/s": "ft/s", "km/h": "mph", "m/s²": "ft/s²"}
_METRIC = re.compile(r"(?:met(?:er|re)|litre|gram)s?\b|(?<![\w’'])(?:[kcm]?m|kg|ml)\b|£|°C|pence")
_IN_EQUATION = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")
# In an imported equation these may be facts (a dozen, a per cent) that the text also has by chance.
_USUAL_CONSTANTS = (2, 7, 12, 24, 60, 100)


def other_versions(problem: Problem, seed: str, round_numbers: bool = False) -> Iterator[Problem]:
    """The same words and structure. There are none for a problem that we cannot solve."""
    if solution := problem.solution:
        for text, varied in variations(problem.text, solution, seed, round_numbers, _TRIES):
            yield resolved(problem, text, varied)
    elif problem.equation:
        yield from _arithmetic_versions(problem, Random(seed))


def with_numbers_of(problem: Problem, text: str) -> Problem | None:
    """An arithmetic problem after an edit, if its numbers can be matched one for one."""
    old, new = ([number.value for number in find_numbers(t)] for t in (problem.text, text))
    pairs = set(zip(old, new, strict=False))
    if len(old) != len(new) or len(pairs) != len(dict(pairs)):
        return None
    equation = _substituted(problem.equation or "", dict(pairs))
    answer = problem.answer if old == new else solve_equation(equation)
    return None if answer is None else replace(problem, text=text, equation=equation, answer=answer)


def with_gravity(problem: Problem, course: Course) -> Problem:
    """Unchanged where the other values only fit the g that the problem was set with."""
    if not problem.motion or not problem.query:
        return problem
    try:
        return resolved(
            problem, problem.text, solve(course.with_gravity(problem.motion), problem.query)
        )
    except UnsolvableError:
        return problem


def for_course(problems: Iterable[Problem], course: Course) -> Iterator[Problem]:
    """Generated problems, leaving out those that cannot be put in the course's terms."""
    skipped = 0
    for problem in problems:
        adapted = _adapted(problem, course)
        skipped = 0 if adapted else skipped + 1
        if adapted:
            yield adapted
        elif skipped > _MOST_SKIPPED:
            raise StepladderError(
                "No problem of that kind fits your course settings. Choose another topic or "
                "unknown, or allow a calculator."
            )


def _adapted(problem: Problem, course: Course) -> Problem | None:
    if not (solution := problem.solution):
        return None if course.us_units and _METRIC.search(problem.text) else problem
    stated = [fact.measure.si for fact in solution.motion.facts if fact.variable == "g"]
    is_chosen = course.g != DEFAULT_COURSE.g and not course.us_units
    if is_chosen and any(9.7 < g < 10.1 and g != course.g.si for g in stated):
        return None
    told: tuple[str, Solution] | None = problem.text, solution
    if course.us_units and not (told := _in_us_units(problem.text, solution, course)):
        return None
    problem = with_gravity(resolved(problem, *told), course) if told else problem
    if (
        course.no_calculator
        and (solution := problem.solution)
        and not needs_no_calculator(solution)
    ):
        rounded = variations(problem.text, solution, problem.id, True, _TRIES_FOR_ROUND_NUMBERS)
        return next((resolved(problem, *version) for version in rounded), None)
    return problem


def _in_us_units(text: str, solution: Solution, course: Course) -> tuple[str, Solution] | None:
    try:
        draft = solve(replace(solution.motion, gravity=course.g.si), solution.query)
        told = retold(text, solution, draft, _TO_US)
    except UnsolvableError:
        return None
    return None if not told or _METRIC.search(told[0]) else told


def _arithmetic_versions(problem: Problem, rng: Random) -> Iterator[Problem]:
    """Sizes keep their order, and a whole answer stays whole, so that the story still holds."""
    equation, numerals = problem.equation or "", find_numbers(problem.text)
    is_certain = problem.origin is Origin.GENERATED and "c" not in (problem.structure or "c")
    printed = {n: problem.text[n.start : n.end] for n in numerals}
    fixed = {n.value for n in numerals if not _IN_EQUATION.fullmatch(printed[n])}
    fixed |= {0, 1, *(() if is_certain else _USUAL_CONSTANTS)}
    used = {float(number) for number in _IN_EQUATION.findall(equation)}
    places = {
        n.value: len(printed[n].partition(".")[2]) for n in numerals if n.value in used - fixed
    }
    sizes, seen = sorted({numeral.value for numeral in numerals}), {problem.text}
    for _ in range(_TRIES if places else 0):
        new = {old: round(old * 1.6 ** rng.uniform(-1, 1), count) for old, count in places.items()}
        moved = [new.get(size, size) for size in sizes]
        varied = _substituted(equation, new)
        answer = solve_equation(varied)
        if moved != sorted(set(moved)) or {0, 1} & set(new.values()) or not _fits(answer, problem):
            continue
        text = problem.text
        for n in (numeral for numeral in reversed(numerals) if numeral.value in new):
            text = f"{text[: n.start]}{new[n.value]:.{places[n.value]}f}{text[n.end :]}"
        if text not in seen:
            seen.add(text)
            yield replace(problem, text=text, equation=varied, answer=round(answer or 0, 10))


def _substituted(equation: str, new: dict[float, float]) -> str:
    return _IN_EQUATION.sub(
        lambda number: plain(new[float(number[0])]) if float(number[0]) in new else number[0],
        equation,
    )


def _fits(answer: float | None, problem: Problem) -> bool:
    original = solve_equation(problem.equation or "")
    # Where the source's answer is not its equation's (a remainder, say), new numbers are unsafe.
    if answer is None or original is None or abs(original - (problem.answer or 0)) > 1e-6:
        return False
    places = 0 if float(original).is_integer() else 3
    return answer * original > 0 and abs(answer - round(answer, places)) < 1e-9
