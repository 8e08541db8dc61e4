"""One body in several phases, or on several legs of a trip."""

from itertools import pairwise

from core.physics import laws
from core.physics.setups.common import ACCELERATION, ALONG, LENGTH, RATE_REASON, TIME, VELOCITY
from core.physics.system import Sign, Stretch, System, Track

KINDS = {
    "steady": "steady speed",
    "changing": "speeding up or slowing down",
    "back": "steady, back the other way",
    "across": "steady, at right angles",
    "pause": "standing still",
    "falling": "falling freely",
    "rising": "coasting upwards",
}
_ACCELERATING = ("changing", "falling", "rising")
_LEGS = ("steady", "back", "across")


def describe(system: System, kinds: list[str]) -> None:
    system.convention = "Measure each phase along its own direction of travel."
    system.position_label = "distance travelled" if "across" in kinds else "position"
    phases = dict(enumerate(kinds, start=1))
    if {"falling", "rising"} & set(kinds):
        system.gravity()
    system.condition("from-rest", "It starts from rest", _speed(phases, 1, "v0"))
    system.condition("to-rest", "It ends at rest", _speed(phases, len(kinds), "v"))
    stretches = [_phase(system, number, phases) for number in phases]
    system.tracks.append(Track("", tuple(stretches)))
    _totals(system, phases)
    _shared_values(system, kinds)
    for before, after in pairwise(phases):
        _join(system, phases, before, after)
    _combined_equations(system, kinds)


def _speed(phases: dict[int, str], number: int, end: str) -> str:
    return f"{number}.{end}" if phases[number] in _ACCELERATING else f"{number}.avg"


def _phase(system: System, number: int, phases: dict[int, str]) -> Stretch:
    declare, kind, where = system.declare, phases[number], f"in phase {number}"
    v0, v, a, t, dx, avg = (f"{number}.{name}" for name in ("v0", "v", "a", "t", "dx", "avg"))
    declare(TIME, t, f"t_{number}", f"time {where}")
    declare(LENGTH, dx, f"Δx_{number}", f"distance {where}", public=kind != "pause")
    if kind not in _ACCELERATING:
        sign = Sign.NOT_NEGATIVE if kind == "pause" else Sign.POSITIVE
        declare(VELOCITY, avg, f"v_{number}", f"speed {where}", sign, public=kind != "pause")
        system.relate(laws.RATE, f"{RATE_REASON} {where}", dx=dx, v=avg, t=t)
        if kind == "pause":
            system.assume(f"It stands still {where}", avg)
            system.assume(f"It covers no distance {where}", dx)
        return Stretch((avg,), None, (t,), -1 if kind == "back" else 1)

    declare(VELOCITY, v0, f"u_{number}", f"speed at the start of phase {number}")
    declare(VELOCITY, v, f"v_{number}", f"speed at the end of phase {number}")
    label, free = f"acceleration {where}", kind != "changing"
    declare(ACCELERATION, a, f"a_{number}", label, directions=ALONG, public=not free)
    declare(VELOCITY, avg, f"v_avg{number}", f"average speed {where}")
    if free:
        gravity = "g" if kind == "falling" else "-g"
        system.add_up(a, [gravity], f"Only gravity acts {where}")
    if kind == "rising" and phases.get(number + 1) == "falling":
        system.assume("At the top its velocity is zero", v)
    system.segment(where.capitalize(), v0=v0, v=v, a=a, t=t, dx=dx)
    if system.mentions(avg):
        system.relate(laws.RATE, f"{RATE_REASON} {where}", dx=dx, v=avg, t=t)
        system.relate(laws.MEAN, "The average lies midway", mean=avg, p=v0, q=v)
    after_rising = kind == "falling" and phases.get(number - 1) == "rising"
    return Stretch((v0,), a, (t,), -1 if after_rising else 1)


def _join(system: System, phases: dict[int, str], before: int, after: int) -> None:
    kinds = (phases[before], phases[after])
    # Over the same distance, the steady phase after a fall is the sound coming back up.
    sound = kinds[0] == "falling" and kinds[1] in _LEGS and "same-distance" in system.conditions
    if set(kinds) & set(_ACCELERATING) and not {"back", "across"} & set(kinds) and not sound:
        why = f"Phase {after} starts at the speed at which phase {before} ends"
        system.add_up(_speed(phases, after, "v0"), [_speed(phases, before, "v")], why)


