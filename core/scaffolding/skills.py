"""What a student must be able to do to solve a problem, and which skills rest on which."""

import re
from enum import Enum
from functools import cache

import networkx as nx

from core.arithmetic import SCHEMAS
from core.physics import laws
from core.physics.mistakes import Mistake
from core.physics.solver import Solution
from core.physics.units import SI_UNITS, Dimension
from core.problem import Problem
from core.reading.numbers import find_numbers
from core.reading.quantities import find_quantities


class Skill(Enum):
    RATE = "Distance, speed and time"
    ACCELERATION = "Constant acceleration"
    REARRANGING = "Rearranging an equation"
    SQUARES = "Squares and square roots"
    IMPLIED = "Values that go unsaid"
    SIGNS = "Signs and directions"
    GRAVITY = "Free fall"
    QUADRATIC = "Choosing a root of a quadratic"
    CHAIN = "One result feeding the next"
    PHASES = "Splitting a motion into phases"
    TWO_BODIES = "Relative motion"
    TWO_AXES = "Treating horizontal and vertical apart"
    COMPONENTS = "Resolving a velocity"
    UNITS = "Converting units"
    IRRELEVANT = "Ignoring what is not needed"

    ADDING = "Adding"
    SUBTRACTING = "Subtracting"
    BACKWARDS = "Working backwards"
    COMPARING = "Comparing two amounts"
    MULTIPLYING = "Equal groups"
    DIVIDING = "Sharing and grouping"
    TWO_STEPS = "Two steps in turn"
    FRACTIONS = "Decimals and fractions"
    EQUATIONS = "An unknown on both sides"


Skills = frozenset[Skill]
# Each edge runs from a prerequisite to what it leads to.
PREREQUISITES: "nx.DiGraph[Skill]" = nx.DiGraph(
    {
        Skill.RATE: [
            Skill.ACCELERATION,
            Skill.REARRANGING,
            Skill.UNITS,
            Skill.CHAIN,
            Skill.PHASES,
            Skill.TWO_BODIES,
        ],
        Skill.ACCELERATION: [Skill.SQUARES, Skill.IMPLIED, Skill.SIGNS, Skill.GRAVITY],
        Skill.SQUARES: [Skill.QUADRATIC],
        Skill.REARRANGING: [Skill.QUADRATIC],
        Skill.GRAVITY: [Skill.TWO_AXES],
        Skill.TWO_AXES: [Skill.COMPONENTS],
        Skill.ADDING: [Skill.SUBTRACTING, Skill.FRACTIONS],
        Skill.SUBTRACTING: [Skill.BACKWARDS, Skill.COMPARING, Skill.MULTIPLYING, Skill.TWO_STEPS],
        Skill.MULTIPLYING: [Skill.DIVIDING],
        Skill.DIVIDING: [Skill.EQUATIONS],
        Skill.TWO_STEPS: [Skill.EQUATIONS],
    }
)
SKILL_BEHIND = {
    **dict.fromkeys(Mistake, Skill.REARRANGING),
    **dict.fromkeys(
        (Mistake.LOST_HALF, Mistake.TIME_NOT_SQUARED, Mistake.NO_ROOT, Mistake.LOST_TWO),
        Skill.SQUARES,
    ),
    **dict.fromkeys((Mistake.SPEED_NOT_SQUARED, Mistake.DIFFERENCE_SQUARED), Skill.SQUARES),
    **dict.fromkeys(
        (Mistake.START_IGNORED, Mistake.STEADY_ASSUMED, Mistake.HEIGHT_FOR_SLOPE),
        Skill.ACCELERATION,
    ),
    **dict.fromkeys((Mistake.SIGN_OF_G, Mistake.SIGN_OF_A, Mistake.SIGN_LOST), Skill.SIGNS),
    **dict.fromkeys(
        (Mistake.UNCONVERTED, Mistake.CONVERTED_BACKWARDS, Mistake.POWER_OF_TEN), Skill.UNITS
    ),
    **dict.fromkeys((Mistake.MEAN_OF_SPEEDS, Mistake.DISTANCE_FOR_DISPLACEMENT), Skill.PHASES),
    **dict.fromkeys((Mistake.PART_LEFT_OUT, Mistake.STOPPED_EARLY), Skill.CHAIN),
    **dict.fromkeys((Mistake.SINE_FOR_COSINE, Mistake.RADIANS), Skill.COMPONENTS),
    **dict.fromkeys((Mistake.HALF_FLIGHT, Mistake.ZERO_AT_TOP), Skill.GRAVITY),
    Mistake.CLOSING_SPEED: Skill.TWO_BODIES,
    Mistake.OTHER_ROOT: Skill.QUADRATIC,
    Mistake.WRONG_OPERATION: Skill.BACKWARDS,
}
_BACKWARD_UNKNOWNS = ("change start", "change change", "combine part")
_SAID_IN_WORDS = ("v0", "v", "top.v", "1.v0", "1.v", "2.v", "3.v", "A.v0", "B.v0")


