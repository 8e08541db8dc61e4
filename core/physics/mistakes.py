"""The answers that students' usual mistakes lead to, found by redoing the working with each one."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from statistics import fmean

from core.physics import laws
from core.physics.answer import answer_of
from core.physics.expression import compiled
from core.physics.solver import Derived, Solution
from core.physics.units import SI_UNITS, Dimension, Measure


class Mistake(Enum):
    """Each value finishes the sentence "They may have …". The likeliest come first."""

    LOST_HALF = "left out the ½"
    TIME_NOT_SQUARED = "forgotten to square the time"
    START_IGNORED = "ignored the starting speed"
    SIGN_OF_G = "given g the wrong sign"
    SIGN_OF_A = "given the acceleration the wrong sign"
    UNCONVERTED = "not converted a unit"
    NO_ROOT = "forgotten the square root"
    STEADY_ASSUMED = "used distance = speed × time, although the speed changes"
    MEAN_OF_SPEEDS = "averaged the speeds, and not divided total distance by total time"
    DISTANCE_FOR_DISPLACEMENT = "mixed up distance and displacement"
    CLOSING_SPEED = "added speeds that should be subtracted, or the reverse"
    SINE_FOR_COSINE = "swapped sine and cosine"
    HALF_FLIGHT = "mixed up the time to the top with the whole flight"
    LOST_TWO = "left out the 2 in the equation without time"
    SPEED_NOT_SQUARED = "forgotten to square a speed"
    DIFFERENCE_SQUARED = "squared the difference of the speeds, and not each speed"
    PART_LEFT_OUT = "left out one part of the motion"
    RATE_REARRANGED = "multiplied where they should divide, or divided the wrong way round"
    CONVERTED_BACKWARDS = "converted a unit the wrong way"
    RADIANS = "had the calculator set to radians"
    OTHER_ROOT = "taken the other root of the quadratic"
    SIGN_LOST = "lost the sign that gives the direction"
    HEIGHT_FOR_SLOPE = "given the velocity in place of its rate of change"
    ZERO_AT_TOP = "thought that there is no acceleration at the top"
    WRONG_OPERATION = "chosen the wrong operation"
    STOPPED_EARLY = "stopped before the last step"
    POWER_OF_TEN = "slipped a decimal place"


@dataclass(frozen=True)
class Slip:
    mistake: Mistake
    value: float


_Rewrite = Callable[[Derived], str]
_PARTNERS = {"net": "dx", "net-avg": "avg", "path": "dx", "avg": "net-avg", "dx": "net"}
_FLIGHT_PARTS = {"t": 0.5, "range": 0.5, "top.t": 2.0}


def slips_of(solution: Solution) -> list[Slip]:
    """In SI, likeliest first. One that happens to give the right answer is left out."""
    found = [*_in_the_working(solution), *_in_the_units(solution), *_in_the_question(solution)]
    is_signed = solution.asked.directions and not solution.query.magnitude
    slips = [
        Slip(mistake, value if is_signed else abs(value))
        for mistake, value in found
        if value is not None and math.isfinite(value)
    ]
    wrong = (slip for slip in slips if not math.isclose(slip.value, solution.answer, rel_tol=1e-6))
    return sorted(dict.fromkeys(wrong), key=lambda slip: list(Mistake).index(slip.mistake))


def replayed(
    solution: Solution,
    given: Mapping[str, float] | None = None,
    formulas: Mapping[str, str] | None = None,
    figures: int | None = None,
) -> float | None:
    """The same working with other values, other formulas, or every step rounded."""
    values = {**solution.values, **(given or {})}
    if figures:
        converted = [f.variable for f in solution.facts if f.measure.si != f.measure.number]
        values |= {name: float(f"{values[name]:.{figures}g}") for name in converted}
    try:
        for step in solution.working:
            names = {**(step.relation.segment or {}), **step.relation.binding}
            inputs = {symbol: values[name] for symbol, name in names.items() if name in values}
            value = compiled((formulas or {}).get(step.variable, step.formula))(inputs)
            is_rounded = figures and step is not solution.working[-1]
            values[step.variable] = float(f"{value:.{figures}g}") if is_rounded else value
    except (ArithmeticError, KeyError, ValueError):
        return None
    answer = values[solution.query.variable]
    return abs(answer) if solution.query.magnitude else answer


def _in_the_working(solution: Solution) -> Iterator[tuple[Mistake, float | None]]:
    """Each mistake is tried in one step at a time, and in all of them."""
    for mistake, rewrite in _REWRITES:
        changed = {s.variable: new for s in solution.working if (new := rewrite(s) or None)}
        if mistake is Mistake.SIGN_OF_A and "g" in solution.values:
            mistake = Mistake.SIGN_OF_G
        for formulas in [*({name: new} for name, new in changed.items()), changed]:
            yield mistake, replayed(solution, formulas=formulas) if formulas else None


def _in_the_units(solution: Solution) -> Iterator[tuple[Mistake, float | None]]:
    unit = answer_of(solution).unit
    scale = Measure(1.0, unit).si
    foreign = [f for f in solution.facts if f.measure.unit != SI_UNITS[f.measure.dimension]]
    raw = {fact.variable: fact.measure.number for fact in foreign}
    # Numbers put in as printed give a number that is written down with the answer's unit.
    if (as_printed := replayed(solution, raw)) is not None:
        yield Mistake.UNCONVERTED, as_printed * scale
    yield Mistake.UNCONVERTED, solution.answer * scale
    is_needed = as_printed is None or not math.isclose(as_printed * scale, solution.answer)
    for fact in (fact for fact in foreign if is_needed and fact.measure.si):
        name, number = fact.variable, fact.measure.number
        yield Mistake.UNCONVERTED, replayed(solution, {name: number})
        yield Mistake.CONVERTED_BACKWARDS, replayed(solution, {name: number**2 / fact.measure.si})


def _in_the_question(solution: Solution) -> Iterator[tuple[Mistake, float | None]]:
    asked, values, answer = solution.query.variable, solution.values, solution.answer
    speeds = [value for name, value in values.items() if re.fullmatch(r"\d\.avg", name)]
    if asked in ("avg", "net-avg") and len(speeds) > 1:
        yield Mistake.MEAN_OF_SPEEDS, fmean(speed for speed in speeds if speed)
    yield Mistake.DISTANCE_FOR_DISPLACEMENT, values.get(_PARTNERS.get(asked, ""))
    if asked == "dx":
        yield Mistake.DISTANCE_FOR_DISPLACEMENT, _distance_travelled(solution)
    if solution.motion.setup in ("up", "angled") and asked in _FLIGHT_PARTS:
        yield Mistake.HALF_FLIGHT, answer * _FLIGHT_PARTS[asked]
    if solution.motion.setup in ("up", "angled") and asked == "g":
        yield Mistake.ZERO_AT_TOP, 0.0
    if answer < 0:
        yield Mistake.SIGN_LOST, -answer
    if asked == "a":
        yield Mistake.HEIGHT_FOR_SLOPE, values.get("v") or None
    for step in solution.working:
        if step.other_root and step.other_root != -values[step.variable]:
            yield (
                Mistake.OTHER_ROOT,
                replayed(solution, formulas={step.variable: f"{step.other_root}"}),
            )
        is_alike = solution.system.variables[step.variable].dimension is solution.asked.dimension
        if is_alike and solution.asked.dimension is not Dimension.ACCELERATION:
            yield Mistake.STOPPED_EARLY, values[step.variable]
    yield Mistake.POWER_OF_TEN, answer * 10
    yield Mistake.POWER_OF_TEN, answer / 10


def _distance_travelled(solution: Solution) -> float | None:
    """Out and back, where a body on a line turns round."""
    v0, v, a = (solution.values.get(name, 0.0) for name in ("v0", "v", "a"))
    return (v0**2 + v**2) / (2 * abs(a)) if v0 * v < 0 and a else None


def _scaled(step: Derived, symbol: str, factor: float) -> str:
    """The step's formula, had its equation held `factor` times `symbol`."""
    if step.symbol == symbol:
        return f"({step.formula})/{factor}"
    return re.sub(rf"\b{symbol}\b", f"({factor}*{symbol})", step.formula)


