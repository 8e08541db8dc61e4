"""Free fall along the vertical. Projectiles use the same two descriptions for their y axis."""

from core.physics import laws
from core.physics.setups import common
from core.physics.setups.common import ACCELERATION, LENGTH, TIME, UPWARDS, VELOCITY
from core.physics.system import Sign, Stretch, System, Track

_DOWNWARDS = UPWARDS[::-1]


def describe_fall(system: System) -> None:
    system.declare(VELOCITY, "v0", "v_0", "starting speed")
    system.condition("from-rest", "It is dropped, so it starts from rest", "v0")
    downward_axis(system, "")
    system.declare(VELOCITY, "avg", "v_avg", "average speed of the fall")
    system.declare(LENGTH, "last.dx", "Δy_last", "distance fallen in the last second")
    if system.mentions("avg"):
        why = "Average speed is distance divided by time"
        system.relate(laws.RATE, why, dx="height", v="avg", t="t")
        why = "With constant acceleration, the average lies midway between the two speeds"
        system.relate(laws.MEAN, why, mean="avg", p="v0", q="v")
    if system.mentions("last.dx"):
        why = "The distance in the last second equals the speed half a second before landing"
        system.relate(laws.LAST_SECOND, why, dx="last.dx", v="v", a="g")
        system.declare(TIME, "last.t", "t_last", "length of the last second", public=False)
        label = "time before the last second"
        system.declare(TIME, "last.start", "t_1", label, Sign.NOT_NEGATIVE, public=False)
        system.assume("The fall lasts at least this long", "last.t", 1.0)
        system.add_up("t", ["last.start", "last.t"], "The fall ends with its last second")
    system.declare(TIME, "later.t", "t_2", "time from that moment on")
    system.declare(LENGTH, "later.dx", "Δy_2", "distance fallen from that moment on")
    common.later_stretch(system, "g", "height")
    if system.mentions("later.") and system.mentions("at.height"):
        system.add_up("later.dx", ["at.height"], "It has that height still to fall")
    common.halfway_moment(system, "height")
    common.nth_second(system, "g", Sign.NOT_NEGATIVE)


def describe_throw(system: System) -> None:
    system.declare(VELOCITY, "v0", "v_0", "launch speed", Sign.POSITIVE, UPWARDS)
    upward_axis(system, "")
    system.declare(LENGTH, "path", "s", "distance travelled")
    system.declare(TIME, "between.t", "Δt", "time between the two passes")
    system.declare(TIME, "later.t", "t_2", "time from that moment to the landing")
    label = "displacement from that moment on"
    system.declare(LENGTH, "later.dx", "Δy_2", label, directions=UPWARDS, public=False)
    common.later_stretch(system, "a", "dx")
    system.declare(ACCELERATION, "top.a", "a_top", "acceleration at the top", directions=UPWARDS)
    if system.mentions("top.a"):
        system.add_up("top.a", ["-g"], "Gravity still acts at the top")
    if system.condition("halfway", "The moment in question is at half the greatest height"):
        system.relate(laws.HALF, "Half the greatest height", part="at.dx", whole="top.rise")
        why = "The square of the velocity changes evenly with height"
        system.relate(laws.MIDWAY_VELOCITY, why, w="at.v", v0="v0", v="top.v")
    if system.mentions("path"):
        system.add_up("path", ["top.rise", "-fall.dx"], "Add the way up to the way down")
        if "level" in system.conditions:
            system.relate(laws.HALF, "It falls as far as it rises", part="top.rise", whole="path")
    if system.mentions("between.t"):
        why = "It passes that height at the same speed going up and coming down"
        system.relate(laws.BETWEEN_PASSES, why, t="between.t", v="at.v", g="g")


