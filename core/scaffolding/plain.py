"""A problem retold in plain sentences, with one difficulty at a time taken out."""

from collections.abc import Iterator
from dataclasses import replace

from core.physics.figures import with_unit
from core.physics.motion import Fact, Motion, Query
from core.physics.solver import Solution, UnsolvableError, solve
from core.physics.steps import assumptions_of
from core.physics.units import SI_UNITS, Measure
from core.problem import Origin, Problem, solved_problem

PLAIN_ID = "plain"
_SPARE = " It has been in use for 3 years."
_OPENINGS = {
    "line": "A cart moves along a straight track.",
    "down": "A stone falls straight down.",
    "up": "A ball is thrown straight up.",
    "horizontal": "A ball is launched horizontally.",
    "angled": "A ball is launched at an angle.",
    "chase": "Two carts, A and B, go the same way along a straight track, with B following A.",
    "toward": "Two carts, A and B, move towards each other along a straight track.",
    "apart": "Two carts, A and B, move away from each other along a straight track.",
}
_PHASES = {
    "steady": "moves at a steady speed",
    "changing": "changes speed at a constant rate",
    "back": "goes back at a steady speed",
    "across": "goes off at right angles at a steady speed",
    "pause": "stands still",
    "falling": "falls freely",
    "rising": "coasts upwards",
}


def plain_versions(solution: Solution) -> Iterator[Problem]:
    """As set, in SI, and with nothing unsaid; each whole, and asking for a step on the way."""
    motion = replace(solution.motion, facts=solution.facts)
    in_si = replace(motion, facts=tuple(map(_in_si, motion.facts)))
    unsaid = [a for a in solution.assumptions if a.variable in ("v0", "v") and a.variable]
    variables = solution.system.variables
    said = tuple(
        Fact(name, Measure(0.0, SI_UNITS[variables[name].dimension]))
        for name in (a.variable for a in unsaid)
        if name and variables[name].public
    )
    spelt_out = replace(
        in_si, facts=in_si.facts + said, conditions=in_si.conditions - {"from-rest", "to-rest"}
    )
    queries = [replace(solution.query, unit=None)]
    queries += [Query(s.variable) for s in solution.working[:-1] if variables[s.variable].public]
    tellings = [(motion, solution.query), *((m, q) for m in (in_si, spelt_out) for q in queries)]
    for motion, query in dict.fromkeys(tellings):
        try:
            needed = solve(motion, query).facts
            pared = solve(replace(motion, facts=needed), query)
            yield from (_told(pared, spare) for spare in ("", _SPARE))
        except UnsolvableError:
            continue


def _in_si(fact: Fact) -> Fact:
    """Rounded, and solved as rounded."""
    return Fact(
        fact.variable, Measure(float(f"{fact.measure.si:.3g}"), SI_UNITS[fact.measure.dimension])
    )


def _told(solution: Solution, spare: str) -> Problem:
    family, *kinds = solution.motion.setup.split()
    phases = (f"In phase {n} it {_PHASES[kind]}." for n, kind in enumerate(kinds, start=1))
    text = " ".join([_OPENINGS.get(family, "An object moves in several phases."), *phases])
    if family == "line" and "a" in solution.values and "steady" not in solution.motion.conditions:
        text += " Its acceleration is constant."
    offered = solution.system.offered.values()
    text += "".join(f" {a.reason}." for a in assumptions_of(solution) if a.reason in offered)
    text += f" This is on {solution.motion.world}." * (solution.motion.world != "Earth")
    text += spare
    facts = []
    for fact in solution.facts:
        text += f" The {solution.system.variables[fact.variable].label} is "
        printed = with_unit(fact.measure.number, fact.measure.unit, 12)
        facts.append(replace(fact, span=(len(text), len(text + printed))))
        text += f"{printed}."
    unit = f", in {solution.query.unit}" if solution.query.unit else ""
    size = "size of the " * (solution.answer != solution.values[solution.query.variable])
    text += f" Find the {size}{solution.asked.label}{unit}."
    placed: Motion = replace(solution.motion, facts=tuple(facts))
    return solved_problem(PLAIN_ID, text, solve(placed, solution.query), Origin.GENERATED)
