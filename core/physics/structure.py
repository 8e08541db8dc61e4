"""What a solved problem is like: its schema, structure and level, and its one-line derivation."""

import math
import re
from dataclasses import dataclass

from core.physics import laws
from core.physics.figures import plain
from core.physics.notation import BARE
from core.physics.solver import Solution
from core.physics.units import SI_UNITS

SCHEMAS = (
    *("constant speed", "speeding up", "slowing down", "falling", "thrown up"),
    *("several phases", "two bodies", "projectile"),
)
LEVELS = {
    1: "Direct substitution",
    2: "Implied values",
    3: "Unit conversions",
    4: "Irrelevant numbers",
}
_SCHEMA_OF_SETUP = {
    "down": "falling",
    "up": "thrown up",
    "phases": "several phases",
    **dict.fromkeys(("chase", "toward", "apart"), "two bodies"),
    **dict.fromkeys(("horizontal", "angled"), "projectile"),
}
_ONE_PHASE = ("line", "down", "up")


@dataclass(frozen=True)
class OneEquation:
    """A problem that one equation of motion settles, in the symbols x, v0, v, a and t."""

    missing: str
    asked: str
    known: dict[str, float]
    value: float
    turns_back: bool


def schema_of(solution: Solution) -> str:
    family = solution.motion.setup.split()[0]
    if family != "line":
        return _SCHEMA_OF_SETUP[family]
    values = solution.values
    change = values.get("a") or values.get("dv") or values.get("v", 0) - values.get("v0", 0)
    if not change:
        return "constant speed"
    return "speeding up" if change * values.get("v0", change) >= 0 else "slowing down"


def structure_of(solution: Solution) -> str:
    if one := one_equation(solution):
        return f"{one.asked} without {one.missing}"
    return f"{solution.motion.setup}: {solution.query.variable}"


def level_of(solution: Solution, has_irrelevant_numbers: bool) -> int:
    stated = {fact.variable for fact in solution.motion.facts}
    if has_irrelevant_numbers or stated - {fact.variable for fact in solution.facts}:
        return 4
    units = {fact.measure.unit for fact in solution.facts} | {solution.query.unit or ""}
    if units - set(SI_UNITS.values()):
        return 3
    implied = {assumption.variable for assumption in solution.assumptions}
    # Two bodies always bring these with them; they are not what makes a problem harder.
    return 2 if implied - {"gap", "gap0", "A.a", "B.a"} else 1


def one_equation(solution: Solution) -> OneEquation | None:
    main = [step for step in solution.working if step.relation.law.effort > 0.5]
    if solution.motion.setup not in _ONE_PHASE or len(main) != 1:
        return None
    (step,) = main
    values, relation = solution.values, step.relation
    if not math.isclose(abs(values[step.variable]), abs(solution.answer)):
        return None
    if relation.segment and relation.missing:
        missing, asked = relation.missing, step.symbol
        known = {s: values[name] for s, name in relation.segment.items() if name in values}
    elif relation.law is laws.RATE and relation.binding["v"] == "avg":
        missing, asked = "v", "v0" if step.symbol == "v" else step.symbol
        speed, moved, time = (values[relation.binding[symbol]] for symbol in ("v", "dx", "t"))
        known = {"dx": moved, "v0": speed, "v": speed, "a": 0.0, "t": time}
    else:
        return None
    turns_back = known.get("v0", 0) * known.get("v", 0) < 0
    known = {s.replace("dx", "x"): value for s, value in known.items() if s not in (missing, asked)}
    missing, asked = missing.replace("dx", "x"), asked.replace("dx", "x")
    return OneEquation(missing, asked, known, values[step.variable], turns_back)


def derivation_of(solution: Solution) -> str:
    """The whole working as one expression in SI numbers, such as `t=(22-4)/3`."""
    steps = {step.variable: step for step in solution.working}

    def expression(name: str) -> str:
        if name not in steps:
            return plain(solution.values[name])
        binding = steps[name].relation.binding
        return re.sub(
            r"[a-z]\w*",
            lambda word: f"({expression(binding[word[0]])})" if word[0] in binding else word[0],
            steps[name].formula,
        )

    name = solution.query.variable
    sign = "-" if solution.answer != solution.values[name] else ""
    return f"{asked_name(solution)}={BARE.write(f'{sign}({expression(name)})')}"


def asked_name(solution: Solution) -> str:
    """One of x, v0, v, a and t where the answer is that signed value; else the variable's name."""
    one = one_equation(solution)
    if one and math.isclose(one.value, solution.answer):
        return one.asked
    name = solution.query.variable
    if solution.answer != solution.values[name]:
        return {"velocity": "speed", "acceleration": "deceleration"}.get(
            solution.asked.dimension, "distance"
        )
    return name