def downward_axis(system: System, component: str) -> None:
    """A body that only ever moves down. `component` is "y" for a projectile, else empty."""
    system.convention = "Take downwards as positive, so the acceleration is +g."
    system.position_label = "distance fallen"
    system.gravity()
    declare, vertical = system.declare, "vertical " * bool(component)
    declare(LENGTH, "height", "h", "height of the fall", Sign.POSITIVE)
    declare(TIME, "t", "t", "time of the fall")
    label = f"{vertical}velocity on landing"
    declare(VELOCITY, "v", f"v_{component}", label, Sign.NOT_NEGATIVE, _DOWNWARDS)
    declare(TIME, "at.t", "t_1", "time to that moment")
    declare(LENGTH, "at.dx", "Δy_1", "distance fallen by then")
    declare(LENGTH, "at.height", "h_1", "height above the ground then")
    label = f"{vertical}velocity at that moment"
    declare(VELOCITY, "at.v", f"v_1{component}", label, Sign.NOT_NEGATIVE, _DOWNWARDS)

    system.segment("Vertically" * bool(component), v0="v0", v="v", a="g", t="t", dx="height")
    if system.has_moment:
        system.segment("Up to that moment", v0="v0", v="at.v", a="g", t="at.t", dx="at.dx")
        why = "The height left is the whole height less the distance fallen"
        system.add_up("at.height", ["height", "-at.dx"], why)
    stretch = Stretch(("v0",), "g", ("t", "at.t", "nth"))
    system.tracks.append(Track(vertical.strip(), (stretch,)))


def upward_axis(system: System, component: str) -> None:
    """A body that may rise before it falls."""
    system.convention = "Take upwards as positive."
    system.position_label = "height"
    system.gravity()
    declare, vertical = system.declare, "vertical " * bool(component)
    declare(ACCELERATION, "a", "a", "acceleration", directions=UPWARDS, public=False)
    declare(LENGTH, "height", "h", "height of the launch point")
    declare(LENGTH, "dx", "Δy", "vertical displacement", directions=UPWARDS, public=False)
    declare(TIME, "t", "t", "time of flight")
    label = f"{vertical}velocity on landing"
    declare(VELOCITY, "v", f"v_{component}", label, Sign.NOT_POSITIVE, UPWARDS)
    system.add_up("a", ["-g"], "Gravity acts downwards")
    if not system.condition("level", "The flight ends at the level of the launch", "dx"):
        system.add_up("dx", ["-height"], "The landing is below the launch point")
    elif not system.mentions("height"):
        system.assume("Heights are measured from the launch point", "height")
    system.segment("For the whole flight", v0="v0", v="v", a="a", t="t", dx="dx")
    _top(system, component)

    coming_down = system.condition("way-down", "It is on its way down")
    declare(TIME, "at.t", "t_1", "time to that moment")
    declare(LENGTH, "at.dx", "Δy_1", "height above the launch point then", Sign.ANY)
    declare(LENGTH, "at.height", "h_1", "height above the ground then")
    sign = Sign.NOT_POSITIVE if coming_down else Sign.ANY
    label = f"{vertical}velocity at that moment"
    declare(VELOCITY, "at.v", f"v_1{component}", label, sign, UPWARDS)
    if system.has_moment:
        system.segment("Up to that moment", v0="v0", v="at.v", a="a", t="at.t", dx="at.dx")
        system.add_up("at.height", ["height", "at.dx"], "Add the height of the launch point")
    stretch = Stretch(("v0",), "a", ("t", "at.t", "top.t"))
    system.tracks.append(Track(vertical.strip(), (stretch,), origin="height"))


def _top(system: System, component: str) -> None:
    declare, vertical = system.declare, "vertical " * bool(component)
    declare(TIME, "top.t", "t_top", "time to the top")
    declare(LENGTH, "top.rise", "Δy_top", "greatest height above the launch point")
    declare(LENGTH, "top.height", "H", "greatest height above the ground")
    declare(TIME, "fall.t", "t_down", "time from the top to the landing")
    declare(VELOCITY, "top.v", "v_top", f"{vertical}velocity at the top", public=not component)
    declare(LENGTH, "fall.dx", "Δy_down", "displacement from the top", Sign.ANY, public=False)
    if not system.mentions("top.", "fall.t", "path") and "halfway" not in system.conditions:
        return
    system.assume(f"At the top its {vertical}velocity is zero", "top.v")
    system.segment("On the way up", v0="v0", v="top.v", a="a", t="top.t", dx="top.rise")
    system.segment("On the way down", v0="top.v", v="v", a="a", t="fall.t", dx="fall.dx")
    system.add_up("top.height", ["height", "top.rise"], "Add the height of the launch point")
    system.add_up("dx", ["top.rise", "fall.dx"], "The way up and the way down add up")
    system.add_up("t", ["top.t", "fall.t"], "The flight is the way up and the way down")
    if "level" in system.conditions:
        system.relate(laws.SYMMETRIC_FLIGHT, "It rises for half of the flight", top="top.t", t="t")