def _lost_half(step: Derived) -> str:
    equation = step.relation.law.equation
    if "0.5*a*t^2" in equation:
        return _scaled(step, "a", 2)
    return _scaled(step, "t", 2) if equation.startswith(("dx=0.5*(v0+v)*t", "dx=0.5*v*")) else ""


def _time_not_squared(step: Derived) -> str:
    if step.relation.law is laws.FROM_REST and step.symbol == "t":
        return step.formula.replace("sqrt", "")
    return _swapped(step, r"\bt\^2", "t")


def _swapped(step: Derived, pattern: str, replacement: str) -> str:
    formula, count = re.subn(pattern, replacement, step.formula)
    return formula if count else ""


def _in_a_segment(rewrite: _Rewrite) -> _Rewrite:
    return lambda step: rewrite(step) if step.relation.segment else ""


def _steady(speed: str) -> _Rewrite:
    forms = {"dx": f"{speed}*t", "t": f"dx/{speed}", speed: "dx/t"}
    return _in_a_segment(lambda step: forms.get(step.symbol, ""))


def _rate(**forms: str) -> _Rewrite:
    return lambda step: forms.get(step.symbol, "") if step.relation.law is laws.RATE else ""


def _closing_speed(step: Derived) -> str:
    is_relative = step.relation.binding.get("total") == "gap.v0" and len(step.inputs) == 2
    return step.formula.translate(str.maketrans("+-", "-+")) if is_relative else ""


