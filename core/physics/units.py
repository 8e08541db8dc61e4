"""Units at the edges. Inside the solver every number is a float in SI, and angles are degrees."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from tokenize import TokenError
from typing import Any

from core.errors import StepladderError


class Dimension(StrEnum):
    TIME = "time"
    LENGTH = "length"
    VELOCITY = "velocity"
    ACCELERATION = "acceleration"
    ANGLE = "angle"
    ORDINAL = "ordinal"  # the n of "the nth second"


SI_UNITS = {
    Dimension.TIME: "s",
    Dimension.LENGTH: "m",
    Dimension.VELOCITY: "m/s",
    Dimension.ACCELERATION: "m/s²",
    Dimension.ANGLE: "°",
    Dimension.ORDINAL: "",
}
US_UNITS = {dimension: unit.replace("m", "ft") for dimension, unit in SI_UNITS.items()}
USUAL_UNITS = {
    Dimension.TIME: ("s", "ms", "min", "h", "day", "yr"),
    Dimension.LENGTH: ("m", "km", "cm", "mm", "ft", "mi", "yd", "in"),
    Dimension.VELOCITY: ("m/s", "km/h", "mph", "ft/s", "cm/s", "km/s", "m/min"),
    Dimension.ACCELERATION: ("m/s²", "ft/s²", "cm/s²", "km/h/s", "km/h²"),
    Dimension.ANGLE: ("°",),
    Dimension.ORDINAL: ("",),
}
_FACTOR = r"[A-Za-zμΩ]{1,20}(?:\^-?\d|⁻?[¹²³])?"
_UNIT_SHAPE = re.compile(rf"{_FACTOR}(?:[/·* ]{_FACTOR}){{0,3}}")


@dataclass(frozen=True)
class Measure:
    """A number as it was printed. `figures` counts its significant figures; None is exact."""

    number: float
    unit: str
    figures: int | None = None

    @property
    def dimension(self) -> Dimension:
        return _definition(self.unit)[0]

    @property
    def si(self) -> float:
        return self.number * _definition(self.unit)[1]


def dimension_of(unit: str) -> Dimension:
    return _definition(unit)[0]


def from_si(value: float, unit: str) -> float:
    return value / _definition(unit)[1]


def converted(number: float, unit: str, to: str) -> float | None:
    """Between any two units, of motion or not. None if they measure different things."""
    if unit.casefold() == to.casefold() and (unit == to or _one(unit) is None):
        return number
    one, other = _one(unit.replace("°", "deg")), _one(to.replace("°", "deg"))
    if one is None or other is None or not one.is_compatible_with(other):
        return None
    return float(_registry().Quantity(number, one.units).m_as(other.units))


def is_unit(text: str) -> bool:
    return _one(text) is not None


def ascii_unit(dimension: Dimension) -> str:
    """The SI unit as the command line writes it."""
    return SI_UNITS[dimension].replace("²", "^2").replace("°", "deg")


@cache
def _definition(unit: str) -> tuple[Dimension, float]:
    for dimension, si_unit in SI_UNITS.items():
        if unit in (si_unit, ascii_unit(dimension)):
            return dimension, 1.0
    if (quantity := _one(unit)) is None:
        raise StepladderError(f"'{unit}' is not a unit. Use one such as m, s or km/h.")
    for dimension in (Dimension.TIME, Dimension.LENGTH, Dimension.VELOCITY, Dimension.ACCELERATION):
        if quantity.is_compatible_with(SI_UNITS[dimension]):
            return dimension, float(quantity.m_as(SI_UNITS[dimension]))
    raise StepladderError(f"'{unit}' does not measure motion. Use a unit such as m, s or km/h.")


def _one(unit: str) -> Any:
    """One of a unit, or None. Pint would work out `9^9^9^9`, so it only sees what looks right."""
    if not _UNIT_SHAPE.fullmatch(unit):
        return None
    import pint

    try:
        return _registry().Quantity(1.0, unit)
    except (pint.PintError, AssertionError, SyntaxError, TokenError, TypeError, ValueError):
        return None


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
