"""Parts that several setups share."""

from core.physics import laws
from core.physics.system import Sign, System
from core.physics.units import Dimension

TIME, LENGTH = Dimension.TIME, Dimension.LENGTH
VELOCITY, ACCELERATION = Dimension.VELOCITY, Dimension.ACCELERATION
ANGLE = Dimension.ANGLE

ALONG = ("forwards", "backwards")
UPWARDS = ("upwards", "downwards")
RATE_REASON = "Distance is speed multiplied by time"


def halfway_moment(system: System, whole_distance: str) -> None:
    """The conditions that place the `at` moment halfway through the motion."""
    if system.condition("halfway", "The moment in question is at half the distance"):
        system.relate(laws.HALF, "Half the distance", part="at.dx", whole=whole_distance)
    if system.condition("half-time", "The moment in question is at half the time"):
        system.relate(laws.HALF, "Half the time", part="at.t", whole="t")


def later_stretch(system: System, acceleration: str | None, moved: str) -> None:
    """From the `at` moment to the end. A steady motion has no `acceleration`."""
    if not system.mentions("later."):
        return
    system.add_up("t", ["at.t", "later.t"], "The times before and after that moment add up")
    system.add_up(moved, ["at.dx", "later.dx"], "The stretches before and after that moment add up")
    if acceleration:
        where = "From that moment on"
        system.segment(where, v0="at.v", v="v", a=acceleration, t="later.t", dx="later.dx")
        why = "Subtract the distance at the first time from the distance at the second"
        system.relate(
            laws.BETWEEN_TIMES, why, x="later.dx", v0="v0", a=acceleration, t="t", t1="at.t"
        )
    else:
        system.relate(laws.RATE, RATE_REASON, dx="later.dx", v="avg", t="later.t")


def nth_second(system: System, acceleration: str, sign: Sign) -> None:
    system.declare(Dimension.ORDINAL, "nth", "n", "number of the second")
    system.declare(LENGTH, "nth.dx", "Δx_n", "distance covered in that second", sign)
    if system.mentions("nth", "nth.dx"):
        why = "The distance in one second equals the velocity halfway through that second"
        system.relate(laws.NTH_SECOND, why, dx="nth.dx", v0="v0", a=acceleration, n="nth")