def _totals(system: System, phases: dict[int, str]) -> None:
    declare = system.declare
    declare(TIME, "t", "t", "total time")
    declare(LENGTH, "dx", "d", "total distance")
    declare(VELOCITY, "avg", "v_avg", "average speed")
    directions = (
        None if "across" in phases.values() else ("in the first direction", "the other way")
    )
    declare(LENGTH, "net", "Δx", "overall displacement", directions=directions)
    declare(VELOCITY, "net-avg", "v_net", "average velocity", directions=directions)
    system.add_up("t", [f"{number}.t" for number in phases], "The times add up")
    system.add_up("dx", [f"{number}.dx" for number in phases], "The distances add up")
    why = "Average speed is total distance divided by total time"
    system.relate(laws.RATE, why, dx="dx", v="avg", t="t")
    if not system.mentions("net", "net-avg"):
        return
    why = "Average velocity is displacement divided by total time"
    system.relate(laws.RATE, why, dx="net", v="net-avg", t="t")
    along = [
        "-" * (kind == "back" or (kind, phases.get(n - 1)) == ("falling", "rising")) + f"{n}.dx"
        for n, kind in phases.items()
        if kind != "across"
    ]
    across = [f"{number}.dx" for number, kind in phases.items() if kind == "across"]
    if not across or not along:
        system.add_up("net", along or across, "Displacement counts the way back as negative")
        return
    declare(LENGTH, "along", "x", "displacement along the first leg", Sign.ANY, public=False)
    declare(LENGTH, "aside", "y", "displacement at right angles", public=False)
    system.add_up("along", along, "Along the first leg")
    system.add_up("aside", across, "At right angles to the first leg")
    system.relate(laws.PYTHAGORAS, "The two are at right angles", c="net", p="aside", q="along")


def _shared_values(system: System, kinds: list[str]) -> None:
    two_legs = len(kinds) == 2 and set(kinds) <= set(_LEGS)
    speeds = {"mean": "avg", "p": "1.avg", "q": "2.avg"}
    echo = two_legs and system.condition("echo", "It goes there and back at the same speed")
    if echo:
        system.add_up("2.avg", ["1.avg"], "The speed is the same both ways")
        system.relate(laws.HALF, "Each way takes half the time", part="1.t", whole="t")
    if system.condition("same-distance", "The first two phases cover the same distance") or echo:
        system.add_up("2.dx", ["1.dx"], "The two distances are equal")
        if len(kinds) == 2:
            system.relate(laws.HALF, "Each is half the distance", part="1.dx", whole="dx")
        if two_legs:
            why = "Over equal distances the distance cancels from the average speed"
            system.relate(laws.EQUAL_LEGS_SPEED, why, **speeds)
            why = "Each time is the same distance divided by that leg's speed"
            system.relate(laws.EQUAL_LEGS_TIME, why, t="t", dx="1.dx", u1="1.avg", u2="2.avg")
        elif len(kinds) == 2 and kinds[0] == "falling" and kinds[1] in _LEGS:
            why = "The sound covers the distance of the fall in the time that is left"
            system.relate(laws.FALL_THEN_SOUND, why, g="g", t1="1.t", u="2.avg", t="t")
    if system.condition("same-time", "The first two phases last equally long"):
        system.add_up("2.t", ["1.t"], "The two times are equal")
        if len(kinds) == 2:
            system.relate(laws.HALF, "Each is half the time", part="1.t", whole="t")
        if two_legs:
            system.relate(laws.MEAN, "Over equal times the speeds average directly", **speeds)
    reason = "The acceleration is the same in the first two phases"
    if kinds[:2] == ["changing"] * 2 and system.condition("same-acceleration", reason):
        system.add_up("2.a", ["1.a"], "The acceleration does not change")
        why = "Each average velocity is the velocity at the middle of its phase"
        system.relate(laws.TWO_AVERAGES, why, a="1.a", x1="1.dx", t1="1.t", x2="2.dx", t2="2.t")


def _combined_equations(system: System, kinds: list[str]) -> None:
    why = "Write the whole trip in terms of one unknown"
    rest_to_rest = {"from-rest", "to-rest"} <= system.conditions
    match kinds:
        case ["steady", "changing"]:
            system.relate(laws.THINK_THEN_BRAKE, why, dx="dx", u="1.avg", t="1.t", v="2.v", a="2.a")
        case ["changing", "steady"]:
            speeds = {"v0": "1.v0", "v": "1.v"}
            system.relate(laws.SPEED_UP_THEN_CRUISE, why, dx="dx", t1="1.t", t2="2.t", **speeds)
            system.relate(laws.CRUISE_BY_A_TIME, why, dx="dx", t="t", t1="1.t", **speeds)
            if "from-rest" in system.conditions:
                system.relate(laws.CRUISE_FROM_REST, why, v="1.v", t="t", dx="dx", x1="1.dx")
        case ["changing", "changing"] if rest_to_rest:
            system.relate(laws.PEAK_FROM_TIME, why, t="t", v="1.v", a1="1.a", a2="2.a")
            system.relate(laws.PEAK_FROM_DISTANCE, why, dx="dx", v="1.v", a1="1.a", a2="2.a")
            why = "The distance is the area of the triangle under the v–t graph"
            system.relate(laws.TRIANGLE, why, dx="dx", v="1.v", t="t")
        case ["changing", "steady", "changing"] if rest_to_rest:
            why = "The distance is the area of the trapezium under the v–t graph"
            system.relate(laws.TRAPEZIUM, why, dx="dx", v="2.avg", t="t", t2="2.t")
        case [first, second] if first in _LEGS and second in _LEGS:
            system.relate(laws.TWO_LEGS, why, dx="dx", u1="1.avg", u2="2.avg", t1="1.t", t="t")
            legs = {"t1": "1.t", "x1": "1.dx", "t2": "2.t", "u2": "2.avg"}
            system.relate(laws.LEG_FOR_AN_AVERAGE, why, mean="avg", **legs)
