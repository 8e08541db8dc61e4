"""Projectiles: a vertical axis in free fall and a steady horizontal one, sharing their times."""

from core.physics import laws
from core.physics.setups import vertical
from core.physics.setups.common import ANGLE, LENGTH, UPWARDS, VELOCITY
from core.physics.system import Sign, Stretch, System, Track


def describe_horizontal(system: System) -> None:
    system.declare(VELOCITY, "launch", "v_0", "launch speed", Sign.POSITIVE)
    system.declare(VELOCITY, "v0", "v_0y", "vertical velocity at launch", public=False)
    system.assume("It is launched horizontally, so at first it is not falling", "v0")
    vertical.downward_axis(system, "y")
    _horizontal_axis(system)
    system.add_up("vx", ["launch"], "All of the launch velocity is horizontal")


def describe_angled(system: System) -> None:
    declare = system.declare
    declare(VELOCITY, "launch", "v_0", "launch speed", Sign.POSITIVE)
    declare(ANGLE, "angle", "θ", "launch angle", directions=_from_the_horizontal("above", "below"))
    declare(ANGLE, "tilt", "α", "launch angle from the vertical")
    declare(VELOCITY, "v0", "v_0y", "vertical velocity at launch", directions=UPWARDS)
    vertical.upward_axis(system, "y")
    _horizontal_axis(system)
    system.condition("max-range", "On level ground the range is longest at 45°", "angle", 45.0)
    if system.mentions("tilt"):
        system.relate(laws.COMPLEMENT, "Measure from the horizontal", angle="angle", tilt="tilt")

    why = "Resolve the launch velocity"
    system.relate(laws.ADJACENT, why, p="vx", c="launch", angle="angle")
    system.relate(laws.OPPOSITE, why, q="v0", c="launch", angle="angle")
    system.relate(laws.SLOPE, why, q="v0", p="vx", angle="angle")
    system.relate(laws.PYTHAGORAS, "Combine the components", c="launch", p="vx", q="v0")
    why = "Adding the squares of the components leaves the angle out"
    system.relate(laws.SPEED_AT_HEIGHT, why, w="impact", u="launch", g="g", y="dx")
    why = "Eliminate the time between the horizontal and the vertical motion"
    launch = {"u": "launch", "angle": "angle", "g": "g"}
    if "level" in system.conditions:
        system.relate(laws.LEVEL_RANGE, why, x="range", **launch)
    else:
        system.relate(laws.TRAJECTORY, why, x="range", y="dx", **launch)
    if system.has_moment:
        system.relate(laws.TRAJECTORY, why, x="at.x", y="at.dx", **launch)


def _horizontal_axis(system: System) -> None:
    declare = system.declare
    declare(VELOCITY, "vx", "v_x", "horizontal velocity", Sign.POSITIVE)
    declare(LENGTH, "range", "R", "horizontal distance to the landing", Sign.POSITIVE)
    declare(VELOCITY, "impact", "v", "speed on landing")
    below = _from_the_horizontal("below", "above")
    declare(ANGLE, "impact-angle", "φ", "angle on landing", Sign.NOT_NEGATIVE, below)
    declare(LENGTH, "at.x", "x_1", "horizontal distance at that moment", Sign.POSITIVE)
    declare(VELOCITY, "at.speed", "v_1", "speed at that moment")

    steady, combine = "Horizontally the velocity is constant", "Combine the components"
    system.relate(laws.RATE, steady, dx="range", v="vx", t="t")
    if system.mentions("impact", "impact-angle"):
        system.relate(laws.PYTHAGORAS, combine, c="impact", p="vx", q="v")
        system.relate(laws.DIVE, combine, angle="impact-angle", p="vx", q="v")
        system.relate(laws.ADJACENT, combine, angle="impact-angle", p="vx", c="impact")
    if system.has_moment:
        system.relate(laws.RATE, steady, dx="at.x", v="vx", t="at.t")
        system.relate(laws.PYTHAGORAS, combine, c="at.speed", p="vx", q="at.v")
    stretch = Stretch(("vx",), None, ("t", "at.t", "top.t"))
    system.tracks.append(Track("horizontal", (stretch,)))


def _from_the_horizontal(positive: str, negative: str) -> tuple[str, str]:
    return f"{positive} the horizontal", f"{negative} the horizontal"
