"""New versions of a solved problem: the same words, with fresh and sensible numbers."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from core.physics.answer import answer_of
from core.physics.figures import with_unit
from core.physics.motion import Fact
from core.physics.solver import Solution, UnsolvableError, solve
from core.physics.structure import schema_of
from core.physics.units import Dimension, Measure, from_si
from core.reading.numbers import NUMBER, number_in
from core.reading.quantities import find_quantities
from core.reading.times_of_day import is_time_of_day

_TRIES = 300
_SPREAD = 1.35
_ROUND_SPREAD = 1.6
_ROUND = (1, 1.2, 1.5, 1.6, 2, 2.4, 2.5, 3, 4, 4.5, 5, 6, 8, 9)
_ANSWER_SPREAD = 3.0
# Speeds of light and sound are facts of nature, like g, and stay as they are.
_CONSTANT_SPEEDS = ((2.99e8, 3.0e8), (330.0, 345.0))


def variations(
    text: str, solution: Solution, seed: int | str, round_numbers: bool = False, tries: int = _TRIES
) -> Iterator[tuple[str, Solution]]:
    """Distinct texts with their solutions; none if the numbers cannot be found in the text."""
    rng, seen = Random(f"variations/{seed}"), {text}
    if any(fact.span is None for fact in solution.facts):
        return
    # "At 11:15 a.m." stands for the time since an earlier one, and cannot be reprinted as that.
    kept = [fact for fact in solution.facts if is_time_of_day(text, fact.span)]
    for _ in range(tries):
        needed = [
            f if f in kept else replace(f, measure=_jittered(f, rng, round_numbers))
            for f in solution.facts
        ]
        try:
            draft = solve(replace(solution.motion, facts=tuple(needed)), solution.query)
            if round_numbers and not needs_no_calculator(draft):
                continue
            varied = retold(text, solution, draft)
        except UnsolvableError:
            continue
        # "Half that speed" follows the speed and not the draft, so the numbers are checked again.
        if not varied or (round_numbers and not needs_no_calculator(varied[1])):
            continue
        if varied[0] not in seen and _is_alike(varied[1], solution):
            seen.add(varied[0])
            yield varied


def needs_no_calculator(solution: Solution) -> bool:
    """Every step comes out exactly, in few figures."""
    steps = [solution.values[step.variable] for step in solution.working]
    given = [fact.measure.number for fact in solution.facts]
    return all(
        math.isclose(value, float(f"{value:.{figures}g}"), rel_tol=1e-9)
        for values, figures in ((given, 2), ([*steps, answer_of(solution).number], 3))
        for value in values
    )


def retold(
    text: str, solution: Solution, draft: Solution, units: Mapping[str, str] | None = None
) -> tuple[str, Solution] | None:
    """`text` with the values of `draft`, and with any unit in `units` swapped for its partner.

    A repeated or spare value follows from the needed ones, so that the text stays consistent.
    """
    stated = {fact.span: fact for fact in solution.motion.facts}
    new_text, position, moved = "", 0, []
    for quantity in find_quantities(text):
        start, end = quantity.start, quantity.end
        fact = stated.get((start, end))
        measure = fact.measure if fact else quantity.measure
        unit = (units or {}).get(measure.unit, measure.unit)
        value = from_si(draft.values.get(fact.variable if fact else "", measure.si), unit)
        if is_time_of_day(text, (start, end)) and not math.isclose(value, measure.number):
            return None
        # The words would bring back the value that a teacher has corrected.
        if quantity.is_relative and not math.isclose(abs(measure.si), abs(quantity.measure.si)):
            return None
        new_text += text[position:start]
        moved += [(fact, len(new_text), value)] if fact else []
        words = text[start:end]
        is_kept = quantity.is_relative
        new_text += words if is_kept else _reprinted(words, measure, Measure(value, unit))
        position = end
    new_text += text[position:]

    # The numbers that are solved are the ones read back from the new text.
    printed = {quantity.start: quantity for quantity in find_quantities(new_text)}
    if len(moved) != len(stated.keys() - {None}) or any(at not in printed for _, at, _ in moved):
        return None
    new_facts = []
    for fact, start, value in moved:
        measure = printed[start].measure
        signed = replace(measure, number=math.copysign(measure.number, value))
        new_facts.append(Fact(fact.variable, signed, (start, printed[start].end)))
    return new_text, solve(replace(draft.motion, facts=tuple(new_facts)), solution.query)


def _jittered(fact: Fact, rng: Random, round_number: bool) -> Measure:
    measure = fact.measure
    is_constant = fact.variable == "g" or (
        measure.dimension is Dimension.VELOCITY
        and any(low <= measure.si <= high for low, high in _CONSTANT_SPEEDS)
    )
    if is_constant or measure.number == 0 or measure.dimension is Dimension.ORDINAL:
        return measure
    if round_number:
        return replace(measure, number=math.copysign(_round_near(measure, rng), measure.number))
    number = measure.number * _SPREAD ** rng.uniform(-1, 1)
    if measure.dimension is Dimension.ANGLE:
        return replace(measure, number=float(round(max(-80, min(80, number)))))
    return replace(measure, number=float(f"{number:.{_figures(measure)}g}"))


def _round_near(measure: Measure, rng: Random) -> float:
    if measure.dimension is Dimension.ANGLE:
        return rng.choice((30.0, 45.0))
    size = abs(measure.number)
    power = math.floor(math.log10(size))
    choices = [float(f"{n}e{power + shift}") for n in _ROUND for shift in (-1, 0, 1)]
    # Multiples of 18 km/h are whole in m/s.
    choices += [18.0 * n for n in range(1, 6)] if measure.unit == "km/h" else []
    return rng.choice([n for n in choices if 1 / _ROUND_SPREAD < n / size < _ROUND_SPREAD])


def _figures(measure: Measure) -> int:
    return max(2, measure.figures or 2)


def _reprinted(printed: str, measure: Measure, new: Measure) -> str:
    """Keep the author's spelling of the unit wherever only the digits need to change."""
    if new.unit == measure.unit and math.isclose(new.number, measure.number, rel_tol=1e-9):
        return printed
    size = abs(new.number) * (-1 if printed[0] in "-−–" else 1)
    figures, number = _figures(measure), NUMBER.match(printed)
    keep_zeros = bool(measure.figures and measure.figures > 1)
    if number and _is_plain(number, measure) and new.unit == measure.unit:
        digits = with_unit(size, "", figures, keep_zeros)
        comma = re.fullmatch(r"\d+,\d\d?", number["digits"])
        return (digits.replace(".", ",") if comma else digits) + printed[number.end() :]
    return with_unit(size, new.unit, figures, keep_zeros)


def _is_plain(number: re.Match[str], measure: Measure) -> bool:
    """The digits alone give the value: unlike "4.5g", "2:05:30" or "20 m/s (72 km/h)"."""
    if not number["digits"] or re.search(r"[a-z].*\d.*[a-z]", number.string[number.end() :]):
        return False
    readings = (number_in(number, decimal_commas).value for decimal_commas in (False, True))
    return any(math.isclose(abs(value), abs(measure.number)) for value in readings)


def _is_alike(varied: Solution, original: Solution) -> bool:
    ratio = varied.answer / original.answer if original.answer else 1.0
    return 1 / _ANSWER_SPREAD < ratio < _ANSWER_SPREAD and schema_of(varied) == schema_of(original)
