"""One body in one phase along a line."""

from core.physics import laws
from core.physics.setups import common
from core.physics.setups.common import ACCELERATION, ALONG, LENGTH, TIME, VELOCITY
from core.physics.system import Limit, Sign, Stretch, System, Track


def describe(system: System) -> None:
    system.convention = "Take forwards, the way the body first moves, as positive."
    _declare(system)
    system.condition("from-rest", "It starts from rest", "v0")
    system.condition("to-rest", "It comes to a stop", "v")
    system.condition("returns", "It ends where it began", "dx")
    steady = system.condition("steady", "Its speed is constant, so it does not accelerate")
    turns = _turning(system)
    moved = _distance_moved(system)

    if steady:
        system.assume("Its speed is constant", "a")
        for name in ("v0", "v", "at.v"):
            system.add_up(name, ["avg"], "The speed never changes")
        system.assume("The speed never changes", "dv")
        system.relate(laws.RATE, common.RATE_REASON, dx=moved, v="avg", t="t")
        system.relate(laws.RATE, common.RATE_REASON, dx="at.dx", v="avg", t="at.t")
        if "halfway" in system.conditions:
            system.relate(
                laws.HALF, "Half the distance takes half the time", part="at.t", whole="t"
            )
        if "half-time" in system.conditions:
            why = "Half the time covers half the distance"
            system.relate(laws.HALF, why, part="at.dx", whole=moved)
    else:
        system.segment("", v0="v0", v="v", a="a", t="t", dx=moved)
        if system.has_moment:
            _second_moment(system, moved)
        _averages(system, moved)
    common.halfway_moment(system, moved)
    common.later_stretch(system, None if steady else "a", moved)
    common.nth_second(system, "a", Sign.ANY if turns else Sign.NOT_NEGATIVE)
    if system.mentions("path") and turns:
        why = "It turns round, so add the distance out to the distance back"
        system.relate(laws.OUT_AND_BACK, why, path="path", v0="v0", v="v", a="a")
        system.limits.append(Limit("v0", "v", False, "With these values it never turns round."))
    elif system.mentions("path"):
        system.relate(laws.SIZE, "It never turns round", size="path", value=moved)
    stretch = Stretch(("v0", "avg"), "a", ("t", "at.t", "nth"))
    system.tracks.append(Track("", (stretch,), origin="x0"))


def _declare(system: System) -> None:
    declare = system.declare
    declare(VELOCITY, "v0", "v_0", "starting velocity", directions=ALONG)
    declare(VELOCITY, "v", "v", "final velocity", directions=ALONG)
    declare(ACCELERATION, "a", "a", "acceleration", directions=ALONG)
    declare(TIME, "t", "t", "time")
    declare(LENGTH, "dx", "Δx", "displacement", directions=ALONG)
    steady = "steady" in system.conditions
    symbol, label = ("v", "speed") if steady else ("v_avg", "average velocity")
    declare(VELOCITY, "avg", symbol, label, directions=ALONG)
    declare(VELOCITY, "dv", "Δv", "change in velocity", directions=ALONG)
    declare(LENGTH, "x0", "x_0", "starting position", Sign.ANY)
    declare(LENGTH, "x", "x", "final position", Sign.ANY)
    declare(LENGTH, "length", "L", "length of the body")
    declare(LENGTH, "clear", "d", "distance moved to get clear", public=False)
    declare(LENGTH, "path", "s", "distance travelled")
    declare(TIME, "at.t", "t_1", "time to the other moment")
    declare(LENGTH, "at.dx", "Δx_1", "displacement at the other moment", directions=ALONG)
    declare(VELOCITY, "at.v", "v_1", "velocity at the other moment", directions=ALONG)
    declare(TIME, "later.t", "t_2", "time from the other moment on")
    declare(LENGTH, "later.dx", "Δx_2", "displacement from the other moment on", directions=ALONG)


def _turning(system: System) -> bool:
    """Brakes stop a car; they do not reverse it. Turning round has to be allowed."""
    may_turn = system.condition("reverses", "It may turn round")
    if system.condition("way-back", "It has already turned round"):
        system.limits.append(Limit("v0", "v", False, "With these values it never turns round."))
    turns = may_turn or bool({"way-back", "returns"} & system.conditions)
    if not turns:
        complaint = (
            "These values only fit if the body stops and then moves the other way. If it just "
            "stops, ask about the motion up to the stop; if it does turn round, say so."
        )
        system.limits += [Limit("v0", other, True, complaint) for other in ("v", "at.v")]
    return turns


def _distance_moved(system: System) -> str:
    if system.mentions("x0", "x"):
        system.add_up("dx", ["x", "-x0"], "Displacement is the change in position")
        if not system.mentions("x0"):
            system.assume("It starts at the origin", "x0")
    if not system.mentions("length"):
        return "dx"
    terms = ["dx", "length"] if system.mentions("dx") else ["length"]
    system.add_up("clear", terms, "The whole length of the body has to pass")
    return "clear"


def _second_moment(system: System, moved: str) -> None:
    system.segment("Up to that moment", v0="v0", v="at.v", a="a", t="at.t", dx="at.dx")
    why = "The acceleration is the same between the two moments"
    system.relate(laws.TWO_VELOCITIES, why, a="a", v="v", t="t", v1="at.v", t1="at.t")
    system.relate(laws.TWO_DISTANCES, why, a="a", x=moved, t="t", x1="at.dx", t1="at.t")
    if "halfway" in system.conditions:
        why = "The square of the velocity changes evenly with distance"
        system.relate(laws.MIDWAY_VELOCITY, why, w="at.v", v0="v0", v="v")


def _averages(system: System, moved: str) -> None:
    if system.mentions("avg"):
        why = "Average velocity is displacement divided by time"
        system.relate(laws.RATE, why, dx=moved, v="avg", t="t")
        why = "With constant acceleration, the average lies midway between the two velocities"
        system.relate(laws.MEAN, why, mean="avg", p="v0", q="v")
    if system.mentions("dv"):
        system.add_up("dv", ["v", "-v0"], "The change is the final velocity less the starting one")
        why = "Acceleration is the change in velocity each second"
        system.relate(laws.RATE, why, dx="dv", v="a", t="t")
