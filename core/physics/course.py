"""How a teacher's course writes its physics."""

import re
from dataclasses import dataclass, replace

from core.physics.motion import Motion
from core.physics.units import SI_UNITS, US_UNITS, Dimension, Measure

METRIC_GRAVITIES = (9.8, 9.81, 10.0)
US_GRAVITIES = (32.0, 32.2)
_US_LENGTH = re.compile(r"(?:ft|mi|mph|yd|in)\b")


@dataclass(frozen=True)
class Course:
    suvat: bool = False
    # In m/s², or in ft/s² with US units.
    gravity: float = METRIC_GRAVITIES[0]
    us_units: bool = False
    decimal_comma: bool = False
    # None follows the data.
    figures: int | None = None
    no_calculator: bool = False

    @property
    def g(self) -> Measure:
        """Without a calculator, only the round value will do."""
        usual, round_value = (US_GRAVITIES, 32.0) if self.us_units else (METRIC_GRAVITIES, 10.0)
        number = self.gravity if self.gravity in usual else usual[0]
        unit = (US_UNITS if self.us_units else SI_UNITS)[Dimension.ACCELERATION]
        return Measure(round_value if self.no_calculator else number, unit)

    def with_gravity(self, motion: Motion) -> Motion:
        """A problem in the other system of units keeps the default g, as its book would."""
        is_in_ours = _is_in_us_units(motion) == self.us_units or not _lengths(motion)
        return replace(motion, gravity=self.g.si) if is_in_ours else motion

    def working_units(self, motion: Motion) -> dict[Dimension, str]:
        in_feet = self.us_units and (_is_in_us_units(motion) or not _lengths(motion))
        return US_UNITS if in_feet else SI_UNITS

    def symbol(self, symbol: str) -> str:
        if not self.suvat:
            return symbol.replace("u_", "v_0")
        if symbol == "s":
            return "d"
        return re.sub("^Δ[xy]", "s", symbol.replace("v_0", "u_").removesuffix("_"))

    def punctuated(self, text: str) -> str:
        return re.sub(r"(?<=\d)\.(?=\d)", ",", text) if self.decimal_comma else text


DEFAULT_COURSE = Course()


def _lengths(motion: Motion) -> list[str]:
    spatial = (Dimension.LENGTH, Dimension.VELOCITY, Dimension.ACCELERATION)
    return [fact.measure.unit for fact in motion.facts if fact.measure.dimension in spatial]


def _is_in_us_units(motion: Motion) -> bool:
    return bool(_lengths(motion)) and all(map(_US_LENGTH.match, _lengths(motion)))
