"""New versions of a solved problem: the same words, with fresh and sensible numbers."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from core.physics.figures import with_unit
from core.physics.motion import Fact
from core.physics.solver import Solution, UnsolvableError, solve
from core.physics.structure import schema_of
from core.physics.units import Dimension, Measure, from_si
from core.reading.numbers import NUMBER
from core.reading.quantities import find_quantities

_TRIES = 300
_SPREAD = 1.35
_ANSWER_SPREAD = 3.0
# Speeds of light and sound are facts of nature, like g, and stay as they are.
_CONSTANT_SPEEDS = ((2.99e8, 3.0e8), (330.0, 345.0))


def variations(text: str, solution: Solution, seed: int) -> Iterator[tuple[str, Solution]]:
    """Distinct texts with their solutions; none if the numbers cannot be found in the text."""
    rng, seen = Random(f"variations/{seed}"), {text}
    if any(fact.span is None for fact in solution.facts):
        return
    for _ in range(_TRIES):
        try:
            varied = _vary(text, solution, rng)
        except UnsolvableError:
            continue
        if varied and varied[0] not in seen and _is_alike(varied[1], solution):
            seen.add(varied[0])
            yield varied


def _vary(text: str, solution: Solution, rng: Random) -> tuple[str, Solution] | None:
    needed = tuple(replace(fact, measure=_jittered(fact, rng)) for fact in solution.facts)
    values = solve(replace(solution.motion, facts=needed), solution.query).values
    # A repeated or spare value follows from the needed ones, so that the text stays consistent.
    facts = sorted(
        (fact for fact in solution.motion.facts if fact.span), key=lambda f: f.span or ()
    )
    new_text, position, moved = "", 0, []
    for fact in facts:
        start, end = fact.span or (0, 0)
        value = from_si(values.get(fact.variable, fact.measure.si), fact.measure.unit)
        new_text += text[position:start]
        moved.append((fact, len(new_text), value))
        new_text += _reprinted(text[start:end], fact.measure, value)
        position = end
    new_text += text[position:]

    # The numbers that are solved are the ones read back from the new text.
    printed = {quantity.start: quantity for quantity in find_quantities(new_text)}
    if any(start not in printed for _, start, _ in moved):
        return None
    new_facts = []
    for fact, start, value in moved:
        measure = printed[start].measure
        signed = replace(measure, number=math.copysign(measure.number, value))
        new_facts.append(Fact(fact.variable, signed, (start, printed[start].end)))
    return new_text, solve(replace(solution.motion, facts=tuple(new_facts)), solution.query)


def _jittered(fact: Fact, rng: Random) -> Measure:
    measure = fact.measure
    is_constant = fact.variable == "g" or (
        measure.dimension is Dimension.VELOCITY
        and any(low <= measure.si <= high for low, high in _CONSTANT_SPEEDS)
    )
    if is_constant or measure.number == 0 or measure.dimension is Dimension.ORDINAL:
        return measure
    number = measure.number * _SPREAD ** rng.uniform(-1, 1)
    if measure.dimension is Dimension.ANGLE:
        return replace(measure, number=float(round(max(-80, min(80, number)))))
    return replace(measure, number=float(f"{number:.{_figures(measure)}g}"))


def _figures(measure: Measure) -> int:
    return max(2, measure.figures or 2)


def _reprinted(printed: str, measure: Measure, value: float) -> str:
    """Keep the author's spelling of the unit wherever only the digits need to change."""
    if math.isclose(value, measure.number, rel_tol=1e-9):
        return printed
    size = abs(value) * (-1 if printed[0] in "-−–" else 1)
    figures, number = _figures(measure), NUMBER.match(printed)
    keep_zeros = bool(measure.figures and measure.figures > 1)
    if number and number["digits"] and not re.search(r"[ (]\d+\W*[a-z]", printed[number.end() :]):
        digits = with_unit(size, "", figures, keep_zeros)
        comma = re.fullmatch(r"\d+,\d\d?", number["digits"])
        return (digits.replace(".", ",") if comma else digits) + printed[number.end() :]
    return with_unit(size, measure.unit, figures, keep_zeros)


def _is_alike(varied: Solution, original: Solution) -> bool:
    ratio = varied.answer / original.answer if original.answer else 1.0
    return 1 / _ANSWER_SPREAD < ratio < _ANSWER_SPREAD and schema_of(varied) == schema_of(original)