def skills_of(problem: Problem, unknown: str | None = None) -> Skills:
    """With all their prerequisites. Empty for a problem whose method is not known.

    `unknown` is the place of an arithmetic problem's unknown, such as "change start".
    """
    if problem.solution:
        return _closed(frozenset(_of_motion(problem.text, problem.solution)))
    if problem.schema in SCHEMAS and problem.structure:
        return _closed(frozenset(_of_arithmetic(problem, problem.structure, unknown)))
    return frozenset()


def in_teaching_order(skills: Skills) -> list[Skill]:
    return [skill for skill in Skill if skill in skills]


@cache
def _closed(skills: Skills) -> Skills:
    return skills.union(*(nx.ancestors(PREREQUISITES, s) for s in skills if s in PREREQUISITES))


def _of_motion(text: str, solution: Solution) -> list[Skill]:
    main = [step for step in solution.working if step.relation.law.effort > 0.1]
    family, variables = solution.motion.setup.split()[0], solution.system.variables
    accelerates = any(step.relation.segment or step.relation.law is laws.MEAN for step in main)
    used = {name for step in solution.working for name in step.relation.binding.values()}
    units = {fact.measure.unit for fact in solution.facts} | {solution.query.unit or ""}
    needed = {
        Skill.RATE: True,
        Skill.ACCELERATION: accelerates
        or any(variables[n].dimension is Dimension.ACCELERATION for n in used),
        Skill.REARRANGING: any(
            not step.relation.law.equation.startswith(
                step.symbol + ("=", "^2=")["sqrt" in step.formula]
            )
            for step in main
            if step.relation.law is not laws.RATE or step.symbol == "t"
        ),
        Skill.SQUARES: any(re.search(r"\^2|sqrt", step.formula) for step in main),
        Skill.IMPLIED: accelerates
        and any(a.variable in _SAID_IN_WORDS for a in solution.assumptions),
        Skill.SIGNS: accelerates and any(solution.values[name] < 0 for name in used),
        Skill.GRAVITY: "g" in used,
        Skill.QUADRATIC: any(step.symbol == "t" and step.other_root is not None for step in main),
        Skill.CHAIN: len(main) > 1 and family in ("line", "down", "up"),
        Skill.PHASES: family == "phases",
        Skill.TWO_BODIES: family in ("chase", "toward", "apart"),
        Skill.TWO_AXES: family in ("horizontal", "angled"),
        Skill.COMPONENTS: any(variables[name].dimension is Dimension.ANGLE for name in used),
        Skill.UNITS: bool(units - set(SI_UNITS.values())),
        Skill.IRRELEVANT: len({abs(q.measure.si) for q in find_quantities(text)})
        > len(solution.facts),
    }
    return [skill for skill, is_needed in needed.items() if is_needed]


def _of_arithmetic(problem: Problem, structure: str, unknown: str | None) -> list[Skill]:
    numbers = [number.value for number in find_numbers(problem.text) if number.value != 1]
    needed = {
        Skill.ADDING: True,
        Skill.SUBTRACTING: "-" in structure,
        Skill.BACKWARDS: unknown in _BACKWARD_UNKNOWNS,
        Skill.COMPARING: problem.schema == "compare",
        Skill.MULTIPLYING: "*" in structure,
        Skill.DIVIDING: "/" in structure,
        Skill.TWO_STEPS: len(re.findall(r"[-+*/]", structure)) > 1,
        Skill.FRACTIONS: not all(number.is_integer() for number in numbers),
        Skill.EQUATIONS: "=" in structure,
        Skill.IRRELEVANT: len(set(numbers)) > len(set(re.findall(r"n\d+", structure))),
    }
    return [skill for skill, is_needed in needed.items() if is_needed]
