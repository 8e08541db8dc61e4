"""Equations with their rearrangements, written the way a teacher would put them on the board.

The tests check every rearrangement against its equation with SymPy.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Law:
    equation: str
    # For each symbol that it can be solved for, one formula; `±` stands for two roots.
    forms: Mapping[str, str]
    # The solver takes the route of least effort.
    effort: float = 1.0


def _law(equation: str, effort: float = 1.0, **forms: str) -> Law:
    subject, formula = equation.split("=")
    return Law(equation, {subject: formula, **forms} if subject.isidentifier() else forms, effort)


# The five equations of constant acceleration, keyed by the variable that each leaves out.
CONSTANT_ACCELERATION = {
    "dx": _law("v=v0+a*t", v0="v-a*t", a="(v-v0)/t", t="(v-v0)/a"),
    "v": _law(
        "dx=v0*t+0.5*a*t^2",
        v0="(dx-0.5*a*t^2)/t",
        a="2*(dx-v0*t)/t^2",
        t="(-v0±sqrt(v0^2+2*a*dx))/a",
    ),
    "t": _law(
        "v^2=v0^2+2*a*dx",
        v="±sqrt(v0^2+2*a*dx)",
        v0="±sqrt(v^2-2*a*dx)",
        a="(v^2-v0^2)/(2*dx)",
        dx="(v^2-v0^2)/(2*a)",
    ),
    "a": _law("dx=0.5*(v0+v)*t", v0="2*dx/t-v", v="2*dx/t-v0", t="2*dx/(v0+v)"),
    "v0": _law(
        "dx=v*t-0.5*a*t^2",
        v="(dx+0.5*a*t^2)/t",
        a="2*(v*t-dx)/t^2",
        t="(v±sqrt(v^2-2*a*dx))/a",
    ),
}
FROM_REST = _law("dx=0.5*a*t^2", 0.9, a="2*dx/t^2", t="sqrt(2*dx/a)")
RATE = _law("dx=v*t", 0.9, v="dx/t", t="dx/v")
MEAN = _law("mean=(p+q)/2", p="2*mean-q", q="2*mean-p")
HALF = _law("part=whole/2", 0.3, whole="2*part")
SIZE = _law("size=abs(value)", 0.1, value="±size")
NTH_SECOND = _law("dx=v0+a*(n-0.5)", v0="dx-a*(n-0.5)", a="(dx-v0)/(n-0.5)", n="(dx-v0)/a+0.5")
LAST_SECOND = _law("dx=v-0.5*a", v="dx+0.5*a", a="2*(v-dx)")
OUT_AND_BACK = _law("path=(v0^2+v^2)/(2*abs(a))")
BETWEEN_PASSES = _law("t=2*abs(v)/g", v="±g*t/2")

PYTHAGORAS = _law("c^2=p^2+q^2", 1.2, c="sqrt(p^2+q^2)", p="sqrt(c^2-q^2)", q="±sqrt(c^2-p^2)")
ADJACENT = _law("p=c*cos(angle)", c="p/cos(angle)", angle="acos(p/c)")
OPPOSITE = _law("q=c*sin(angle)", c="q/sin(angle)", angle="asin(q/c)")
SLOPE = _law("tan(angle)=q/p", angle="atan(q/p)", q="p*tan(angle)", p="q/tan(angle)")
DIVE = _law("tan(angle)=abs(q)/p", angle="atan(abs(q)/p)", q="±p*tan(angle)", p="abs(q)/tan(angle)")
COMPLEMENT = _law("angle=90-tilt", 0.3, tilt="90-angle")
LEVEL_RANGE = _law(
    "x=u^2*sin(2*angle)/g",
    5.0,
    u="sqrt(x*g/sin(2*angle))",
    angle="45±acos(x*g/u^2)/2",
    g="u^2*sin(2*angle)/x",
)
TRAJECTORY = Law(
    "y=x*tan(angle)-g*x^2/(2*u^2*cos(angle)^2)",
    {
        "u": "sqrt(g*x^2/(2*cos(angle)^2*(x*tan(angle)-y)))",
        "angle": "atan((u^2±sqrt(u^4-g*(g*x^2+2*y*u^2)))/(g*x))",
    },
    6.0,
)

# Pairs of equations that no single step untangles, already combined.
THINK_THEN_BRAKE = Law("dx=u*t+(v^2-u^2)/(2*a)", {"u": "a*t±sqrt(a^2*t^2+v^2-2*a*dx)"}, 3.0)
SPEED_UP_THEN_CRUISE = Law("dx=0.5*(v0+v)*t1+v*t2", {"v": "(dx-0.5*v0*t1)/(0.5*t1+t2)"}, 3.0)
CRUISE_BY_A_TIME = Law("dx=v*t-0.5*(v-v0)*t1", {"t1": "2*(v*t-dx)/(v-v0)"}, 3.0)
CRUISE_FROM_REST = Law("v*t=dx+x1", {"v": "(dx+x1)/t"}, 3.0)
PEAK_FROM_TIME = Law("t=v/a1-v/a2", {"v": "t*a1*a2/(a2-a1)"}, 3.0)
PEAK_FROM_DISTANCE = Law("dx=v^2/(2*a1)-v^2/(2*a2)", {"v": "sqrt(2*dx*a1*a2/(a2-a1))"}, 3.0)
TRIANGLE = _law("dx=0.5*v*t", 3.0, v="2*dx/t", t="2*dx/v")
TRAPEZIUM = _law("dx=0.5*v*(t+t2)", 3.0, v="2*dx/(t+t2)", t="2*dx/v-t2", t2="2*dx/v-t")
TWO_LEGS = Law("dx=u1*t1+u2*(t-t1)", {"t1": "(dx-u2*t)/(u1-u2)"}, 3.0)
LEG_FOR_AN_AVERAGE = Law("mean*(t1+t2)=x1+u2*t2", {"t2": "(x1-mean*t1)/(mean-u2)"}, 3.0)
SYMMETRIC_FLIGHT = _law("top=t/2", 6.0)
EQUAL_LEGS_SPEED = _law("mean=2*p*q/(p+q)", 3.0, p="mean*q/(2*q-mean)", q="mean*p/(2*p-mean)")
EQUAL_LEGS_TIME = Law("t=dx/u1+dx/u2", {"dx": "t*u1*u2/(u1+u2)"}, 3.0)
FALL_THEN_SOUND = Law("0.5*g*t1^2=u*(t-t1)", {"t1": "(-u+sqrt(u^2+2*g*u*t))/g"}, 3.0)
TWO_AVERAGES = Law("a=2*(x2/t2-x1/t1)/(t1+t2)", {"a": "2*(x2/t2-x1/t1)/(t1+t2)"}, 4.0)
TWO_VELOCITIES = Law("v=v1+a*(t-t1)", {"a": "(v-v1)/(t-t1)"}, 4.0)
TWO_DISTANCES = Law("x/t-x1/t1=0.5*a*(t-t1)", {"a": "2*(x/t-x1/t1)/(t-t1)"}, 4.0)
BETWEEN_TIMES = _law(
    "x=v0*(t-t1)+0.5*a*(t^2-t1^2)",
    4.0,
    a="2*(x-v0*(t-t1))/(t^2-t1^2)",
    v0="(x-0.5*a*(t^2-t1^2))/(t-t1)",
)
MIDWAY_VELOCITY = _law(
    "w^2=(v0^2+v^2)/2", 4.0, w="±sqrt((v0^2+v^2)/2)", v0="±sqrt(2*w^2-v^2)", v="±sqrt(2*w^2-v0^2)"
)
SPEED_AT_HEIGHT = Law("w^2=u^2-2*g*y", {"w": "sqrt(u^2-2*g*y)", "u": "sqrt(w^2+2*g*y)"}, 9.0)
SUM_AND_DIFFERENCE = Law("total=2*u+extra", {"u": "(total-extra)/2"}, 2.0)
LATE_BUT_FASTER = Law("gap+u*(t+delay)=(u+extra)*t", {"u": "(extra*t-gap)/delay"}, 3.0)


@cache
def signed_sum(signs: tuple[int, ...]) -> Law:
    """`total = ±p0 ± p1 ...`, solved for each of its symbols. One term is a mere renaming."""
    terms = {f"p{index}": sign for index, sign in enumerate(signs)}
    forms = {
        symbol: _joined(
            {"total": sign} | {other: -s * sign for other, s in terms.items() if other != symbol}
        )
        for symbol, sign in terms.items()
    }
    return _law(f"total={_joined(terms)}", 0.1 if len(signs) == 1 else 0.5, **forms)


def _joined(terms: Mapping[str, int]) -> str:
    ordered = sorted(terms, key=lambda symbol: -terms[symbol])
    return "".join("+-"[terms[symbol] < 0] + symbol for symbol in ordered).removeprefix("+")
