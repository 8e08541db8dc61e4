"""Arithmetic problems in the four schemas."""

import re
from fractions import Fraction

from core.arithmetic import solve_equation, structure_of
from core.generation.stories import Question, StoryError, Telling
from core.physics.figures import plain
from core.problem import Origin, Problem
from core.reading.numbers import find_numbers
from core.reading.roles import NO_ROLE

# The unknowns that a pupil finds by working forwards, which makes them the easier ones.
_FORWARD_UNKNOWNS = ("result", "whole", "difference", "total")


def equation_of(question: Question, telling: Telling) -> tuple[str, float]:
    """The equation of a told story, in its printed numbers, and its solution."""
    numbers = {s.role: _number(telling.text[s.start : s.end]) for s in telling.slots}
    asked = question.asked if "=" in question.asked else f"x={question.asked}"
    equation = re.sub("[a-w]", lambda name: numbers.get(name[0], "?"), asked)
    value = solve_equation(equation)
    if value is None or value <= 0:
        raise StoryError(f"{equation} has no positive solution. Change the ranges.")
    is_whole = all(numbers[name].isdigit() for name in re.findall("[a-w]", asked))
    if is_whole and "/100" not in asked and not value.is_integer():
        raise StoryError(f"{equation} does not give a whole number. Change the ranges.")
    return equation, round(value, 10)


def told_structure(question: Question, telling: Telling) -> str:
    return structure_of(question.asked, list(dict.fromkeys(s.role for s in telling.slots)))


def _number(printed: str) -> str:
    found = find_numbers(printed)
    if len(found) != 1:
        return "?"
    value = Fraction(found[0].value).limit_denominator(10_000)
    return f"({value})" if "/" in printed else plain(float(value))


def arithmetic_problem(identifier: str, question: Question, telling: Telling) -> Problem:
    equation, answer = equation_of(question, telling)
    schema, unknown = question.setup.split()
    roles = [slot.role for slot in telling.slots]
    return Problem(
        identifier,
        telling.text,
        answer,
        origin=Origin.GENERATED,
        schema=schema,
        structure=told_structure(question, telling),
        level=4 if NO_ROLE in roles else 1 if unknown in _FORWARD_UNKNOWNS else 2,
        equation=equation,
        extra={"asked": unknown, "derivation": equation, "story": question.story},
    )
