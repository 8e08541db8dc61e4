"""An answer as it is given in class: in a fitting unit, rounded, with its direction in words."""

import math
from dataclasses import dataclass

from core.physics.course import DEFAULT_COURSE, Course
from core.physics.figures import with_unit
from core.physics.solver import Solution
from core.physics.units import SI_UNITS, USUAL_UNITS, Dimension, Measure, from_si

_USUAL_FIGURES = 3
_AGREES_WITHIN = 0.02
# Less than this of such a unit reads better in SI.
_LEAST = {"km/s": 1.0, "h": 0.05}
# A rate in one of these calls for a time in its partner, whatever units the lengths have.
_LONG_TIMES = {unit: unit for unit in ("day", "week", "month", "yr")} | {"kyr": "yr", "Myr": "yr"}


@dataclass(frozen=True)
class Answer:
    number: float
    unit: str
    # The significant figures of the least precise value used, or None if all were exact.
    data_figures: int | None
    direction: str
    course: Course = DEFAULT_COURSE

    @property
    def figures(self) -> int:
        """At least three, so that an exact 12.5 is never printed as 13."""
        return self.course.figures or max(_USUAL_FIGURES, min(self.data_figures or 0, 6))

    @property
    def keeps_zeros(self) -> bool:
        """2.50 claims three figures, so the zero is only printed where the data has them."""
        return bool(self.course.figures) or (self.data_figures or 0) >= _USUAL_FIGURES

    def __str__(self) -> str:
        return self.course.punctuated(
            with_unit(self.number, self.unit, self.figures, self.keeps_zeros)
        )

    @property
    def in_words(self) -> str:
        return f"{self} ({self.direction})" if self.direction else str(self)


def answer_of(solution: Solution, course: Course = DEFAULT_COURSE) -> Answer:
    unit = solution.query.unit or _unit_of_the_text(solution, course)
    stated = [fact.measure.figures for fact in solution.facts if fact.measure.figures]
    return Answer(
        from_si(solution.answer, unit),
        unit,
        min(stated, default=None),
        _direction(solution),
        course,
    )


def agrees(solution: Solution, number: float, unit: str | None) -> bool:
    """Compares sizes, since books differ on signs. A bare number may be in SI or as asked."""
    if unit and Measure(number, unit).dimension is not solution.asked.dimension:
        return False
    units = [unit] if unit else [SI_UNITS[solution.asked.dimension], answer_of(solution).unit]
    sizes = (abs(Measure(number, candidate).si) for candidate in units)
    return any(
        math.isclose(size, abs(solution.answer), rel_tol=_AGREES_WITHIN, abs_tol=1e-12)
        for size in sizes
    )


def _direction(solution: Solution) -> str:
    value, words = solution.values[solution.query.variable], solution.asked.directions
    if not words or value == 0 or (solution.query.magnitude and value > 0):
        return ""
    first_velocity = next(filter(None, map(solution.values.get, ("v0", "avg", "v"))), 0)
    if solution.motion.setup == "line" and first_velocity < 0:
        words = ("in the positive direction", "in the negative direction")
    elif words[1] == "backwards" and solution.asked.dimension is Dimension.ACCELERATION:
        words = ("in the direction of motion", "opposite to the initial motion")
    return words[value < 0]


def _unit_of_the_text(solution: Solution, course: Course) -> str:
    """A problem set wholly in miles and hours, or in feet, is answered in them."""
    dimension = solution.asked.dimension
    lengths: set[str] = set()
    times = (
        {"s"} if any(assumption.variable == "g" for assumption in solution.assumptions) else set()
    )
    for fact in solution.facts:
        first, *rest = fact.measure.unit.replace("mph", "mi/h").replace("²", "").split("/")
        if fact.measure.dimension is Dimension.TIME:
            times.add(first)
        elif fact.measure.dimension not in (Dimension.ANGLE, Dimension.ORDINAL):
            lengths.add(first)
            times.update(rest)
    if dimension is Dimension.TIME and len(times) == 1 and times <= _LONG_TIMES.keys():
        return _LONG_TIMES[times.pop()]
    if not lengths:
        lengths = {course.working_units(solution.motion)[Dimension.LENGTH]}
    if lengths == {"km"} and times == {"h", "min"} and dimension is not Dimension.ACCELERATION:
        times = {"h"}
    if len(lengths) != 1 or len(times) > 1 or "knot" in lengths:
        # Miles an hour with a time in minutes still calls for miles.
        imperial = lengths and lengths <= {"ft", "mi", "yd", "in"}
        lengths = {"ft" if "ft" in lengths or "s" in times else "mi"} if imperial else {"m"}
        times = {"h" if lengths == {"mi"} else "s"}
    length, time = lengths.pop(), next(iter(times), "s")
    unit = {
        Dimension.TIME: time,
        Dimension.LENGTH: length,
        Dimension.VELOCITY: f"{length}/{time}".replace("mi/h", "mph"),
        Dimension.ACCELERATION: f"{length}/{time}²",
    }.get(dimension, "")
    usual = unit in USUAL_UNITS[dimension] or time not in ("s", "ms", "μs", "ns", "min")
    is_too_coarse = unit in _LEAST and abs(from_si(solution.answer, unit)) < _LEAST[unit]
    return unit if unit and usual and not is_too_coarse else SI_UNITS[dimension]