def _part_left_out(position: int) -> _Rewrite:
    def rewrite(step: Derived) -> str:
        total = step.relation.binding.get("total", "")
        is_sum = step.symbol == "total" and len(step.inputs) > 1 and "gap.v" not in total
        return _swapped(step, rf"\bp{position}\b", "0") if is_sum else ""

    return rewrite


_REWRITES: list[tuple[Mistake, _Rewrite]] = [
    (Mistake.LOST_HALF, _lost_half),
    (Mistake.TIME_NOT_SQUARED, _time_not_squared),
    (Mistake.START_IGNORED, _in_a_segment(lambda step: _swapped(step, r"\bv0\b", "0"))),
    (Mistake.SIGN_OF_A, _in_a_segment(lambda step: _swapped(step, r"\ba\b", "(-a)"))),
    (Mistake.NO_ROOT, lambda step: _swapped(step, "sqrt", "")),
    (Mistake.STEADY_ASSUMED, _steady("v")),
    (Mistake.STEADY_ASSUMED, _steady("v0")),
    (Mistake.CLOSING_SPEED, _closing_speed),
    (Mistake.SINE_FOR_COSINE, lambda step: _swapped(step, r"(sin|cos)\(angle", r"\1(90-angle")),
    (
        Mistake.LOST_TWO,
        lambda step: _scaled(step, "a", 0.5) if step.relation.missing == "t" else "",
    ),
    (Mistake.SPEED_NOT_SQUARED, _in_a_segment(lambda step: _swapped(step, r"\b(v0?)\^2", r"\1"))),
    (Mistake.DIFFERENCE_SQUARED, lambda step: _swapped(step, r"v\^2-v0\^2", "(v-v0)^2")),
    *((Mistake.PART_LEFT_OUT, _part_left_out(position)) for position in range(3)),
    (Mistake.RATE_REARRANGED, _rate(dx="v/t", v="dx*t", t="dx*v")),
    (Mistake.RATE_REARRANGED, _rate(dx="t/v", v="t/dx", t="v/dx")),
    (Mistake.RADIANS, lambda step: _swapped(step, r"\bangle\b", f"(angle*{180 / math.pi})")),
]
