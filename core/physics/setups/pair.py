"""Two bodies on a line. A is ahead, or sets off first; the gap is solved as B's relative motion."""

from core.physics import laws
from core.physics.setups.common import ACCELERATION, ALONG, LENGTH, RATE_REASON, TIME, VELOCITY
from core.physics.system import Sign, Stretch, System, Track


def describe(system: System, arrangement: str) -> None:
    system.convention = (
        "Call the one that is ahead, or sets off first, A and the other B. "
        "Measure each along its own direction of travel."
    )
    declare = system.declare
    declare(TIME, "t", "t", "time for which both are moving")
    declare(TIME, "A.t", "t_A", "time since A set off")
    declare(TIME, "delay", "t_d", "head start in time")
    declare(LENGTH, "gap0", "d_0", "distance between the starting points")
    declare(LENGTH, "gap", "d", "distance apart at the end")
    declare(VELOCITY, "faster", "Δv", "speed by which B is faster", Sign.ANY)
    system.condition("meet", "They end up at the same place", "gap")
    if arrangement != "toward" and not system.mentions("gap0"):
        system.assume("They set off from the same place", "gap0")

    delayed = system.condition("head-start", "A sets off first") or system.mentions("delay")
    delayed |= system.mentions("A.t") and system.mentions("t")
    if delayed:
        system.add_up("A.t", ["t", "delay"], "A has been moving for longer")
    else:
        system.assume("They set off at the same moment")
        system.add_up("A.t", ["t"], "They set off at the same moment")
    accelerating = [body for body in "AB" if _body(system, body)]
    _relative_motion(system, arrangement, delayed, accelerating)
    _speed_difference(system, arrangement, delayed, bool(accelerating))

    leading = Stretch(("A.v0",), "A.a", ("A.t",), -1 if arrangement == "toward" else 1)
    following = Stretch(("B.v0",), "B.a", ("t",), -1 if arrangement == "apart" else 1)
    system.tracks += [
        Track("A", (leading,), origin="gap0"),
        Track("B", (following,), start="delay"),
    ]


def _body(system: System, body: str) -> bool:
    """Describe one body's own motion, and say whether it accelerates."""
    v0, v, a, dx = (f"{body}.{name}" for name in ("v0", "v", "a", "dx"))
    t = "A.t" if body == "A" else "t"
    from_rest = system.condition(f"{body}-from-rest", f"{body} starts from rest", v0)
    accelerates = from_rest or system.mentions(a, v)
    symbol, label = (f"u_{body}", "starting speed") if accelerates else (f"v_{body}", "speed")
    system.declare(VELOCITY, v0, symbol, f"{label} of {body}")
    system.declare(VELOCITY, v, f"v_{body}", f"final speed of {body}")
    system.declare(ACCELERATION, a, f"a_{body}", f"acceleration of {body}", directions=ALONG)
    system.declare(LENGTH, dx, f"Δx_{body}", f"distance travelled by {body}")
    if accelerates:
        system.segment(f"For {body}", v0=v0, v=v, a=a, t=t, dx=dx)
    else:
        system.assume(f"{body} keeps a constant speed")
        system.assume(f"{body} does not accelerate", a)
        system.relate(laws.RATE, f"{RATE_REASON} for {body}", dx=dx, v=v0, t=t)
    return accelerates


def _relative_motion(
    system: System, arrangement: str, delayed: bool, accelerating: list[str]
) -> None:
    opening = arrangement == "apart"
    verb = "opens" if opening else "closes"
    for dimension, name, symbol, label in (
        (LENGTH, "lead.dx", "Δx_d", "distance A covers before B sets off"),
        (VELOCITY, "lead.v", "v_d", "speed of A when B sets off"),
        (LENGTH, "ahead", "d_AB", "lead of A over B at the end"),
        (LENGTH, "both.dx", "Δd", f"distance by which the gap {verb}"),
        (LENGTH, "gap.dx", "D", f"distance by which the gap {verb} once both are moving"),
        (VELOCITY, "gap.v0", "v_rel", f"speed at which the gap {verb}"),
        (VELOCITY, "gap.v", "v_rel2", "relative speed at the end"),
        (ACCELERATION, "gap.a", "a_rel", "relative acceleration"),
    ):
        system.declare(dimension, name, symbol, label, Sign.ANY, public=False)

    # A's own motion works against B in a chase, and with it otherwise.
    against = "-" if arrangement == "chase" else ""
    final_gap = "gap"
    if not opening and "meet" not in system.conditions:
        final_gap = "ahead"
        system.relate(laws.SIZE, "Either one may be in front", size="gap", value="ahead")
    change = [final_gap, "-gap0"] if opening else ["gap0", f"-{final_gap}"]
    system.add_up("both.dx", change, f"From start to end, the gap {verb} by this much")
    system.add_up("both.dx", ["B.dx", f"{against}A.dx"], "The two distances make up the change")

    speed_of_a, covered = "A.v0", "both.dx"
    if delayed:
        covered = "gap.dx"
        if "A" in accelerating:
            speed_of_a = "lead.v"
            system.segment(
                "Before B sets off", v0="A.v0", v="lead.v", a="A.a", t="delay", dx="lead.dx"
            )
        else:
            system.relate(laws.RATE, "A has a head start", dx="lead.dx", v="A.v0", t="delay")
        lead = "lead.dx" if against else "-lead.dx"
        system.add_up(covered, ["both.dx", lead], "Allow for the head start")
    why = "They go the same way, so subtract" if against else "They go opposite ways, so add"
    system.add_up("gap.v0", ["B.v0", against + speed_of_a], f"{why} the speeds")
    if accelerating:
        system.add_up("gap.a", ["B.a", f"{against}A.a"], f"{why} the accelerations")
        system.segment("For the gap", v0="gap.v0", v="gap.v", a="gap.a", t="t", dx=covered)
    else:
        system.relate(laws.RATE, f"The gap {verb} steadily", dx=covered, v="gap.v0", t="t")


def _speed_difference(system: System, arrangement: str, delayed: bool, accelerating: bool) -> None:
    if not system.mentions("faster"):
        return
    system.add_up("B.v0", ["A.v0", "faster"], "The difference in speed is given")
    if accelerating:
        return
    if arrangement != "chase":
        why = "The two speeds have a known sum and a known difference"
        system.relate(laws.SUM_AND_DIFFERENCE, why, total="gap.v0", u="A.v0", extra="faster")
        return
    system.add_up("gap.v0", ["faster"], "The gap closes at the difference in speed")
    if delayed and "meet" in system.conditions:
        binding = {"gap": "gap0", "u": "A.v0", "t": "t", "delay": "delay", "extra": "faster"}
        system.relate(laws.LATE_BUT_FASTER, "Both reach the same place", **binding)
