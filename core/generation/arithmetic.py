"""Arithmetic problems in the four schemas."""

import re

from core.arithmetic import structure_of
from core.generation.stories import Question, StoryError, Telling
from core.physics.expression import value_of
from core.problem import Origin, Problem
from core.reading.roles import NO_ROLE

# The unknowns that a pupil finds by working forwards, which makes them the easier ones.
_FORWARD_UNKNOWNS = ("result", "whole", "difference", "total")


def equation_of(question: Question, telling: Telling) -> tuple[str, float]:
    """The expression that answers a told story, in its printed numbers, and its value."""
    numbers = {slot.role: telling.text[slot.start : slot.end] for slot in telling.slots}
    equation = "x=" + re.sub("[a-z]", lambda name: numbers.get(name[0], "?"), question.asked)
    value = value_of(equation)
    if value is None or value <= 0 or not value.is_integer():
        raise StoryError(f"{equation} is not a whole positive number. Change the ranges.")
    return equation, value


def arithmetic_problem(identifier: str, question: Question, telling: Telling) -> Problem:
    equation, answer = equation_of(question, telling)
    schema, unknown = question.setup.split()
    roles = [slot.role for slot in telling.slots]
    used = [role for role in dict.fromkeys(roles) if role != NO_ROLE]
    return Problem(
        identifier,
        telling.text,
        answer,
        origin=Origin.GENERATED,
        schema=schema,
        structure=structure_of(question.asked, used),
        level=4 if NO_ROLE in roles else 1 if unknown in _FORWARD_UNKNOWNS else 2,
        equation=equation,
        extra={"asked": unknown, "derivation": equation, "story": question.story},
    )
